package layout

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// widths are a min-content and a max-content width.
//
// https://drafts.csswg.org/css-sizing/#intrinsic
type widths struct{ least, most float64 }

func (w widths) plus(x float64) widths { return widths{w.least + x, w.most + x} }

// fit returns the fit-content width.
func (w widths) fit(room float64) float64 { return clamp(room, w.least, w.most) }

func (w *widths) include(v widths) { w.least, w.most = max(w.least, v.least), max(w.most, v.most) }

// widthsOf returns the widths of b's content box. It lays nothing out.
func (t *Tree) widthsOf(b *Box) widths {
	if b.is(hasWidths) {
		return b.widths
	}
	var w widths
	switch {
	case b.Kind == Replaced:
		w = widths{b.rare.natural.Width, b.rare.natural.Width}
	case b.Node.IsElement() && !b.Style.Get("container-type").Is("normal"): // its size must not depend on what queries it
	case b.Kind == Flex:
		w = t.flexWidths(b)
	case b.Kind == Grid:
		w = t.gridWidths(b)
	case b.Kind == Table:
		w = t.tableWidths(b)
	case b.is(hasLines):
		w = t.lineWidths(b)
	default:
		w = t.blockWidths(b)
	}
	w.most = max(w.most, w.least)
	b.widths = w
	b.flags |= hasWidths
	return w
}

// contribution returns the widths of b's margin box, as its parent's intrinsic sizes count them.
func (t *Tree) contribution(b *Box) widths { return t.contributionIn(b, t.fixedHeight(b.Parent)) }

// contributionIn is contribution in a containing block of the given height.
func (t *Tree) contributionIn(b *Box, height float64) widths {
	s, margin := t.intrinsicSizer(b, height)
	w := widths{s.width(0, false), s.width(unbounded, false)}
	if b.Kind == Replaced && (s.sizes.Width.Kind == style.Relative || s.sizes.MaxWidth.Kind == style.Relative) {
		w.least = s.widthLimits(0).least // a percentage lets it be squeezed
	}
	return w.plus(margin.Horizontal())
}

// intrinsicSizer is for a box whose containing block has no width yet. It changes nothing in the box.
func (t *Tree) intrinsicSizer(b *Box, height float64) (s sizer, margin geom.Edges) {
	margin, border, padding := b.edges(0)
	return t.sizerWith(b, border.Add(padding), geom.Size{Width: auto, Height: height}), margin
}

// fixedHeight returns the height of b's content box if its own style settles that, or else auto.
func (t *Tree) fixedHeight(b *Box) float64 {
	if b.Style.Size.Height.Kind != style.Fixed || b.HasFragments() {
		return auto
	}
	s, _ := t.intrinsicSizer(b, auto)
	if h := s.height(); h != auto {
		return h - s.frame.Vertical()
	}
	return auto
}

// A blockMeasure is what the blocks and floats of a container ask for, so far.
type blockMeasure struct {
	widths
	floats float64 // those that stand side by side
}

func (t *Tree) blockWidths(b *Box) widths {
	var m blockMeasure
	for r, children := range b.runs() {
		r.widths.replay(&m, func() { t.measureBlocks(&m, children) })
	}
	t.measureBlocks(&m, b.rest())
	return m.widths
}

func (t *Tree) measureBlocks(m *blockMeasure, children []*Box) {
	for _, child := range children {
		if child.placement >= outOfFlow {
			continue
		}
		c := t.contribution(child)
		if child.Style.Box.Clear != style.SideNone {
			m.floats = 0
		}
		switch {
		case child.placement == floated:
			m.floats += c.most
			c.most = m.floats
		case child.is(independent):
			c.most, m.floats = c.most+m.floats, 0
		default:
			m.floats = 0
		}
		m.include(c)
	}
}
