package layout

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A Tree holds the boxes of one document.
type Tree struct {
	// Scrolled is called for each box that a layout scrolled, because its content shrank or moved.
	Scrolled func(*Box)

	doc       *dom.Document
	imageSize func(*dom.Node) (geom.Size, bool)
	root      *Box
	viewport  geom.Size

	pass     uint32 // counts layouts, from 1
	rebuilds uint32
	work     int // boxes laid out in this pass
	visits   int
	scrolled []*Box
	anchors  []scrollAnchor
	counters bool // some generated content shows a counter
	recount  bool

	faces     map[*style.Font]*face
	inherited map[inheritance]*style.Style
	boxes     pool[*Box]
	atoms     pool[atom]
	flexItems pool[flexItem]
	flexLines pool[flexLine]
	line      line
}

// NewTree returns a tree that has no boxes until the first Update.
// imageSize returns the size of an <img>'s picture, if it has one.
func NewTree(doc *dom.Document, viewport geom.Size, imageSize func(*dom.Node) (geom.Size, bool)) *Tree {
	root := &Box{Node: doc.Node, Style: style.Anonymous(style.Initial(), style.DisplayBlock), flags: stale | dirty | independent}
	root.Width, root.Height = viewport.Width, viewport.Height
	boxSlot.Set(doc.Node, root)
	return &Tree{Scrolled: func(*Box) {}, doc: doc, imageSize: imageSize, root: root, viewport: viewport, pass: 1}
}

// Root returns the viewport's box.
func (t *Tree) Root() *Box { return t.root }

// Dirty reports whether Update may have something to do.
func (t *Tree) Dirty() bool { return t.root.is(stale | staleBelow | dirty) }

// Resize changes the size of the viewport.
func (t *Tree) Resize(viewport geom.Size) {
	t.viewport = viewport
	t.markDirty(t.root)
}

// Rebuild brings the boxes into line with the DOM and its styles, and reports
// whether any of them has to be laid out.
func (t *Tree) Rebuild() bool {
	if t.root.is(stale | staleBelow) {
		t.sync(t.root)
		t.lendOverflow()
	}
	if t.recount && t.counters {
		t.updateCounters()
	}
	t.recount = false
	return t.root.is(dirty)
}

// Update lays out what has changed, and returns how many boxes that took.
func (t *Tree) Update() int {
	t.work = 0
	if t.Rebuild() {
		t.chooseAnchors()
		size := t.viewport
		t.layout(t.root, space{width: size.Width, height: size.Height, maxHeight: unbounded, base: size.Height})
		t.followAnchors()
		t.pass++
	}
	t.scrolled = slices.DeleteFunc(t.scrolled, func(b *Box) bool {
		if p := b.ClampScroll(b.Scroll); p != b.Scroll && !b.is(discarded) {
			b.Scroll = p
			t.Scrolled(b)
		}
		b.set(listedAsScrolled, b.Scroll != geom.Point{} && !b.is(discarded))
		return !b.is(listedAsScrolled)
	})
	return t.work
}

// TakeVisits returns how many children layouts have gone past since it was last called,
// which is what takes the real time when one box of many has changed.
func (t *Tree) TakeVisits() int {
	visits := t.visits
	t.visits = 0
	return visits
}

// ScrollTo scrolls a box as near to p as it goes, and reports whether it moved.
func (t *Tree) ScrollTo(b *Box, p geom.Point) bool {
	p = b.ClampScroll(p)
	moved := p != b.Scroll
	t.setScroll(b, p)
	return moved
}

func (t *Tree) setScroll(b *Box, p geom.Point) {
	b.Scroll = p
	if p != (geom.Point{}) && !b.is(listedAsScrolled) {
		b.flags |= listedAsScrolled
		t.scrolled = append(t.scrolled, b)
	}
}

// lendOverflow gives the viewport the overflow of the root element, or else of the body.
//
// https://drafts.csswg.org/css-overflow/#overflow-propagation
func (t *Tree) lendOverflow() {
	if len(t.root.Children) == 0 {
		return
	}
	html := t.root.Children[0]
	lender, principal := html, html
	if body := t.doc.Body(); body != nil && Of(body) != nil {
		principal = Of(body)
		box := html.Style.Box
		lends := box.OverflowX == style.OverflowVisible && box.OverflowY == style.OverflowVisible
		if lends {
			lender = principal
		}
		if principal.is(lendsOverflow) != lends {
			principal.set(lendsOverflow, lends)
			t.markDirty(principal)
			principal.set(independent, principal.startsContext())
		}
	}
	html.flags |= lendsOverflow
	old, x, y := t.root.Style, lender.Style.Box.OverflowX, lender.Style.Box.OverflowY
	if old.Box.OverflowX != x || old.Box.OverflowY != y || old.Text.RightToLeft != principal.Style.Text.RightToLeft {
		s := style.Anonymous(style.Initial(), style.DisplayBlock)
		text := *s.Text
		s.Box.OverflowX, s.Box.OverflowY, text.RightToLeft = x, y, principal.Style.Text.RightToLeft
		s.Text = &text
		t.root.Style = s
		t.markDirty(t.root)
	}
}

// pool lends out scratch slices, so that a layout like the last one allocates nothing.
type pool[T any] struct{ free [][]T }

func (p *pool[T]) get() []T {
	if len(p.free) == 0 {
		return nil
	}
	s := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	return s
}

func (p *pool[T]) put(s []T) {
	clear(s) // or the pool would keep dropped boxes alive
	p.free = append(p.free, s[:0])
}
