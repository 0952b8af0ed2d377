package paint

import (
	"cmp"
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A step is one part of one box. Painting goes through the steps from first to
// last, and hit testing from last to first, so the two cannot disagree.
type step struct {
	box  *layout.Box
	part part
	rank rank
	place
}

type part uint8

const (
	decorations      part = iota // shadows, background and border
	contents                     // text, a list marker, or what a replaced element shows
	collapsedBorders             // of a table cell
	outline
	scrollbars
	backdrop // of a modal dialog
	beginEffects
	endEffects
)

// A rank orders the steps of one stacking context. A negative z-index is its own rank.
//
// https://drafts.csswg.org/css-position-4/#painting-order
type rank int64

const (
	ownBackground rank = math.MinInt64 // the context's root, which is below even negative z-indexes
	blocks        rank = iota
	tableBorders
	floats
	inlines
	outlines
	positioned // z-index is auto or zero; greater ones add to this
)

// A place says where a box's coordinates are in the viewport: move by offset,
// and then apply matrix. The two are kept apart because edges are snapped to
// whole pixels before any transform.
type place struct {
	offset geom.Point
	matrix geom.Matrix
	clip   *display.Clip
}

// snap returns a rectangle of the box, moved by the offset and with its edges on whole pixels.
func (p *place) snap(r geom.Rect) geom.Rect { return snapped(r.Translate(p.offset)) }

func snapped(r geom.Rect) geom.Rect {
	x, y := roundUpwards(r.X), roundUpwards(r.Y)
	return geom.Rect{X: x, Y: y, Width: roundUpwards(r.Right()) - x, Height: roundUpwards(r.Bottom()) - y}
}

func roundUpwards(x float64) float64 { return math.Floor(x + 0.5) }

// A frame is what a box offers to those that it is the Container of.
type frame struct {
	box *layout.Box
	place
	wanted geom.Rect // the area of interest that is left after clipping, before matrix is applied
}

// walker lists the steps that may touch an area.
type walker struct {
	steps  []step
	frames []frame       // one for each ancestor
	top    []*layout.Box // boxes in the top layer, which come after all others
}

func stepsIn(root *layout.Box, area geom.Rect) []step {
	w := walker{frames: make([]frame, 1, 32)}
	w.frames[0] = frame{box: root, place: place{matrix: geom.Identity()}, wanted: area}
	for _, child := range root.Children {
		w.visit(child)
	}
	w.sort(0)
	w.add(root, scrollbars, 0, &w.frames[0].place)
	for i := 0; i < len(w.top); i++ {
		w.add(w.top[i], backdrop, 0, &w.frames[0].place)
		w.stack(w.top[i])
	}
	return w.steps
}

func (w *walker) add(b *layout.Box, part part, rank rank, at *place) {
	w.steps = append(w.steps, step{b, part, rank, *at})
}

func (w *walker) visit(b *layout.Box) {
	switch {
	case b.Kind > layout.Inline:
		if f := w.frameOf(b); f.shows(b) {
			w.add(b, contents, inlines, &f.place)
		}
	case b.InTopLayer():
		w.top = append(w.top, b)
	default:
		w.stack(b)
	}
}

// stack adds the steps of a box and of its descendants.
func (w *walker) stack(b *layout.Box) {
	f := w.frameOf(b)
	if !f.transform(b) || f.isFarFrom(b) {
		return
	}
	start := len(w.steps)
	level, stacks := levelOf(b)
	own := [...]rank{inParent: level, asUnit: blocks, asContext: ownBackground}[stacks]
	outer, shown := f.place, f.shows(b)
	if shown {
		w.add(b, decorations, own, &outer)
		if b.Kind == layout.Replaced {
			w.add(b, contents, inlines, &outer)
		} else if b.Kind == layout.TableCell && b.CollapsedBorders() != nil {
			w.add(b, collapsedBorders, tableBorders, &outer)
		}
	}
	if len(b.Children) > 0 {
		f.clipTo(b)
		w.frames = append(w.frames, f)
		for _, child := range b.Children {
			w.visit(child)
		}
		w.frames = w.frames[:len(w.frames)-1]
	}
	if shown && b.Scrolls() {
		w.add(b, scrollbars, outlines, &outer)
	}
	if shown && b.Style.Border.Outline.Width > 0 {
		w.add(b, outline, outlines, &outer)
	}
	if stacks != inParent && len(w.steps) > start {
		w.seal(start, step{box: b, rank: level, place: outer}, stacks)
	}
}

// seal orders the steps from start on, and gives them the rank of their root, so that they stay together.
func (w *walker) seal(start int, root step, stacks stacking) {
	w.sort(start)
	if hasEffects(root.box.Style) {
		root.part = beginEffects
		w.steps = slices.Insert(w.steps, start, root)
		w.add(root.box, endEffects, root.rank, &root.place)
	}
	for i := start; i < len(w.steps); i++ {
		// The positioned descendants of a mere unit take part in the context around it.
		if s := &w.steps[i]; stacks == asContext || s.rank >= 0 && s.rank < positioned {
			s.rank = root.rank
		}
	}
}

func (w *walker) sort(start int) {
	slices.SortStableFunc(w.steps[start:], func(a, b step) int { return cmp.Compare(a.rank, b.rank) })
}

// stacking says how a box's descendants are ordered with the rest of the page.
type stacking uint8

const (
	inParent  stacking = iota // each takes its own turn
	asUnit                    // together, apart from those that are positioned
	asContext                 // all together
)

func levelOf(b *layout.Box) (rank, stacking) {
	s := b.Style
	isPositioned := s.Box.Position != style.PositionStatic
	isItem := b.Parent.Kind == layout.Flex || b.Parent.Kind == layout.Grid
	switch {
	case s.Box.HasZIndex && (isPositioned || isItem):
		if z := rank(s.Box.ZIndex); z < 0 {
			return z, asContext
		}
		return positioned + rank(s.Box.ZIndex), asContext
	case hasEffects(s), s.Effects.Isolated, s.Transform.IsSet() && b.Kind != layout.Inline,
		s.Box.Position == style.PositionFixed, s.Box.Position == style.PositionSticky, b.Parent.Parent == nil:
		return positioned, asContext
	case isPositioned:
		return positioned, asUnit
	case b.IsFloat():
		return floats, asUnit
	case b.Kind == layout.Inline:
		return inlines, inParent
	case isItem, b.IsInlineLevel():
		return inlines, asUnit
	}
	return blocks, inParent
}

// frameOf returns the frame of a box's Container, moved to the box's own zero.
func (w *walker) frameOf(b *layout.Box) frame {
	i := len(w.frames) - 1
	for i > 0 && w.frames[i].box != b.Container {
		i--
	}
	f := w.frames[i]
	if !b.IsFixed() {
		f.offset = f.offset.Sub(f.box.Scroll)
	}
	f.box, f.offset = b, f.offset.Add(b.Position())
	return f
}

// transform applies the box's transform, and reports whether anything is left to see.
func (f *frame) transform(b *layout.Box) bool {
	if m, ok := b.Transform(); ok {
		m = geom.Translation(f.snap(geom.Rect{}).Origin()).Mul(m)
		inverse, ok := m.Invert()
		if !ok {
			return false
		}
		if f.offset, f.matrix = (geom.Point{}), f.matrix.Mul(m); !f.wanted.Empty() {
			f.wanted = inverse.Bounds(f.wanted)
		}
	}
	// Transforms are flat here, so a box that shows its back is one that is mirrored.
	return !b.Style.Transform.BackfaceHidden || f.matrix.A*f.matrix.D > f.matrix.B*f.matrix.C
}

// farEnough is how far ink is taken to reach from anything inside a box.
//
// Departure: a shadow that falls further than this from an element out of view is lost.
const farEnough = 512

// isFarFrom reports whether a box and all that is in it can be left out, which keeps a long page cheap.
func (f *frame) isFarFrom(b *layout.Box) bool {
	if b.HasFragments() || f.touches(b.BorderRect(), farEnough) || b.HasEscapees() {
		return false
	}
	clipsX, clipsY := b.Clips()
	return (clipsX && clipsY || !f.touches(b.ScrollableOverflow(), farEnough)) && !f.shows(b)
}

// shows reports whether the box itself may put ink in the area of interest.
func (f *frame) shows(b *layout.Box) bool {
	return f.touches(b.Bounds(), inkReach(b)) && b.Style.Inherited.Visibility == style.VisibilityVisible
}

func (f *frame) touches(r geom.Rect, reach float64) bool {
	x, y := r.X+f.offset.X, r.Y+f.offset.Y
	return y-reach < f.wanted.Bottom() && y+r.Height+reach > f.wanted.Y &&
		x-reach < f.wanted.Right() && x+r.Width+reach > f.wanted.X && !f.wanted.Empty()
}

// inkReach returns how far outside its bounds a box may paint.
func inkReach(b *layout.Box) float64 {
	s := b.Style
	reach, shadows := 4+s.Border.Outline.Width+max(s.Border.OutlineOffset, 0), s.Effects.BoxShadows
	if b.Kind > layout.Inline {
		reach, shadows = s.Font.Size, s.Inherited.TextShadows
	}
	for _, shadow := range shadows {
		reach = max(reach, math.Abs(shadow.X)+math.Abs(shadow.Y)+2*shadow.Blur+shadow.Spread+s.Font.Size)
	}
	return reach
}

// endless stands for no edge at all.
const endless = 1 << 26

// clipTo cuts what the box contains off at its padding box, if its overflow says so.
func (f *frame) clipTo(b *layout.Box) {
	clipsX, clipsY := b.Clips()
	if !clipsX && !clipsY {
		return
	}
	edge := borderShape(b.Style, f.snap(b.BorderRect())).Inset(b.Border)
	if !clipsX {
		edge = shape.Rounded{Rect: edge.Outset(geom.Edges{Left: endless, Right: endless})}
	} else if !clipsY {
		edge = shape.Rounded{Rect: edge.Outset(geom.Edges{Top: endless, Bottom: endless})}
	}
	if f.wanted, _ = f.wanted.Intersect(edge.Rect); !f.wanted.Empty() {
		f.clip = f.clip.Within(display.RoundedShape(edge), f.matrix)
	}
}

// borderShape returns a border box with the corners that a style gives it.
func borderShape(s *style.Style, r geom.Rect) shape.Rounded {
	var radii shape.Radii
	for i := range radii {
		radius := &s.Border.Radius[i]
		radii[i] = shape.Pt(radius.X.Resolve(r.Width), radius.Y.Resolve(r.Height))
	}
	return shape.Round(r, radii)
}
