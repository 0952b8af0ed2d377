package webtext

import "strconv"

// PercentDecode decodes each %XX of s. It keeps a stray percent sign, which net/url would refuse.
//
// https://url.spec.whatwg.org/#percent-decode
func PercentDecode(s string) []byte {
	decoded := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		b := s[i]
		if b == '%' && i+2 < len(s) {
			if code, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				b, i = byte(code), i+2
			}
		}
		decoded = append(decoded, b)
	}
	return decoded
}
