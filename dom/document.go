package dom

import (
	"slices"

	"github.com/frameloop/frameloop/internal/document/host/seam"
)

// The namespaces that HTML documents use.
const (
	HTMLNamespace   = "http://www.w3.org/1999/xhtml"
	SVGNamespace    = "http://www.w3.org/2000/svg"
	MathMLNamespace = "http://www.w3.org/1998/Math/MathML"
)

// A Document makes nodes and is the root of a tree. Its Node is the one to use as an event's target.
type Document struct {
	*Node
	documentSeam //nolint:unused // seam.OfDocument calls its promoted method

	// Quirks is set by the parser for a page with no doctype, or an old one.
	Quirks bool

	contentType string
	family      *family
	inert       *Document // owns the contents of templates
	ids         map[string]*idEntry
}

// family is what related documents share, so that nodes can move between them.
type family struct {
	seam.Family[*Node]
	serial  int
	scratch [2]*Node // backs the one-node slices of a childListChange
}

// NewDocument returns an empty HTML document with no limits.
func NewDocument() *Document {
	f := &family{}
	return f.newDocument("text/html", &f.First)
}

// NewRelated returns an empty document that can trade nodes with d. It shares d's serial numbers
// and limits. Any content type but "text/html" makes an XML document.
func (d *Document) NewRelated(contentType string) *Document {
	return d.family.newDocument(contentType, &d.family.Related)
}

func (f *family) newDocument(contentType string, ws *watchers) *Document {
	d := &Document{contentType: contentType, family: f}
	*seam.OfDocument(d) = seam.Document[*Node]{Watchers: ws, Family: &f.Family}
	d.Node = d.newNode(DocumentNode)
	d.connected = true
	return d
}

// ContentType returns the document's MIME type.
func (d *Document) ContentType() string { return d.contentType }

// IsHTML reports whether this is an HTML document and not an XML one.
func (d *Document) IsHTML() bool { return d.contentType == "text/html" }

func (d *Document) newNode(kind NodeType) *Node {
	d.family.serial++
	return &Node{doc: d, kind: kind, serial: d.family.serial, weight: 1}
}

// CreateElement makes an HTML element. The name is taken as given, so it should be in lower case.
func (d *Document) CreateElement(localName string) *Node {
	return d.CreateElementNS(HTMLNamespace, "", localName)
}

// CreateElementNS makes an element in any namespace. The names are taken as given.
func (d *Document) CreateElementNS(namespace, prefix, localName string) *Node {
	n := d.newNode(ElementNode)
	n.name, n.html = localName, namespace == HTMLNamespace
	if !n.html || prefix != "" {
		n.rare = &rareData{namespace: namespace, prefix: prefix}
	}
	if n.html && localName == "template" {
		content := d.templateDocument().CreateFragment()
		content.ensureRare().host = n
		n.ensureRare().content = content
		n.weight++
	}
	return n
}

// https://html.spec.whatwg.org/multipage/scripting.html#appropriate-template-contents-owner-document
func (d *Document) templateDocument() *Document {
	if d.inert == nil {
		contentType := "application/xml"
		if d.IsHTML() {
			contentType = d.contentType
		}
		d.inert = d.NewRelated(contentType)
		d.inert.inert = d.inert
	}
	return d.inert
}

// CreateText makes a text node.
func (d *Document) CreateText(data string) *Node { return d.newData(TextNode, data) }

// CreateComment makes a comment.
func (d *Document) CreateComment(data string) *Node { return d.newData(CommentNode, data) }

// CreateCDATASection makes a CDATA section.
func (d *Document) CreateCDATASection(data string) *Node { return d.newData(CDATASectionNode, data) }

// CreateProcessingInstruction makes a processing instruction.
func (d *Document) CreateProcessingInstruction(target, data string) *Node {
	n := d.newData(ProcessingInstructionNode, data)
	n.name = target
	return n
}

func (d *Document) newData(kind NodeType, data string) *Node {
	n := d.newNode(kind)
	n.data = data
	return n
}

// CreateFragment makes an empty document fragment.
func (d *Document) CreateFragment() *Node { return d.newNode(FragmentNode) }

// CreateDoctype makes a doctype.
func (d *Document) CreateDoctype(name, publicID, systemID string) *Node {
	n := d.newNode(DoctypeNode)
	n.name, n.rare = name, &rareData{publicID: publicID, systemID: systemID}
	return n
}

// DoctypeIDs returns the public and system identifiers of a doctype.
func (n *Node) DoctypeIDs() (publicID, systemID string) {
	if n.rare == nil {
		return "", ""
	}
	return n.rare.publicID, n.rare.systemID
}

// DocumentElement returns the root element, or nil.
func (d *Document) DocumentElement() *Node { return d.FirstElementChild() }

// Head returns the head element, or nil.
func (d *Document) Head() *Node { return d.childOfHTML("head") }

// Body returns the body or frameset element, or nil.
func (d *Document) Body() *Node { return d.childOfHTML("body", "frameset") }

func (d *Document) childOfHTML(tags ...string) *Node {
	if root := d.DocumentElement(); root.Tag() == "html" {
		for c := root.first; c != nil; c = c.next {
			if slices.Contains(tags, c.Tag()) {
				return c
			}
		}
	}
	return nil
}

// idEntry counts the elements of the document tree that have one ID. With duplicates, the first is
// found only when asked for, so that removing many of them stays linear.
type idEntry struct {
	first *Node
	count int
}

// ElementByID returns the first element below n that has the ID, or nil.
// It takes constant time on a document.
func (n *Node) ElementByID(id string) *Node {
	if n.kind != DocumentNode {
		return n.searchID(id)
	}
	entry := n.doc.ids[id]
	if entry == nil {
		return nil
	}
	if entry.first == nil {
		entry.first = n.searchID(id)
	}
	return entry.first
}

// CountID returns how many elements of the document tree have the ID.
func (d *Document) CountID(id string) int {
	if entry := d.ids[id]; entry != nil {
		return entry.count
	}
	return 0
}

func (n *Node) searchID(id string) *Node {
	if id == "" {
		return nil
	}
	for d := range n.Descendants() {
		if d.ID() == id {
			return d
		}
	}
	return nil
}

func (d *Document) addID(id string, element *Node) {
	if id == "" {
		return
	}
	if entry := d.ids[id]; entry != nil {
		entry.first, entry.count = nil, entry.count+1
		return
	}
	if d.ids == nil {
		d.ids = map[string]*idEntry{}
	}
	d.ids[id] = &idEntry{first: element, count: 1}
}

func (d *Document) removeID(id string) {
	if id == "" {
		return
	}
	if entry := d.ids[id]; entry.count > 1 {
		entry.first, entry.count = nil, entry.count-1
	} else {
		delete(d.ids, id)
	}
}
