package layout

import (
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A strut is a set of margins that collapse into one.
//
// https://drafts.csswg.org/css2/#collapsing-margins
type strut struct{ positive, negative float64 }

func (s strut) with(margin float64) strut {
	if margin > s.positive {
		s.positive = margin
	} else if margin < s.negative {
		s.negative = margin
	}
	return s
}

func (s strut) join(o strut) strut { return s.with(o.positive).with(o.negative) }
func (s strut) size() float64      { return s.positive + s.negative }

// adjoining is what a block's parent needs to know of the margins inside it.
type adjoining struct {
	top, bottom strut // descendants' margins that reach the box's edges
	through     bool  // the top and bottom margins meet
	contentEnd  float64
}

// A flow stacks the blocks or the lines of one block container, in that container's coordinates.
type flow struct {
	*Tree
	box     *Box
	left    float64
	inner   geom.Size // the containing block of the children
	y       float64
	pending strut // margins below y that nothing solid has followed yet
	atTop   bool  // they collapse with the container's own top margin
	sealed  bool  // they follow clearance, and so stay inside the container
	last    *Box  // the last block so far
	floats  floats
}

// A stackState is all that a flow takes into a child and out of it, while there are no floats.
type stackState struct {
	left          float64
	inner         geom.Size
	y             float64
	pending, top  strut
	atTop, sealed bool
	last          *Box
	baseline      baselines
}

func (f *flow) state() stackState {
	s := stackState{f.left, f.inner, f.y, f.pending, f.box.adjoining.top, f.atTop, f.sealed, f.last, f.box.baseline}
	s.inner.Height = f.box.heightIfUsed(f.inner.Height)
	return s
}

func (f *flow) restore(s stackState) {
	f.y, f.pending, f.atTop, f.sealed, f.last = s.y, s.pending, s.atTop, s.sealed, s.last
	f.box.adjoining.top, f.box.baseline = s.top, s.baseline
}

// heightIfUsed hides the height of b's content box if no child depends on it, since it changes as b grows.
func (b *Box) heightIfUsed(height float64) float64 {
	if b.is(usesHeight) || b.tag() == "html" { // in quirks mode the body fills it
		return height
	}
	return unbounded
}

// https://drafts.csswg.org/css2/#normal-block
func (t *Tree) layoutBlock(b *Box, sp space, outside []exclusion) float64 {
	frame, open := b.frame(), !b.is(independent)
	f := flow{
		Tree: t, box: b, left: frame.Left, y: frame.Top, atTop: open && frame.Top == 0,
		inner:  geom.Size{Width: max(0, sp.width-frame.Horizontal()), Height: sp.base},
		floats: floats{all: slices.Clip(outside), top: -unbounded, floor: sp.heightFor(unbounded)},
	}
	if b.is(hasLines) {
		f.addLines()
	} else {
		f.addBlocks()
	}
	if b.rare != nil && b.rare.marker != nil && b.rare.marker.placement == outsideMarker {
		f.placeMarker(b.rare.marker)
	}

	switch {
	case f.atTop:
		b.adjoining.top = f.pending
		b.adjoining.through = sp.heightFor(frame.Bottom) == 0
	case open && frame.Bottom == 0 && !f.sealed:
		if sp.height == auto && sp.heightFor(f.y) == f.y {
			b.adjoining.bottom = f.pending
		}
	default:
		f.y += f.pending.size()
	}
	b.adjoining.contentEnd = f.y
	if !open {
		f.y = max(f.y, f.floats.bottom)
	}
	natural := max(f.y, frame.Top) + frame.Bottom
	height := sp.heightFor(natural)
	f.keepOverhang(height)
	if !open {
		b.moveContent(sp.drop + snap(b.contentAlignment()*max(0, height-natural)))
	}
	return natural
}

// contentAlignment returns the share of a block container's spare height that goes above its content.
func (b *Box) contentAlignment() float64 {
	if align := b.Style.Flex.AlignContent; align != style.AlignNormal {
		share, _ := distribute(align, 1, 1)
		return share
	}
	switch align := b.Style.Box.VerticalAlign; {
	case b.Kind == TableCell && align == style.VerticalAlignBottom:
		return 1
	case b.Kind == TableCell && align == style.VerticalAlignMiddle, b.tag() == "button":
		return 0.5
	}
	return 0
}

func (f *flow) addBlocks() {
	for r, children := range f.box.runs() {
		f.addRun(r, children)
	}
	f.addChildren(f.box.rest())
	if f.box.Kind == TableCell && f.last != nil && f.dropsMargins(f.last) {
		f.pending = f.last.adjoining.bottom
	}
}

// dropsMargins reports whether a child loses a margin that is at the container's edge.
func (f *flow) dropsMargins(child *Box) bool {
	return f.doc.Quirks && (f.box.Kind == TableCell || f.box.tag() == "body") && hasDefaultMargins(child)
}

// addRun leaves a run where it is if it can. The state has no floats in it, so a run that meets any is always stacked.
func (f *flow) addRun(r *run, children []*Box) {
	state, amongFloats, added := f.state(), len(f.floats.all) > 0, f.floats.added
	r.stack.valid = r.stack.valid && !amongFloats
	r.stack.replay(&state, func() {
		r.placed = placedRun{}
		f.addChildren(children)
		state = f.state()
	})
	r.stack.valid = !amongFloats && f.floats.added == added
	f.restore(state)
}

func (f *flow) addChildren(children []*Box) {
	legend := f.box.Legend()
	for _, child := range children {
		switch {
		case child.placement == outOfFlow:
			area := geom.Rect{X: f.left, Y: f.nextY(), Width: f.inner.Width}
			if child.wasInline() { // it would have been on a line of its own
				free := f.band(area.Y, 0)
				area.X, area.Width = free.left+snap(free.width()*alignShare(f.box.Style.Text)), 0
			}
			child.setStatic(f.box, area, geom.Point{X: f.staticShare()})
		case child.placement == floated:
			f.sizeAlone(child, f.inner)
			f.placeFloat(child, f.nextY())
		case child.placement == blockLevel && child != legend:
			f.addBlock(child, f.last == nil && f.dropsMargins(child))
			f.last = child
		}
	}
}

// nextY returns where something that has no margins would go.
func (f *flow) nextY() float64 { return f.yAfter(strut{}) }

func (f *flow) yAfter(margins strut) float64 {
	if f.atTop {
		return f.y
	}
	return f.y + f.pending.join(margins).size()
}

func (f *flow) addBlock(child *Box, dropMargin bool) {
	f.floats.dropAbove(f.y)
	left, right, y, cleared := f.left, f.left+f.inner.Width, 0.0, false
	if len(f.floats.all) > 0 {
		left, right, y, cleared = f.layoutBesideFloats(child)
	} else if child.is(dirty|metFloats) || child.offered != f.inner {
		f.layout(child, f.blockSpace(child, left, right))
		child.offered = f.inner
	}
	top := child.adjoining.top
	if !dropMargin {
		top = top.with(child.Margin.Top)
	}
	bottom := child.adjoining.bottom.with(child.Margin.Bottom)
	if !cleared {
		y = f.yAfter(top)
	}
	child.place(f.box, f.blockX(child, child.Width, left, right), y, f.inner)
	f.floats.addOverhang(child)
	if child.adjoining.through && !cleared {
		f.pending = f.pending.join(top).join(bottom)
		return
	}
	if f.atTop {
		if !cleared {
			f.pending = f.pending.join(top)
		}
		f.box.adjoining.top, f.atTop = f.pending, false
	}
	f.y, f.pending, f.sealed = y+child.Height, bottom, child.adjoining.through
	if child.adjoining.through { // its top margin is part of the clearance
		f.y, f.pending = y-top.size(), top.join(bottom)
	}
	f.box.baseline.addChild(child)
}

// blockSpace sizes a block-level child that has the stretch from left to right to itself.
//
// https://drafts.csswg.org/css2/#blockwidth
func (f *flow) blockSpace(child *Box, left, right float64) space {
	s := f.sizer(child, f.inner)
	left, right = f.insideMargins(child, left, right)
	room := right - left
	sp := s.space(s.width(room, child.fillsLine()))
	if sp.height == auto && child.Kind == Block {
		if child.is(anonymous | splitInline) {
			sp.base = f.inner.Height
		} else if f.doc.Quirks {
			f.applyHeightQuirks(child, &sp)
		}
	}
	child.shareAutoMargins(horizontal, max(0, room-sp.width))
	return sp
}

// insideMargins narrows a stretch by the child's margins, which may lie under floats.
func (f *flow) insideMargins(child *Box, left, right float64) (float64, float64) {
	l, r := f.left+child.Margin.Left, f.left+f.inner.Width-child.Margin.Right
	if left > f.left {
		l = max(l, left+when(child.Style.Margin.Left.IsAuto(), child.Margin.Left))
	}
	if right < f.left+f.inner.Width {
		r = min(r, right-when(child.Style.Margin.Right.IsAuto(), child.Margin.Right))
	}
	return l, r
}

func (f *flow) blockX(child *Box, width, left, right float64) float64 {
	left, right = f.insideMargins(child, left, right)
	text, spare := f.box.Style.Text, right-left-width
	switch {
	case spare > 0 && text.Align == style.TextAlignBlockCenter:
		return left + snap(spare/2)
	case spare > 0 && text.Align == style.TextAlignBlockRight, text.RightToLeft:
		return left + spare
	}
	return left
}

// shareAutoMargins gives spare room to the auto margins on one axis, and reports whether there are any.
func (b *Box) shareAutoMargins(a axis, spare float64) bool {
	m := b.Style.Margin
	startAuto, endAuto := pick(a, &m.Left, &m.Top).IsAuto(), pick(a, &m.Right, &m.Bottom).IsAuto()
	start, end := pick(a, &b.Margin.Left, &b.Margin.Top), pick(a, &b.Margin.Right, &b.Margin.Bottom)
	switch {
	case startAuto && endAuto:
		*start = snap(spare / 2)
		*end = spare - *start
	case startAuto:
		*start = spare
	case endAuto:
		*end = spare
	}
	return startAuto || endAuto
}

// sizeAlone lays out a float or an atomic inline, which is only as wide as it needs to be.
func (t *Tree) sizeAlone(b *Box, block geom.Size) {
	s := t.sizer(b, block)
	t.layout(b, s.space(s.width(block.Width-b.Margin.Horizontal(), false)))
}

// placeLegend centres a legend on its fieldset's top border, and returns how much more room than that it takes.
//
// https://html.spec.whatwg.org/multipage/rendering.html#the-fieldset-and-legend-elements
func (t *Tree) placeLegend(b, legend *Box) float64 {
	frame := b.frame()
	f := flow{Tree: t, box: b, left: frame.Left, inner: geom.Size{Width: max(0, b.Width-frame.Horizontal()), Height: auto}}
	t.layout(legend, f.blockSpace(legend, f.left, f.left+f.inner.Width))
	legend.offered = geom.Size{Width: auto}
	spare := b.Border.Top - legend.Height
	legend.place(b, f.blockX(legend, legend.Width, f.left, f.left+f.inner.Width), snap(max(0, spare)/2), f.inner)
	b.rare.captions.Top = snap(max(0, -spare) / 2)
	return max(0, legend.Margin.Bottom-spare)
}

// applyHeightQuirks makes <html> and <body> fill the viewport, and lets percentages see through auto heights.
//
// https://quirks.spec.whatwg.org/#the-percentage-height-calculation-quirk
func (f *flow) applyHeightQuirks(child *Box, sp *space) {
	sp.base = f.inner.Height
	if f.box.IsViewport() || child.tag() == "body" && sp.base != auto {
		fill := sp.base - child.Margin.Vertical()
		sp.minHeight = max(sp.minHeight, min(fill, sp.maxHeight))
		sp.base = max(0, fill-child.frame().Vertical())
	}
}

// hasDefaultMargins reports whether b's vertical margins are those of the default
// sheet, which quirks mode drops at the top of the body and of a cell.
//
// Departure: an author's margin of the very same size is dropped too.
func hasDefaultMargins(b *Box) bool {
	var em float64
	switch b.tag() {
	case "p", "ul", "ol", "dl", "menu", "pre", "blockquote", "h3":
		em = 1
	case "h1":
		em = 0.67
	case "h2":
		em = 0.83
	case "h4":
		em = 1.33
	case "h5":
		em = 1.67
	case "h6":
		em = 2.33
	default:
		return false
	}
	return resolve(b.Style.Margin.Top, 0) == snap(em*b.Style.Font.Size)
}
