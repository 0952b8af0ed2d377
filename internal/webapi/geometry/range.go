package geometry

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/webapi/nodes"
)

// https://drafts.csswg.org/cssom-view/#extensions-to-the-range-interface
func (g *Geometry) installRange() {
	g.realm.Extend(func(i *idl.Interface) {
		m := idl.On[nodes.Range](i)
		m.Method("getClientRects", 0, func(r nodes.Range, c idl.Call) idl.Value {
			list := &rectList{}
			for _, rect := range g.rangeRects(r, "getClientRects") {
				list.items = append(list.items, g.rect("DOMRect", rect))
			}
			return c.Wrap("DOMRectList", list)
		})
		m.Method("getBoundingClientRect", 0, func(r nodes.Range, _ idl.Call) idl.Value {
			var bounds geom.Rect
			for i, rect := range g.rangeRects(r, "getBoundingClientRect") {
				if i == 0 || bounds.Empty() && !rect.Empty() {
					bounds = rect
				} else if !rect.Empty() {
					bounds = bounds.Union(rect)
				}
			}
			return g.rect("DOMRect", bounds)
		})
	}, "Range")
	g.realm.Extend(func(i *idl.Interface) {
		idl.On[*dom.Node](i).Method("caretRangeFromPoint", 0, func(doc *dom.Node, c idl.Call) idl.Value {
			at := geom.Point{X: c.Arg(0).NumberOr(0), Y: c.Arg(1).NumberOr(0)}
			g.page.ForceLayout("caretRangeFromPoint")
			hit := g.page.HitTest(at.X, at.Y)
			if hit == nil || doc != g.doc.Node {
				return idl.Null()
			}
			node, offset := layout.CaretIn(hit, at)
			return c.Engine.Internal("Range, node, offset", "const r = new Range(); r.setStart(node, offset); r.collapse(true); return r",
				c.Constructor("Range"), c.Node(node), c.Int(offset))
		})
	}, "Document")
}

func (g *Geometry) rangeRects(r nodes.Range, via string) (rects []geom.Rect) {
	g.page.ForceLayout(via)
	r.Parts(func(n *dom.Node, from, to int) {
		switch b := layout.Of(n); {
		case b == nil || !n.IsConnected():
		case n.IsText():
			rects = append(rects, b.TextRects(from, to)...)
		default:
			rects = append(rects, b.ClientRects()...)
		}
	})
	return rects
}
