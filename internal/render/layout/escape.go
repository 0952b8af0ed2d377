package layout

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// leaks are the flags for the three kinds of out-of-flow box, which differ in what contains them.
const leaks = leaksAbsolute | leaksFixed | leaksTopLayer

// leak returns the kind of an out-of-flow box.
func (b *Box) leak() flags {
	switch {
	case b.InTopLayer():
		return leaksTopLayer
	case b.Style.Box.Position == style.PositionFixed:
		return leaksFixed
	}
	return leaksAbsolute
}

// catches returns the kinds of out-of-flow descendant for which b is a containing block.
//
// https://drafts.csswg.org/css-position/#def-cb
func (b *Box) catches() flags {
	switch {
	case b.IsViewport():
		return leaks
	case b.Kind != Inline && containsFixed(b.Style):
		return leaksAbsolute | leaksFixed
	case b.Style.Box.Position != style.PositionStatic:
		return leaksAbsolute
	}
	return 0
}

func containsFixed(s *style.Style) bool { return s.Transform.IsSet() || len(s.Effects.Filters) > 0 }

// ContainsAbsolute reports whether b is the containing block of absolutely positioned descendants.
func (b *Box) ContainsAbsolute() bool { return b.catches()&leaksAbsolute != 0 }

// HasEscapees reports whether an ancestor of b is the containing block of something in it.
func (b *Box) HasEscapees() bool { return b.Kind != Inline && b.is(leaks) }

// finish ends the layout of b, whose size is now known: it lays out the out-of-flow boxes
// that b contains, and notes the kinds of the others for its ancestors.
func (t *Tree) finish(b *Box) {
	found := t.survey(b)
	if found&leaks != 0 && found&(b.catches()|hasPositioned) != 0 {
		p := positioner{Tree: t, container: b, area: b.PaddingRect(), rightToLeft: b.Style.Text.RightToLeft, open: leaks, ownLine: true}
		p.search(b)
		found = found&^leaks | p.passed | hasPositioned
	}
	b.flags = b.flags&^surveyed | found
}

// surveyed are the flags that a box has because of what is in it.
const surveyed = leaks | hasPositioned | usesHeight

// survey returns the flags that the children of parent, which have been laid out, give it.
func (t *Tree) survey(parent *Box) (found flags) {
	for r, children := range parent.runs() {
		var own flags
		r.placed.survey.replay(&own, func() { own = t.surveyChildren(children) })
		found |= own
	}
	return found | t.surveyChildren(parent.rest())
}

func (t *Tree) surveyChildren(children []*Box) (found flags) {
	t.visits += len(children)
	for _, child := range children {
		if child.placement == outOfFlow {
			found |= child.leak()
			continue
		}
		if child.Kind == Inline {
			child.flags = child.flags&^surveyed | t.survey(child)
			if child.is(hasPositioned) || child.is(leaksAbsolute) && child.ContainsAbsolute() {
				found |= hasPositioned
			}
		}
		found |= child.flags & leaks
		if child.is(percentHeight | usesHeight) {
			found |= usesHeight
		}
	}
	return found
}

// mayLeak reports whether an out-of-flow box may be in the run, or get out of one of its children.
func (r *run) mayLeak() bool { return !r.placed.survey.valid || r.placed.survey.after&leaks != 0 }

// A positioner searches a box for the out-of-flow descendants that it contains, and lays them out.
type positioner struct {
	*Tree
	container   *Box
	area        geom.Rect
	rightToLeft bool

	// These are about the box whose children are being searched.
	origin     geom.Point // in the container's coordinates
	open       flags      // the kinds that get from there to the container
	ownLine    bool       // it is the container, or an inline box on its lines
	inInline   bool       // such an inline box contains what is absolutely positioned,
	inlineArea geom.Rect  // in this area

	passed flags // the kinds found that the container does not catch
}

func (p *positioner) search(parent *Box) {
	for r, children := range parent.runs() {
		if p.container.Kind == Grid { // the areas depend on its tracks as well
			r.placed.positioning.valid = false
		}
		if r.mayLeak() {
			r.placed.positioning.replay(p, func() { p.searchChildren(children) })
		}
	}
	p.searchChildren(parent.rest())
}

func (p *positioner) searchChildren(children []*Box) {
	p.visits += len(children)
	for _, child := range children {
		if child.placement == outOfFlow && child.leak()&p.open != 0 && !p.position(child) {
			p.passed |= child.leak()
		} else if child.is(leaks) {
			p.enter(child)
		}
	}
}

// position lays out a box if its containing block is the container, or an inline box on its lines.
func (p *positioner) position(b *Box) bool {
	area := p.area
	switch {
	case p.inInline && b.leak() == leaksAbsolute:
		area = p.inlineArea
	case p.container.catches()&b.leak() == 0:
		return false
	case p.container.Kind == Grid:
		area = p.container.gridAreaOf(b, area)
	}
	b.set(fixedToViewport, p.container.IsViewport() && b.Style.Box.Position == style.PositionFixed)
	p.layoutPositioned(b, p.container, area)
	return true
}

// enter searches a child that something gets out of.
func (p *positioner) enter(child *Box) {
	outer := *p
	switch {
	case child.Kind != Inline:
		p.origin, p.open, p.ownLine = child.originIn(p.container), p.open&^child.catches(), false
	case !p.ownLine:
		p.open &^= child.catches()
	case child.ContainsAbsolute():
		p.inInline, p.inlineArea = true, child.Bounds().Inset(child.Border)
	}
	p.search(child)
	outer.passed = p.passed
	*p = outer
}

// originIn returns where b's zero is in the coordinates of an ancestor, leaving out transforms and scrolling.
func (b *Box) originIn(ancestor *Box) (origin geom.Point) {
	for ; b != ancestor && b != nil; b = b.Container {
		origin = origin.Add(b.at.Add(b.shift))
	}
	return origin
}

// eachPositioned visits the out-of-flow boxes in parent whose Container is b.
func (b *Box) eachPositioned(parent *Box, visit func(*Box)) {
	search := func(children []*Box) {
		for _, child := range children {
			if child.placement == outOfFlow && child.Container == b {
				visit(child)
			}
			if child.is(leaks) {
				b.eachPositioned(child, visit)
			}
		}
	}
	for r, children := range parent.runs() {
		if r.mayLeak() {
			search(children)
		}
	}
	search(parent.rest())
}
