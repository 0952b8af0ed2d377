package style

import (
	"maps"

	"github.com/frameloop/frameloop/internal/render/css"
)

// variables holds the custom properties in which an element differs from its parent.
type variables struct {
	parent *variables
	values map[string]*css.Value // nil hides an inherited value
}

func (v *variables) get(name string) *css.Value {
	for ; v != nil; v = v.parent {
		if value, ok := v.values[name]; ok {
			return value
		}
	}
	return nil
}

func (v *variables) text(name string) (string, bool) {
	if value := v.get(name); value != nil {
		return value.Text, true
	}
	return "", false
}

// maxReferenceDepth bounds a chain of custom properties that each refer to the next.
const maxReferenceDepth = 1000

// variableResolver substitutes the custom properties of one element into each other.
//
// https://drafts.csswg.org/css-variables/#cycles
type variableResolver struct {
	declared map[string]*css.Value
	result   *variables
	stack    []string
	cyclic   map[string]bool
}

// resolveVariables returns the custom properties of an element that declares some.
// It is parent or old if that is as good, so that descendants see no change.
func resolveVariables(declared map[string]*css.Value, order []string, parent, old *variables) *variables {
	r := variableResolver{declared: declared, result: &variables{parent, map[string]*css.Value{}}, cyclic: map[string]bool{}}
	for _, name := range order {
		r.lookup(name)
	}
	own := r.result.values
	maps.DeleteFunc(own, func(name string, v *css.Value) bool { return v.Equal(parent.get(name)) })
	switch {
	case len(own) == 0:
		return parent
	case old != nil && old.parent == parent && maps.EqualFunc(old.values, own, (*css.Value).Equal):
		return old
	}
	return r.result
}

func (r *variableResolver) lookup(name string) (string, bool) {
	v := r.declared[name]
	if _, done := r.result.values[name]; done || v == nil || v.Kind == css.Global && v.Text != "initial" {
		return r.result.text(name)
	}
	for i, waiting := range r.stack {
		if waiting == name || i == maxReferenceDepth {
			for _, member := range r.stack[i:] {
				r.cyclic[member] = true
			}
			return "", false
		}
	}
	switch v.Kind {
	case css.Global:
		v = nil
	case css.Pending:
		r.stack = append(r.stack, name)
		text, ok := css.Substitute(v.Text, r.lookup)
		if r.stack, v = r.stack[:len(r.stack)-1], nil; ok && !r.cyclic[name] {
			v = &css.Value{Kind: css.Raw, Text: text}
		}
	}
	r.result.values[name] = v
	return r.result.text(name)
}
