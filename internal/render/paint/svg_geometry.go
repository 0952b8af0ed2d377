package paint

import (
	"cmp"
	"math"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

// An SVGPart is an element of an inline SVG, as last laid out.
type SVGPart struct {
	// Box is that of the outermost svg element.
	Box *layout.Box
	// CTM maps the part's coordinates to those of that element's content box.
	CTM     geom.Matrix
	element *svgElement
}

// SVGPartOf returns nil for an element that is not a displayed part of an SVG.
func SVGPartOf(n *dom.Node) *SVGPart {
	if !n.IsElement() || n.Namespace() != dom.SVGNamespace {
		return nil
	}
	if b := layout.Of(n); b != nil {
		content := b.ContentRect()
		root, m := svgRoot(n, b.Style, geom.Rect{Width: content.Width, Height: content.Height})
		return &SVGPart{b, m, root}
	}
	part := SVGPartOf(n.Parent())
	if part == nil {
		return nil
	}
	if part.element = part.element.child(n); part.element == nil {
		return nil
	}
	part.CTM = part.CTM.Mul(part.element.transform())
	return part
}

// ToViewport maps the part's coordinates to the viewport's.
func (p *SVGPart) ToViewport() geom.Matrix {
	return p.Box.ToViewport().Mul(geom.Translation(p.Box.ContentRect().Origin())).Mul(p.CTM)
}

// Bounds returns the rectangle around the part's fill, in its own coordinates.
func (p *SVGPart) Bounds() geom.Rect {
	bounds, _ := p.element.bounds()
	return bounds
}

// ClientBounds returns where that is in the viewport.
func (p *SVGPart) ClientBounds() geom.Rect { return p.ToViewport().Bounds(p.Bounds()) }

// SVGOutline returns the path of a shape, which need not be in a document.
func SVGOutline(n *dom.Node) *shape.Path {
	if part := SVGPartOf(n); part != nil {
		return part.element.outline()
	}
	return (&svgElement{Node: n, style: style.Initial()}).outline()
}

// ViewBox returns an element's viewBox, which is empty if it has none.
func ViewBox(n *dom.Node) geom.Rect {
	if box := shape.Numbers(n.Attr("viewBox")); len(box) == 4 {
		return geom.Rect{X: box[0], Y: box[1], Width: box[2], Height: box[3]}
	}
	return geom.Rect{}
}

// Departure: a rectangle's outline has square corners.
func (e *svgElement) outline() *shape.Path {
	s, ok := e.shape()
	r := s.Rect
	switch {
	case !ok:
		return &shape.Path{}
	case s.Path != nil:
		return s.Path
	case s.Text != nil:
		m := s.Text.Font.Metrics()
		r = geom.Rect{X: s.Text.Origin.X, Y: s.Text.Origin.Y - m.Ascent, Width: s.Text.Font.Width(s.Text.String), Height: m.Ascent + m.Descent}
	}
	return shape.Polygon(r.Origin(), shape.Pt(r.Right(), r.Y), shape.Pt(r.Right(), r.Bottom()), shape.Pt(r.X, r.Bottom()))
}

// https://svgwg.org/svg2-draft/coords.html#BoundingBoxes
func (e *svgElement) bounds() (bounds geom.Rect, found bool) {
	if !e.isGroup() {
		path := e.outline()
		return path.TightBounds(), len(path.Verbs) > 0
	}
	for n := range e.Children() {
		if child := e.child(n); child != nil {
			if r, ok := child.bounds(); ok && found {
				bounds = bounds.Union(child.transform().Bounds(r))
			} else if ok {
				bounds, found = child.transform().Bounds(r), true
			}
		}
	}
	return bounds, found
}

// SVGHit returns the topmost shape of an svg element at a point of the viewport, or else the element.
func SVGHit(n *dom.Node, point geom.Point) *dom.Node {
	if part := SVGPartOf(n); part != nil {
		return cmp.Or(part.element.hit(part.ToViewport(), point), n)
	}
	return n
}

func (e *svgElement) hit(m geom.Matrix, point geom.Point) *dom.Node {
	if e.isGroup() {
		for n := e.LastChild(); n != nil; n = n.PreviousSibling() {
			if child := e.child(n); child != nil {
				if hit := child.hit(m.Mul(child.transform()), point); hit != nil {
					return hit
				}
			}
		}
		return nil
	}
	inverse, ok := m.Invert()
	if !ok || !e.visible() || e.style.Inherited.NoPointerEvents {
		return nil
	}
	local, path := inverse.Apply(point), e.outline()
	filled := !e.style.Get("fill").Is("none") || e.style.Get("pointer-events").Is("all")
	if filled && path.Contains(local, e.inherited("fill-rule") == "evenodd") || !e.style.Get("stroke").Is("none") && path.Distance(local) <= e.pen().Width/2 {
		return e.Node
	}
	return nil
}

// DecodeImage is [display.Decode] for SVG files as well.
//
// Departure: an SVG image is drawn at its natural size, and then scaled as pixels.
func DecodeImage(file []byte) (*display.Image, error) {
	img, notRaster := display.Decode(file)
	if notRaster == nil {
		return img, nil
	}
	doc := dom.NewDocument().NewRelated("image/svg+xml")
	if markup.ParseXML(doc, string(file)) != nil || doc.DocumentElement().Namespace() != dom.SVGNamespace {
		return nil, notRaster
	}
	svg := doc.DocumentElement()
	size := layout.SVGImageSize(svg)
	area := geom.Rect{Width: math.Ceil(size.Width), Height: math.Ceil(size.Height)}
	if area.Empty() || area.Width*area.Height > display.MaxPixels {
		return nil, notRaster
	}
	style.NewEngine(doc, style.Options{Width: area.Width, Height: area.Height}).Update()
	p := painter{Builder: display.NewBuilder(), viewport: area}
	p.paintSVGChildren(svgRoot(svg, cmp.Or(style.Of(svg), style.Initial()), area))
	return &display.Image{Width: int(area.Width), Height: int(area.Height), Drawing: p.Finish()}, nil
}
