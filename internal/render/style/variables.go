package style

import (
	"cmp"
	"maps"

	"github.com/frameloop/frameloop/internal/render/css"
)

// variables holds the custom properties in which an element differs from its parent.
type variables struct {
	parent *variables
	values map[string]*css.Value // nil hides an inherited value
	local  bool                  // the values are of properties that do not inherit
}

// inheritable returns what a child starts from.
func (v *variables) inheritable() *variables {
	if v != nil && v.local {
		return v.parent
	}
	return v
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
	*cascade
	result *variables
	stack  []string
	cyclic map[string]bool
}

// resolveVariables returns the custom properties of an element that declares some.
// It is parent or old if that is as good, so that descendants see no change.
func (c *cascade) resolveVariables(old *variables) *variables {
	parent := c.variables
	r := variableResolver{cascade: c, result: &variables{parent: parent, values: map[string]*css.Value{}}, cyclic: map[string]bool{}}
	for _, name := range c.customOrder {
		r.lookup(name)
	}
	local := &variables{values: map[string]*css.Value{}, local: true}
	maps.DeleteFunc(r.result.values, func(name string, v *css.Value) bool {
		if v.Equal(parent.get(name)) {
			return true
		}
		registration := c.registry.byName[name]
		if registration != nil && !registration.Inherits {
			local.values[name] = v
			return true
		}
		return false
	})
	local.parent = r.result.orExisting(old.inheritable())
	return local.orExisting(old)
}

func (v *variables) orExisting(old *variables) *variables {
	switch {
	case len(v.values) == 0:
		return v.parent
	case old != nil && old.parent == v.parent && old.local == v.local && maps.EqualFunc(old.values, v.values, (*css.Value).Equal):
		return old
	}
	return v
}

func (r *variableResolver) lookup(name string) (string, bool) {
	v, registration := r.custom[name], r.registry.byName[name]
	if v != nil && v.Kind == css.Global && v.Text == "inherit" && registration != nil && !registration.Inherits {
		r.result.values[name], r.personal = cmp.Or(r.parent.variables.get(name), registration.Initial), true
	}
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
		v = r.registry.initial.get(name)
	case css.Pending:
		r.stack = append(r.stack, name)
		text, ok := css.Substitute(v.Text, r.lookup)
		if r.stack, v = r.stack[:len(r.stack)-1], nil; ok && !r.cyclic[name] {
			v = &css.Value{Kind: css.Raw, Text: text}
		}
	}
	if registration != nil && registration.Syntax != "*" && (v == nil || !registration.Accepts(v.Text)) {
		v = r.result.parent.get(name)
	}
	r.result.values[name] = v
	return r.result.text(name)
}
