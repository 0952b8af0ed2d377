package paint

import (
	"image/color"
	"math"

	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A control is a form control's box, with its areas as they are to be painted.
type control struct {
	*layout.Box
	content, padding geom.Rect
	text             geom.Rect // the content box before it is snapped to pixels
}

func grey(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 255} }

// palette has the colours of Chromium's light theme for a control in its present state.
type palette struct{ border, fill, accent color.NRGBA }

func paletteOf(b *layout.Box) palette {
	colors := palette{grey(118), grey(239), color.NRGBA{0, 117, 255, 255}}
	switch {
	case forms.Disabled(b.Node):
		return palette{faded(colors.border, 0.3), grey(238), faded(colors.border, 0.3)}
	case host.HasState(b.Node, host.Active):
		colors = palette{grey(141), grey(245), color.NRGBA{55, 147, 255, 255}}
	case host.HasState(b.Node, host.Hover):
		colors = palette{grey(79), grey(229), color.NRGBA{0, 92, 200, 255}}
	}
	if accent := b.Style.Inherited.AccentColor; !accent.Current {
		colors.accent = accent.NRGBA
	}
	return colors
}

// paintNativeFrame gives a button or a field the browser's own look, unless the
// page has styled its background or its border. It reports whether it did.
//
// https://drafts.csswg.org/css-ui/#appearance-disabling-properties
func (p *painter) paintNativeFrame(b *layout.Box, r geom.Rect) bool {
	s := b.Style
	if b.Node == nil || s.Box.NoAppearance || len(s.Background.Layers) > 0 || s.Border.Radius != [4]style.Point{} {
		return false
	}
	line, background := s.Border.Top, s.Used(s.Background.Color)
	isDefault := func(c color.NRGBA, level uint8) bool { return c == grey(level) || c.A < 255 && forms.Disabled(b.Node) }
	switch tag := b.Node.Tag(); {
	case forms.Type(b.Node) == "color" && line.Width == 1:
	case tag == "button", tag == "input":
		if line.Width != 2 || line.Style != style.LineOutset && line.Style != style.LineInset {
			return false
		}
	case tag == "select", tag == "textarea":
		if line.Width != 1 || !isDefault(s.Used(line.Color), 118) {
			return false
		}
	default:
		return false
	}
	if s.Border.Sides != (style.Sides[style.Line]{Top: line, Right: line, Bottom: line, Left: line}) {
		return false
	}
	colors := paletteOf(b)
	switch isButton := forms.IsButton(b.Node) || forms.Type(b.Node) == "color"; {
	case isButton && isDefault(background, 239):
	case !isButton && isDefault(background, 255):
		colors.fill = background
	case b.Node.Tag() == "select" && isDefault(background, 239):
		colors.fill = white
	default:
		return false
	}
	p.paintFramed(shape.RoundAll(r, 2), colors.fill, colors.border)
	return true
}

// paintFramed fills a shape and gives it a thin border.
func (p *painter) paintFramed(edge shape.Rounded, fill, border color.NRGBA) {
	p.fillRounded(edge.Grow(-0.2), fill)
	p.Fill(display.Between(edge, edge.Grow(-1)), border)
}

func (p *painter) paintControl(c *control) {
	native := !c.Style.Box.NoAppearance
	switch kind := forms.Type(c.Node); {
	case c.Node.Tag() == "progress", c.Node.Tag() == "meter":
		p.paintGauge(c)
	case c.Node.Tag() == "select":
		p.paintSelect(c)
	case kind == "checkbox", kind == "radio":
		if native {
			p.paintCheck(c, kind == "radio")
		}
	case kind == "range":
		p.paintSlider(c, native)
	case kind == "color":
		swatch, _ := css.ParseColor(forms.Value(c.Node))
		p.paintFramed(shape.Rounded{Rect: c.content.Inset(geom.Edges{Top: 4, Right: 2, Bottom: 4, Left: 2})}, swatch, grey(119))
	case kind == "button", kind == "submit", kind == "reset":
		label, ok := c.Node.LookupAttr("value")
		if !ok {
			label = map[string]string{"submit": "Submit", "reset": "Reset"}[kind]
		}
		p.paintLabel(label, c.text, c.padding, c.Style)
	case kind == "file":
		p.paintFilePicker(c)
	case kind != "":
		p.paintField(c)
	}
}

func (p *painter) paintCheck(c *control, round bool) {
	size, colors := min(c.content.Width, c.content.Height), paletteOf(c.Box)
	r := snapped(geom.Rect{X: c.content.Center().X - size/2, Y: c.content.Center().Y - size/2, Width: size, Height: size})
	edge := shape.RoundAll(r, 2)
	if round {
		edge = shape.RoundAll(r, size)
	}
	switch checked := forms.Checked(c.Node); {
	case round && checked:
		p.paintFramed(edge, white, colors.accent)
		p.fillRounded(edge.Grow(-0.2*size), colors.accent)
	case !round && forms.Indeterminate(c.Node):
		p.fillRounded(edge, colors.accent)
		p.fillRect(r.Inset(geom.Edges{Top: 0.42 * size, Right: 0.2 * size, Bottom: 0.42 * size, Left: 0.2 * size}), white)
	case checked:
		p.fillRounded(edge, colors.accent)
		p.Fill(display.Shape{Path: within(r, shape.Parse("M.2 .5 .4 .7 .8 .2")), Pen: &shape.Pen{Width: 0.16 * size, MiterLimit: 4}}, white)
	default:
		p.paintFramed(edge, white, colors.border)
	}
}

