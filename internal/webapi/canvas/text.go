package canvas

import (
	"math"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/canvas"
)

// https://html.spec.whatwg.org/multipage/canvas.html#text-styles
func (b *Bindings) describeText(m members) {
	m.String("font", func(x *context) string { return x.Written.Font }, func(x *context, text string) {
		if font, ok := remembered(&b.fonts, text, parseFont); ok {
			x.Font, x.Written.Font = font.Font, font.written
		}
	})
	keyword(m, "textAlign", func(x *context) *string { return &x.TextAlign }, "start", "end", "left", "right", "center")
	keyword(m, "textBaseline", func(x *context) *string { return &x.TextBaseline },
		"top", "hanging", "middle", "alphabetic", "ideographic", "bottom")
	keyword(m, "direction", func(x *context) *string { return &x.Direction }, "inherit", "ltr", "rtl")
	spacing := func(name string, fields func(*context) (*float64, *string)) {
		m.String(name, func(x *context) string {
			_, written := fields(x)
			return *written
		}, func(x *context, text string) {
			if longhand, ok := parseValue("letter-spacing", text); ok && longhand("letter-spacing").HasUnit("px") {
				pixels, written := fields(x)
				*pixels, *written = longhand("letter-spacing").Number, text
			}
		})
	}
	spacing("letterSpacing", func(x *context) (*float64, *string) { return &x.LetterSpacing, &x.Written.LetterSpacing })
	spacing("wordSpacing", func(x *context) (*float64, *string) { return &x.WordSpacing, &x.Written.WordSpacing })

	for _, name := range [...]string{"fillText", "strokeText"} {
		m.Action(name, 3, func(x *context, c idl.Call) {
			text := c.Arg(0).String()
			c.Engine.Work(statementsPerCall + len(text))
			if n, finite := numbersOf(c, 1, 2); finite {
				x.DrawText(text, n.point(0), c.Arg(3).NumberOr(math.Inf(1)), name == "strokeText")
			}
		})
	}
	m.Method("measureText", 1, func(x *context, c idl.Call) idl.Value {
		text := c.Arg(0).String()
		c.Engine.Work(statementsPerCall + len(text))
		return c.Wrap("TextMetrics", new(x.MeasureText(text)))
	})
}

// https://html.spec.whatwg.org/multipage/canvas.html#textmetrics
func describeTextMetrics(i *idl.Interface) {
	type metrics = *canvas.TextMetrics
	m := idl.On[metrics](i)
	m.Float("width", func(t metrics) float64 { return t.Width }, nil)
	m.Float("actualBoundingBoxLeft", func(t metrics) float64 { return 0 - t.Ink.X }, nil)
	m.Float("actualBoundingBoxRight", func(t metrics) float64 { return t.Ink.Right() }, nil)
	m.Float("actualBoundingBoxAscent", func(t metrics) float64 { return 0 - t.Ink.Y }, nil)
	m.Float("actualBoundingBoxDescent", func(t metrics) float64 { return t.Ink.Bottom() }, nil)
	m.Float("fontBoundingBoxAscent", func(t metrics) float64 { return 0 - t.Top }, nil)
	m.Float("fontBoundingBoxDescent", func(t metrics) float64 { return t.Bottom }, nil)
	m.Float("alphabeticBaseline", func(t metrics) float64 { return 0 - t.Alphabetic }, nil)
}
