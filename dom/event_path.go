package dom

// A pathEntry is one stop on an event's path.
type pathEntry struct {
	current         Target
	target, related Target // as listeners on current see them
	atTarget        bool
}

func eventPath(target Target, e *Event, shown Target) []pathEntry {
	if shown == nil {
		shown = target
	}
	var path []pathEntry
	for t := target; t != nil; t = eventParent(t, e) {
		path = append(path, pathEntry{current: t, target: shown, related: e.RelatedTarget, atTarget: t == target})
	}
	return path
}

func eventParent(t Target, e *Event) Target {
	if state := t.eventTarget().events; state != nil && e.Type != "load" {
		return state.parent
	}
	return nil
}

func (e *Event) endsInShadowTree() bool { return false }

// ComposedPath returns the event's path from its target outwards. It is empty outside dispatch.
func (e *Event) ComposedPath() []Target {
	path := make([]Target, len(e.path))
	for i, entry := range e.path {
		path[i] = entry.current
	}
	return path
}
