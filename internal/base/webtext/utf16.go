package webtext

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A script's string may hold half of a surrogate pair, as when a page types out an emoji one
// character at a time. UTF-8 has no such thing, so a half is stored as the three bytes that it
// would take if it were a character: https://wtf-8.codeberg.page/

const surrogateLead = 0xED

func surrogateAt(s string, i int) bool {
	return i+2 < len(s) && s[i] == surrogateLead && s[i+1] >= 0xA0
}

// HasSurrogate reports whether s holds half of a surrogate pair.
func HasSurrogate(s string) bool {
	return strings.IndexByte(s, surrogateLead) >= 0 && !utf8.ValidString(s)
}

// codePoints is like ranging over s, but yields surrogates as they are.
func codePoints(s string) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		for i := 0; i < len(s); {
			r, size := utf8.DecodeRuneInString(s[i:])
			if surrogateAt(s, i) {
				r, size = 0xD000|rune(s[i+1]&0x3F)<<6|rune(s[i+2]&0x3F), 3
			}
			if i += size; !yield(r) {
				return
			}
		}
	}
}

// Units returns s as UTF-16 code units.
func Units(s string) []uint16 {
	units := make([]uint16, 0, len(s))
	for r := range codePoints(s) {
		if utf16.IsSurrogate(r) {
			units = append(units, uint16(r))
		} else {
			units = utf16.AppendRune(units, r)
		}
	}
	return units
}

// FromUnits is the inverse of [Units].
func FromUnits(units []uint16) string {
	text := make([]byte, 0, len(units))
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if i+1 < len(units) {
			if pair := utf16.DecodeRune(r, rune(units[i+1])); pair != utf8.RuneError {
				r, i = pair, i+1
			}
		}
		if utf16.IsSurrogate(r) {
			text = append(text, surrogateLead, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(text)
}

// Scalars returns s as valid UTF-8, with U+FFFD for each half of a pair.
func Scalars(s string) string {
	if !HasSurrogate(s) {
		return s
	}
	return string(utf16.Decode(Units(s)))
}

// Length returns the length of s in UTF-16 code units.
func Length(s string) int {
	length := 0
	for length < len(s) && s[length] < utf8.RuneSelf {
		length++
	}
	for r := range codePoints(s[length:]) {
		length += max(utf16.RuneLen(r), 1)
	}
	return length
}

// Substring returns the UTF-16 code units of s from start up to end.
func Substring(s string, start, end int) string {
	if Length(s) == len(s) {
		return s[start:end]
	}
	return FromUnits(Units(s)[start:end])
}

// Splice replaces the UTF-16 code units of s from start up to end. Halves that meet become one character.
func Splice(s string, start, end int, inserted string) string {
	if Length(s) == len(s) {
		return s[:start] + inserted + s[end:]
	}
	return FromUnits(slices.Replace(Units(s), start, end, Units(inserted)...))
}
