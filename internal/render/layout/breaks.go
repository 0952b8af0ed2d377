package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/render/style"
)

const (
	// neverFirst are the marks that no line starts with, and neverLast those that none ends with.
	neverFirst = "!),.:;?]}%/'\"-、。，．：；？！）］｝〉》」』】〕〗’”…‥・％‰℃°々〜～–"
	neverLast  = "([{$'\"（［｛〈《「『【〔〖‘“￥＄£¥"
)

// breaksBetween reports whether a line may break between two characters. before is the one ahead of both.
//
// Departure: this is the part of Unicode's algorithm that Latin, Chinese, Japanese and
// Korean text needs. Scripts that need a dictionary, such as Thai, break only at spaces.
//
// https://www.unicode.org/reports/tr14/
func breaksBetween(before, left, right rune, s *style.Text) bool {
	switch {
	case right == ' ':
		return left == ' ' && s.WhiteSpace == style.WhiteSpaceBreakSpaces
	case left == ' ', left == '\t', left == '\u200b':
		return true
	case isAlphanumeric(left) && isAlphanumeric(right):
		return s.BreakAll
	case isGlue(left) || isGlue(right):
		return false
	case left < utf8.RuneSelf && right < utf8.RuneSelf:
		return breaksInASCII(before, left, right) ||
			s.BreakAll && !strings.ContainsRune(neverFirst, right) && !strings.ContainsRune(neverLast, left)
	case strings.ContainsRune(neverFirst, right), strings.ContainsRune(neverLast, left):
		return false
	case strings.ContainsRune("-–—…\u00ad?", left), right == '—':
		return left != right
	case s.KeepAll && unicode.IsLetter(left) && unicode.IsLetter(right):
		return false
	}
	return s.BreakAll || standsAlone(left) || standsAlone(right)
}

// breaksInASCII follows Chromium, which keeps an old table of its own for these pairs.
func breaksInASCII(before, left, right rune) bool {
	switch {
	case left == '-' && right >= '0' && right <= '9':
		return isAlphanumeric(before) // or else it is a minus sign
	case left == '-':
		return !strings.ContainsRune("!$),./:;?]}", right)
	case left == '?':
		return !strings.ContainsRune("!\"'),./:;?]}", right)
	}
	return strings.ContainsRune("(<[{", right) && strings.ContainsRune("!\"#%&)*+,.:;=>\\]|}~", left)
}

func isAlphanumeric(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}

func isGlue(r rune) bool { return r == '\u00a0' || r == '\u2060' || r == '\u202f' || r == '\ufeff' }

// standsAlone reports whether r is a word by itself, as an ideograph, a syllable or an emoji is.
func standsAlone(r rune) bool {
	return r >= 0x2e80 && r <= 0xd7ff || r >= 0xf900 && r <= 0xfaff || r >= 0xfe30 && r <= 0xfe4f ||
		r >= 0xff00 && r <= 0xffef || r >= 0x1f000 && r <= 0x3ffff
}
