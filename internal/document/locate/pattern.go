package locate

import (
	"strconv"
	"strings"

	"github.com/dlclark/regexp2/v2"

	"github.com/frameloop/frameloop/internal/view/words"
)

// A Pattern is a text to look for. It takes any run of white space for one space.
type Pattern func(normal string) bool

// Match reports whether a text fits.
func (p Pattern) Match(text string) bool { return p(OneLine(text)) }

// OneLine trims a text, and makes each run of white space in it one space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Containing returns the pattern for any text that has a part, in the same case of letters.
func Containing(part string) Pattern {
	part = OneLine(part)
	return func(text string) bool { return strings.Contains(text, part) }
}

func loosely(part string) Pattern {
	lower := Containing(strings.ToLower(part))
	return func(text string) bool { return lower(strings.ToLower(text)) }
}

func exactly(whole string) Pattern {
	whole = OneLine(whole)
	return func(text string) bool { return text == whole }
}

// ParsePattern reads the whole of a text as a locator spells a pattern.
func ParsePattern(text string) (Pattern, error) {
	p := &parser{rest: text}
	return p.pattern(func(s string) int { return len(s) })
}

// pattern reads "a whole text", "a part in any case"i, /a regular expression/flags, or else a bare part, which reaches to end.
func (p *parser) pattern(end func(string) int) (Pattern, error) {
	p.rest = strings.TrimSpace(p.rest)
	if n := quoted(p.rest); n > 0 {
		text := unquote(p.take(n))
		if p.eat("i") {
			return loosely(text), nil
		}
		p.eat("s")
		return exactly(text), nil
	}
	if n := slashed(p.rest); n > 0 {
		if flags := len(p.rest[n:]) - len(strings.TrimLeft(p.rest[n:], "dgimsuvy")); strings.TrimSpace(p.rest[n+flags:][:end(p.rest[n+flags:])]) == "" {
			return regular(p.take(n), p.take(flags))
		}
	}
	return loosely(p.take(end(p.rest))), nil
}

func regular(literal, flags string) (Pattern, error) {
	options := regexp2.ECMAScript
	if strings.Contains(flags, "i") {
		options |= regexp2.IgnoreCase
	}
	if strings.ContainsAny(flags, "uv") {
		options |= regexp2.Unicode
	}
	compiled, err := regexp2.Compile(literal[1:len(literal)-1], options)
	if err != nil {
		return nil, words.Say("locate.bad-regexp").Text("text", literal+flags).Wrap(err)
	}
	return func(text string) bool {
		matched, _ := compiled.MatchString(text) // its only error is a time-out, and it has none
		return matched
	}, nil
}

// quoted returns the length of the string in quotes that a text starts with, or 0.
func quoted(text string) int {
	if !strings.HasPrefix(text, `"`) && !strings.HasPrefix(text, "'") {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return 0
}

func unquote(literal string) string {
	if text, err := strconv.Unquote(literal); err == nil {
		return text
	}
	return strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`).Replace(literal[1 : len(literal)-1])
}

// slashed is quoted for a regular expression, without its flags.
func slashed(text string) int {
	if !strings.HasPrefix(text, "/") {
		return 0
	}
	for i, inClass := 1, false; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return i + 1
		}
	}
	return 0
}
