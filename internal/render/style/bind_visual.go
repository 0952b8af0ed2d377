package style

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/render/css"
)

func toColor(v *css.Value) Color {
	if v.Kind != css.Color {
		return Color{Current: true}
	}
	return Color{NRGBA: v.NRGBA()}
}

func (t *bindingTable) bindVisuals() {
	t.bind("background-color", func(b *builder, v *css.Value) { b.background().Color = toColor(v) })
	for _, part := range [...]string{"image", "position-x", "position-y", "size", "repeat", "attachment", "origin", "clip"} {
		t.bind("background-"+part, setLayers)
	}
	// Paint reads these with Get, and only inside an svg element.
	for _, name := range [...]string{"fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap", "stroke-linejoin"} {
		t.bind(name, nil)
	}
	t.bind("opacity", func(b *builder, v *css.Value) { b.effects().Opacity = v.Number })
	t.bind("box-shadow", func(b *builder, v *css.Value) { b.effects().BoxShadows = toShadows(v) })
	t.bind("filter", func(b *builder, v *css.Value) { b.effects().Filters = toFilters(v) })
	for _, name := range [...]string{"isolation", "will-change", "mix-blend-mode", "backdrop-filter", "contain"} {
		t.bind(name, setIsolated)
	}
	for _, name := range [...]string{"transform", "translate", "rotate", "scale"} {
		t.bind(name, setTransform)
	}
	t.bind("transform-origin", func(b *builder, v *css.Value) { b.transform().Origin = toPoint(v) })
	t.bind("backface-visibility", func(b *builder, v *css.Value) { b.transform().BackfaceHidden = v.Is("hidden") })
}

func setIsolated(b *builder, _ *css.Value) {
	stacks := func(v *css.Value) bool {
		return slices.Contains([]string{"transform", "opacity", "filter", "layout", "paint", "strict", "content"}, v.Text)
	}
	b.effects().Isolated = b.Get("isolation").Is("isolate") || !b.Get("mix-blend-mode").Is("normal") ||
		!b.Get("backdrop-filter").Is("none") ||
		slices.ContainsFunc(b.Get("will-change").Parts(), stacks) || slices.ContainsFunc(b.Get("contain").Parts(), stacks)
}

func toShadows(v *css.Value) (shadows []Shadow) {
	if v.Is("none") {
		return nil
	}
	for _, item := range v.Commas() {
		parts := item.Items
		shadow := Shadow{Color: toColor(parts[0]), X: parts[1].Number, Y: parts[2].Number, Blur: max(0, parts[3].Number)}
		if len(parts) > 4 {
			shadow.Spread, shadow.Inset = parts[4].Number, len(parts) > 5
		}
		shadows = append(shadows, shadow)
	}
	return shadows
}

func toFilters(v *css.Value) (filters []Filter) {
	for _, f := range v.Parts() {
		if f.Text == "drop-shadow" {
			filters = append(filters, Filter{Name: f.Text, Shadow: toShadows(css.NewList(f.Items...))[0]})
		} else if f.Kind == css.Function {
			filters = append(filters, Filter{Name: f.Text, Amount: f.Items[0].Number})
		}
	}
	return filters
}

// https://drafts.csswg.org/css-backgrounds/#layering
func setLayers(b *builder, _ *css.Value) {
	background, images := b.background(), b.Get("background-image").Commas()
	part := func(name string, layer int) *css.Value {
		list := b.Get(name).Commas()
		return list[layer%len(list)]
	}
	background.Clip, background.Layers = Area(part("background-clip", len(images)-1).Text), nil
	for i, image := range images {
		if image.Is("none") {
			continue
		}
		layer := Layer{
			Position: Point{toLength(part("background-position-x", i)), toLength(part("background-position-y", i))},
			Origin:   Area(part("background-origin", i).Text), Clip: Area(part("background-clip", i).Text),
			Fixed: part("background-attachment", i).Is("fixed"),
			Fit:   FitNone, Size: Point{Length{Kind: Auto}, Length{Kind: Auto}},
		}
		if image.Kind == css.URL {
			layer.URL = image.Text
		} else {
			layer.Gradient = toGradient(image)
		}
		switch size := part("background-size", i); {
		case size.Is("cover") || size.Is("contain"):
			layer.Fit = Fit(size.Text)
		case size.Kind == css.List:
			layer.Size = toPoint(size)
		default:
			layer.Size.X = toLength(size)
		}
		repeat := part("background-repeat", i).Parts()
		x, y := repeat[0], repeat[len(repeat)-1]
		layer.RepeatX, layer.RepeatY = !x.Is("no-repeat") && !x.Is("repeat-y"), !y.Is("no-repeat") && !y.Is("repeat-x")
		background.Layers = append(background.Layers, layer)
	}
}

// Departure: colours blend in sRGB whatever space is named, and a hint between two stops is ignored.
//
// https://drafts.csswg.org/css-images-4/#gradients
func toGradient(f *css.Value) *Gradient {
	g := &Gradient{Repeating: strings.HasPrefix(f.Text, "repeating"), Center: Point{Percent(50), Percent(50)}}
	switch {
	case strings.Contains(f.Text, "radial"):
		g.Kind, g.Extent = Radial, "farthest-corner"
	case strings.Contains(f.Text, "conic"):
		g.Kind = Conic
	default:
		g.Angle = 180
	}
	for i, argument := range f.Arguments() {
		parts := argument.Parts()
		if parts[0].Kind != css.Color && !parts[0].Is("currentcolor") {
			if i == 0 {
				g.shape(parts, strings.HasPrefix(f.Text, "-webkit-"))
			}
			continue
		}
		if len(parts) == 1 {
			g.Stops = append(g.Stops, Stop{toColor(parts[0]), Length{Kind: Auto}})
		}
		for _, offset := range parts[1:] {
			if offset.HasUnit("deg") {
				offset = css.NewNumber(offset.Number/3.6, "%")
			}
			g.Stops = append(g.Stops, Stop{toColor(parts[0]), toLength(offset)})
		}
	}
	return g
}

// shape reads what comes before the stops. The prefixed syntax names the side
// that a gradient comes from, and its angles run anticlockwise from the right.
func (g *Gradient) shape(parts []*css.Value, prefixed bool) {
	if i := slices.IndexFunc(parts, func(v *css.Value) bool { return v.Is("at") }); i >= 0 {
		g.Center, parts = Point{toLength(parts[i+1]), toLength(parts[i+2])}, parts[:i]
	}
	var x, y int
	var radii []*css.Value
	for _, part := range parts {
		switch {
		case part.HasUnit("deg") && prefixed:
			g.Angle = 90 - part.Number
		case part.HasUnit("deg"):
			g.Angle = part.Number
		case part.Kind == css.Numeric || part.Kind == css.Math:
			radii = append(radii, part)
		case part.Is("left"):
			x = -1
		case part.Is("right"):
			x = 1
		case part.Is("top"):
			y = -1
		case part.Is("bottom"):
			y = 1
		case part.Is("circle"):
			g.Circle = true
		case part.Kind == css.Keyword && strings.Contains(part.Text, "est-"):
			g.Extent = part.Text
		}
	}
	if prefixed {
		x, y = -x, -y
	}
	switch {
	case radii != nil:
		g.Extent, g.Radius, g.Circle = "", toPoint(css.NewList(radii...)), len(radii) == 1
	case x != 0 && y != 0:
		g.CornerX, g.CornerY = x, y
	case x != 0:
		g.Angle = float64(180 - 90*x)
	case y != 0:
		g.Angle = float64(90 + 90*y)
	}
}
