package geometry

import (
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/paint"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/webapi/matrix"
)

// An svgValue is the attribute behind an SVGAnimatedLength, an SVGAnimatedTransformList or their like.
type svgValue struct {
	element *dom.Node
	name    string
}

// https://svgwg.org/svg2-draft/types.html#InterfaceSVGGraphicsElement
func (g *Geometry) installSVG() {
	r := g.realm
	extend := func(name string, describe func(members)) {
		r.Extend(func(i *idl.Interface) { describe(idl.On[*dom.Node](i)) }, name)
	}
	extend("SVGGraphicsElement", g.describeSVGGraphics)
	extend("SVGGeometryElement", g.describeSVGShape)
	extend("SVGSVGElement", func(m members) {
		m.Method("createSVGMatrix", 0, func(*dom.Node, idl.Call) idl.Value { return matrix.New(r, geom.Identity()) })
		m.Method("createSVGPoint", 0, func(*dom.Node, idl.Call) idl.Value { return g.point(geom.Point{}) })
		m.Method("createSVGRect", 0, func(*dom.Node, idl.Call) idl.Value { return g.rect("DOMRect", geom.Rect{}) })
		g.animated(m, "SVGAnimatedRect", "viewBox")
	})
	for _, row := range [...][2]string{
		{"SVG", "x y width height"}, {"Rect", "x y width height rx ry"}, {"Image", "x y width height"}, {"Use", "x y width height"},
		{"Circle", "cx cy r"}, {"Ellipse", "cx cy rx ry"}, {"Line", "x1 y1 x2 y2"},
	} {
		extend("SVG"+row[0]+"Element", func(m members) {
			for name := range strings.FieldsSeq(row[1]) {
				g.animated(m, "SVGAnimatedLength", name)
			}
		})
	}
	g.defineAnimated("Rect", func(v svgValue) idl.Value { return g.rect("DOMRect", paint.ViewBox(v.element)) })
	g.defineAnimated("Length", func(v svgValue) idl.Value { return r.Wrap("SVGLength", v) })
	g.defineAnimated("TransformList", func(v svgValue) idl.Value { return r.Wrap("SVGTransformList", v) })
	r.Define("SVGLength", "", g.describeSVGLength)
	r.Define("SVGTransformList", "", describeSVGTransformList)
	r.Define("SVGTransform", "", func(i *idl.Interface) {
		idl.On[geom.Matrix](i).Attribute("matrix", func(m geom.Matrix) idl.Value { return matrix.New(r, m) }, nil)
	})
}

func (g *Geometry) defineAnimated(kind string, value func(svgValue) idl.Value) {
	g.realm.Define("SVGAnimated"+kind, "", func(i *idl.Interface) {
		idl.On[svgValue](i).Attribute("baseVal", value, nil)
		idl.On[svgValue](i).Attribute("animVal", value, nil)
	})
}

func (g *Geometry) animated(m members, class, name string) {
	m.Attribute(name, func(n *dom.Node) idl.Value { return g.realm.Wrap(class, svgValue{n, name}) }, nil)
}

// svgPart is Box for a part of an SVG.
func (g *Geometry) svgPart(n *dom.Node, via string) *paint.SVGPart {
	if !n.IsConnected() || n.Document() != g.doc {
		return nil
	}
	g.page.ForceLayout(via)
	return paint.SVGPartOf(n)
}

func (g *Geometry) point(p geom.Point) idl.Value {
	r := g.realm
	return r.Engine.Internal("Point, x, y", "return new Point(x, y)", r.Constructor("DOMPoint"), r.Float(float64(float32(p.X))), r.Float(float64(float32(p.Y))))
}

func (g *Geometry) describeSVGGraphics(m members) {
	g.animated(m, "SVGAnimatedTransformList", "transform")
	m.Method("getBBox", 0, func(n *dom.Node, _ idl.Call) idl.Value {
		var bounds geom.Rect
		if part := g.svgPart(n, "getBBox"); part != nil {
			bounds = part.Bounds()
		}
		return g.rect("DOMRect", bounds)
	})
	transform := func(name string, get func(*paint.SVGPart) geom.Matrix) {
		m.Method(name, 0, func(n *dom.Node, c idl.Call) idl.Value {
			if part := g.svgPart(n, name); part != nil {
				return matrix.New(c.Realm, get(part))
			}
			return matrix.New(c.Realm, geom.Identity())
		})
	}
	transform("getCTM", func(p *paint.SVGPart) geom.Matrix { return p.CTM })
	transform("getScreenCTM", (*paint.SVGPart).ToViewport)
}

func (g *Geometry) describeSVGShape(m members) {
	outline := func(n *dom.Node, via string) *shape.Path {
		g.svgPart(n, via)
		return paint.SVGOutline(n)
	}
	m.Method("getTotalLength", 0, func(n *dom.Node, c idl.Call) idl.Value {
		_, total := outline(n, "getTotalLength").Walk(0)
		return c.Float(float64(float32(total)))
	})
	m.Method("getPointAtLength", 1, func(n *dom.Node, c idl.Call) idl.Value {
		at, _ := outline(n, "getPointAtLength").Walk(c.Arg(0).Float())
		return g.point(at)
	})
	m.Method("isPointInFill", 0, func(n *dom.Node, c idl.Call) idl.Value {
		d := c.Arg(0).Dict()
		return c.Bool(outline(n, "isPointInFill").Contains(shape.Pt(d.Get("x").NumberOr(0), d.Get("y").NumberOr(0)), n.Attr("fill-rule") == "evenodd"))
	})
}

// Departure: apart from the size of an svg element, a length's unit is taken to be px.
func (g *Geometry) describeSVGLength(i *idl.Interface) {
	m := idl.On[svgValue](i)
	m.Float("value", func(v svgValue) float64 {
		if v.name == "width" || v.name == "height" {
			if b := g.page.Box(v.element, "SVGLength"); b != nil {
				return map[string]float64{"width": b.ContentRect().Width, "height": b.ContentRect().Height}[v.name]
			}
		}
		return append(shape.Numbers(v.element.Attr(v.name)), 0)[0]
	}, func(v svgValue, px float64) { v.element.SetAttr(v.name, strconv.FormatFloat(px, 'g', -1, 32)) })
	m.String("valueAsString", func(v svgValue) string { return v.element.Attr(v.name) }, func(v svgValue, text string) { v.element.SetAttr(v.name, text) })
}

// Departure: the list can only be read, and consolidate leaves the attribute as it is.
func describeSVGTransformList(i *idl.Interface) {
	m := idl.On[svgValue](i)
	count := func(v svgValue) int { return strings.Count(v.element.Attr(v.name), ")") }
	m.Int("numberOfItems", count, nil)
	m.Int("length", count, nil)
	m.Method("getItem", 1, func(v svgValue, c idl.Call) idl.Value {
		index := c.Arg(0).Uint()
		if index >= count(v) {
			panic(c.Exception("IndexSizeError", "The index is past the end of the list."))
		}
		return c.Wrap("SVGTransform", paint.SVGTransform(strings.SplitAfter(v.element.Attr(v.name), ")")[index]))
	})
	m.Method("consolidate", 0, func(v svgValue, c idl.Call) idl.Value {
		if count(v) == 0 {
			return idl.Null()
		}
		return c.Wrap("SVGTransform", paint.SVGTransform(v.element.Attr(v.name)))
	})
}
