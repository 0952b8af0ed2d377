package syntax

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// WithoutClassSets turns a pattern for the flag v into one for the flag u. Set operations become lookaheads.
//
// https://tc39.es/ecma262/#prod-ClassSetExpression
func WithoutClassSets(pattern string) (plain, problem string) {
	p := &setParser{rest: pattern}
	var out strings.Builder
	for p.rest != "" && p.problem == "" {
		switch {
		case p.accept("["):
			out.WriteString(p.class(0).pattern())
		case classEscape().MatchString(p.rest):
			out.WriteString(p.operand(0).pattern())
		case p.accept(`\`):
			out.WriteString(`\` + string(p.take()))
		default:
			out.WriteRune(p.take())
		}
	}
	return out.String(), p.problem
}

// A classSet holds single characters, as a pattern that matches one, and strings of any other length.
type classSet struct {
	characters string
	strings    []string
}

const (
	noCharacter  = `(?!)`
	anyCharacter = `[\s\S]`
	maxSetDepth  = 1000
	// These are reserved when they come twice in a row.
	punctuators = "&!#$%*+,.:;<=>?@^`~"
)

func escape(text string) (escaped string) {
	for _, r := range text {
		escaped += fmt.Sprintf(`\u{%x}`, r)
	}
	return escaped
}

// pattern tries the longest strings first.
func (s classSet) pattern() string {
	slices.SortStableFunc(s.strings, func(a, b string) int { return cmp.Compare(utf8.RuneCountInString(b), utf8.RuneCountInString(a)) })
	var choices []string
	for _, text := range s.strings {
		if text != "" {
			choices = append(choices, escape(text))
		}
	}
	if choices = append(choices, s.characters); slices.Contains(s.strings, "") {
		choices = append(choices, "")
	}
	return "(?:" + strings.Join(choices, "|") + ")"
}

// union looks ahead, which never backtracks, so members that overlap cost nothing more.
func union(members []classSet) (all classSet) {
	choices := []string{noCharacter}
	for _, member := range members {
		choices, all.strings = append(choices, member.characters), append(all.strings, member.strings...)
	}
	all.characters = "(?=" + strings.Join(choices, "|") + ")" + anyCharacter
	return all
}

// keeping returns the members of s that are in other, or else those that are not.
func (s classSet) keeping(other classSet, shared bool) classSet {
	look := "(?!"
	if shared {
		look = "(?="
	}
	return classSet{
		look + other.characters + ")" + s.characters,
		slices.DeleteFunc(s.strings, func(text string) bool { return slices.Contains(other.strings, text) != shared }),
	}
}

type setParser struct{ rest, problem string }

func (p *setParser) fail(problem string) { p.problem, p.rest = cmp.Or(p.problem, problem), "" }

func (p *setParser) accept(text string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, text)
	return found
}

func (p *setParser) take() rune {
	r, size := utf8.DecodeRuneInString(p.rest)
	if p.rest = p.rest[size:]; size == 0 {
		p.fail("Unterminated character class")
	}
	return r
}

// class reads what follows an opening bracket.
func (p *setParser) class(depth int) classSet {
	if depth > maxSetDepth {
		p.fail("Regular expression too large")
	}
	negated := p.accept("^")
	var members []classSet
	for operator := ""; p.problem == "" && !p.accept("]"); {
		if len(members) == 1 && operator == "" && (strings.HasPrefix(p.rest, "--") || strings.HasPrefix(p.rest, "&&")) {
			operator = p.rest[:2]
		}
		switch {
		case operator == "":
			members = append(members, p.operand(depth))
		case p.accept(operator):
			members[0] = members[0].keeping(p.operand(depth), operator == "&&")
		default:
			p.fail("Invalid set operation in character class")
		}
	}
	set := union(members)
	if !negated {
		return set
	}
	if len(set.strings) > 0 {
		p.fail("Negated character class may contain strings")
	}
	return classSet{characters: anyCharacter}.keeping(set, false)
}

var (
	classEscape   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\\([dDsSwW]|[pP]\{\w+(=\w+)?\})`) })
	numericEscape = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(u\{[[:xdigit:]]+\}|u[[:xdigit:]]{4}|x[[:xdigit:]]{2})`)
	})
)

func (p *setParser) operand(depth int) classSet {
	if name := classEscape().FindString(p.rest); p.accept(name) && name != "" {
		return p.property(name)
	}
	switch {
	case p.accept("["):
		return p.class(depth + 1)
	case p.accept(`\q{`):
		return p.alternatives()
	}
	first := p.character()
	last := first
	if !strings.HasPrefix(p.rest, "--") && p.accept("-") {
		if last = p.character(); last < first {
			p.fail("Range out of order in character class")
		}
	}
	return classSet{characters: fmt.Sprintf(`[\u{%x}-\u{%x}]`, first, last)}
}

// Departure: of the properties of strings, only the keycaps are known.
func (p *setParser) property(name string) classSet {
	if name == `\p{Emoji_Keycap_Sequence}` {
		keycaps := classSet{characters: noCharacter}
		for _, key := range "#*0123456789" {
			keycaps.strings = append(keycaps.strings, string(key)+"\uFE0F\u20E3")
		}
		return keycaps
	}
	if strings.Contains(name, "RGI_") || strings.Contains(name, "Basic_Emoji") {
		p.fail(name + " is not supported")
	}
	return classSet{characters: name}
}

// alternatives reads the rest of \q{a|bc}.
func (p *setParser) alternatives() classSet {
	var members []classSet
	for more := true; more && p.problem == ""; more = p.take() == '|' {
		var text []rune
		for p.problem == "" && !strings.HasPrefix(p.rest, "|") && !strings.HasPrefix(p.rest, "}") {
			text = append(text, p.character())
		}
		if len(text) == 1 {
			members = append(members, classSet{characters: escape(string(text))})
		} else {
			members = append(members, classSet{noCharacter, []string{string(text)}})
		}
	}
	return union(members)
}

func (p *setParser) character() rune {
	r := p.take()
	switch {
	case r == '\\':
		return p.escaped()
	case strings.ContainsRune("()[]{}/-|", r):
		p.fail("Invalid character in character class")
	case strings.ContainsRune(punctuators, r) && strings.HasPrefix(p.rest, string(r)):
		p.fail("Invalid set operation in character class")
	}
	return r
}

func (p *setParser) escaped() rune {
	if number := numericEscape().FindString(p.rest); p.accept(number) && number != "" {
		code, _ := strconv.ParseInt(strings.Trim(number, "ux{}"), 16, 32)
		if rest := p.rest; code >= 0xD800 && code < 0xDC00 && p.accept(`\`) {
			if pair := utf16.DecodeRune(rune(code), p.escaped()); pair != utf8.RuneError {
				return pair
			}
			p.rest = rest
		}
		return rune(code)
	}
	r := p.take()
	switch i := strings.IndexRune("0bfnrtv", r); {
	case i >= 0:
		return rune("\x00\b\f\n\r\t\v"[i])
	case r == 'c':
		return p.take() % 32
	case !strings.ContainsRune(`()[]{}/-|\`+punctuators, r):
		p.fail("Invalid escape")
	}
	return r
}
