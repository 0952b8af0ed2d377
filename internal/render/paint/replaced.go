package paint

import (
	"image/color"

	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

func (p *painter) paintReplaced(s *step) {
	b := s.box
	if b.Node == nil {
		return
	}
	content := s.surfaces()[0].area(style.AreaContentBox)
	switch tag := b.Node.Tag(); {
	case tag == "canvas", tag == "iframe":
		p.paintImage(b, content)
	case tag == "img", forms.Type(b.Node) == "image":
		if !p.paintImage(b, content) {
			p.paintAlternative(b, content.Rect)
		}
	case b.Node.LocalName() == "svg":
		p.clipped(display.RoundedShape(content), func() { p.paintSVG(b, content.Rect) })
	default:
		p.paintControl(&control{Box: b, content: content.Rect, text: b.ContentRect().Translate(s.offset), padding: s.snap(b.PaddingRect())})
	}
}

// paintImage paints what an <img> or a <canvas> shows, and reports whether it has any.
func (p *painter) paintImage(b *layout.Box, area shape.Rounded) bool {
	content := display.ContentOf(b.Node)
	if content == nil {
		return false
	}
	img := content.Snapshot()
	if img == nil {
		return false
	}
	whole := position(fit(img.Bounds().Size(), area.Size(), b.Style.Box.ObjectFit), area.Rect, b.Style.Box.ObjectPosition)
	source := display.Stretched(p.Use(img), img.Bounds(), whole)
	source.Pixelated = b.Style.Inherited.Pixelated
	source.BeyondX = beyond(false, whole.X <= area.X && whole.Right() >= area.Right())
	source.BeyondY = beyond(false, whole.Y <= area.Y && whole.Bottom() >= area.Bottom())
	p.Paint(display.Item{Shape: display.RoundedShape(area), Color: black, Source: source})
	return true
}

// paintAlternative stands in for an image that is missing, with a small picture and the alt text.
func (p *painter) paintAlternative(b *layout.Box, area geom.Rect) {
	const icon = 16
	alt := b.Node.Attr("alt")
	if alt == "" && b.Node.Attr("src") == "" {
		return
	}
	p.clipped(display.Shape{Rect: area}, func() {
		frame := shape.Rounded{Rect: geom.Rect{X: area.X + 1, Y: area.Y + 1, Width: icon - 2, Height: icon - 2}}
		p.fillRounded(frame, color.NRGBA{198, 216, 244, 255})
		p.Fill(display.Shape{Path: within(frame.Rect, shape.Polygon(shape.Pt(0, 1), shape.Pt(0.4, 0.45), shape.Pt(1, 1)))}, color.NRGBA{88, 174, 57, 255})
		p.Fill(display.Between(frame, frame.Grow(-1)), grey(163))
		font := layout.FontOf(b.Style)
		origin := shape.Pt(area.X+icon, area.Y+font.Metrics().Ascent)
		p.Fill(display.Shape{Text: &display.Text{String: alt, Font: font, Origin: origin}}, b.Style.Inherited.Color)
	})
}
