package controls

import (
	"cmp"
	"strconv"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/input"
)

// https://html.spec.whatwg.org/multipage/dom.html#htmlorsvgelement
func (b *bindings) describeFocusable(m members) {
	m.Int("tabIndex", input.TabIndex, func(n *dom.Node, index int) { n.SetAttr("tabindex", strconv.Itoa(index)) })
	m.Action("focus", 0, func(n *dom.Node, c idl.Call) { b.input.Focus(n, !c.Arg(0).Dict().Get("preventScroll").Bool()) })
	m.Action("blur", 0, func(n *dom.Node, _ idl.Call) { b.input.Blur(n) })
	if m.Name() == "HTMLElement" {
		m.Action("click", 0, func(n *dom.Node, _ idl.Call) { b.input.Click(n) })
	}
}

// https://html.spec.whatwg.org/multipage/interaction.html#dom-documentorshadowroot-activeelement
func (b *bindings) describeActiveElement(m members) {
	m.Node("activeElement", func(root *dom.Node) *dom.Node {
		n := b.input.Focused()
		for n != nil && n.Root() != root {
			n = n.Root().Host()
		}
		if doc := root.Document(); root == doc.Node {
			return cmp.Or(n, doc.Body(), doc.DocumentElement())
		}
		return n
	})
	if m.Name() == "Document" {
		m.Method("hasFocus", 0, func(n *dom.Node, c idl.Call) idl.Value { return c.Bool(n == b.doc.Node && b.input.HasFocus()) })
	}
}

// https://w3c.github.io/pointerevents/#extensions-to-the-element-interface
func (b *bindings) describePointerCapture(m members) {
	requirePointer := func(c idl.Call) {
		if !b.input.IsPointer(c.Arg(0).Int()) {
			panic(c.Exception("NotFoundError", "No active pointer with the given id is found."))
		}
	}
	m.Action("setPointerCapture", 1, func(n *dom.Node, c idl.Call) {
		if requirePointer(c); !n.IsConnected() {
			panic(c.Exception("InvalidStateError", "The element is not in a Document."))
		}
		b.input.SetCapture(n)
	})
	m.Action("releasePointerCapture", 1, func(n *dom.Node, c idl.Call) {
		requirePointer(c)
		b.input.ReleaseCapture(n)
	})
	m.Method("hasPointerCapture", 1, func(n *dom.Node, c idl.Call) idl.Value {
		return c.Bool(c.Arg(0).Int() == input.MouseID && b.input.HasCapture(n))
	})
}
