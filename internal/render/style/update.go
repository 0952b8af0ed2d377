package style

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
)

// work is what an element needs at the next update.
type work uint8

const (
	reanimate      work = 1 << iota // its animated values have moved on
	patchInline                     // a few of its inline declarations have new values
	recascade                       // its declarations, or what it inherits, have changed
	rematch                         // other rules may match it
	restyleSubtree                  // all of that, for it and everything below it
)

type queued struct {
	element *dom.Node
	depth   int32
}

// Update restyles the elements that need it.
func (e *Engine) Update() Result {
	clear(e.result.Changes)
	e.result = Result{Changes: e.result.Changes[:0]}
	e.runSweeps()
	// An element is done after its ancestors, which may well do it on their way down.
	for i := range e.queue {
		if parent := e.parentRecord(e.queue[i].element); parent != nil {
			e.queue[i].depth = parent.depth
		}
	}
	slices.SortStableFunc(e.queue, func(a, b queued) int { return cmp.Compare(a.depth, b.depth) })
	for i := 0; i < len(e.queue); i++ { // restyling may add to it
		element := e.queue[i].element
		if r := recordSlot.Get(element); r.work != 0 {
			if parent := e.parentRecord(element); parent != nil {
				e.restyle(element, parent, 0)
			}
			r.work = 0
		}
	}
	clear(e.queue)
	e.queue = e.queue[:0]
	clear(e.shared)
	return e.result
}

// parentRecord returns the record that the element inherits from, or nil if the element is not to be styled.
func (e *Engine) parentRecord(element *dom.Node) *record {
	switch parent := element.FlatParent(); parent {
	case nil:
	case e.doc.Node:
		return &record{styled: styled{style: Initial()}}
	default:
		if r := recordSlot.Get(parent); r != nil && r.style != nil && r.style.Box.Display != DisplayNone {
			return r
		}
	}
	return nil
}

func (e *Engine) restyle(element *dom.Node, parent *record, w work) {
	r := ensureRecord(element)
	w, r.work, r.depth = w|r.work, 0, parent.depth+1
	old := r.style
	if old == nil || w&restyleSubtree != 0 {
		w |= restyleSubtree | rematch | recascade
	}
	if w&rematch != 0 && r.setMatches(e.match(element)) {
		w |= recascade
	}
	if w&(recascade|patchInline|reanimate) == 0 {
		return
	}
	e.result.Restyled++
	visible := e.restyleTarget(Target{Element: element}, &r.styled, parent.style, w)
	s := r.style
	r.patched = r.patched[:0]
	parent.personalChild = parent.personalChild || s.personal
	changed := s != old
	if s.Box.Display == DisplayNone {
		e.hidePseudos(element, r)
		e.hideChildren(element)
	} else if r.pseudos != nil {
		if w &^= patchInline; changed {
			w |= recascade
		}
		pseudoVisible, pseudoChanged := e.restylePseudos(element, r, w)
		visible, changed = visible || pseudoVisible, changed || pseudoChanged
	}
	if changed {
		e.result.Changes = append(e.result.Changes, Change{element, old, s, visible})
	}

	var below work
	switch {
	case s.Box.Display == DisplayNone:
		return
	case w&restyleSubtree != 0, old.Box.Display == DisplayNone, r.depth == 1 && s.Font.Size != old.Font.Size,
		e.hasQueries && !s.sameContainerAs(old):
		below = restyleSubtree
	case s != old && (r.personalChild || !s.passesDownSameAs(old)):
		below = recascade
	default:
		return
	}
	for child := element.FlatFirstChild(); child != nil; child = child.FlatNextSibling() {
		if child.IsElement() {
			e.restyle(child, r, below)
		}
	}
}

func (s *Style) passesDownSameAs(old *Style) bool {
	same := s.variables.inheritable() == old.variables.inheritable() && s.Inherited == old.Inherited &&
		s.fontScale == old.fontScale && s.blockifies == old.blockifies
	differences(old.inherited, s.inherited, func(*css.Property) { same = false })
	return same
}

