package nodes

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/trace"
)

// A Selection is a document's selection.
//
// Departure: it is not painted, and it does not follow the selection inside a text field.
//
// https://w3c.github.io/selection-api/#selection-interface
type Selection struct {
	idl.Wrapper
	b        *Bindings
	live     *liveRange // nil if nothing is selected
	object   idl.Value  // what getRangeAt gives for it
	backward bool
	queued   bool // a selectionchange event is
}

// Selection returns the page's selection.
func (b *Bindings) Selection() *Selection { return &b.selection }

func (b *Bindings) defineSelection() {
	r := b.realm
	b.selection.b = b
	r.Define("Selection", "", b.describeSelection)
	r.Global.Function("getSelection", 0, func(idl.Call) idl.Value { return r.Wrap("Selection", &b.selection) })
	r.Extend(func(i *idl.Interface) {
		idl.On[*dom.Node](i).Method("getSelection", 0, func(n *dom.Node, _ idl.Call) idl.Value {
			if n.Document() != b.page.Document {
				return idl.Null()
			}
			return r.Wrap("Selection", &b.selection)
		})
	}, "Document", "ShadowRoot")
}

func (s *Selection) ends() (anchor, focus point) {
	switch {
	case s.live == nil:
		return point{}, point{}
	case s.backward:
		return s.live.end, s.live.start
	}
	return s.live.start, s.live.end
}

func (s *Selection) collapsed() bool { return s.live == nil || s.live.start == s.live.end }

func (s *Selection) holds(n *dom.Node) bool {
	return n.IsConnected() && n.Document() == s.b.page.Document
}

// set gives the selection a new range, unless a point is outside the document.
func (s *Selection) set(anchor, focus point) {
	if !s.holds(anchor.node) || !s.holds(focus.node) {
		return
	}
	if anchor.node.Root() != focus.node.Root() {
		anchor = focus
	}
	r, backward := s.b.newRange(anchor.node), focus.compare(anchor) < 0
	if r.start, r.end = anchor, focus; backward {
		r.start, r.end = focus, anchor
	}
	s.take(r, nil, backward)
}

func (s *Selection) collapse(p point) { s.set(p, p) }

func (s *Selection) take(r *liveRange, object idl.Value, backward bool) {
	oldAnchor, oldFocus := s.ends()
	s.live, s.object, s.backward = r, object, backward
	if anchor, focus := s.ends(); anchor != oldAnchor || focus != oldFocus {
		s.changed()
	}
}

// https://w3c.github.io/selection-api/#scheduling-selectionchange-event
func (s *Selection) changed() {
	if s.queued {
		return
	}
	s.queued = true
	s.b.realm.QueueTask(trace.DOMManipulation, "selectionchange", func() {
		s.queued = false
		s.b.page.Events.Fire(s.b.page.Document.Node, "selectionchange")
	})
}

// following runs a change to a range, which may be the selection's.
func (s *Selection) following(r *liveRange, change func()) {
	old := *r
	switch change(); {
	case r != s.live || *r == old:
	case !s.holds(r.start.node):
		s.take(nil, nil, false)
	default:
		s.backward = false
		s.changed()
	}
}

func (s *Selection) kind() string {
	switch {
	case s.live == nil:
		return "None"
	case s.collapsed():
		return "Caret"
	}
	return "Range"
}

func (s *Selection) direction() string {
	switch {
	case s.collapsed():
		return "none"
	case s.backward:
		return "backward"
	}
	return "forward"
}

