package animation

import (
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

// Animatable reports whether keyframes and transitions can change a property.
func Animatable(p *css.Property) bool {
	return !strings.HasPrefix(p.Name, "animation") && !strings.HasPrefix(p.Name, "transition") &&
		p.Name != "direction" && p.Name != "writing-mode" && p.Name != "will-change" && p.Name != "contain"
}

// A mixer combines the computed values of one target.
type mixer struct {
	style *style.Style // gives currentcolor its meaning
	// size returns that of the border box, for the rare transform that needs it.
	size func() (width, height float64)
}

// between returns the value at progress t from a to b. One that cannot change gradually flips half-way.
func (m mixer) between(p *css.Property, a, b *css.Value, t float64) *css.Value {
	if v := m.interpolate(p, a, b, t); v != nil {
		return v
	}
	// An element is shown for the whole of its way in or out.
	if (p.Name == "display" || p.Name == "overlay") && t > 0 && t < 1 && a.Is("none") != b.Is("none") {
		if t = 0; a.Is("none") {
			t = 1
		}
	}
	if t < 0.5 {
		return a
	}
	return b
}

// interpolate returns nil if the property cannot go gradually from a to b.
//
// https://drafts.csswg.org/css-values/#combining-values
func (m mixer) interpolate(p *css.Property, a, b *css.Value, t float64) *css.Value {
	switch p.Name {
	case "visibility":
		switch {
		case !a.Is("visible") && !b.Is("visible"):
			return nil
		case t <= 0 || t < 1 && a.Is("visible"):
			return a
		}
		return b
	case "transform":
		return m.interpolateTransform(a, b, t)
	}
	return m.combine(p, a, 1-t, b, t)
}

// add is the composite operation that puts b on top of a.
//
// Departure: accumulate does the same, so lists of functions are joined and not summed.
func (m mixer) add(p *css.Property, a, b *css.Value) *css.Value {
	switch {
	case a == nil || b == nil || a.Is("none"):
		return b
	case b.Is("none"):
		return a
	case p.Name == "transform" || p.Name == "filter":
		return css.NewList(slices.Concat(a.Parts(), b.Parts())...)
	case strings.HasSuffix(p.Name, "-shadow"):
		return css.Join([]*css.Value{a, b}, ",")
	}
	if sum := m.combine(p, a, 1, b, 1); sum != nil {
		return sum
	}
	return b
}

// combine returns a·x + b·y, or nil.
func (m mixer) combine(p *css.Property, a *css.Value, x float64, b *css.Value, y float64) *css.Value {
	switch name := p.Name; {
	case p.IsCustom(), strings.HasSuffix(name, "-image"), name == "content", name == "-webkit-line-clamp",
		strings.HasPrefix(name, "counter-"), strings.HasPrefix(name, "grid-") && !strings.HasPrefix(name, "grid-template"):
		return nil
	case strings.HasSuffix(name, "-shadow"):
		as, bs := pad(listOf(a, (*css.Value).Commas), listOf(b, (*css.Value).Commas), noShadow)
		a, b = css.Join(as, ","), css.Join(bs, ",")
	case strings.HasSuffix(name, "filter"):
		as, bs := pad(listOf(a, (*css.Value).Parts), listOf(b, (*css.Value).Parts), noFilter)
		a, b = css.NewList(as...), css.NewList(bs...)
	case name == "translate" || name == "rotate" || name == "scale":
		a, b = widenTransform(name, a, b), widenTransform(name, b, a)
	case strings.HasSuffix(name, "-radius") || name == "border-spacing":
		a, b = asPair(a), asPair(b)
	case name == "clip-path" || name == "shape-outside":
		a, b = widenInset(a), widenInset(b)
	}
	v := m.mix(a, x, b, y)
	switch {
	case v == nil:
	case p.Name == "z-index" || p.Name == "order" || p.Name == "column-count":
		return css.NewNumber(math.Floor(v.Number+0.5), "")
	case v.Kind == css.List && len(v.Items) == 0:
		return css.NewKeyword("none")
	case v.Kind == css.List && strings.HasSuffix(p.Name, "-radius") && v.Items[0].Equal(v.Items[1]):
		return v.Items[0]
	}
	return v
}

func isLength(v *css.Value) bool { return v.Kind == css.Math || v.HasUnit("px") || v.HasUnit("%") }

func (m mixer) mix(a *css.Value, x float64, b *css.Value, y float64) *css.Value {
	if a.Kind == css.Keyword && a.Equal(b) {
		return a
	}
	a, b = m.concrete(a), m.concrete(b)
	switch {
	case a.Kind == css.Numeric && b.HasUnit(a.Text), isLength(a) && isLength(b):
		return css.Combine(a, x, b, y)
	case a.Kind == css.Color && b.Kind == css.Color:
		return css.MixColors(a, x, b, y)
	case a.Kind != b.Kind || a.Text != b.Text || len(a.Items) != len(b.Items):
		return nil
	}
	mixed := *a
	mixed.Items = make([]*css.Value, len(a.Items))
	for i := range a.Items {
		if mixed.Items[i] = m.mix(a.Items[i], x, b.Items[i], y); mixed.Items[i] == nil {
			return nil
		}
	}
	return &mixed
}

func (m mixer) concrete(v *css.Value) *css.Value {
	if v.Is("currentcolor") {
		return m.style.Get("color")
	}
	return v
}

func asPair(v *css.Value) *css.Value {
	if v.Kind == css.List {
		return v
	}
	return css.NewList(v, v)
}

// widenInset spells out the four edges and the eight radii of an inset().
//
// Departure: two path() shapes never mix.
func widenInset(v *css.Value) *css.Value {
	if v.Kind != css.Function || v.Text != "inset" {
		return v
	}
	groups := [][]*css.Value{nil} // the edges, then the radii across and down
	for _, item := range v.Items {
		if isLength(item) {
			groups[len(groups)-1] = append(groups[len(groups)-1], item)
		} else {
			groups = append(groups, nil)
		}
	}
	if len(groups) == 1 {
		groups = append(groups, []*css.Value{css.Px(0)})
	}
	four := func(g []*css.Value) *css.Value {
		return css.NewList(g[0], g[min(1, len(g)-1)], g[[]int{0, 0, 2, 2}[len(g)-1]], g[[]int{0, 1, 1, 3}[len(g)-1]])
	}
	radii := css.Join([]*css.Value{four(groups[1]), four(groups[len(groups)-1])}, "/")
	return &css.Value{Kind: css.Function, Text: "inset", Items: slices.Concat(four(groups[0]).Items, []*css.Value{css.NewKeyword("round")}, radii.Items)}
}

func listOf(v *css.Value, split func(*css.Value) []*css.Value) []*css.Value {
	if v.Is("none") {
		return nil
	}
	return slices.Clip(split(v))
}

// pad makes two lists the same length, with items like the other's that have no effect.
func pad(a, b []*css.Value, neutral func(like *css.Value) *css.Value) (_, _ []*css.Value) {
	for len(a) < len(b) {
		a = append(a, neutral(b[len(a)]))
	}
	for len(b) < len(a) {
		b = append(b, neutral(a[len(b)]))
	}
	return a, b
}

// filledWith returns a value of the same shape whose numbers are all n, and whose colours are transparent.
func filledWith(like *css.Value, n float64) *css.Value {
	return like.MapItems(func(item *css.Value) *css.Value {
		switch {
		case item.Kind == css.Color || item.Is("currentcolor"):
			return css.NewColor(0, 0, 0, 0)
		case item.Kind == css.Math:
			return css.Px(n)
		case item.Kind == css.Numeric:
			return css.NewNumber(n, item.Text)
		}
		return item
	})
}

func noShadow(like *css.Value) *css.Value { return filledWith(like, 0) }

func noFilter(like *css.Value) *css.Value {
	if slices.Contains([]string{"brightness", "contrast", "opacity", "saturate"}, like.Text) {
		return filledWith(like, 1)
	}
	return filledWith(like, 0)
}

// widenTransform gives a value of translate, rotate or scale as many parts as the other has.
func widenTransform(name string, v, other *css.Value) *css.Value {
	parts, others := listOf(v, (*css.Value).Parts), listOf(other, (*css.Value).Parts)
	for i := len(parts); i < len(others); i++ {
		switch {
		case name == "translate":
			parts = append(parts, css.Px(0))
		case name == "scale" && i == 1:
			parts = append(parts, parts[0])
		case name == "scale":
			parts = append(parts, css.NewNumber(1, ""))
		case !v.Is("none"):
			return v
		case others[i].HasUnit("deg"):
			parts = append(parts, css.NewNumber(0, "deg"))
		default:
			parts = append(parts, others[i])
		}
	}
	return css.NewList(parts...)
}
