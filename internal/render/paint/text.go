package paint

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

func (p *painter) paintFragments(s *step) {
	b := s.box
	font, reach := layout.FontOf(b.Style), inkReach(b)
	visible := p.Clip.Limit(p.viewport)
	for i := range b.Fragments {
		f := &b.Fragments[i]
		if _, shows := visible.Intersect(s.matrix.Bounds(shape.Grow(s.snap(f.Rect), reach))); !shows || f.Text == "" {
			continue
		}
		if b.Kind == layout.Marker {
			if bullet, ok := bulletShape(f.Text, s.snap(f.Rect)); ok {
				p.Fill(bullet, b.Style.Inherited.Color)
				continue
			}
		}
		p.paintText(runOf(f, font, s.offset), f.Width, b.Style)
	}
}

func runOf(f *layout.Fragment, font fonts.Font, offset geom.Point) *display.Text {
	return &display.Text{
		String: f.Text, Font: font, Origin: shape.Pt(offset.X+f.X, roundUpwards(offset.Y+f.Baseline)),
		LetterSpacing: f.LetterSpacing, WordSpacing: f.WordSpacing,
	}
}

// paintText paints a run of text with its shadows and its lines.
//
// https://drafts.csswg.org/css-text-decor/#painting-order
func (p *painter) paintText(run *display.Text, width float64, s *style.Style) {
	if strings.TrimLeft(run.String, " ") != "" {
		for _, shadow := range slices.Backward(s.Inherited.TextShadows) {
			moved := *run
			moved.Origin = run.Origin.Add(shape.Pt(shadow.X, shadow.Y))
			p.Paint(display.Item{Shape: display.Shape{Text: &moved}, Color: s.Used(shadow.Color), Blur: shadow.Blur / 2})
		}
		p.Fill(display.Shape{Text: run}, s.Used(s.Inherited.TextFill))
	}
	for _, d := range s.Inherited.Decorations {
		line := side{width: math.Floor(d.Thickness), style: d.Style, color: d.Color}
		if d.Thickness == 0 {
			line.width = math.Floor(run.Font.Size / 10)
		}
		line.width = max(line.width, 1)
		ascent := run.Font.Metrics().Ascent
		at := func(top float64) geom.Rect {
			return snapped(geom.Rect{X: run.Origin.X, Y: run.Origin.Y + top, Width: width, Height: line.width})
		}
		if d.Underline {
			p.paintDecoration(at(math.Ceil(line.width/2)), &line)
		}
		if d.Overline {
			p.paintDecoration(at(-ascent-line.width), &line)
		}
		if d.LineThrough {
			p.paintDecoration(at(math.Floor(-ascent/3-line.width/2+0.5)), &line)
		}
	}
}

// Departure: an underline runs through descenders, where Chromium leaves a gap.
func (p *painter) paintDecoration(r geom.Rect, line *side) {
	left, right := shape.Pt(r.X, r.Center().Y), shape.Pt(r.Right(), r.Center().Y)
	switch line.style {
	case style.LineDashed, style.LineDotted:
		p.paintBrokenLine(left, right, line)
	case style.LineDouble:
		p.fillRect(r, line.color)
		p.fillRect(r.Translate(shape.Pt(0, r.Height+1)), line.color)
	case style.LineWavy:
		const mostWaves = 4096
		wave, half, y := &shape.Path{}, 2+1.5*r.Height, left.Y+r.Height+1
		wave.MoveTo(shape.Pt(left.X, y))
		for x := left.X; x < right.X && len(wave.Verbs) < mostWaves; x += 2 * half {
			wave.CubicTo(shape.Pt(x+half, y+1.5*half), shape.Pt(x+half, y-1.5*half), shape.Pt(x+2*half, y))
		}
		p.clipped(display.Shape{Rect: r.Outset(geom.Edges{Top: 2 * half, Bottom: 2 * half})}, func() {
			p.Fill(display.Shape{Path: wave, Pen: &shape.Pen{Width: r.Height, Join: "round"}}, line.color)
		})
	default:
		p.fillRect(r, line.color)
	}
}

// bulletShape returns the shape of a list marker that is drawn and not written.
func bulletShape(label string, r geom.Rect) (display.Shape, bool) {
	disc := shape.RoundAll(r, r.Width)
	switch label {
	case "•":
		return display.RoundedShape(disc), true
	case "◦":
		return display.Between(disc.Grow(0.5), disc.Grow(-0.5)), true
	case "▪":
		return display.Shape{Rect: r}, true
	case "▸":
		return display.Shape{Path: within(r, shape.Polygon(shape.Pt(0, 0), shape.Pt(0.86, 0.5), shape.Pt(0, 1)))}, true
	case "▾":
		return display.Shape{Path: within(r, shape.Polygon(shape.Pt(0, 0.07), shape.Pt(1, 0.07), shape.Pt(0.5, 0.93)))}, true
	}
	return display.Shape{}, false
}

// within stretches a path from the unit square to r.
func within(r geom.Rect, path *shape.Path) *shape.Path {
	return path.Transformed(geom.Matrix{A: r.Width, D: r.Height, E: r.X, F: r.Y})
}

// paintSilhouette paints the text that flows inside a box, whose zero is at offset, in solid black.
func (p *painter) paintSilhouette(b *layout.Box, offset geom.Point) {
	for _, child := range b.Children {
		switch {
		case child.Kind == layout.Text:
			for i := range child.Fragments {
				p.Fill(display.Shape{Text: runOf(&child.Fragments[i], layout.FontOf(child.Style), offset)}, color.NRGBA{A: 255})
			}
		case !child.Style.OutOfFlow():
			p.paintSilhouette(child, offset.Add(child.Position()))
		}
	}
}
