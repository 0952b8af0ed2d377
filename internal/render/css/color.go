package css

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"
	lexer "github.com/tdewolff/parse/v2/css"
)

// ParseColor parses a colour that needs no element to make sense of it. currentcolor gives black.
func ParseColor(text string) (c color.NRGBA, ok bool) {
	tokens := tokenize(text)
	if len(tokens) != 1 {
		return c, false
	}
	v := parseColor(&tokens[0])
	if v == nil {
		return c, false
	}
	if v = new(Units).Absolute(v); v.Kind != Color {
		return color.NRGBA{A: 255}, true
	}
	return v.NRGBA(), true
}

// NRGBA returns the channels of a Color.
func (v *Value) NRGBA() color.NRGBA {
	return color.NRGBA{v.RGB[0], v.RGB[1], v.RGB[2], uint8(math.Round(v.Number * 255))}
}

// NewColor returns a colour from channels between 0 and 255, and an alpha between 0 and 1.
func NewColor(r, g, b, alpha float64) *Value {
	channel := func(x float64) uint8 { return uint8(math.Round(max(0, min(finite(x)+1e-9, 255)))) }
	return &Value{Kind: Color, RGB: [3]uint8{channel(r), channel(g), channel(b)}, Number: max(0, min(finite(alpha), 1))}
}

// MixColors returns a·x + b·y, with each colour weighted by its alpha.
func MixColors(a *Value, x float64, b *Value, y float64) *Value {
	x, y = x*a.Number, y*b.Number
	channel := func(i int) float64 { return (float64(a.RGB[i])*x + float64(b.RGB[i])*y) / min(x+y, 1) }
	return NewColor(channel(0), channel(1), channel(2), x+y)
}

// systemColors are those of Chromium's light theme on Linux.
const systemColors = " canvas:#fff canvastext:#000 linktext:#00e visitedtext:#551a8b activetext:#f00" +
	" buttonface:#efefef buttontext:#000 buttonborder:#000 field:#fff fieldtext:#000 graytext:#808080" +
	" highlight:#0041c6cc highlighttext:#fff selecteditem:#1967d2 selecteditemtext:#fff mark:#ff0 marktext:#000" +
	" accentcolor:#0075ff accentcolortext:#fff -webkit-link:#00e -webkit-focus-ring-color:#101010 "

// https://drafts.csswg.org/css-color/#color-syntax
func parseColor(t *token) *Value {
	switch name := t.keyword(); {
	case t.kind == lexer.HashToken:
		return libraryColor("#"+t.text, "")
	case t.kind == lexer.FunctionToken:
		return parseColorFunction(t)
	case name == "currentcolor":
		return NewKeyword(name)
	case strings.Trim(name, "0123456789abcdef") == "" || strings.ContainsAny(name, "(# "):
		// The library would read "bad" as hexadecimal.
		return nil
	default:
		if _, rest, ok := strings.Cut(systemColors, " "+name+":"); ok {
			hex, _, _ := strings.Cut(rest, " ")
			return libraryColor(hex, name)
		}
		return libraryColor(name, name)
	}
}

func libraryColor(text, name string) *Value {
	c, err := csscolorparser.Parse(text)
	if err != nil {
		return nil
	}
	return fromLibrary(c, name)
}

func fromLibrary(c csscolorparser.Color, text string) *Value {
	v := NewColor(c.R*255, c.G*255, c.B*255, c.A)
	v.Text = text
	return v
}

// colorScales returns what 100% means for each channel of a colour function. A hue's is 360.
func colorScales(name string) (scales [3]float64, ok bool) {
	switch name {
	case "rgb", "rgba":
		return [3]float64{255, 255, 255}, true
	case "hsl", "hsla", "hwb":
		return [3]float64{360, 100, 100}, true
	case "lab":
		return [3]float64{100, 125, 125}, true
	case "lch":
		return [3]float64{100, 150, 360}, true
	case "oklab":
		return [3]float64{1, 0.4, 0.4}, true
	case "oklch":
		return [3]float64{1, 0.4, 360}, true
	case "color":
		return [3]float64{1, 1, 1}, true
	}
	return scales, false
}

