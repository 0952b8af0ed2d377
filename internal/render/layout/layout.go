package layout

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// space is all that a parent tells a box, and so the key under which the box's layout is kept.
// Its sizes are those of the border box.
type space struct {
	width                float64
	height               float64 // auto lets the content decide,
	minHeight, maxHeight float64 // within these
	base                 float64 // what the children's percentage heights refer to, or auto
	drop                 float64 // how far a table cell's content moves down to meet its row's baseline
}

// looseSpace lets a box be as tall as its content.
func looseSpace(width float64) space {
	return space{width: width, height: auto, maxHeight: unbounded, base: auto}
}

// exactSpace fixes both sizes. definite says that percentages may refer to the height.
func (b *Box) exactSpace(width, height float64, definite bool) space {
	sp := space{width: width, height: height, maxHeight: unbounded, base: auto}
	if definite {
		sp.base = max(0, height-b.frame().Vertical())
	}
	return sp
}

// heightFor returns the height of a box whose content asks for natural.
func (sp space) heightFor(natural float64) float64 {
	if sp.height != auto {
		return sp.height
	}
	return clamp(natural, sp.minHeight, sp.maxHeight)
}

// baselines are measured from the top of the border box.
type baselines struct {
	first, last float64
	known       bool
}

func (l *baselines) add(y float64) {
	if !l.known {
		l.first, l.known = y, true
	}
	l.last = y
}

// addChild takes the baselines of a child that has been placed.
func (l *baselines) addChild(child *Box) {
	if child.baseline.known {
		l.add(child.at.Y + child.baseline.first)
		l.last = child.at.Y + child.baseline.last
	}
}

// firstBaseline falls back on the bottom of a box that has no text.
func (b *Box) firstBaseline() float64 {
	if b.baseline.known {
		return b.baseline.first
	}
	return b.Height
}

// A measurement is how tall a box's content makes it at some width.
type measurement struct {
	width, height float64
	baseline      float64 // the first, or auto
	valid         bool
}

// measure returns the height that b's content gives it. The answers outlive the layouts
// that found them, which keeps nested flex and grid containers from taking exponential time.
func (t *Tree) measure(b *Box, width float64) float64 { return t.measurement(b, width).height }

func (t *Tree) measurement(b *Box, width float64) measurement {
	for _, m := range &b.measured {
		if m.valid && m.width == width {
			return m
		}
	}
	t.layout(b, looseSpace(width))
	m := measurement{width, b.Height, auto, true}
	if b.baseline.known {
		m.baseline = b.baseline.first
	}
	b.measured[1], b.measured[0] = b.measured[0], m
	return m
}

// heightIn returns the height that a layout in sp would give b.
func (t *Tree) heightIn(b *Box, sp space) float64 {
	if b.Kind == Table { // it is never shorter than its rows
		return max(sp.heightFor(0), t.measure(b, sp.width))
	}
	if sp.height != auto {
		return sp.height
	}
	return sp.heightFor(t.measure(b, sp.width))
}

// layout sizes b, and sizes and places what is in it. Its edges must have been resolved.
func (t *Tree) layout(b *Box, sp space) { t.layoutAround(b, sp, nil) }

// mostTries bounds how often one pass lays out one box. Ordinary nesting needs at most one try for
// each ancestor, but nested aspect ratios can feed widths and heights into each other without end.
//
// Departure: past it, the box keeps the size that it last had.
const mostTries = 1024

// layoutAround is layout for a block whose lines have to avoid floats from outside it.
func (t *Tree) layoutAround(b *Box, sp space, floats []exclusion) {
	if len(floats) == 0 && !b.is(dirty|metFloats) && b.alreadyFits(sp) {
		return
	}
	if b.tried != t.pass {
		b.tried, b.tries = t.pass, 0
	}
	if b.tries++; b.tries > mostTries {
		return
	}
	t.work++
	b.space, b.Width = sp, sp.width
	b.flags &^= dirty | hasOverflow
	b.set(metFloats, len(floats) > 0)

	grows := false
	if sp.height == auto && b.Style.Box.AspectRatio != 0 && b.Kind != Replaced && b.Kind != Table {
		grows = b.Style.Size.Height.IsAuto() && b.Style.Size.MinHeight.IsAuto() && !b.Scrolls()
		sp.height = sp.heightFor(b.across(horizontal, sp.width, b.frame()))
		sp.base = sp.height - b.frame().Vertical()
	}
	natural := t.layoutContent(b, sp, floats)
	b.Height = sp.heightFor(natural)
	if b.Kind == Table {
		b.Height = natural
	} else if grows && natural > b.Height && sp.maxHeight > b.Height {
		sp.height = min(natural, sp.maxHeight)
		t.layoutContent(b, sp, floats)
		b.Height = sp.height
	}
	t.finish(b)
}

