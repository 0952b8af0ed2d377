package selector

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/base/webtext"
)

// A scanner reads the few CSS tokens that selectors are made of.
//
// https://drafts.csswg.org/css-syntax-3/#tokenization
type scanner struct {
	text string
	at   int
}

// peek returns the byte at an offset from the current one, or 0 past the end.
func (s *scanner) peek(offset int) byte {
	if s.at+offset < len(s.text) {
		return s.text[s.at+offset]
	}
	return 0
}

func (s *scanner) done() bool { return s.at >= len(s.text) }

func (s *scanner) eat(b byte) bool {
	if s.peek(0) != b {
		return false
	}
	s.at++
	return true
}

// closes reads a closing bracket. CSS closes whatever is still open at the end.
func (s *scanner) closes(bracket byte) bool {
	s.space()
	return s.eat(bracket) || s.done()
}

func (s *scanner) comments() {
	for strings.HasPrefix(s.text[s.at:], "/*") {
		_, after, _ := strings.Cut(s.text[s.at+2:], "*/")
		s.at = len(s.text) - len(after)
	}
}

// space skips whitespace and comments, and reports whether there was any whitespace.
func (s *scanner) space() (found bool) {
	for s.comments(); webtext.IsSpace(rune(s.peek(0))); s.comments() {
		s.at++
		found = true
	}
	return found
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isNameStart(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || b == '_' || b >= 0x80 }

func (s *scanner) escapeAt(offset int) bool {
	return s.peek(offset) == '\\' && s.peek(offset+1) != '\n'
}

// identifier returns "" if none starts here.
func (s *scanner) identifier() string {
	first := 0
	if s.peek(0) == '-' {
		first = 1
	}
	if !isNameStart(s.peek(first)) && !s.escapeAt(first) && s.peek(first) != '-' {
		return ""
	}
	var name strings.Builder
	for {
		switch b := s.peek(0); {
		case isNameStart(b) || isDigit(b) || b == '-':
			name.WriteByte(b)
			s.at++
		case s.escapeAt(0):
			name.WriteRune(s.escape())
		default:
			return name.String()
		}
	}
}

// https://drafts.csswg.org/css-syntax-3/#consume-escaped-code-point
func (s *scanner) escape() rune {
	s.at++
	start := s.at
	for s.at < start+6 && strings.IndexByte("0123456789abcdefABCDEF", s.peek(0)) >= 0 {
		s.at++
	}
	code, err := strconv.ParseInt(s.text[start:s.at], 16, 32)
	if err != nil {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		s.at += size
		return r
	}
	if webtext.IsSpace(rune(s.peek(0))) {
		s.at++
	}
	if code == 0 {
		return utf8.RuneError
	}
	return rune(code) // writing an invalid one gives U+FFFD, as CSS asks
}

// word reads an identifier or a quoted string.
func (s *scanner) word() (word string, ok bool) {
	quote := s.peek(0)
	if quote != '"' && quote != '\'' {
		word = s.identifier()
		return word, word != ""
	}
	var b strings.Builder
	for s.at++; !s.eat(quote) && !s.done(); {
		switch {
		case s.peek(0) == '\n':
			return "", false
		case s.peek(0) != '\\':
			b.WriteByte(s.peek(0))
			s.at++
		case s.peek(1) == '\n' || s.peek(1) == 0:
			s.at = min(s.at+2, len(s.text))
		default:
			b.WriteRune(s.escape())
		}
	}
	return b.String(), true
}

// skipArgument moves to the comma or bracket that ends the current argument.
func (s *scanner) skipArgument() {
	for depth := 0; !s.done(); s.comments() {
		switch b := s.peek(0); {
		case depth == 0 && (b == ',' || b == ')'):
			return
		case b == '"' || b == '\'':
			s.word()
			continue
		case b == '\\':
			s.escape()
			continue
		case b == '(' || b == '[':
			depth++
		case depth > 0 && (b == ')' || b == ']'):
			depth--
		}
		s.at++
	}
}

func (s *scanner) sign() (sign int, found bool) {
	if s.eat('-') {
		return -1, true
	}
	return 1, s.eat('+')
}

func (s *scanner) number() (n int, found bool) {
	for ; isDigit(s.peek(0)); s.at++ {
		n, found = min(n*10+int(s.peek(0)-'0'), 1<<27), true
	}
	return n, found
}

// keyword reads an identifier only if it is the given one.
func (s *scanner) keyword(word string) bool {
	start := s.at
	if webtext.Lower(s.identifier()) == word {
		return true
	}
	s.at = start
	return false
}

// https://drafts.csswg.org/css-syntax-3/#anb-microsyntax
func (s *scanner) anPlusB() (a, b int, ok bool) {
	switch {
	case s.keyword("odd"):
		return 2, 1, true
	case s.keyword("even"):
		return 2, 0, true
	}
	sign, _ := s.sign()
	a, hasDigits := s.number()
	if !s.eat('n') && !s.eat('N') {
		return 0, sign * a, hasDigits
	}
	if !hasDigits {
		a = 1
	}
	a *= sign
	end := s.at
	s.space()
	if sign, ok = s.sign(); !ok {
		s.at = end
		return a, 0, true
	}
	s.space()
	b, ok = s.number()
	return a, sign * b, ok
}
