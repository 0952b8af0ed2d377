package paint

import (
	"image/color"
	"math"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A border's sides are numbered clockwise from the top. Side i runs from corner i to the next.
type border struct {
	outer  shape.Rounded
	widths geom.Edges
	sides  [4]side
}

type side struct {
	width float64
	style style.LineStyle
	color color.NRGBA
}

// https://drafts.csswg.org/css-backgrounds/#borders
func (p *painter) paintBorder(outer shape.Rounded, widths geom.Edges, lines *style.Sides[style.Line], s *style.Style) {
	b := border{outer: outer, widths: widths}
	var first *side
	alike := true
	for i, line := range [4]style.Line{lines.Top, lines.Right, lines.Bottom, lines.Left} {
		this := &b.sides[i]
		*this = side{[4]float64{widths.Top, widths.Right, widths.Bottom, widths.Left}[i], line.Style, s.Used(line.Color)}
		if isShaded(line.Style) && line.Color.Current {
			this.color = color.NRGBA{238, 238, 238, 255} // as Chromium does, which gives <hr> its look
		}
		if this.width == 0 {
			continue
		}
		if first == nil {
			first = this
		}
		alike = alike && this.color == first.color && this.style == first.style
	}
	switch {
	case first == nil:
	case alike && (first.style == style.LineSolid || first.style == style.LineDouble):
		p.paintRing(&b, first, false) // in one piece, so that no seam shows at the corners
	default:
		for i := range b.sides {
			if this := &b.sides[i]; this.width > 0 && this.color.A > 0 {
				p.paintSide(&b, i)
			}
		}
	}
}

func isShaded(s style.LineStyle) bool {
	return s == style.LineInset || s == style.LineOutset || s == style.LineGroove || s == style.LineRidge
}

func (p *painter) paintSide(b *border, i int) {
	this := &b.sides[i]
	broken := this.style == style.LineDashed || this.style == style.LineDotted
	switch {
	case broken && b.outer.IsSquare():
		from, to := corners(b.outer.Rect)[i], corners(b.outer.Rect)[(i+1)%4]
		inwards := [4]geom.Point{{Y: this.width / 2}, {X: -this.width / 2}, {Y: -this.width / 2}, {X: this.width / 2}}[i]
		p.paintBrokenLine(from.Add(inwards), to.Add(inwards), this)
	case broken:
		middle := b.part(0.5)
		around := 2 * (middle.Width + middle.Height)
		for _, radius := range middle.Radii {
			around -= (radius.X + radius.Y) * (1 - math.Pi/4)
		}
		p.clipped(b.wedge(i), func() {
			p.Fill(display.Shape{Path: middle.Path(), Pen: brokenPen(this, around, true)}, this.color)
		})
	case this.style == style.LineSolid && b.outer.IsSquare():
		p.Fill(b.wedge(i), this.color)
	default:
		p.clipped(b.wedge(i), func() { p.paintRing(b, this, i == 0 || i == 3) })
	}
}

// part returns the edge that is a fraction of the way through the border, from the outside.
func (b *border) part(fraction float64) shape.Rounded {
	of := func(width float64) float64 {
		if fraction == 0.5 && !b.outer.IsSquare() {
			return width / 2
		}
		return math.Round(width * fraction)
	}
	return b.outer.Inset(geom.Edges{Top: of(b.widths.Top), Right: of(b.widths.Right), Bottom: of(b.widths.Bottom), Left: of(b.widths.Left)})
}

// paintRing paints all the way round in the manner of one side, which may be one that faces the light.
func (p *painter) paintRing(b *border, s *side, lit bool) {
	band := func(from, to float64, c color.NRGBA) { p.Fill(display.Between(b.part(from), b.part(to)), c) }
	switch {
	case s.style == style.LineDouble && s.width >= 3:
		band(0, 1.0/3, s.color)
		band(2.0/3, 1, s.color)
	case s.style == style.LineGroove || s.style == style.LineRidge:
		sunken := lit == (s.style == style.LineGroove)
		band(0, 0.5, shade(s.color, sunken))
		band(0.5, 1, shade(s.color, !sunken))
	case s.style == style.LineInset || s.style == style.LineOutset:
		band(0, 1, shade(s.color, lit == (s.style == style.LineInset)))
	default:
		band(0, 1, s.color)
	}
}

// shade returns the colour of a raised or sunken edge: a third darker or lighter,
// as far as there is room. Near black, both sides are lightened instead.
func shade(c color.NRGBA, inShadow bool) color.NRGBA {
	const third = 84
	brightest, change := float64(max(c.R, c.G, c.B)), float64(third)
	switch {
	case brightest <= 32 && !inShadow:
		change = 2 * third
	case brightest > 32 && inShadow:
		change = -third
	case min(c.R, c.G, c.B) > 235:
		return c
	}
	if brightest == 0 {
		c, brightest, change = color.NRGBA{1, 1, 1, c.A}, 1, change-1
	}
	scale := min(max(brightest+change, 0), 255) / brightest
	return color.NRGBA{uint8(float64(c.R) * scale), uint8(float64(c.G) * scale), uint8(float64(c.B) * scale), c.A}
}

func corners(r geom.Rect) [4]geom.Point {
	return [4]geom.Point{r.Origin(), shape.Pt(r.Right(), r.Y), shape.Pt(r.Right(), r.Bottom()), shape.Pt(r.X, r.Bottom())}
}

// wedge returns the area that belongs to one side: it is mitred against its neighbours.
func (b *border) wedge(i int) display.Shape {
	inner := b.outer.Rect.Inset(b.widths)
	outside, inside, next := corners(b.outer.Rect), corners(inner), (i+1)%4
	if b.outer.IsSquare() {
		// Two soft edges that meet leave a seam, so a side goes on under a neighbour that will cover it.
		for _, end := range [...]struct{ corner, neighbour int }{{i, (i + 3) % 4}, {next, next}} {
			if n := &b.sides[end.neighbour]; end.neighbour < i || n.color.A < 255 || n.style != style.LineSolid && !isShaded(n.style) {
				continue
			}
			if i%2 == 0 {
				inside[end.corner].X = outside[end.corner].X
			} else {
				inside[end.corner].Y = outside[end.corner].Y
			}
		}
		return display.Shape{Path: shape.Polygon(outside[i], outside[next], inside[next], inside[i])}
	}
	// A rounded border bulges into the inner rectangle, so the mitres go on towards the middle.
	mitre := func(corner int) geom.Point {
		along, room := inside[corner].Sub(outside[corner]), inner.Center().Sub(outside[corner])
		times := math.Inf(1)
		if along.X != 0 {
			times = room.X / along.X
		}
		if along.Y != 0 {
			times = min(times, room.Y/along.Y)
		}
		return outside[corner].Add(shape.Pt(along.X*min(times, endless), along.Y*min(times, endless)))
	}
	return display.Shape{Path: shape.Polygon(outside[i], outside[next], mitre(next), inner.Center(), mitre(i))}
}

// paintBrokenLine paints a level or upright line of dashes or dots, with one at each end.
func (p *painter) paintBrokenLine(from, to geom.Point, s *side) {
	length := math.Abs(to.X-from.X) + math.Abs(to.Y-from.Y)
	path := &shape.Path{}
	path.MoveTo(from)
	path.LineTo(to)
	p.Fill(display.Shape{Path: path, Pen: brokenPen(s, length, false)}, s.color)
}

// brokenPen returns a pen whose gaps are stretched so that whole dashes fit a length.
func brokenPen(s *side, length float64, closed bool) *shape.Pen {
	dash, gap := s.width, s.width
	if s.style == style.LineDashed && s.width < 3 {
		dash, gap = 3*s.width, 2*s.width
	} else if s.style == style.LineDashed {
		dash = 2 * s.width
	}
	if !closed {
		length -= dash
	}
	pen := &shape.Pen{Width: s.width, MiterLimit: 2}
	period := length / math.Round(length/(dash+gap))
	switch {
	case !(period > dash) || math.IsInf(period, 0):
	case s.style == style.LineDotted && s.width <= 3:
		pen.Dashes = []float64{dash, gap} // small dots are square, and sharper if left on whole pixels
	case s.style == style.LineDotted:
		pen.Cap, pen.Dashes, pen.DashOffset = "round", []float64{0, period}, -dash/2
	default:
		pen.Dashes = []float64{dash, period - dash}
	}
	return pen
}