// setMatches shares out the matches among the element and its pseudo-elements, and reports whether any changed.
func (r *record) setMatches(matched []match) (changed bool) {
	var buffer [16]match
	for p := range pseudoCount {
		own := filterMatches(buffer[:0], matched, p, false)
		if (p == Before || p == After) && !slices.ContainsFunc(own, match.setsContent) {
			own = nil
		}
		if len(own) == 0 && p != NoPseudo && r.pseudos == nil {
			continue
		}
		if s := r.at(p); !slices.Equal(s.matched, own) {
			s.matched, changed = append([]match(nil), own...), true
		}
	}
	return changed
}

func (m match) setsContent() bool { return m.block.Find(table().content) != nil }

func filterMatches(kept, matched []match, p Pseudo, starting bool) []match {
	for _, m := range matched {
		if m.pseudo == p && (starting || !m.starting) {
			kept = append(kept, m)
		}
	}
	return kept
}

func (e *Engine) restylePseudos(element *dom.Node, r *record, w work) (visible, changed bool) {
	for p := Marker; p < pseudoCount; p++ {
		t, s := Target{element, p}, &r.pseudos[p]
		old := s.style
		shows := false
		if len(s.matched) > 0 && canHave(t, r.style) {
			shows = e.restyleTarget(t, s, r.style, w)
		}
		if s.style != nil && (len(s.matched) == 0 || !canHave(t, r.style) || s.style.Box.Display == DisplayNone ||
			(p == Before || p == After) && s.style.Generated.Content == nil) {
			e.hide(t, s)
			shows = true
		}
		if s.style != old {
			visible, changed = visible || shows, true
		}
	}
	return visible, changed
}

func canHave(t Target, owner *Style) bool {
	switch t.Pseudo {
	case Marker:
		return owner.Box.Display == DisplayListItem
	case Placeholder:
		return t.Element.Tag() == "input" || t.Element.Tag() == "textarea"
	case Backdrop:
		return t.Element.Tag() == "dialog" || t.Element.HasAttr("popover")
	}
	return true
}

// restyleTarget runs the cascade, then lets the animator have its say.
func (e *Engine) restyleTarget(t Target, s *styled, parent *Style, w work) (visible bool) {
	before, shown := s.base, s.style
	switch {
	case before == nil:
		s.base, visible = e.firstStyle(t, s, parent), true
	case w&(patchInline|recascade) == patchInline:
		if s.base, visible = e.prepare(t, s.matched, parent, nil).patch(before, recordSlot.Get(t.Element).patched); s.base != nil {
			break
		}
		fallthrough
	case w&recascade != 0:
		s.base, visible = e.prepare(t, s.matched, parent, nil).run(before)
	}
	var overrides []css.Declaration
	if e.Animator != nil && (s.animated || s.base.Animates) {
		start := before
		if (shown == nil || shown.Box.Display == DisplayNone) && e.rulesOf(e.rootOf(t.Element)).hasStarting {
			start = cmp.Or(e.startingStyle(t, parent), start)
		}
		s.animated, overrides = true, e.Animator.Animate(t, start, s.base, w != reanimate)
	}
	if s.style = s.base; len(overrides) > 0 || shown != before {
		s.style, visible = e.prepare(t, s.matched, parent, overrides).run(shown)
		if len(overrides) == 0 { // the last animation is over
			s.base = s.style
		}
	}
	return visible
}

// startingStyle returns nil if no @starting-style rule matches.
//
// https://drafts.csswg.org/css-transitions-2/#defining-before-change-style
func (e *Engine) startingStyle(t Target, parent *Style) (s *Style) {
	if matched := filterMatches(nil, e.match(t.Element), t.Pseudo, true); slices.ContainsFunc(matched, func(m match) bool { return m.starting }) {
		s, _ = e.prepare(t, matched, parent, nil).run(nil)
	}
	return s
}

