package style

import (
	"maps"

	"github.com/frameloop/frameloop/internal/render/css"
)

// A registry holds a document's registered custom properties.
type registry struct {
	byName  map[string]*css.Registration
	initial *variables // what the root inherits
}

// Register adds a property for a script, and reports whether its name was free.
func (e *Engine) Register(r *css.Registration) bool {
	if e.registered[r.Name] != nil {
		return false
	}
	e.registered[r.Name] = r
	e.allScopesChanged()
	return true
}

// registry takes no notice of rules in shadow trees, as Chromium takes none.
func (e *Engine) registry() *registry {
	rules := e.rulesOf(e.doc.Node)
	if rules.registry == nil {
		r := &registry{byName: rules.registrations}
		if maps.Copy(r.byName, e.registered); len(r.byName) > 0 {
			r.initial = &variables{values: map[string]*css.Value{}}
		}
		for name, registration := range r.byName {
			r.initial.values[name] = registration.Initial
		}
		rules.registry = r
	}
	return rules.registry
}
