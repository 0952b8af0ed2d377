package canvas

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// remembered parses text through a small cache: an animation sets the same few values in every frame.
func remembered[V any](cache *map[string]V, text string, parse func(string) (V, bool)) (V, bool) {
	const most = 1024
	value, ok := (*cache)[text]
	if ok {
		return value, true
	}
	if value, ok = parse(text); ok {
		if *cache == nil || len(*cache) == most {
			*cache = map[string]V{}
		}
		(*cache)[text] = value
	}
	return value, ok
}

// Departure: currentcolor is black, and not the colour of the canvas element.
func (b *Bindings) parseColor(text string) (color.NRGBA, bool) {
	return remembered(&b.colors, text, css.ParseColor)
}

// https://html.spec.whatwg.org/multipage/canvas.html#serialisation-of-a-color
func formatColor(c color.NRGBA) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return css.NewColor(float64(c.R), float64(c.G), float64(c.B), float64(c.A)/255).String()
}

// parseValue parses a CSS property's value, and returns the means to look up its longhands in pixels.
//
// Departure: an em is 16 pixels, and not the font size of the canvas element.
func parseValue(property, text string) (longhand func(name string) *css.Value, ok bool) {
	block := css.Block{Declarations: css.Options{}.Parse(nil, css.Lookup(property), text)}
	if len(block.Declarations) == 0 {
		return nil, false
	}
	if kind := block.Declarations[0].Value.Kind; kind == css.Global || kind == css.Pending {
		return nil, false
	}
	units := css.Units{FontSize: mediumSize, RootFontSize: mediumSize, XHeight: 0.5, ZeroWidth: 0.5, Color: css.NewColor(0, 0, 0, 1)}
	return func(name string) *css.Value { return units.Absolute(block.Find(css.Lookup(name))[0].Value) }, true
}

const mediumSize = 16

type parsedFont struct {
	fonts.Font
	written string
}

func parseFont(text string) (f parsedFont, ok bool) {
	longhand, ok := parseValue("font", text)
	if !ok {
		return f, false
	}
	var words, families []string
	if f.Italic = !longhand("font-style").Is("normal"); f.Italic {
		words = append(words, "italic")
	}
	switch weight := longhand("font-weight"); {
	case weight.Is("bold"), weight.Is("bolder"), weight.Number == 700:
		f.Weight, words = 700, append(words, "bold")
	case weight.Kind == css.Numeric && weight.Number != 400:
		f.Weight, words = int(weight.Number), append(words, weight.String())
	}
	const largest = 10000
	switch size := longhand("font-size"); {
	case size.HasUnit("%"):
		f.Size = size.Number * mediumSize / 100
	case size.Kind == css.Numeric:
		f.Size = size.Number
	default:
		f.Size = mediumSize + map[string]float64{
			"xx-small": -7, "x-small": -6, "small": -3, "smaller": -3, "large": 2, "larger": 3, "x-large": 8, "xx-large": 16, "xxx-large": 32,
		}[size.Text]
	}
	f.Size = min(f.Size, largest)
	family := longhand("font-family")
	for _, name := range family.Commas() {
		families = append(families, name.Text)
	}
	f.Family, f.written = fonts.Match(families...), strings.Join(append(words, css.Px(f.Size).String(), family.String()), " ")
	return f, true
}

func parseFilters(text string) (filters []display.Filter, ok bool) {
	longhand, ok := parseValue("filter", text)
	if !ok {
		return nil, false
	}
	for _, function := range longhand("filter").Parts() {
		if function.Kind != css.Function {
			continue
		}
		f := display.Filter{Name: function.Text, Color: color.NRGBA{A: 255}}
		if f.Name != display.BlurFilter && f.Name != "hue-rotate" {
			f.Amount = 1
		}
		var given []float64
		for _, item := range function.Items {
			for _, part := range item.Parts() {
				switch {
				case part.Kind == css.Color:
					f.Color = part.NRGBA()
				case part.HasUnit("%"):
					given = append(given, part.Number/100)
				case part.Kind == css.Numeric:
					given = append(given, part.Number)
				}
			}
		}
		if f.Name == display.DropShadowFilter {
			given = append(given, 0, 0, 0)
			f.Offset, f.Amount = shape.Pt(given[0], given[1]), given[2]
		} else if len(given) > 0 {
			f.Amount = given[0]
		}
		filters = append(filters, f)
	}
	return filters, true
}
