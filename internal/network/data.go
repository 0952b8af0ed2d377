package network

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"strings"
)

// dataURL unpacks a URL that carries its content.
// https://fetch.spec.whatwg.org/#data-url-processor
func dataURL(href string) (Response, error) {
	header, content, found := strings.Cut(strings.TrimPrefix(href, "data:"), ",")
	if !found {
		return Response{}, errors.New("a data: URL needs a comma before its content")
	}
	body := percentDecode(content)
	header, isBase64 := strings.CutSuffix(strings.TrimSpace(header), ";base64")
	if isBase64 {
		var err error
		digits := strings.TrimRight(strings.Join(strings.Fields(string(body)), ""), "=")
		if body, err = base64.RawStdEncoding.DecodeString(digits); err != nil {
			return Response{}, errors.New("a data: URL holds broken base64")
		}
	}
	return Response{Status: 200, Type: cmp.Or(header, "text/plain;charset=US-ASCII"), Body: body, File: "data:" + header}, nil
}

// percentDecode keeps a stray percent sign, which net/url would refuse.
// https://url.spec.whatwg.org/#percent-decode
func percentDecode(text string) []byte {
	decoded := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if b, err := hex.DecodeString(text[i+1 : i+3]); err == nil {
				decoded = append(decoded, b[0])
				i += 2
				continue
			}
		}
		decoded = append(decoded, text[i])
	}
	return decoded
}