func (b *Bindings) describeSelection(i *idl.Interface) {
	m := idl.On[*Selection](i)
	for index, name := range []string{"anchor", "focus", "base", "extent"} {
		end := func(s *Selection) point {
			anchor, focus := s.ends()
			return [...]point{anchor, focus}[index%2]
		}
		m.Node(name+"Node", func(s *Selection) *dom.Node { return end(s).node })
		m.Int(name+"Offset", func(s *Selection) int { return end(s).offset }, nil)
	}
	m.Bool("isCollapsed", (*Selection).collapsed, nil)
	m.String("type", (*Selection).kind, nil)
	m.String("direction", (*Selection).direction, nil)
	m.Int("rangeCount", func(s *Selection) int {
		if s.live == nil {
			return 0
		}
		return 1
	}, nil)
	m.Method("getRangeAt", 1, func(s *Selection, c idl.Call) idl.Value {
		if index := c.Arg(0).Uint(); index != 0 || s.live == nil {
			c.Check(refusal("IndexSizeError", "%d is not a valid index.", index))
		}
		if s.object == nil {
			s.object = c.Wrap("Range", s.live)
		}
		return s.object
	})
	m.Method("containsNode", 1, func(s *Selection, c idl.Call) idl.Value {
		n := c.Arg(0).Node()
		if s.live == nil || n.Root() != s.live.start.node.Root() {
			return c.Bool(false)
		}
		first, last := point{n, 0}, point{n, nodeLength(n)}
		if c.Arg(1).Bool() {
			first, last = last, first
		}
		return c.Bool(s.live.start.compare(first) <= 0 && s.live.end.compare(last) >= 0)
	})
	m.Method("toString", 0, func(s *Selection, c idl.Call) idl.Value {
		if s.live == nil {
			return c.String("")
		}
		return c.String(s.live.text())
	})
	b.describeSelectionChanges(m)
}

func (b *Bindings) describeSelectionChanges(m idl.Members[*Selection]) {
	pointAt := func(c idl.Call, first int) point { return checkedPoint(c, c.Arg(first).Node(), c.Arg(first+1).Uint()) }
	selected := func(s *Selection, c idl.Call) *liveRange {
		if s.live == nil {
			c.Check(refusal("InvalidStateError", "There is no selection."))
		}
		return s.live
	}
	m.Action("addRange", 1, func(s *Selection, c idl.Call) {
		if r := idl.As[*liveRange](c.Arg(0), "Range"); s.live == nil && s.holds(r.start.node) {
			s.take(r, c.Args[0], false)
		}
	})
	m.Action("removeRange", 1, func(s *Selection, c idl.Call) {
		if idl.As[*liveRange](c.Arg(0), "Range") != s.live {
			c.Check(refusal("NotFoundError", "The range is not the selection's."))
		}
		s.take(nil, nil, false)
	})
	for _, name := range []string{"removeAllRanges", "empty"} {
		m.Action(name, 0, func(s *Selection, _ idl.Call) { s.take(nil, nil, false) })
	}
	for _, name := range []string{"collapse", "setPosition"} {
		m.Action(name, 1, func(s *Selection, c idl.Call) {
			if c.Arg(0).Nullish() {
				s.take(nil, nil, false)
			} else {
				s.collapse(pointAt(c, 0))
			}
		})
	}
	m.Action("collapseToStart", 0, func(s *Selection, c idl.Call) { s.collapse(selected(s, c).start) })
	m.Action("collapseToEnd", 0, func(s *Selection, c idl.Call) { s.collapse(selected(s, c).end) })
	m.Action("extend", 1, func(s *Selection, c idl.Call) {
		if s.holds(c.Arg(0).Node()) {
			selected(s, c)
			anchor, _ := s.ends()
			s.set(anchor, pointAt(c, 0))
		}
	})
	m.Action("setBaseAndExtent", 4, func(s *Selection, c idl.Call) { s.set(pointAt(c, 0), pointAt(c, 2)) })
	m.Action("selectAllChildren", 1, func(s *Selection, c idl.Call) {
		n := c.Arg(0).Node()
		s.set(checkedPoint(c, n, 0), point{n, n.ChildCount()})
	})
	m.Action("deleteFromDocument", 0, func(s *Selection, _ idl.Call) {
		if !s.collapsed() {
			b.withReactions(func() { b.extract(s.live) })
			s.changed()
		}
	})
}
