package nodes

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// A tokenList is an attribute seen as a set of words. It holds nothing, so it is never stale.
type tokenList struct {
	element   *dom.Node
	attribute string
}

// tokenList defines an attribute such as classList.
func (m members) tokenList(name, attribute string) {
	m.settable(name, SameObject(name, func(n *dom.Node) idl.Value {
		return m.b.realm.Wrap("DOMTokenList", &tokenList{n, attribute})
	}), setAttribute(attribute))
}

func (l *tokenList) value() string { return l.element.Attr(l.attribute) }

func (l *tokenList) tokens() []string { return withoutRepeats(webtext.Fields(l.value())) }

func withoutRepeats(tokens []string) []string {
	unique := tokens[:0]
	for _, token := range tokens {
		if !slices.Contains(unique, token) {
			unique = append(unique, token)
		}
	}
	return unique
}

func stringArguments(c idl.Call, count int) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = c.Arg(i).String()
	}
	return texts
}

// tokenArguments returns a call's first count arguments, which must be single words.
func tokenArguments(c idl.Call, count int) []string {
	tokens := stringArguments(c, count)
	for _, token := range tokens {
		checkToken(c, token)
	}
	return tokens
}

func checkToken(c idl.Call, token string) {
	if token == "" {
		c.Check(refusal("SyntaxError", "The token must not be empty."))
	}
	if strings.ContainsAny(token, webtext.Whitespace) {
		c.Check(refusal("InvalidCharacterError", "The token '%s' contains white space.", token))
	}
}

// https://dom.spec.whatwg.org/#concept-dtl-update
func (l *tokenList) update(tokens []string) {
	if len(tokens) > 0 || l.element.HasAttr(l.attribute) {
		l.element.SetAttr(l.attribute, strings.Join(withoutRepeats(tokens), " "))
	}
}

// https://dom.spec.whatwg.org/#interface-domtokenlist
func (b *Bindings) describeTokenList(i *idl.Interface) {
	m := idl.On[*tokenList](i)
	indexed(m, func(l *tokenList) int { return len(l.tokens()) },
		func(l *tokenList, index int) idl.Value { return b.realm.String(l.tokens()[index]) })
	m.Iterable()
	m.String("value", (*tokenList).value, func(l *tokenList, value string) {
		l.element.SetAttr(l.attribute, value)
	})
	m.Method("toString", 0, func(l *tokenList, c idl.Call) idl.Value { return c.String(l.value()) })
	m.Method("contains", 1, func(l *tokenList, c idl.Call) idl.Value {
		return c.Bool(slices.Contains(webtext.Fields(l.value()), c.Arg(0).String()))
	})
	m.Action("add", 0, func(l *tokenList, c idl.Call) {
		added := tokenArguments(c, len(c.Args))
		l.update(append(l.tokens(), added...))
	})
	m.Action("remove", 0, func(l *tokenList, c idl.Call) {
		removed := tokenArguments(c, len(c.Args))
		l.update(slices.DeleteFunc(l.tokens(), func(token string) bool { return slices.Contains(removed, token) }))
	})
	m.Method("toggle", 1, func(l *tokenList, c idl.Call) idl.Value {
		token, tokens := tokenArguments(c, 1)[0], l.tokens()
		at := slices.Index(tokens, token)
		wanted := c.Arg(1).BoolOr(at < 0)
		if wanted && at < 0 {
			l.update(append(tokens, token))
		} else if !wanted && at >= 0 {
			l.update(slices.Delete(tokens, at, at+1))
		}
		return c.Bool(wanted)
	})
	m.Method("replace", 2, func(l *tokenList, c idl.Call) idl.Value {
		pair := stringArguments(c, 2)
		if slices.Contains(pair, "") { // before either is searched for white space
			checkToken(c, "")
		}
		checkToken(c, pair[0])
		checkToken(c, pair[1])
		tokens := l.tokens()
		at := slices.Index(tokens, pair[0])
		if at >= 0 {
			tokens[at] = pair[1]
			l.update(tokens)
		}
		return c.Bool(at >= 0)
	})
	m.Method("supports", 1, func(l *tokenList, c idl.Call) idl.Value {
		if l.attribute != "rel" {
			panic(c.TypeError("DOMTokenList has no supported tokens."))
		}
		fetched := []string{"stylesheet", "preload", "modulepreload", "prefetch"}
		return c.Bool(l.element.Tag() == "link" && slices.Contains(fetched, webtext.Lower(c.Arg(0).String())))
	})
}
