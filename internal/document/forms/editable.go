package forms

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
)

// EditingHost returns the outermost element of the contenteditable region that n is in, or nil.
//
// https://html.spec.whatwg.org/multipage/interaction.html#editing-host
func EditingHost(n *dom.Node) (host *dom.Node) {
	for ; n != nil; n = n.Parent() {
		if !n.IsElement() || !n.HasAttr("contenteditable") {
			continue
		}
		switch webtext.Lower(n.Attr("contenteditable")) {
		case "", "true", "plaintext-only":
			host = n
		case "false":
			return host
		}
	}
	return host
}
