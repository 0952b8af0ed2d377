// Package nodes shows the document tree to scripts: Node and all that inherits from it,
// collections, ranges, custom elements and MutationObserver.
package nodes

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/observer"
)

// Page is what the bindings need of the page.
type Page struct {
	Document *dom.Document
	Events   *events.Events
	// URL, ReadyState and CurrentScript give the document's attributes of the same names.
	URL           func() string
	ReadyState    func() string
	CurrentScript func() *dom.Node
	// PrepareScript is called when a script element that has not started may be ready to run.
	PrepareScript func(*dom.Node)
	// Parser returns the document's parser while it waits for the running script, and otherwise nil.
	Parser func() *markup.Parser
	// ComputedValue brings style up to date and returns a property's value, for innerText.
	ComputedValue func(element *dom.Node, property string) string
	// Hidden, if set, reports whether the user is in another tab.
	Hidden func() bool
	// MissingGlobal, if set, is called when a script looks for a global that is not there.
	MissingGlobal func(name string)
	// SourceRead, if set, is called when a script reads the text of a script element.
	SourceRead func(*dom.Node)
}

// Bindings is the state of one page's node interfaces.
type Bindings struct {
	realm *idl.Realm
	page  Page

	// These count the changes that can alter a live collection.
	elementChanges, nameChanges uint64
	// names has every name attribute that ever gave named access; any other needs no search.
	names map[string]bool
	// gainedChildren is whether the latest change to the document added something.
	gainedChildren bool
	selection      Selection

	// The rest is made when a script first needs it.
	mutations    *observer.Mutations
	custom       *registry
	selectors    map[string]selector.List
	ranges       weakSet[liveRange]
	iterators    weakSet[nodeIterator]
	watchesSlots bool
}

// Install defines the node interfaces and the document global. EventTarget and Window must be
// defined before the first script runs.
func Install(realm *idl.Realm, page Page) *Bindings {
	b := &Bindings{realm: realm, page: page, names: map[string]bool{}}
	realm.WrapNode = b.wrap
	b.defineNodes()
	b.defineElements()
	b.defineCollections()
	b.defineSelection()
	b.defineTraversal()
	b.defineMutationObserver()
	b.defineCustomElements()
	realm.Define("Range", "", b.describeRange)
	realm.Define("DOMParser", "", b.describeDOMParser)
	realm.Define("XMLSerializer", "", describeXMLSerializer)
	realm.Global.Unforgeable("document", func() idl.Value { return b.wrap(page.Document.Node) })
	realm.Extend(b.addNamedAccess, "Window")

	host.Watch(page.Document, host.Watcher{
		Related:   true,
		Inserted:  func(n *dom.Node) { b.childChanged(n.Parent(), n, +1) },
		Removed:   func(n, oldParent *dom.Node) { b.childChanged(oldParent, n, -1) },
		Attribute: b.attributeChanged,
		Cloned:    copyScriptFlags,
	})
	b.watchScripts()
	b.watchWork()
	return b
}

func (b *Bindings) defineNodes() {
	b.define("Node", "EventTarget", b.describeNode)
	b.define("CharacterData", "Node", describeCharacterData, describeChildNode, describeElementSiblings)
	b.define("Text", "CharacterData", b.describeText)
	b.define("CDATASection", "Text")
	b.define("Comment", "CharacterData", b.describeComment)
	b.define("ProcessingInstruction", "CharacterData", describeProcessingInstruction)
	b.define("DocumentType", "Node", describeDocumentType, describeChildNode)
	b.define("Attr", "Node", describeAttr, describeNames)
	b.define("DocumentFragment", "Node", b.describeFragment, b.describeParentNode)
	b.define("ShadowRoot", "DocumentFragment", describeShadowRoot, describeInnerHTML)
	b.define("Document", "Node", b.describeDocument, b.describeFactories, b.describeHTMLDocument,
		b.describeWriting, b.describeParentNode, b.describeElementSearch)
	b.define("HTMLDocument", "Document")
	b.define("XMLDocument", "Document")
	b.define("Element", "Node", b.describeElement, describeNames, b.describeAttributes, describeInnerHTML, describeMarkup,
		b.describeParentNode, b.describeElementSearch, describeChildNode, describeElementSiblings)
	b.realm.Define("DOMImplementation", "", b.describeImplementation)
}

const wrapperSlot = host.Slot[*idl.Object](host.WrapperSlot)

// wrap returns the node's one wrapper. The two point at each other, so they are freed together.
func (b *Bindings) wrap(n *dom.Node) *idl.Object {
	o := wrapperSlot.Get(n)
	if o == nil {
		o = b.realm.Wrap(interfaceOf(n), n)
		wrapperSlot.Set(n, o)
	}
	return o
}

func interfaceOf(n *dom.Node) string {
	switch n.Type() {
	case dom.ElementNode:
		return elementInterface(n.Namespace(), n.LocalName())
	case dom.TextNode:
		return "Text"
	case dom.CommentNode:
		return "Comment"
	case dom.AttributeNode:
		return "Attr"
	case dom.CDATASectionNode:
		return "CDATASection"
	case dom.ProcessingInstructionNode:
		return "ProcessingInstruction"
	case dom.DoctypeNode:
		return "DocumentType"
	case dom.DocumentNode:
		if n.Document().IsHTML() {
			return "HTMLDocument"
		}
		return "XMLDocument"
	}
	if n.Host() != nil {
		return "ShadowRoot"
	}
	return "DocumentFragment"
}

// extras is what scripts have asked a node for.
type extras struct {
	childNodes, children *childList
	objects              map[string]idl.Value // the values of [SameObject] attributes
	assigned             []*dom.Node          // of a slot, as the last slotchange found them
	slotsChanged         bool                 // of a host: its slots wait to be looked at
	parser               *markup.Parser       // of a document, from open to close
}

const extrasSlot = host.Slot[*extras](host.BindingSlot)

func extrasOf(n *dom.Node) *extras {
	x := extrasSlot.Get(n)
	if x == nil {
		x = &extras{}
		extrasSlot.Set(n, x)
	}
	return x
}

func (b *Bindings) attributeChanged(c host.AttributeChange) {
	switch c.Name {
	case "name":
		b.noteName(c.Element, c.New)
		b.nameChanges++
	case "class", "id", "href":
		b.nameChanges++
	}
}
