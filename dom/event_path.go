package dom

import "sync"

// A pathEntry is one stop on an event's path.
type pathEntry struct {
	current         Target
	target, related Target // as listeners on current see them
	atTarget        bool
}

// paths has the room that earlier events have left.
var paths = sync.Pool{New: func() any { return new([]pathEntry) }}

// appendEventPath lists the stops from target outwards. Each time the path leaves a
// shadow tree, the host becomes the target, so that the tree stays hidden.
func appendEventPath(path []pathEntry, target Target, e *Event, shown Target) []pathEntry {
	related := retarget(e.RelatedTarget, target)
	if related == target && related != e.RelatedTarget {
		return path // both parties are inside target, which sees no change
	}
	if shown == nil {
		shown = target
	}
	origin, _ := target.(*Node)
	path = append(path, pathEntry{target, shown, related, true})
	for current := eventParent(target, e, origin); current != nil; current = eventParent(current, e, origin) {
		entry := pathEntry{current, shown, retarget(e.RelatedTarget, current), false}
		if inner, ok := target.(*Node); ok && inner.inShadow && inner.Root().Host() == current {
			if current == entry.related {
				break
			}
			target, shown = current, current
			entry.target, entry.atTarget = current, true
		}
		path = append(path, entry)
	}
	return path
}

// https://dom.spec.whatwg.org/#get-the-parent
func eventParent(t Target, e *Event, origin *Node) Target {
	if n, ok := t.(*Node); ok {
		if slot := n.AssignedSlot(); slot != nil {
			return slot
		}
		if n.parent != nil {
			return n.parent
		}
		if host := n.Host(); host != nil && (e.Composed || origin == nil || origin.Root() != n) {
			return host
		}
	}
	// An image's or a script's load event must not look like the page's.
	if state := t.eventTarget().events; state != nil && e.Type != "load" {
		return state.parent
	}
	return nil
}

// retarget returns a, or the host that hides it from the viewer.
//
// https://dom.spec.whatwg.org/#retarget
func retarget(a, viewer Target) Target {
	n, ok := a.(*Node)
	if !ok {
		return a
	}
	for n.inShadow && !isInside(viewer, n.Root()) {
		n = n.Root().Host()
	}
	return n
}

func isInside(t Target, root *Node) bool {
	n, _ := t.(*Node)
	for n != nil && n != root {
		n = n.ComposedParent()
	}
	return n != nil
}

func inShadowTree(t Target) bool {
	n, ok := t.(*Node)
	return ok && n.inShadow
}

// endsInShadowTree reports whether the event would give a shadow tree away after its dispatch.
func (e *Event) endsInShadowTree() bool {
	if len(e.path) == 0 {
		return true
	}
	last := e.path[len(e.path)-1]
	return inShadowTree(last.target) || inShadowTree(last.related)
}

// ComposedPath returns the event's path from its target outwards, less the
// closed shadow trees that the current target is outside. It is empty outside dispatch.
//
// https://dom.spec.whatwg.org/#dom-event-composedpath
func (e *Event) ComposedPath() []Target {
	path := make([]Target, 0, len(e.path))
	for _, entry := range e.path {
		if e.currentTarget == nil || !closedTo(entry.current, e.currentTarget) {
			path = append(path, entry.current)
		}
	}
	return path
}

// https://dom.spec.whatwg.org/#concept-closed-shadow-hidden
func closedTo(t, viewer Target) bool {
	n, _ := t.(*Node)
	for n != nil && n.inShadow {
		root := n.Root()
		if isInside(viewer, root) {
			return false
		}
		if root.ShadowOptions().Closed {
			return true
		}
		n = root.Host()
	}
	return false
}
