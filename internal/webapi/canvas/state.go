package canvas

import (
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/display"
)

// A context's attributes ignore a value that they cannot use.

// bounded defines an attribute that takes a finite number from least to most.
func bounded(m members, name string, least, most float64, field func(*context) *float64) {
	m.Attribute(name, func(x *context) idl.Value { return m.Realm().Float(*field(x)) }, func(x *context, in idl.Input) {
		if value := in.Number(); value >= least && value <= most {
			*field(x) = value
		}
	})
}

// keyword defines an attribute that takes one of some words.
func keyword(m members, name string, field func(*context) *string, words ...string) {
	m.String(name, func(x *context) string { return *field(x) }, func(x *context, word string) {
		if slices.Contains(words, word) {
			*field(x) = word
		}
	})
}

func (b *Bindings) describeState(m members) {
	const tiny, huge = math.SmallestNonzeroFloat64, math.MaxFloat64
	bounded(m, "globalAlpha", 0, 1, func(x *context) *float64 { return &x.Alpha })
	bounded(m, "lineWidth", tiny, huge, func(x *context) *float64 { return &x.Pen.Width })
	bounded(m, "miterLimit", tiny, huge, func(x *context) *float64 { return &x.Pen.MiterLimit })
	bounded(m, "lineDashOffset", -huge, huge, func(x *context) *float64 { return &x.Pen.DashOffset })
	bounded(m, "shadowOffsetX", -huge, huge, func(x *context) *float64 { return &x.ShadowOffset.X })
	bounded(m, "shadowOffsetY", -huge, huge, func(x *context) *float64 { return &x.ShadowOffset.Y })
	bounded(m, "shadowBlur", 0, huge, func(x *context) *float64 { return &x.ShadowBlur })
	keyword(m, "lineCap", func(x *context) *string { return &x.Pen.Cap }, "butt", "round", "square")
	keyword(m, "lineJoin", func(x *context) *string { return &x.Pen.Join }, "miter", "round", "bevel")
	keyword(m, "imageSmoothingQuality", func(x *context) *string { return &x.Written.SmoothingQuality }, "low", "medium", "high")
	m.Bool("imageSmoothingEnabled", func(x *context) bool { return x.Smooth }, func(x *context, on bool) { x.Smooth = on })
	m.String("globalCompositeOperation", func(x *context) string { return x.Blend.String() }, func(x *context, word string) {
		if blend, ok := display.ParseBlend(word); ok {
			x.Blend = blend
		}
	})
	m.String("shadowColor", func(x *context) string { return formatColor(x.ShadowColor) }, func(x *context, text string) {
		if c, ok := b.parseColor(text); ok {
			x.ShadowColor = c
		}
	})
	m.String("filter", func(x *context) string { return x.Written.Filter }, func(x *context, text string) {
		if filters, ok := parseFilters(text); ok {
			x.Filters, x.Written.Filter = filters, text
		}
	})
	m.Method("getLineDash", 0, func(x *context, c idl.Call) idl.Value { return idl.Array(c.Realm, x.Pen.Dashes, c.Float) })
	m.Action("setLineDash", 1, func(x *context, c idl.Call) {
		dashes := idl.Sequence(c.Arg(0), idl.Input.Number)
		if !slices.ContainsFunc(dashes, func(dash float64) bool { return !isFinite(dash) || dash < 0 }) {
			x.Pen.Dashes = slices.Repeat(dashes, 1+len(dashes)%2)
		}
	})
}
