package css

import (
	"math"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"
)

// A term is a compiled piece of the notation in which the standards give each
// property's syntax. Every symbol is set off by spaces here, and <length+> is a
// length that is not negative. Matching never backtracks into a term that has
// matched, so a longer alternative is written before one that it starts with.
//
// https://drafts.csswg.org/css-values/#value-defs
type term struct {
	operator    string // a combinator, or one of the constants below
	text        string
	terms       []*term
	least, most int
}

const (
	opSequence  = " "
	opRepeat    = "repeat" // with a comma between the items if text is ","
	opFunction  = "function"
	opPrimitive = "primitive"
	opLiteral   = "literal"
)

// combinators run from the loosest to the tightest.
var combinators = [...]string{"|", "||", "&&", opSequence}

type compiler struct{ words []string }

func compile(syntax string) *term {
	c := compiler{strings.Fields(syntax)}
	return c.combination(0)
}

func (c *compiler) peek() string {
	if len(c.words) == 0 {
		return "]"
	}
	return c.words[0]
}

func (c *compiler) next() string {
	word := c.words[0]
	c.words = c.words[1:]
	return word
}

func (c *compiler) combination(level int) *term {
	if level == len(combinators) {
		return c.repetition(c.component())
	}
	operator := combinators[level]
	terms := []*term{c.combination(level + 1)}
	for c.peek() == operator || operator == opSequence && !strings.ContainsAny(c.peek()[:1], "|&])") {
		if operator != opSequence {
			c.next()
		}
		terms = append(terms, c.combination(level+1))
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return &term{operator: operator, terms: terms}
}

func (c *compiler) component() *term {
	word := c.next()
	switch {
	case word == "[" || strings.HasSuffix(word, "("):
		inner := c.combination(0)
		if c.next(); word == "[" {
			return inner
		}
		return &term{operator: opFunction, text: word[:len(word)-1], terms: []*term{inner}}
	case word[0] != '<':
		return &term{operator: opLiteral, text: word}
	}
	name := word[1 : len(word)-1]
	if syntax := namedSyntax(name); syntax != "" {
		return compile(syntax)
	}
	return &term{operator: opPrimitive, text: name}
}

func (c *compiler) repetition(t *term) *term {
	r := term{operator: opRepeat, terms: []*term{t}, least: 1, most: math.MaxInt}
	switch word := c.peek(); {
	case word == "?":
		r.least, r.most = 0, 1
	case word == "*":
		r.least = 0
	case word == "#":
		r.text = ","
	case word[0] == '{': // {1,4}, or {1,4}, with commas between the items
		r.least, r.most, r.text = int(word[1]-'0'), int(word[3]-'0'), word[5:]
	case word != "+":
		return t
	}
	c.next()
	repeat := r
	return &repeat
}

// parse returns the value of tokens if the term matches them all, or else nil.
func (t *term) parse(tokens []token) *Value {
	values, rest, ok := t.match(tokens, nil)
	if !ok || len(rest) > 0 || len(values) == 0 {
		return nil
	}
	return NewList(values...)
}

// parseFunction returns the function f if the term matches its arguments, or else nil.
func (t *term) parseFunction(f *token) *Value {
	values, rest, ok := t.match(f.children, nil)
	if !ok || len(rest) > 0 {
		return nil
	}
	return &Value{Kind: Function, Text: f.text, Items: values}
}

// match reads the start of tokens, and appends what it read to values.
func (t *term) match(tokens []token, values []*Value) (_ []*Value, rest []token, ok bool) {
	switch t.operator {
	case "|":
		for _, alternative := range t.terms {
			if more, rest, ok := alternative.match(tokens, values); ok {
				return more, rest, true
			}
		}
		return nil, nil, false
	case "||", "&&":
		return t.matchInAnyOrder(tokens, values)
	case opSequence:
		for _, part := range t.terms {
			if values, tokens, ok = part.match(tokens, values); !ok {
				return nil, nil, false
			}
		}
		return values, tokens, true
	case opRepeat:
		return t.matchRepeat(tokens, values)
	}
	if len(tokens) == 0 {
		return nil, nil, false
	}
	if t.operator == opPrimitive && t.text == "position" {
		x, y, rest := parsePosition(tokens)
		return append(values, x, y), rest, x != nil
	}
	if v := t.matchOne(&tokens[0]); v != nil {
		return append(values, v), tokens[1:], true
	}
	return nil, nil, false
}

func (t *term) matchOne(tok *token) *Value {
	switch {
	case t.operator == opPrimitive:
		return parsePrimitive(t.text, tok)
	case t.operator == opFunction:
		if tok.kind == lexer.FunctionToken && strings.EqualFold(tok.text, t.text) {
			if v := t.terms[0].parseFunction(tok); v != nil {
				v.Text = t.text
				return v
			}
		}
	case tok.is(t.text):
		return &Value{Kind: Mark, Text: t.text}
	case tok.keyword() == t.text:
		return NewKeyword(t.text)
	}
	return nil
}

func (t *term) matchRepeat(tokens []token, values []*Value) (_ []*Value, rest []token, ok bool) {
	count := 0
	for ; count < t.most && len(tokens) > 0; count++ {
		more, rest := values, tokens
		if count > 0 && t.text == "," {
			if !tokens[0].is(",") {
				break
			}
			more, rest = append(more, &Value{Kind: Mark, Text: ","}), rest[1:]
		}
		if more, rest, ok = t.terms[0].match(rest, more); !ok || len(rest) == len(tokens) {
			break
		}
		values, tokens = more, rest
	}
	return values, tokens, count >= t.least
}

// matchInAnyOrder puts what it reads in the order of the syntax, which is how values are written back.
func (t *term) matchInAnyOrder(tokens []token, values []*Value) (_ []*Value, rest []token, ok bool) {
	found, rest := matchEach(t.terms, tokens)
	for i, v := range found {
		if v != nil {
			values = append(values, v.Parts()...)
		} else if optional := t.terms[i].operator == opRepeat && t.terms[i].least == 0; t.operator == "&&" && !optional {
			return nil, nil, false
		}
	}
	return values, rest, len(rest) < len(tokens)
}

// matchEach matches each term at most once, in any order. A term that is absent gives nil.
func matchEach(terms []*term, tokens []token) (found []*Value, rest []token) {
	found = make([]*Value, len(terms))
	for i := 0; i < len(terms) && len(tokens) > 0; i++ {
		if found[i] != nil {
			continue
		}
		if values, rest, ok := terms[i].match(tokens, nil); ok && len(values) > 0 {
			found[i], tokens, i = NewList(values...), rest, -1
		}
	}
	return found, tokens
}
