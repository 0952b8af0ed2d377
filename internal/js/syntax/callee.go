package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// These read the text around a failed instruction, for its error's message.

func isNamePart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '$' || r == '#'
}

// NameAt returns the name that text starts with, which may also hold the given characters.
func NameAt(text, also string) string {
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return isNamePart(r) || strings.ContainsRune(also, r) })
	return text[:len(text)-len(rest)]
}

// CalleeBefore returns the expression that text ends with, shortened as V8 does: "a.b(...).c".
func CalleeBefore(text string) (callee string) {
	const longest = 2000
	text = strings.TrimRightFunc(text[max(len(text)-longest, 0):], unicode.IsSpace)
	for text != "" {
		r, size := utf8.DecodeLastRuneInString(text)
		switch {
		case isNamePart(r), r == '.' && !strings.HasSuffix(text, "..."), r == '?' && strings.HasPrefix(callee, "."):
			callee = string(r) + callee
		case unicode.IsSpace(r) && strings.HasPrefix(callee, "."):
		case (r == ')' || r == ']') && NameAt(callee, "") == "":
			open := openingBracket(text)
			group := text[open:]
			if r == ')' {
				group = "(...)"
			}
			callee, size = group+callee, len(text)-open
		default:
			text = ""
			continue
		}
		text = text[:len(text)-size]
	}
	if NameAt(callee, "[") == "" {
		return "(intermediate value)" + strings.TrimPrefix(callee, "(...)")
	}
	return callee
}

// openingBracket returns the offset of the bracket that text's last one closes.
func openingBracket(text string) int {
	depth := 0
	for i := len(text) - 1; i > 0; i-- {
		switch text[i] {
		case ')', ']':
			depth++
		case '(', '[':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return 0
}
