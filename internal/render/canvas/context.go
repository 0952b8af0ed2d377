package canvas

import (
	"image/color"
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// Context draws on a surface. Every number that it is given must be finite.
//
// https://html.spec.whatwg.org/multipage/canvas.html#2dcontext
type Context struct {
	Surface
	State
	// Path is the current path, in the coordinates of the canvas.
	Path   shape.Path
	saved  []State
	opaque bool
}

// State is what Save saves.
type State struct {
	Matrix       geom.Matrix
	clip         *display.Clip
	Fill, Stroke Style
	Pen          shape.Pen
	Alpha        float64
	Blend        display.Blend
	Smooth       bool
	Filters      []display.Filter

	ShadowColor  color.NRGBA
	ShadowOffset geom.Point
	ShadowBlur   float64

	Font                       fonts.Font
	TextAlign, TextBaseline    string
	Direction                  string
	LetterSpacing, WordSpacing float64

	// Written holds values as they read back, where that is all they do or the parsed form is not enough.
	Written struct{ Font, Filter, LetterSpacing, WordSpacing, SmoothingQuality string }
}

// NewContext returns the context of a blank canvas, which is black and stays opaque if asked to be.
func NewContext(width, height int, opaque bool) *Context {
	c := &Context{opaque: opaque}
	c.Reset(width, height)
	return c
}

// IsOpaque reports whether the context was made without an alpha channel.
func (c *Context) IsOpaque() bool { return c.opaque }

// Reset gives the canvas a size, clears it and restores every default.
func (c *Context) Reset(width, height int) {
	c.width, c.height, c.Path, c.saved = width, height, shape.Path{}, nil
	c.State = State{
		Matrix: geom.Identity(), Fill: Style{Color: black}, Stroke: Style{Color: black}, Alpha: 1, Smooth: true,
		Pen:  shape.Pen{Width: 1, Cap: "butt", Join: "miter", MiterLimit: 10},
		Font: fonts.Font{Family: fonts.Sans, Size: 10}, TextAlign: "start", TextBaseline: "alphabetic", Direction: "inherit",
	}
	written := &c.Written
	written.Font, written.Filter, written.SmoothingQuality = "10px sans-serif", "none", "low"
	written.LetterSpacing, written.WordSpacing = "0px", "0px"
	c.ClearRect(c.bounds())
}

// maxSaved bounds the memory of a script that saves in every frame and never restores.
// Departure: past it, the older half is forgotten.
const maxSaved = 1 << 14

// Save pushes the state.
func (c *Context) Save() {
	if len(c.saved) == maxSaved {
		c.saved = slices.Delete(c.saved, 0, maxSaved/2)
	}
	c.saved = append(c.saved, c.State)
}

// Restore pops the state, if one was saved.
func (c *Context) Restore() {
	if last := len(c.saved) - 1; last >= 0 {
		c.State = c.saved[last]
		c.saved = slices.Delete(c.saved, last, last+1)
	}
}

// upright turns a rectangle with a negative width or height into the same one without.
func upright(r geom.Rect) geom.Rect {
	return geom.Rect{X: min(r.X, r.Right()), Y: min(r.Y, r.Bottom()), Width: math.Abs(r.Width), Height: math.Abs(r.Height)}
}

// coversAll reports whether a rectangle, as it would be drawn now, leaves no pixel out.
func (c *Context) coversAll(r geom.Rect) bool {
	m := c.Matrix
	r = shape.Grow(m.Bounds(r), 1e-6)
	return c.clip == nil && m.B == 0 && m.C == 0 && r.X <= 0 && r.Y <= 0 && r.Right() >= float64(c.width) && r.Bottom() >= float64(c.height)
}

// ClearRect makes a rectangle transparent.
func (c *Context) ClearRect(r geom.Rect) {
	item := display.Item{Shape: display.Shape{Rect: upright(r)}, Color: black}
	all := c.coversAll(item.Rect)
	if all {
		c.erase()
	}
	if !c.IsUsable() || all && !c.opaque {
		return
	}
	if !c.opaque {
		item.Blend = display.DestinationOut
	}
	c.pen(c.Matrix, c.clip).Paint(item)
	c.drew(&item, c.Matrix.Bounds(item.Rect), false)
}

// FillRect fills a rectangle.
func (c *Context) FillRect(r geom.Rect) {
	if r = upright(r); r.Empty() {
		return
	}
	if c.coversAll(r) && len(c.Filters) == 0 && (c.Blend == display.SourceOver || c.Blend == display.DestinationOut) {
		c.cover(c.faded(c.Fill.leastAlpha()))
	}
	c.paint(display.Shape{Rect: r}, c.Matrix, &c.Fill)
}

func (c *Context) faded(alpha uint8) uint8 { return uint8(float64(alpha)*c.Alpha + 0.5) }

// StrokeRect strokes a rectangle.
func (c *Context) StrokeRect(r geom.Rect) {
	if r.Width != 0 || r.Height != 0 {
		path := &shape.Path{}
		Pen{path, geom.Identity()}.Rect(r)
		c.StrokePath(path)
	}
}

// FillPath fills a path, or the current path if it is nil.
func (c *Context) FillPath(path *shape.Path, evenOdd bool) {
	if path, m := c.placed(path); len(path.Verbs) > 0 {
		c.paint(display.Shape{Path: path, EvenOdd: evenOdd}, m, &c.Fill)
	}
}

// StrokePath strokes a path, or the current path if it is nil.
func (c *Context) StrokePath(path *shape.Path) {
	if path = c.untransformed(path); len(path.Verbs) > 0 {
		c.paint(display.Shape{Path: path, Pen: new(c.Pen)}, c.Matrix, &c.Stroke)
	}
}

// Clip narrows the clip to a path, or to the current path if it is nil.
func (c *Context) Clip(path *shape.Path, evenOdd bool) {
	path, m := c.placed(path)
	c.clip = c.clip.Within(display.Shape{Path: path, EvenOdd: evenOdd}, m)
}

// InPath reports whether FillPath would cover a point of the canvas.
func (c *Context) InPath(path *shape.Path, point geom.Point, evenOdd bool) bool {
	path, m := c.placed(path)
	inverse, ok := m.Invert()
	return ok && path.Contains(inverse.Apply(point), evenOdd)
}

// InStroke reports whether StrokePath would cover a point of the canvas.
func (c *Context) InStroke(path *shape.Path, point geom.Point) bool {
	return c.InPath(c.Pen.Stroke(c.untransformed(path), 1), point, false)
}

// placed returns a copy of a path, or of the current one, and the matrix that puts it on the canvas.
func (c *Context) placed(path *shape.Path) (*shape.Path, geom.Matrix) {
	if path == nil {
		return new(c.Path), geom.Identity()
	}
	return new(*path), c.Matrix
}

// untransformed returns a copy of a path, or of the current one, in the coordinates where the pen is round.
func (c *Context) untransformed(path *shape.Path) *shape.Path {
	path, m := c.placed(path)
	if m == c.Matrix {
		return path
	}
	inverse, _ := c.Matrix.Invert()
	return path.Transformed(inverse)
}

// DrawImage draws the part from of a picture over the rectangle to.
//
// https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-drawimage
func (c *Context) DrawImage(p Picture, from, to geom.Rect) {
	from, to = upright(from), upright(to)
	present, _ := from.Intersect(p.Bounds())
	if present.Empty() || to.Empty() {
		return
	}
	source := display.Stretched(0, from, to)
	source.Tile = present
	to = source.Matrix.Bounds(present)
	if c.coversAll(to) && len(c.Filters) == 0 && c.Blend == display.SourceOver && p.IsOpaque() {
		c.cover(c.faded(255))
	}
	c.draw(display.Item{Shape: display.Shape{Rect: to}, Color: black, Source: source}, c.Matrix, p)
}

// paint draws a shape, which m puts on the canvas, in a style.
func (c *Context) paint(s display.Shape, m geom.Matrix, style *Style) {
	item := display.Item{Shape: s, Color: style.Color}
	var picture Picture
	if style.Paint != nil {
		inverse, _ := m.Invert()
		item.Color = black
		item.Source, picture = style.Paint.source(inverse.Mul(c.Matrix))
	}
	c.draw(item, m, picture)
}

// https://html.spec.whatwg.org/multipage/canvas.html#drawing-model
func (c *Context) draw(item display.Item, m geom.Matrix, picture Picture) {
	if _, ok := c.Matrix.Invert(); !ok || !c.IsUsable() {
		return
	}
	if c.Blend == display.Copy && c.clip == nil {
		c.erase()
	}
	b := c.pen(m, c.clip)
	if picture.Image != nil {
		item.Source.Image, item.Source.Pixelated = c.use(picture), !c.Smooth
	}
	filters := c.Filters
	if c.ShadowColor.A > 0 && (c.ShadowBlur > 0 || c.ShadowOffset != geom.Point{}) {
		shadow := display.Filter{Name: display.DropShadowFilter, Amount: c.ShadowBlur / 2, Offset: c.ShadowOffset, Color: c.ShadowColor}
		filters = append(slices.Clip(filters), shadow)
	}
	area := m.Bounds(item.Bounds())
	layered := len(filters) > 0 || c.Blend.ClearsOutside()
	if !layered {
		item.Color.A, item.Blend = c.faded(item.Color.A), c.Blend
		b.Paint(item)
	} else {
		b.BeginGroup()
		b.Clip = nil // what is clipped away may still cast a shadow
		b.Paint(item)
		b.Clip = c.clip
		b.EndGroup(c.faded(255), c.Blend, filters)
		c.weigh(groupWeight)
		if area = shape.Grow(area, 1.5*c.ShadowBlur); c.Blend.ClearsOutside() {
			area = c.bounds()
		}
	}
	c.drew(&item, area, layered)
}

// groupWeight is what drawing through a layer adds.
const groupWeight = 8
