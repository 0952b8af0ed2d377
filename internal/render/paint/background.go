package paint

import (
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

// https://drafts.csswg.org/css-backgrounds/#backgrounds
func (p *painter) paintBackground(s *surface) {
	background := s.style.Background
	p.paintArea(s, background.Clip, display.Item{Color: s.style.Used(background.Color)})
	for _, layer := range slices.Backward(background.Layers) {
		if source := p.layerSource(s, &layer); source != nil {
			p.paintArea(s, layer.Clip, display.Item{Color: black, Source: source})
		}
	}
}

// paintArea gives item the shape of one of a surface's areas, and paints it.
func (p *painter) paintArea(s *surface, which style.Area, item display.Item) {
	item.Shape = display.RoundedShape(s.area(which))
	switch {
	case item.Color.A == 0:
	case s.fillsViewport:
		item.Shape = display.Shape{Rect: p.viewport}
		p.Paint(item)
	case which == style.AreaText && s.glyphs != nil:
		p.BeginGroup()
		p.Paint(item)
		p.BeginGroup()
		s.glyphs()
		p.EndGroup(255, display.DestinationIn, nil)
		p.EndGroup(255, display.SourceOver, nil)
	default:
		p.Paint(item)
	}
}

// layerSource returns nil for a layer that has nothing to show.
func (p *painter) layerSource(s *surface, layer *style.Layer) *display.Source {
	var img *display.Image
	var natural geom.Size
	if layer.Gradient == nil {
		if p.Image != nil {
			img = p.Image(layer.URL)
		}
		if img == nil {
			return nil
		}
		natural = img.Bounds().Size()
	}
	area := s.area(layer.Origin).Rect
	if layer.Fixed && p.Matrix == geom.Identity() {
		area = p.viewport
	}
	tile := position(tileSize(layer, natural, area.Size()), area, layer.Position)
	if tile.Empty() {
		return nil
	}
	var source *display.Source
	if img != nil {
		source = display.Stretched(p.Use(img), img.Bounds(), tile)
		source.Pixelated = s.style.Inherited.Pixelated
	} else {
		source = display.Stretched(0, geom.Rect{Width: tile.Width, Height: tile.Height}, tile)
		source.Gradient = gradient(layer.Gradient, tile.Size(), s.style)
	}
	painted := s.area(layer.Clip).Rect
	if s.fillsViewport {
		painted = p.viewport
	}
	source.BeyondX = beyond(layer.RepeatX, tile.X <= painted.X && tile.Right() >= painted.Right())
	source.BeyondY = beyond(layer.RepeatY, tile.Y <= painted.Y && tile.Bottom() >= painted.Bottom())
	return source
}

func beyond(repeats, covers bool) display.Extend {
	switch {
	case covers:
		return display.Continue // which is the quickest to draw
	case repeats:
		return display.Repeat
	}
	return display.Nothing
}

// tileSize returns the size of one copy of a background image. A gradient has no natural size.
//
// https://drafts.csswg.org/css-backgrounds/#background-size
func tileSize(layer *style.Layer, natural, area geom.Size) geom.Size {
	autoX, autoY := layer.Size.X.IsAuto(), layer.Size.Y.IsAuto()
	size := geom.Size{Width: layer.Size.X.Resolve(area.Width), Height: layer.Size.Y.Resolve(area.Height)}
	fits, hasRatio := layer.Fit == style.FitContain || layer.Fit == style.FitCover, natural != geom.Size{}
	if !hasRatio {
		natural = area
	}
	switch {
	case fits:
		return fit(natural, area, layer.Fit)
	case autoX && autoY:
		return natural
	case autoX && hasRatio:
		size.Width = size.Height * natural.Width / natural.Height
	case autoY && hasRatio:
		size.Height = size.Width * natural.Height / natural.Width
	case autoX:
		size.Width = area.Width
	case autoY:
		size.Height = area.Height
	}
	return size
}

// https://drafts.csswg.org/css-images/#the-object-fit
func fit(natural, area geom.Size, how style.Fit) geom.Size {
	across, down := area.Width/natural.Width, area.Height/natural.Height
	scale := 1.0
	switch how {
	case style.FitFill:
		return area
	case style.FitContain:
		scale = min(across, down)
	case style.FitCover:
		scale = max(across, down)
	case style.FitScaleDown:
		scale = min(across, down, 1)
	}
	return geom.Size{Width: natural.Width * scale, Height: natural.Height * scale}
}

// position places an image in an area, on whole pixels so that it stays sharp.
func position(size geom.Size, area geom.Rect, at style.Point) geom.Rect {
	return geom.Rect{
		X: roundUpwards(area.X + at.X.Resolve(area.Width-size.Width)), Width: size.Width,
		Y: roundUpwards(area.Y + at.Y.Resolve(area.Height-size.Height)), Height: size.Height,
	}
}

// gradient fits a CSS gradient to a tile whose top left corner is zero.
//
// https://drafts.csswg.org/css-images-4/#gradients
func gradient(g *style.Gradient, tile geom.Size, s *style.Style) *display.Gradient {
	out := &display.Gradient{Repeating: g.Repeating, Premultiplied: true}
	center := shape.Pt(g.Center.X.Resolve(tile.Width), g.Center.Y.Resolve(tile.Height))
	angle, length := g.Angle*math.Pi/180, 1.0
	switch g.Kind {
	case style.Linear:
		if g.CornerX != 0 && g.CornerY != 0 {
			angle = math.Atan2(float64(g.CornerX)*tile.Height, -float64(g.CornerY)*tile.Width)
		}
		sin, cos := math.Sincos(angle)
		length = math.Abs(tile.Width*sin) + math.Abs(tile.Height*cos)
		middle, half := shape.Pt(tile.Width/2, tile.Height/2), shape.Pt(sin*length/2, -cos*length/2)
		out.From, out.To = middle.Sub(half), middle.Add(half)
	case style.Radial:
		radius := endingShape(g, center, tile)
		length = max(radius.X, 0.01)
		out.Kind, out.From, out.To = display.Radial, center, center
		out.ToRadius, out.Squash = length, length/max(radius.Y, 0.01)
	case style.Conic:
		out.Kind, out.From, out.Angle = display.Conic, center, angle-math.Pi/2
	}
	out.Stops = stops(g.Stops, length, s)
	return out
}

// endingShape returns the radii at which a radial gradient reaches 100%.
func endingShape(g *style.Gradient, center geom.Point, tile geom.Size) geom.Point {
	pick := math.Max
	switch g.Extent {
	case "":
		if g.Circle {
			return shape.Pt(g.Radius.X.Resolve(0), g.Radius.X.Resolve(0))
		}
		return shape.Pt(g.Radius.X.Resolve(tile.Width), g.Radius.Y.Resolve(tile.Height))
	case "closest-side", "closest-corner":
		pick = math.Min
	}
	x, y := pick(math.Abs(center.X), math.Abs(tile.Width-center.X)), pick(math.Abs(center.Y), math.Abs(tile.Height-center.Y))
	switch toSide := g.Extent == "closest-side" || g.Extent == "farthest-side"; {
	case toSide && g.Circle:
		return shape.Pt(pick(x, y), pick(x, y))
	case toSide:
		return shape.Pt(x, y)
	case g.Circle:
		return shape.Pt(math.Hypot(x, y), math.Hypot(x, y))
	}
	return shape.Pt(x*math.Sqrt2, y*math.Sqrt2)
}

// stops puts colour stops in order, and spaces those that have no offset evenly.
//
// https://drafts.csswg.org/css-images-4/#color-stop-fixup
func stops(written []style.Stop, length float64, s *style.Style) []display.Stop {
	out := make([]display.Stop, len(written))
	placed := 0 // the last stop whose offset is known
	for i, stop := range written {
		out[i] = display.Stop{Color: s.Used(stop.Color), Offset: stop.Offset.Resolve(length) / length}
		switch {
		case i == 0:
			continue
		case stop.Offset.IsAuto() && i < len(written)-1:
			continue
		case stop.Offset.IsAuto():
			out[i].Offset = 1
		}
		from := out[placed].Offset
		out[i].Offset = max(out[i].Offset, from)
		for k := placed + 1; k < i; k++ {
			out[k].Offset = from + (out[i].Offset-from)*float64(k-placed)/float64(i-placed)
		}
		placed = i
	}
	return out
}