func parseColorFunction(t *token) *Value {
	arguments := t.children
	switch t.text {
	case "color-mix":
		return syntaxOf("<color-space> , [ <color> && <percentage+> ? ] {2,2},").parseFunction(t)
	case "light-dark":
		return syntaxOf("<color> , <color>").parseFunction(t)
	case "color":
		if len(arguments) == 0 || arguments[0].keyword() != "srgb" {
			return nil
		}
		arguments = arguments[1:]
	}
	scales, ok := colorScales(t.text)
	if !ok {
		return nil
	}
	x, ok := parseChannels(arguments, scales, t.text[:3] == "rgb" || t.text[:3] == "hsl")
	if !ok {
		return nil
	}
	unit := func(percent float64) float64 { return max(0, min(percent/100, 1)) }
	switch t.text {
	case "rgb", "rgba":
		return NewColor(x[0], x[1], x[2], x[3])
	case "hsl", "hsla":
		return fromLibrary(csscolorparser.FromHsl(x[0], unit(x[1]), unit(x[2]), x[3]), "")
	case "hwb":
		return fromLibrary(csscolorparser.FromHwb(x[0], unit(x[1]), unit(x[2]), x[3]), "")
	case "lab":
		return fromLibrary(csscolorparser.FromLab(x[0], x[1], x[2], x[3]), modernColor("lab(", x))
	case "lch":
		return fromLibrary(csscolorparser.FromLch(x[0], x[1], x[2]*math.Pi/180, x[3]), modernColor("lch(", x))
	case "oklab":
		return fromLibrary(csscolorparser.FromOklab(x[0], x[1], x[2], x[3]), modernColor("oklab(", x))
	case "oklch":
		return fromLibrary(csscolorparser.FromOklch(x[0], x[1], x[2]*math.Pi/180, x[3]), modernColor("oklch(", x))
	}
	return srgbColor(x)
}

// parseChannels reads "a b c / alpha" or, where commas are allowed, "a, b, c, alpha".
func parseChannels(tokens []token, scales [3]float64, commas bool) (x [4]float64, ok bool) {
	var channels []token
	if parts := split(tokens, ","); commas && len(parts) > 1 {
		if channels = slices.Concat(parts...); len(channels) != len(parts) || len(tokens) != 2*len(parts)-1 {
			return x, false
		}
	} else if len(tokens) == 5 && tokens[3].is("/") {
		channels = slices.Concat(tokens[:3], tokens[4:])
	} else if len(tokens) == 3 {
		channels = tokens
	}
	if len(channels) != 3 && len(channels) != 4 {
		return x, false
	}
	x[3] = 1
	for i := range channels {
		scale := append(scales[:], 1)[i]
		switch v, d := parseFactor(&channels[i]); {
		case channels[i].keyword() == "none":
			x[i] = 0
		case d == plainNumber, d == angle && scale == 360, d == percentage && scale != 360:
			x[i] = v.Resolve(scale)
		default:
			return x, false
		}
	}
	return x, true
}

func srgbColor(x [4]float64) *Value {
	v := NewColor(x[0]*255, x[1]*255, x[2]*255, x[3])
	v.Text = modernColor("color(srgb ", x)
	return v
}

func modernColor(opening string, x [4]float64) string {
	b := appendNumber([]byte(opening), x[0])
	b = appendNumber(append(b, ' '), x[1])
	b = appendNumber(append(b, ' '), x[2])
	if x[3] < 1 {
		b = appendNumber(append(b, " / "...), max(x[3], 0))
	}
	return string(b) + ")"
}

// resolveColorFunction works out light-dark() and color-mix(), and returns any other function as it is.
//
// Departure: color-mix() mixes in sRGB, whatever space it names.
func resolveColorFunction(f, current *Value) *Value {
	switch f.Text {
	case "light-dark":
		return f.Items[0]
	case "color-mix":
	default:
		return f
	}
	var colors [2]*Value
	weights := [2]float64{-1, -1}
	for i, argument := range f.Arguments()[1:] {
		parts := argument.Parts()
		if colors[i] = parts[0]; parts[0].Kind != Color {
			if colors[i] = current; current == nil {
				colors[i] = NewColor(0, 0, 0, 1)
			}
		}
		if len(parts) > 1 {
			weights[i] = parts[1].Resolve(1)
		}
	}
	switch {
	case weights[0] < 0 && weights[1] < 0:
		weights = [2]float64{0.5, 0.5}
	case weights[0] < 0:
		weights[0] = 1 - weights[1]
	case weights[1] < 0:
		weights[1] = 1 - weights[0]
	}
	x, y := weights[0]*colors[0].Number, weights[1]*colors[1].Number
	mixed := [4]float64{3: (x + y) / max(weights[0]+weights[1], 1)}
	for i := range 3 {
		mixed[i] = finite((float64(colors[0].RGB[i])*x + float64(colors[1].RGB[i])*y) / (x + y) / 255)
	}
	return srgbColor(mixed)
}