// paintTrack paints a bar across the middle of r, filled from one fraction of the way to another.
func (p *painter) paintTrack(r geom.Rect, height, from, to float64, fill color.NRGBA) {
	track := shape.RoundAll(snapped(geom.Rect{X: r.X, Y: r.Center().Y - height/2, Width: r.Width, Height: height}), height)
	p.fillRounded(track, grey(239))
	filled := geom.Rect{X: track.X + from*track.Width, Y: track.Y, Width: (to - from) * track.Width, Height: track.Height}
	p.clipped(display.RoundedShape(track), func() { p.fillRect(snapped(filled), fill) })
	p.Fill(display.Between(track, track.Grow(-1)), faded(grey(118), 0.5))
}

// fraction returns how far value is from low to high.
func fraction(value, low, high float64) float64 {
	if high <= low {
		return 0
	}
	return min(max((value-low)/(high-low), 0), 1)
}

func (p *painter) paintSlider(c *control, native bool) {
	const thumb = 16
	limits, accent, r := forms.RangeOf(c.Node), paletteOf(c.Box).accent, c.content
	x := math.Round(fraction(forms.Number(c.Node), limits.Min, limits.Max) * (r.Width - thumb))
	if native {
		p.paintTrack(r.Inset(geom.Edges{Left: 1, Right: 1}), 8, 0, (x+thumb/2)/r.Width, accent)
	}
	p.fillRounded(shape.RoundAll(geom.Rect{X: r.X + x, Y: r.Center().Y - thumb/2, Width: thumb, Height: thumb}, thumb).Grow(-0.5), accent)
}

func (p *painter) paintGauge(c *control) {
	number := func(name string, fallback float64) float64 {
		if value, ok := forms.ParseFloat(c.Node.Attr(name)); ok {
			return value
		}
		return fallback
	}
	value, most, fill := number("value", 0), number("max", 1), paletteOf(c.Box).accent
	from, to := 0.0, fraction(value, 0, most)
	if c.Node.Tag() == "meter" {
		// Green in the same region as the optimum, amber in the next and red in the farthest.
		least := number("min", 0)
		region := func(x float64) float64 {
			if x < number("low", least) {
				return -1
			} else if x > number("high", most) {
				return 1
			}
			return 0
		}
		distance := math.Abs(region(min(max(value, least), most)) - region(number("optimum", (least+most)/2)))
		to, fill = fraction(value, least, most), [...]color.NRGBA{{16, 124, 16, 255}, {255, 185, 0, 255}, {216, 59, 1, 255}}[int(distance)]
	} else if !c.Node.HasAttr("value") {
		from, to = 0.4, 0.6 // Departure: Chromium moves this block to and fro.
	}
	p.paintTrack(c.content, math.Floor(c.content.Height/2), from, to, fill)
}

func (p *painter) paintSelect(c *control) {
	r := c.content
	if forms.DisplaySize(c.Node) > 1 || c.Node.HasAttr("multiple") {
		p.paintListBox(c)
		return
	}
	if !c.Style.Box.NoAppearance {
		r = r.Inset(geom.Edges{Left: 4, Right: 16})
		arrow := geom.Rect{X: c.padding.Right() - 12, Y: math.Round(c.padding.Center().Y) - 2.5, Width: 8, Height: 4}
		p.Fill(display.Shape{Path: within(arrow, shape.Parse("M0 0 .5 1 1 0")), Pen: &shape.Pen{Width: 2, MiterLimit: 4}}, c.Style.Inherited.Color)
	}
	if option := forms.SelectedOption(c.Node); option != nil {
		p.paintLabel(forms.OptionLabel(option), r, r.Outset(geom.Edges{Top: c.Padding.Top, Bottom: c.Padding.Bottom}), c.Style)
	}
}

func (p *painter) paintListBox(c *control) {
	font := layout.FontOf(c.Style)
	row := c.content
	row.Height = max(font.Metrics().LineHeight, 1.2*font.Size) + 1
	p.clipped(display.Shape{Rect: c.padding}, func() {
		for _, option := range forms.Options(c.Node) {
			if row.Y >= c.padding.Bottom() {
				return
			}
			ink := c.Style.Inherited.Color
			if forms.Selected(option) {
				highlight := grey(206)
				if host.HasState(c.Node, host.Focus) {
					highlight, ink = color.NRGBA{25, 103, 210, 255}, white
				}
				p.fillRect(snapped(row), highlight)
			}
			origin := shape.Pt(row.X+2, math.Round(row.Y)+font.Metrics().Ascent)
			p.Fill(display.Shape{Text: &display.Text{String: forms.OptionLabel(option), Font: font, Origin: origin}}, ink)
			row.Y += row.Height
		}
	})
}

func (p *painter) paintFilePicker(c *control) {
	const label, padding = "Choose File", 8
	button, colors := c.content, paletteOf(c.Box)
	button.Width = math.Ceil(layout.FontOf(c.Style).Width(label)) + 2*padding
	p.paintFramed(shape.RoundAll(button, 2), colors.fill, colors.border)
	p.paintLabel(label, button.Inset(geom.Edges{Left: padding}), c.padding, c.Style)
	p.paintLabel("No file chosen", c.content.Inset(geom.Edges{Left: button.Width + 4}), c.padding, c.Style)
}
