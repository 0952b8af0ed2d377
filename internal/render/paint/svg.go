package paint

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

// An svgElement is an element of an inline SVG, with what it inherits.
//
// Departure: only basic shapes, paths and plain text are drawn, in flat colours.
type svgElement struct {
	*dom.Node
	parent *svgElement
	style  *style.Style
	view   geom.Size // what percentages are of
}

func (p *painter) paintSVG(b *layout.Box, area geom.Rect) {
	root, m := svgRoot(b.Node, b.Style, area)
	p.paintSVGChildren(root, p.Matrix.Mul(m))
}

// svgRoot returns the outermost element, and the map from its viewBox to the area that it fills.
func svgRoot(n *dom.Node, s *style.Style, area geom.Rect) (*svgElement, geom.Matrix) {
	root := &svgElement{Node: n, style: s, view: area.Size()}
	box := ViewBox(n)
	if box.Empty() {
		return root, geom.Translation(area.Origin())
	}
	root.view = box.Size()
	x, y := area.Width/box.Width, area.Height/box.Height
	if n.Attr("preserveAspectRatio") != "none" {
		x, y = min(x, y), min(x, y)
	}
	return root, geom.Translation(area.Center()).Mul(shape.Scaling(x, y)).Mul(geom.Translation(geom.Point{}.Sub(box.Center())))
}

// child returns nil for a node that is not displayed.
func (e *svgElement) child(n *dom.Node) *svgElement {
	if !n.IsElement() {
		return nil
	}
	child := &svgElement{Node: n, parent: e, style: style.Of(n), view: e.view}
	if child.style == nil || child.style.Box.Display == style.DisplayNone || child.own("display") == "none" {
		return nil
	}
	return child
}

func (e *svgElement) isGroup() bool {
	return e.parent == nil || e.LocalName() == "g" || e.LocalName() == "a"
}

func (e *svgElement) visible() bool {
	return e.style.Inherited.Visibility == style.VisibilityVisible && e.inherited("visibility") != "hidden"
}

// transform maps the element's coordinates to its parent's.
//
// https://drafts.csswg.org/css-transforms/#transform-box
func (e *svgElement) transform() geom.Matrix {
	t := *e.style.Transform
	if !t.IsSet() && !e.style.HasOrigin() {
		return SVGTransform(e.Attr("transform"))
	}
	box := geom.Rect{Width: e.view.Width, Height: e.view.Height}
	if !e.style.Get("transform-box").Is("view-box") {
		box, _ = e.bounds()
	}
	origin := box.Origin()
	if e.style.HasOrigin() {
		origin = origin.Add(shape.Pt(t.Origin.X.Resolve(box.Width), t.Origin.Y.Resolve(box.Height)))
	}
	m := SVGTransform(e.Attr("transform"))
	if t.Origin = (style.Point{}); t.IsSet() {
		m = geom.Matrix(t.Matrix(box.Width, box.Height))
	}
	return geom.Translation(origin).Mul(m).Mul(geom.Translation(geom.Point{}.Sub(origin)))
}

func (p *painter) paintSVGChildren(parent *svgElement, m geom.Matrix) {
	for child := range parent.Children() {
		e := parent.child(child)
		if e == nil {
			continue
		}
		opacity := number(e.Attr("opacity"), 1, 1)
		if e.style.Effects.Opacity < 1 {
			opacity = e.style.Effects.Opacity
		}
		if opacity < 1 {
			p.BeginGroup()
		}
		if p.Matrix = m.Mul(e.transform()); e.isGroup() {
			p.paintSVGChildren(e, p.Matrix)
		} else if s, ok := e.shape(); ok && e.visible() {
			s.EvenOdd = e.inherited("fill-rule") == "evenodd"
			p.Fill(s, e.color("fill"))
			if s.EvenOdd, s.Pen = false, e.pen(); s.Pen.Width > 0 {
				p.Fill(s, e.color("stroke"))
			}
		}
		if opacity < 1 {
			p.EndGroup(alphaOf(opacity), display.SourceOver, nil)
		}
	}
}

// own returns a property as the element's style attribute sets it, or else its attribute of that name.
func (e *svgElement) own(property string) string {
	for declaration := range strings.SplitSeq(e.Attr("style"), ";") {
		if name, value, _ := strings.Cut(declaration, ":"); strings.TrimSpace(name) == property {
			return strings.TrimSpace(value)
		}
	}
	return strings.TrimSpace(e.Attr(property))
}

func (e *svgElement) inherited(property string) string {
	for ; e != nil; e = e.parent {
		if value := e.own(property); value != "" && value != "inherit" {
			return value
		}
	}
	return ""
}

// number reads a number, or a percentage of whole.
func number(text string, fallback, whole float64) float64 {
	numbers := shape.Numbers(text)
	switch {
	case len(numbers) == 0:
		return fallback
	case strings.HasSuffix(text, "%"):
		return numbers[0] * whole / 100
	}
	return numbers[0]
}

func (e *svgElement) color(property string) (c color.NRGBA) {
	if value := e.style.Get(property); value.Kind == css.Color {
		c = value.NRGBA()
	} else if value.Is("currentcolor") {
		c = e.style.Inherited.Color
	}
	return faded(c, number(e.inherited(property+"-opacity"), 1, 1))
}

