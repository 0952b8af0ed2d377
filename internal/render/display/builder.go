package display

import (
	"image/color"
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// Clip is the area that a shape shares with those of its ancestors. It never
// changes, and nil is no clip at all.
type Clip struct {
	parent *Clip
	shape  Shape
	matrix geom.Matrix
	bounds geom.Rect
	depth  int
}

// maxClips is how deep clips nest.
// Departure: deeper clips have no effect.
const maxClips = 1024

// Within returns the part of c that is inside s, as m maps it.
func (c *Clip) Within(s Shape, m geom.Matrix) *Clip {
	inner := &Clip{parent: c, shape: s, matrix: m, bounds: m.Bounds(s.Bounds()), depth: 1}
	if c == nil {
		return inner
	}
	if c.bounds.Empty() || c.depth == maxClips || c.matrix == m && c.shape.equal(&s) {
		return c // so that a canvas that clips in every frame and never restores stays small
	}
	inner.bounds, inner.depth = c.Limit(inner.bounds), c.depth+1
	return inner
}

func (s *Shape) equal(t *Shape) bool {
	if s.Path == nil || t.Path == nil {
		return *s == *t
	}
	return s.EvenOdd == t.EvenOdd && slices.Equal(s.Path.Points, t.Path.Points) && slices.Equal(s.Path.Verbs, t.Path.Verbs)
}

// Limit returns a rectangle around the part of r that is inside the clip.
func (c *Clip) Limit(r geom.Rect) geom.Rect {
	if c != nil {
		r, _ = r.Intersect(c.bounds)
	}
	return r
}

// Contains reports whether p is inside the clip.
func (c *Clip) Contains(p geom.Point) bool {
	for ; c != nil; c = c.parent {
		inverse, ok := c.matrix.Invert()
		if !ok || !c.shape.contains(inverse.Apply(p)) {
			return false
		}
	}
	return true
}

func (s *Shape) contains(p geom.Point) bool {
	if s.isRounded() {
		return s.rounded().Contains(p)
	}
	return s.outline(1).Contains(p, s.EvenOdd)
}

// Builder writes a Drawing. Its user sets Matrix and Clip freely; the steps
// that put them into effect are written only when something is painted.
type Builder struct {
	Matrix geom.Matrix
	Clip   *Clip

	drawing Drawing
	matrix  geom.Matrix // as the steps so far leave it
	clips   []*Clip     // likewise, outermost first
	groups  []int       // where the open groups begin
	images  map[*Image]int
}

// NewBuilder returns a builder with no transform and no clip.
func NewBuilder() *Builder { return &Builder{Matrix: geom.Identity(), matrix: geom.Identity()} }

// Finish returns the drawing. The builder must not be used afterwards.
func (b *Builder) Finish() Drawing { return b.drawing }

// Use returns the number by which a Source refers to img.
func (b *Builder) Use(img *Image) int {
	index, known := b.images[img]
	if !known {
		if b.images == nil {
			b.images = map[*Image]int{}
		}
		index = len(b.drawing.Images)
		b.images[img], b.drawing.Images = index, append(b.drawing.Images, img)
	}
	return index
}

// Fill paints a shape in one colour.
func (b *Builder) Fill(s Shape, c color.NRGBA) { b.Paint(Item{Shape: s, Color: c}) }

// Paint adds an item whose Op is Fill.
func (b *Builder) Paint(item Item) {
	if item.Color.A == 0 || item.isRounded() && item.Rect.Empty() {
		return
	}
	if len(b.groups) > 0 {
		b.cover(b.Matrix.Bounds(shape.Grow(item.Bounds(), blurReach*item.Blur)))
	}
	b.applyClip(b.Clip)
	b.applyMatrix(b.Matrix)
	b.add(item)
}

// BeginGroup starts painting into a layer of its own.
func (b *Builder) BeginGroup() {
	b.groups = append(b.groups, len(b.drawing.Items))
	b.add(Item{Op: BeginGroup})
}

// EndGroup paints the layer, within the current clip. The filters' lengths are not transformed.
func (b *Builder) EndGroup(alpha uint8, blend Blend, filters []Filter) {
	last := len(b.groups) - 1
	begin := &b.drawing.Items[b.groups[last]]
	begin.Filters = filters
	bounds := &begin.Rect
	if b.groups = b.groups[:last]; !bounds.Empty() {
		for _, filter := range filters {
			*bounds = filter.spread(*bounds)
		}
	}
	if blend.ClearsOutside() {
		*bounds = geom.Rect{X: -farAway, Y: -farAway, Width: 2 * farAway, Height: 2 * farAway}
	}
	if last > 0 {
		b.cover(*bounds)
	}
	b.applyClip(b.Clip)
	b.add(Item{Op: EndGroup, Color: color.NRGBA{A: alpha}, Blend: blend, Filters: filters})
}

// cover makes the innermost group large enough for r.
func (b *Builder) cover(r geom.Rect) {
	bounds := &b.drawing.Items[b.groups[len(b.groups)-1]].Rect
	if r = b.Clip.Limit(r); bounds.Empty() {
		*bounds = r
	} else if !r.Empty() {
		*bounds = bounds.Union(r)
	}
}

func (b *Builder) add(item Item) { b.drawing.Items = append(b.drawing.Items, item) }

func (b *Builder) applyMatrix(m geom.Matrix) {
	if m != b.matrix {
		b.matrix = m
		b.add(Item{Op: Transform, Matrix: new(m)})
	}
}

// applyClip pops clips down to the one that c shares with those in effect, and pushes the rest of c.
func (b *Builder) applyClip(c *Clip) {
	keep := 0
	if c != nil {
		if keep = c.depth; len(b.clips) < keep || b.clips[keep-1] != c {
			b.applyClip(c.parent)
			b.applyMatrix(c.matrix)
			b.add(Item{Op: PushClip, Shape: c.shape})
			b.clips = append(b.clips, c)
		}
	}
	for ; len(b.clips) > keep; b.clips = b.clips[:len(b.clips)-1] {
		b.add(Item{Op: PopClip})
	}
}
