package cssom

import (
	"slices"
	"strings"
	"sync"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/style"
)

var computedNames = sync.OnceValue(func() (names []string) {
	for _, p := range css.Longhands() {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	prefixed := slices.IndexFunc(names, func(name string) bool { return name[0] != '-' })
	return slices.Concat(names[prefixed:], names[:prefixed])
})

// ComputedValue returns what getComputedStyle gives for a property, for innerText.
func (o *CSSOM) ComputedValue(element *dom.Node, property string) string {
	return o.resolvedText(style.Target{Element: element}, css.Lookup(property), "innerText")
}

func (o *CSSOM) resolvedText(target style.Target, p *css.Property, via string) string {
	if target.Element == nil || !target.Element.IsConnected() || target.Element.Document() != o.page.Pipeline.Document() {
		return ""
	}
	o.page.Pipeline.ForceStyle(via)
	r := resolver{o, target, o.engine.Current(target), via}
	if p.Longhands == nil {
		if v := r.value(p); v != nil {
			return v.String()
		}
		return ""
	}
	values := make([]*css.Value, len(p.Longhands))
	for i, longhand := range p.Longhands {
		// text-decoration leaves out a colour that is only the text's own.
		if values[i] = r.style.Value(longhand.Physical(false)); longhand.Name != "text-decoration-color" {
			values[i] = r.value(longhand)
		}
	}
	return p.Pack(values, true)
}

// A resolver gives the values that getComputedStyle shows. It lays the page out only for those that need it.
//
// https://drafts.csswg.org/cssom/#resolved-values
type resolver struct {
	*CSSOM
	target style.Target
	style  *style.Style
	via    string
}

func (r resolver) value(p *css.Property) *css.Value {
	s := r.style
	p = p.Physical(s.Text.RightToLeft)
	v := s.Value(p)
	if p.IsCustom() {
		return v
	}
	if used := r.used(p.Name, v); used != nil {
		return used
	}
	switch p.Name {
	case "display":
		if !v.Is("-webkit-box") {
			return css.NewKeyword(string(s.Box.Display))
		}
	case "float":
		if s.OutOfFlow() {
			return p.Initial()
		}
	case "overflow-x":
		return css.NewKeyword(string(s.Box.OverflowX))
	case "overflow-y":
		return css.NewKeyword(string(s.Box.OverflowY))
	case "border-top-width", "border-right-width", "border-bottom-width", "border-left-width":
		if line := s.Get(strings.TrimSuffix(p.Name, "width") + "style"); line.Is("none") || line.Is("hidden") {
			return css.Px(0)
		}
	case "min-width", "min-height":
		if v.Is("auto") && !r.isItem() && s.Box.AspectRatio == 0 {
			return css.Px(0)
		}
	case "line-height":
		if v.HasUnit("") {
			return css.Px(s.Text.LineHeight.Px)
		}
	case "letter-spacing":
		if v.Number == 0 {
			return p.Initial()
		}
	case "font-stretch":
		if v.Is("normal") {
			return css.NewNumber(100, "%")
		}
	case "caret-color":
		if v.Is("auto") {
			return s.Get("color")
		}
	case "content":
		if v.Is("normal") && (r.target.Pseudo == style.Before || r.target.Pseudo == style.After) {
			return css.NewKeyword("none")
		}
	case "counter-reset", "counter-set", "counter-increment":
		return completeCounters(p, v)
	}
	return r.withColor(v)
}

func (r resolver) withColor(v *css.Value) *css.Value {
	if v.Is("currentcolor") {
		return r.style.Get("color")
	}
	return v.MapItems(r.withColor)
}

func completeCounters(p *css.Property, v *css.Value) *css.Value {
	var all []*css.Value
	parts, implied := v.Parts(), 0.0
	if p.Name == "counter-increment" {
		implied = 1
	}
	for i, part := range parts {
		if all = append(all, part); part.Kind == css.Name && (i+1 == len(parts) || parts[i+1].Kind == css.Name) {
			all = append(all, css.NewNumber(implied, ""))
		}
	}
	return css.NewList(all...)
}

func (r resolver) isItem() bool {
	parent := style.Of(r.target.Element)
	if r.target.Pseudo == style.NoPseudo {
		parent = style.Of(r.target.Element.FlatParent())
	}
	return parent != nil && (parent.Box.Display.IsFlex() || parent.Box.Display.IsGrid())
}

// box lays the page out, unless the target is not rendered.
func (r resolver) box() *layout.Box {
	if style.OfPseudo(r.target.Element, r.target.Pseudo) == nil || r.style.Box.Display == style.DisplayNone {
		return nil
	}
	r.page.Pipeline.ForceLayout(r.via)
	return lastBox(r.target)
}

func lastBox(target style.Target) *layout.Box {
	b := layout.Of(target.Element)
	if b == nil || target.Pseudo == style.NoPseudo {
		return b
	}
	return generatedBox(b, style.OfPseudo(target.Element, target.Pseudo))
}

func generatedBox(parent *layout.Box, s *style.Style) *layout.Box {
	for _, child := range parent.Children {
		if child.Node != nil {
			continue
		}
		if child.Style == s {
			return child
		}
		if found := generatedBox(child, s); found != nil {
			return found
		}
	}
	return nil
}

func lastSize(target style.Target) (width, height float64) {
	if b := lastBox(target); b != nil {
		return b.Width, b.Height
	}
	return 0, 0
}

func edge(e geom.Edges, side string) *css.Value {
	return css.Px([...]float64{e.Top, e.Right, e.Bottom, e.Left}[strings.IndexByte("trbl", side[0])])
}

// used returns the value that layout gave a property, or nil if the computed one stands.
func (r resolver) used(name string, v *css.Value) *css.Value {
	s := r.style
	var read func(b *layout.Box) *css.Value
	switch group, side, _ := strings.Cut(name, "-"); {
	case name == "width" || name == "height":
		read = func(b *layout.Box) *css.Value { return usedSize(b, name) }
	case group == "margin" && !v.HasUnit("px"):
		read = func(b *layout.Box) *css.Value { return edge(b.Margin, side) }
	case group == "padding" && !v.HasUnit("px"):
		read = func(b *layout.Box) *css.Value { return edge(b.Padding, side) }
	case name == "top" || name == "right" || name == "bottom" || name == "left":
		if !v.HasUnit("px") && (s.OutOfFlow() || s.Box.Position == style.PositionRelative) {
			read = func(b *layout.Box) *css.Value { return edge(b.Insets(), name) }
		}
	case name == "transform" && !v.Is("none"):
		if b := r.box(); b != nil {
			return style.Product(v.Parts(), b.Width, b.Height).Value()
		}
		return css.NewKeyword("none")
	case name == "transform-origin":
		read = func(b *layout.Box) *css.Value {
			return css.NewList(css.Px(s.Transform.Origin.X.Resolve(b.Width)), css.Px(s.Transform.Origin.Y.Resolve(b.Height)))
		}
	case (name == "grid-template-columns" || name == "grid-template-rows") && s.Box.Display.IsGrid():
		read = func(b *layout.Box) *css.Value { return usedTracks(b, name == "grid-template-rows") }
	}
	if read != nil {
		if b := r.box(); b != nil {
			return read(b)
		}
	}
	return nil
}

func usedSize(b *layout.Box, name string) *css.Value {
	area := b.ContentRect()
	switch {
	case b.HasFragments():
		return nil
	case b.Style.Box.BorderBox:
		area = b.BorderRect()
	}
	if name == "width" {
		return css.Px(area.Width)
	}
	return css.Px(area.Height)
}

func usedTracks(b *layout.Box, wantRows bool) *css.Value {
	sizes, rows := b.Tracks()
	if wantRows {
		sizes = rows
	}
	if len(sizes) == 0 {
		return nil
	}
	values := make([]*css.Value, len(sizes))
	for i, size := range sizes {
		values[i] = css.Px(size)
	}
	return css.NewList(values...)
}
