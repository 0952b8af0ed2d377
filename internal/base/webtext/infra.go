// Package webtext holds the string operations that web standards share: ASCII case, ASCII whitespace,
// percent-decoding, and offsets in UTF-16 code units.
//
// https://infra.spec.whatwg.org/#strings
package webtext

import "strings"

// Whitespace is the ASCII whitespace characters.
const Whitespace = " \t\n\f\r"

// IsSpace reports whether r is ASCII whitespace.
func IsSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\f' || r == '\r' }

// Fields splits s at ASCII whitespace.
func Fields(s string) []string { return strings.FieldsFunc(s, IsSpace) }

// Lower changes A to Z to lower case, and nothing else.
func Lower(s string) string { return flipCase(s, 'A', 'Z') }

// Upper changes a to z to upper case, and nothing else.
func Upper(s string) string { return flipCase(s, 'a', 'z') }

func flipCase(s string, from, to byte) string {
	var flipped []byte
	for i := range len(s) {
		if from <= s[i] && s[i] <= to {
			if flipped == nil {
				flipped = []byte(s)
			}
			flipped[i] ^= 'a' - 'A'
		}
	}
	if flipped == nil {
		return s
	}
	return string(flipped)
}

// IsCustomElementName reports whether a custom element may have this name.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#valid-custom-element-name
func IsCustomElementName(name string) bool {
	if strings.IndexByte(name, '-') < 0 || name[0] < 'a' || name[0] > 'z' {
		return false
	}
	switch name {
	case "annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri",
		"font-face-format", "font-face-name", "missing-glyph":
		return false
	}
	return name == Lower(name) && !strings.ContainsAny(name, Whitespace+"\x00/>")
}

// NormalizeNewlines turns each CR LF, and each CR on its own, into LF.
func NormalizeNewlines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}
