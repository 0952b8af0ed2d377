package style

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
)

// A queriedContainer is an element whose size a rule has asked for.
type queriedContainer struct {
	element *dom.Node
	size    css.Viewport
	known   bool // it has been laid out
}

// inContainers reports whether the rule's @container conditions hold, by the sizes of the last layout.
func (e *Engine) inContainers(r *rule, element *dom.Node) bool {
	for _, query := range r.queries {
		from := element
		if r.pseudo == NoPseudo {
			from = element.FlatParent()
		}
		if c := e.containerFor(query, from); c == nil || !c.known || !query.Matches(c.size) {
			return false
		}
	}
	return true
}

func (e *Engine) containerFor(query *css.ContainerQuery, n *dom.Node) *queriedContainer {
	e.hasQueries = true
	for ; n.IsElement(); n = n.FlatParent() {
		s := Of(n)
		if s == nil {
			continue
		}
		kind := s.Get("container-type")
		named := query.Name == "" || slices.ContainsFunc(s.Get("container-name").Parts(), func(v *css.Value) bool { return v.Text == query.Name })
		if named && (kind.Is("size") || kind.Is("inline-size") && !query.NeedsHeight) {
			r := ensureRecord(n)
			if r.container == nil {
				r.container = &queriedContainer{element: n}
				e.containers = append(e.containers, r.container)
			}
			return r.container
		}
	}
	return nil
}

func (s *Style) sameContainerAs(old *Style) bool {
	return s.Get("container-type").Equal(old.Get("container-type")) && s.Get("container-name").Equal(old.Get("container-name"))
}

// HasContainers reports whether some styles depend on layout.
func (e *Engine) HasContainers() bool { return len(e.containers) > 0 }

// MeasureContainers follows a layout. It restyles what is in each container whose size has changed, and reports whether any has.
func (e *Engine) MeasureContainers(measure func(*dom.Node) (size css.Viewport, hasBox bool)) (changed bool) {
	e.containers = slices.DeleteFunc(e.containers, func(c *queriedContainer) bool {
		s := Of(c.element)
		if s == nil || !c.element.IsConnected() || s.Get("container-type").Is("normal") {
			ensureRecord(c.element).container = nil
			return true
		}
		size, known := measure(c.element)
		if s.Get("container-type").Is("inline-size") {
			size.Height = 0
		}
		if size != c.size || known != c.known {
			c.size, c.known, changed = size, known, true
			e.mark(c.element, restyleSubtree)
		}
		return false
	})
	return changed
}
