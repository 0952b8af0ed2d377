package css

import (
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"
)

// A ContainerQuery is the condition of an @container rule.
//
// https://drafts.csswg.org/css-conditional-5/#container-rule
type ContainerQuery struct {
	Name string // of the container, or "" for any
	// NeedsHeight says that a container of inline size alone cannot answer.
	NeedsHeight bool
	condition   []token
}

// containerQuery returns nil for what is not a query of size.
func containerQuery(prelude []token) *ContainerQuery {
	q := &ContainerQuery{condition: prelude}
	if len(prelude) > 1 && prelude[0].kind == lexer.IdentToken && prelude[0].keyword() != "not" {
		q.Name, q.condition = prelude[0].text, prelude[1:]
	}
	ofState := anyToken(q.condition, func(t *token) bool {
		if t.kind == lexer.IdentToken {
			t.text = strings.NewReplacer("inline-size", "width", "block-size", "height").Replace(t.text)
			q.NeedsHeight = q.NeedsHeight || slices.ContainsFunc([]string{"height", "aspect-ratio", "orientation"},
				func(feature string) bool { return strings.HasSuffix(t.text, feature) })
		}
		return t.isFunction("style") || t.isFunction("scroll-state")
	})
	if _, valid := evaluate(q.condition, Viewport{}.feature); !valid || ofState {
		return nil
	}
	return q
}

// Matches reports whether the query holds of a container's content box.
func (q *ContainerQuery) Matches(size Viewport) bool {
	result, _ := evaluate(q.condition, size.feature)
	return result == yes
}

// readContainer reads "names / type".
func readContainer(p *Property, tokens []token) []*Value {
	parts, values := split(tokens, "/"), make([]*Value, 2)
	if len(parts) > 2 {
		return nil
	}
	for i, part := range parts {
		if values[i] = syntaxOf(p.Longhands[i].row.syntax).parse(part); values[i] == nil {
			return nil
		}
	}
	return values
}

func writeContainer(_ *Property, values []*Value, _ bool) *Value {
	if values[1].Is("normal") {
		return values[0]
	}
	return Join(values, "/")
}

func isContainerUnit(t *token) bool {
	return t.kind == lexer.DimensionToken && strings.HasPrefix(t.text, "cq")
}