// A shareKey is the same for elements that are likely to have the same style.
type shareKey struct {
	parent      *Style
	first, last *rule
	count       int
}

// firstStyle reuses the style of an element that has the same parent style and
// matches. Their children then share too, so a long list costs one item's cascade.
func (e *Engine) firstStyle(t Target, s *styled, parent *Style) *Style {
	c := e.prepare(t, s.matched, parent, nil)
	key := shareKey{parent: parent, count: len(s.matched)}
	if key.count > 0 {
		key.first, key.last = s.matched[0].rule, s.matched[key.count-1].rule
	}
	sharable := c.inline == nil && t.Pseudo == NoPseudo && !c.isRoot
	if like := e.shared[key]; sharable && like != nil && slices.Equal(like.matched, s.matched) {
		s.matched = like.matched
		return like.base
	}
	style, _ := c.run(nil)
	if sharable && (!style.personal || !slices.ContainsFunc(s.matched, match.setsContent)) {
		e.shared[key] = &styled{matched: s.matched, base: style}
	}
	return style
}

func (e *Engine) prepare(t Target, matched []match, parent *Style, overrides []css.Declaration) *cascade {
	c := &e.cascade
	c.registry = e.registry()
	c.element, c.matched, c.parent, c.overrides, c.viewport = t.Element, matched, parent, overrides, e.viewport
	c.keyframe, c.inline, c.rootSize, c.isRoot = nil, nil, 0, t.Pseudo == NoPseudo && t.Element.Parent() == e.doc.Node
	if t.Pseudo == NoPseudo && t.Element.HasAttr("style") {
		c.inline = e.Inline(t.Element)
	}
	if root := Of(e.doc.DocumentElement()); root != nil && !c.isRoot {
		c.rootSize = root.Font.Size
	}
	return c
}

// Compute returns the style that a target would have with a keyframe on top of
// its rules, and with no animations of its own. The element must be connected.
func (e *Engine) Compute(t Target, keyframe []css.Declaration) *Style {
	parent := Initial()
	if t.Pseudo != NoPseudo {
		parent = e.Current(Target{Element: t.Element})
	} else if n := cmp.Or(t.Element.FlatParent(), t.Element.ComposedParent()); n.IsElement() {
		parent = e.Current(Target{Element: n})
	}
	c := e.prepare(t, filterMatches(nil, e.match(t.Element), t.Pseudo, false), parent, nil)
	c.keyframe = keyframe
	s, _ := c.run(nil)
	return s
}

// Current returns a target's style as of the last update. One that is not rendered is styled on the spot.
func (e *Engine) Current(t Target) *Style {
	if s := OfPseudo(t.Element, t.Pseudo); s != nil {
		return s
	}
	return e.Compute(t, nil)
}

func (e *Engine) hide(t Target, s *styled) {
	if s.style != nil && s.animated && e.Animator != nil {
		e.Animator.Hide(t)
	}
	s.base, s.style = nil, nil
}

func (e *Engine) hidePseudos(element *dom.Node, r *record) {
	for p := Marker; p < pseudoCount && r.pseudos != nil; p++ {
		e.hide(Target{element, p}, &r.pseudos[p])
	}
}

// hideChildren forgets the styles below an element, in both its light and its shadow tree.
func (e *Engine) hideChildren(parent *dom.Node) {
	for child := parent.FirstElementChild(); child != nil; child = child.NextElementSibling() {
		e.hideSubtree(child)
	}
	if shadow := parent.ShadowRoot(); shadow != nil {
		e.hideChildren(shadow)
	} else if parent.Tag() == "slot" {
		for _, assigned := range parent.AssignedNodes() {
			e.hideSubtree(assigned)
		}
	}
}

func (e *Engine) hideSubtree(n *dom.Node) {
	if r := recordSlot.Get(n); r != nil && r.style != nil {
		e.hide(Target{Element: n}, &r.styled)
		e.hidePseudos(n, r)
		e.hideChildren(n)
	}
}