// layoutContent returns the height of the border box that would just hold the content.
func (t *Tree) layoutContent(b *Box, sp space, floats []exclusion) float64 {
	b.baseline, b.adjoining = baselines{}, adjoining{}
	if legend := b.Legend(); legend != nil {
		// To the content, a legend is so much more padding.
		defer func(top float64) { b.Padding.Top = top }(b.Padding.Top)
		room := t.placeLegend(b, legend)
		if b.Padding.Top += room; sp.base != auto {
			sp.base = max(0, sp.base-room)
		}
	}
	switch b.Kind {
	case Flex:
		return t.layoutFlex(b, sp)
	case Grid:
		return t.layoutGrid(b, sp)
	case Table:
		return t.layoutTable(b, sp)
	case Replaced:
		return t.layoutReplaced(b, sp)
	}
	return t.layoutBlock(b, sp, floats)
}

// alreadyFits reports whether a layout in sp would come out as the last one did.
func (b *Box) alreadyFits(sp space) bool {
	if sp == b.space {
		return true
	}
	// A box is often measured and then given the very height that it asked for.
	return sp.height == b.Height && b.space == looseSpace(sp.width) && sp.drop == 0 && b.is(independent) &&
		!b.is(usesHeight) && b.Kind != Grid && b.Kind != Table && b.Style.Box.AspectRatio == 0
}

// resolveEdges works out b's margins, borders and padding. Auto margins count as zero.
func (b *Box) resolveEdges(containerWidth float64) {
	margin, border, padding := b.edges(containerWidth)
	if padding != b.Padding || border != b.Border {
		b.forgetLayout()
	}
	b.Margin, b.Border, b.Padding = margin, border, padding
}

func (b *Box) edges(base float64) (margin, border, padding geom.Edges) {
	s := b.Style
	if b.is(splitInline) {
		return margin, border, padding
	}
	margin, border, padding = resolveSides(s.Margin, base), borderWidths(&s.Border.Sides), resolveSides(s.Padding, base)
	if b.Kind == Table && s.Inherited.BorderCollapse {
		b.slots()
		padding = geom.Edges{}
	}
	if b.Kind == TableCell {
		margin = geom.Edges{}
	}
	if lines := b.CollapsedBorders(); lines != nil && (b.Kind == TableCell || s.Inherited.BorderCollapse) {
		w := borderWidths(lines)
		border = geom.Edges{Top: w.Top / 2, Right: w.Right / 2, Bottom: w.Bottom / 2, Left: w.Left / 2}
	}
	return margin, border, padding
}

func borderWidths(s *style.Sides[style.Line]) geom.Edges {
	return geom.Edges{Top: s.Top.Width, Right: s.Right.Width, Bottom: s.Bottom.Width, Left: s.Left.Width}
}

// place puts b at x, y in container. block is the size of its containing block.
func (b *Box) place(container *Box, x, y float64, block geom.Size) {
	b.Container, b.at, b.shift = container, geom.Point{X: x, Y: y}, b.relativeShift(block)
}

// https://drafts.csswg.org/css-position/#relpos-insets
func (b *Box) relativeShift(block geom.Size) geom.Point {
	if b.Style.Box.Position != style.PositionRelative {
		return geom.Point{}
	}
	inset := b.Style.Inset
	shift := func(start, end style.Length, base float64) float64 {
		if isDefinite(start, base) {
			return resolve(start, base)
		} else if isDefinite(end, base) {
			return -resolve(end, base)
		}
		return 0
	}
	p := geom.Point{X: shift(inset.Left, inset.Right, block.Width), Y: shift(inset.Top, inset.Bottom, block.Height)}
	if b.Parent.Style.Text.RightToLeft {
		p.X = -shift(inset.Right, inset.Left, block.Width)
	}
	return p
}

// moveContent moves everything in the flow of b, but not b.
func (b *Box) moveContent(by float64) {
	if by == 0 {
		return
	}
	b.forgetRuns()
	b.baseline.first += by
	b.baseline.last += by
	b.adjoining.contentEnd += by
	for _, child := range b.Children {
		switch {
		case child.placement == outOfFlow:
			child.rare.static.area.Y += by
		case child.HasFragments():
			for i := range child.Fragments {
				child.Fragments[i].Y += by
				child.Fragments[i].Baseline += by
			}
			child.moveContent(by)
		default:
			child.at.Y += by
		}
	}
}
