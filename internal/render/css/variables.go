package css

import (
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"
)

// maxSubstitution bounds the text that var() may expand to, which can double at each step.
const maxSubstitution = 1 << 20

func isReference(t *token) bool { return t.isFunction("var") || t.isFunction("env") }

// Substitute replaces each var() in text with what lookup gives, or else its
// fallback. It fails if there is neither.
//
// https://drafts.csswg.org/css-variables/#substitute-a-var
func Substitute(text string, lookup func(name string) (string, bool)) (result string, ok bool) {
	s := substitution{source: text, lookup: lookup}
	ok = s.copy(tokenize(text), 0, len(text))
	return trimSpace(string(s.result)), ok
}

type substitution struct {
	source string
	lookup func(name string) (string, bool)
	result []byte
}

// copy writes source[from:to], which holds tokens, with their references replaced.
func (s *substitution) copy(tokens []token, from, to int) bool {
	for i := range tokens {
		t := &tokens[i]
		switch {
		case isReference(t):
			s.write(s.source[from:t.start])
			if !s.replace(t) || len(s.result) > maxSubstitution {
				return false
			}
			from = t.end
		case len(t.children) > 0:
			if !s.copy(t.children, from, t.end) {
				return false
			}
			from = t.end
		}
	}
	s.write(s.source[from:to])
	return true
}

func (s *substitution) replace(reference *token) bool {
	arguments := reference.children
	if len(arguments) == 0 || arguments[0].kind != lexer.IdentToken {
		return false
	}
	name := arguments[0].text
	if reference.text == "env" && strings.HasPrefix(name, "safe-area-inset-") {
		s.write("0px")
		return true
	}
	if value, ok := s.lookup(name); ok {
		s.write(value)
		return true
	}
	if len(arguments) <= 2 {
		return len(arguments) == 2
	}
	return s.copy(arguments[2:], arguments[2].start, arguments[len(arguments)-1].end)
}

// write keeps pieces from running together: var(--n)px is a number and a name, not a length.
func (s *substitution) write(piece string) {
	joins := func(c byte) bool { return !strings.ContainsRune(" \t\r\n(),/*[]{}:\"'", rune(c)) }
	if piece != "" && len(s.result) > 0 && joins(piece[0]) && joins(s.result[len(s.result)-1]) {
		s.result = append(s.result, "/**/"...)
	}
	s.result = append(s.result, piece...)
}

// Reparse returns the value that a Pending declaration has once its text has
// become substituted. It returns nil if that is not valid.
func (d Declaration) Reparse(substituted string) *Value {
	written := d.Property
	if d.Value.shorthand != nil {
		written = d.Value.shorthand
	}
	for _, parsed := range (Options{}).Parse(nil, written, substituted) {
		if parsed.Property == d.Property && parsed.Value.Kind != Pending {
			return parsed.Value
		}
	}
	return nil
}
