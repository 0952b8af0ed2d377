package geometry

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://drafts.csswg.org/cssom-view/#extensions-to-the-document-interface
func (g *Geometry) installDocument() {
	g.realm.Extend(func(i *idl.Interface) {
		m := idl.On[*dom.Node](i)
		m.Method("elementFromPoint", 2, func(scope *dom.Node, c idl.Call) idl.Value {
			x, y := c.Arg(0).Float(), c.Arg(1).Float()
			if scope.Document() != g.doc {
				return idl.Null()
			}
			g.page.ForceLayout("elementFromPoint")
			return c.Node(retarget(g.page.HitTest(x, y), scope))
		})
		m.Method("elementsFromPoint", 2, func(scope *dom.Node, c idl.Call) idl.Value {
			x, y := c.Arg(0).Float(), c.Arg(1).Float()
			var elements []*dom.Node
			if scope.Document() == g.doc {
				g.page.ForceLayout("elementsFromPoint")
				for _, element := range g.page.HitTestAll(x, y) {
					elements = append(elements, retarget(element, scope))
				}
			}
			return idl.Array(c.Realm, slices.Compact(elements), c.Node)
		})
	}, "Document", "ShadowRoot")

	g.realm.Extend(func(i *idl.Interface) {
		idl.On[*dom.Node](i).Node("scrollingElement", func(n *dom.Node) *dom.Node { return scrollingElement(n.Document()) })
	}, "Document")
}

// retarget hides the shadow trees that scope is not inside.
//
// https://dom.spec.whatwg.org/#retarget
func retarget(n, scope *dom.Node) *dom.Node {
	for n != nil && n.InShadowTree() && !sees(scope, n.Root()) {
		n = n.Root().Host()
	}
	return n
}

func (g *Geometry) scrollingElement() *dom.Node { return scrollingElement(g.doc) }

func scrollingElement(doc *dom.Document) *dom.Node {
	if doc.Quirks {
		return doc.Body()
	}
	return doc.DocumentElement()
}
