// Package host is the engine's side of the DOM. The tree knows nothing of scripts or rendering:
// those parts follow it through a [Watcher], and keep their own data in a [Slot].
package host

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host/seam"
)

type (
	// A Watcher hears of changes to a document's nodes; see [seam.Watcher].
	Watcher = seam.Watcher[*dom.Node]
	// A ChildListChange is one step in which a parent gained or lost children.
	ChildListChange = seam.ChildListChange[*dom.Node]
	// An AttributeChange describes a change to one attribute.
	AttributeChange = seam.AttributeChange[*dom.Node]
	// A DataChange describes a change to the data of text or a comment.
	DataChange = seam.DataChange[*dom.Node]
)

// Watch adds a watcher for the life of the document. Watchers are called in the order added.
// All the documents made by [dom.Document.NewRelated] share their watchers.
func Watch(d *dom.Document, w Watcher) {
	if data := seam.OfDocument(d); w.Related {
		data.Family.First.Add(w)
		data.Family.Related.Add(w)
	} else {
		data.Watchers.Add(w)
	}
}

// SetLimits bounds every tree made of nodes of this or a related document, connected or not.
// Zero means no bound. An insertion that would pass one fails with a *limit.Error.
func SetLimits(d *dom.Document, nodes, depth int) {
	family := seam.OfDocument(d).Family
	family.MaxNodes, family.MaxDepth = nodes, depth
}

// TreeVersion changes whenever any node of this or a related document gains or loses a child.
func TreeVersion(d *dom.Document) uint64 { return seam.OfDocument(d).Family.TreeVersion }

// Version is like [TreeVersion], but also changes with any attribute.
func Version(d *dom.Document) uint64 {
	return TreeVersion(d) + seam.OfDocument(d).Family.AttributeVersion
}

// Size measures a document, its shadow trees included: one for each node, and one for each byte of text.
func Size(d *dom.Document) (size int) {
	for n := d.Node; n != nil; n = n.FollowingComposed(d.Node) {
		size += 1 + len(n.Data())
	}
	return size
}

// SetInlineStyle writes the style attribute for element.style. Chromium adds that attribute only when
// somebody reads it, so a new one stays behind any others that are added before [PlaceStyle].
func SetInlineStyle(element *dom.Node, text string) {
	isNew := !element.HasAttr("style")
	element.SetAttr("style", text)
	if all := element.Attributes(); isNew && len(all) > 0 && all[len(all)-1].Name == "style" {
		seam.OfNode(element).StyleUnplaced = true
	}
}

// PlaceStyle fixes the place of the style attribute, for a script that is about to see it.
func PlaceStyle(element *dom.Node) { seam.OfNode(element).StyleUnplaced = false }