func (e *svgElement) pen() *shape.Pen {
	length := func(v *css.Value) float64 {
		if v.HasUnit("%") {
			return v.Number / 100 * math.Hypot(e.view.Width, e.view.Height) / math.Sqrt2
		}
		return v.Number
	}
	pen := &shape.Pen{
		Width: length(e.style.Get("stroke-width")), MiterLimit: number(e.inherited("stroke-miterlimit"), 4, 0),
		Cap: e.style.Get("stroke-linecap").Text, Join: e.style.Get("stroke-linejoin").Text,
		DashOffset: length(e.style.Get("stroke-dashoffset")),
	}
	for _, group := range e.style.Get("stroke-dasharray").Commas() {
		for _, dash := range group.Parts() {
			if dash.Kind == css.Numeric {
				pen.Dashes = append(pen.Dashes, max(0, length(dash)))
			}
		}
	}
	pen.Dashes = slices.Repeat(pen.Dashes, 2)
	return pen
}

// https://svgwg.org/svg2-draft/shapes.html
func (e *svgElement) shape() (display.Shape, bool) {
	pair := func(x, y string) geom.Point {
		return shape.Pt(number(e.own(x), 0, e.view.Width), number(e.own(y), 0, e.view.Height))
	}
	path, radii := &shape.Path{}, pair("rx", "ry")
	radii = shape.Pt(cmp.Or(radii.X, radii.Y), cmp.Or(radii.Y, radii.X))
	switch e.LocalName() {
	case "path":
		path = shape.Parse(e.Attr("d"))
	case "polyline":
		path = shape.Parse("M" + e.Attr("points"))
	case "polygon":
		path = shape.Parse("M" + e.Attr("points") + "Z")
	case "line":
		path.MoveTo(pair("x1", "y1"))
		path.LineTo(pair("x2", "y2"))
	case "rect":
		at, size := pair("x", "y"), pair("width", "height")
		radii = shape.Pt(min(radii.X, size.X/2), min(radii.Y, size.Y/2))
		r := geom.Rect{X: at.X, Y: at.Y, Width: size.X, Height: size.Y}
		return display.RoundedShape(shape.Round(r, shape.Radii{radii, radii, radii, radii})), !r.Empty()
	case "circle":
		radii.X = number(e.own("r"), 0, math.Hypot(e.view.Width, e.view.Height)/math.Sqrt2)
		radii.Y = radii.X
		fallthrough
	case "ellipse":
		if radii.X > 0 && radii.Y > 0 {
			path.Arc(shape.Ellipse(pair("cx", "cy"), radii.X, radii.Y, 0), 0, 2*math.Pi)
			path.Close()
		}
	case "text":
		return display.Shape{Text: e.text(pair("x", "y").Add(pair("dx", "dy")))}, true
	}
	return display.Shape{Path: path}, len(path.Verbs) > 0
}

func (e *svgElement) text(origin geom.Point) *display.Text {
	font := layout.FontOf(e.style)
	font.Size = max(0, number(e.inherited("font-size"), font.Size, font.Size))
	if family := e.inherited("font-family"); family != "" {
		font.Family = fonts.Match(strings.FieldsFunc(family, func(r rune) bool { return r == ',' || r == '"' || r == '\'' })...)
	}
	if weight := e.inherited("font-weight"); weight == "bold" || number(weight, 0, 0) >= 600 {
		font.Weight = 700
	}
	text := strings.Join(strings.Fields(e.TextContent()), " ")
	switch e.inherited("text-anchor") {
	case "middle":
		origin.X -= font.Width(text) / 2
	case "end":
		origin.X -= font.Width(text)
	}
	switch m := font.Metrics(); e.inherited("dominant-baseline") {
	case "middle":
		origin.Y += m.XHeight / 2
	case "central":
		origin.Y += (m.Ascent - m.Descent) / 2
	}
	return &display.Text{String: text, Font: font, Origin: origin}
}

// SVGTransform parses a transform attribute.
//
// https://drafts.csswg.org/css-transforms/#svg-transform
func SVGTransform(list string) geom.Matrix {
	m := geom.Identity()
	for function := range strings.SplitSeq(list, ")") {
		name, arguments, _ := strings.Cut(function, "(")
		given := shape.Numbers(arguments)
		var n [6]float64
		copy(n[:], given)
		switch angle := n[0] * math.Pi / 180; strings.Trim(name, ", \t\r\n") {
		case "matrix":
			m = m.Mul(geom.Matrix{A: n[0], B: n[1], C: n[2], D: n[3], E: n[4], F: n[5]})
		case "translate":
			m = m.Mul(geom.Translation(shape.Pt(n[0], n[1])))
		case "scale":
			m = m.Mul(shape.Scaling(n[0], n[min(len(given)/2, 1)]))
		case "rotate":
			m = m.Mul(shape.Ellipse(shape.Pt(n[1], n[2]), 1, 1, angle)).Mul(geom.Translation(shape.Pt(-n[1], -n[2])))
		case "skewX":
			m = m.Mul(geom.Matrix{A: 1, C: math.Tan(angle), D: 1})
		case "skewY":
			m = m.Mul(geom.Matrix{A: 1, B: math.Tan(angle), D: 1})
		}
	}
	return m
}
