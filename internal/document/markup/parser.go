// Package markup turns HTML into nodes, and nodes into HTML.
//
// golang.org/x/net/html builds a whole tree at once and cannot pause for a script. So a [Parser]
// lets it parse everything, then copies that tree into the document one node at a time.
package markup

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
)

// A Parser fills a document in the steps that a browser's parser takes.
//
// https://html.spec.whatwg.org/multipage/parsing.html#parsing
type Parser struct {
	// Created, if set, is called for each element before it gets its attributes. It returns the
	// element to use, and a function, or nil, to wrap around each of the next two steps: giving it
	// its attributes, and inserting it. All of these may run scripts.
	Created func(*dom.Node) (element *dom.Node, around func(step func()))
	// Unclosed is the script element that took in the rest of the file for want of an end tag, and so never ran.
	Unclosed *dom.Node

	doc      *dom.Document
	file     string
	source   string
	written  string      // input from document.write that is not parsed yet
	rest     string      // input after the insertion point
	fromFile int         // how much of the end of rest is the file's own text
	open     []*dom.Node // the open elements at the insertion point, outermost first
	walk     *walk       // over the parse of rest; nil once a write has changed what rest means
	blocking *dom.Node   // a written script that must be fetched before parsing goes on
}

// NewParser returns a parser that will put source, the text of the named file, into an empty document.
func NewParser(doc *dom.Document, file, source string) *Parser {
	source = webtext.NormalizeNewlines(source)
	return &Parser{doc: doc, file: file, source: source, rest: source, fromFile: len(source)}
}

// Source returns the name and the text of the file.
func (p *Parser) Source() (file, text string) { return p.file, p.source }

// Next inserts nodes up to the end of the next script element, and returns that element for the
// caller to run. It returns nil at the end of the input. An error is a *limit.Error.
func (p *Parser) Next() (script *dom.Node, err error) {
	p.rest, p.written = p.written+p.rest, ""
	if p.blocking != nil {
		script, p.blocking = p.blocking, nil
		return script, nil
	}
	if p.walk == nil {
		if p.walk, err = p.parse(p.rest, "", p.fromFile); err != nil {
			return nil, err
		}
	}
	script, p.rest, err = p.walk.toNextScript()
	p.fromFile = min(p.fromFile, len(p.rest))
	return script, err
}

// Finish inserts all that is left, and marks its scripts so that they never run.
func (p *Parser) Finish() error {
	for {
		script, err := p.Next()
		if script == nil {
			return err
		}
		ScriptOf(script).AlreadyStarted = true
	}
}

// Write is document.write, for the script that Next last returned. It calls run for each complete
// script in the text, except one that has to be fetched first: Next returns that one.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-write-steps
func (p *Parser) Write(text string, run func(script *dom.Node)) error {
	p.walk = nil
	p.written += webtext.NormalizeNewlines(text)
	for p.blocking == nil && p.written != "" {
		// A comment after the text shows which elements are left open. If it is swallowed, the
		// text ends in the middle of something, and waits for the next write.
		w, err := p.parse(p.written, "<!--"+marker+"-->", 0)
		if err != nil || w.end == nil {
			return err
		}
		p.written = ""
		script, after, err := w.toNextScript()
		if script == nil {
			return err
		}
		if script.HasAttr("src") && !script.HasAttr("async") && !script.HasAttr("defer") {
			p.blocking = script
		} else {
			run(script)
		}
		p.written += after
	}
	return nil
}

// parse parses input as if it came after the start tags of the open elements.
func (p *Parser) parse(input, suffix string, fromFile int) (*walk, error) {
	w := &walk{parser: p, input: input, parent: p.doc.Node}
	var text strings.Builder
	w.reopen(&text)
	w.marks = markTags(&text, input, w.marks, newLocator(p.file, p.source, len(input), fromFile))
	text.WriteString(suffix)
	root, err := html.Parse(strings.NewReader(text.String()))
	if err != nil {
		return nil, nestingError()
	}
	if p.doc.DocumentElement() == nil {
		p.doc.Quirks = isQuirks(root)
	}
	if suffix != "" {
		for n := range root.Descendants() {
			if n.Type == html.CommentNode && n.Data == marker {
				w.end = n
			}
		}
	}
	w.next = root.FirstChild
	return w, nil
}

// A walk copies one parse into the document, in tree order.
type walk struct {
	parser *Parser
	input  string
	marks  []mark
	next   *html.Node
	end    *html.Node  // where to stop, if not at the end of the tree
	parent *dom.Node   // the counterpart of next's parent
	above  []*dom.Node // parent's own ancestors, as they were parsed: scripts may have moved them
}

// reopen writes start tags that stand for the elements that are already open.
func (w *walk) reopen(text *strings.Builder) {
	doc, open := w.parser.doc, w.parser.open
	if len(open) == 0 && doc.DocumentElement() != nil {
		open = []*dom.Node{doc.DocumentElement()}
	}
	if len(open) == 0 {
		return
	}
	// What follows </body> still goes into the body.
	if len(open) == 1 && doc.Body() != nil {
		open = []*dom.Node{open[0], doc.Body()}
	}
	tag := func(element *dom.Node) {
		text.WriteString("<" + element.LocalName() + markerAttribute(len(w.marks)) + ">")
		w.marks = append(w.marks, mark{existing: element})
	}
	if !doc.Quirks {
		text.WriteString("<!doctype html>")
	}
	tag(open[0])
	if head := doc.Head(); head != nil && (len(open) == 1 || open[1] != head) {
		tag(head)
		text.WriteString("</head>")
	}
	for _, element := range open[1:] {
		tag(element)
	}
}

// toNextScript returns a script, once its text is in place, and the input that follows it.
// Departure: a script sees misnested tags, and text that a table pushes out, where they will end up.
func (w *walk) toNextScript() (script *dom.Node, after string, err error) {
	for w.next != nil && w.next != w.end {
		from := w.next
		m := w.takeMark(from)
		node := m.existing
		if node == nil {
			if node, err = w.insert(from, m); err != nil {
				return nil, "", err
			}
		}
		if m.scriptEnd == 0 && m.origin != nil && node.Tag() == "script" {
			w.parser.Unclosed = node
		}
		if m.scriptEnd > 0 && ScriptOf(node).ParserInserted {
			if from.FirstChild != nil {
				err = appendText(node, from.FirstChild.Data)
			}
			w.noteOpenElements()
			w.skip()
			return node, w.input[m.scriptEnd:], err
		}
		if from.FirstChild == nil {
			w.skip()
		} else {
			w.above, w.parent, w.next = append(w.above, w.parent), node, from.FirstChild
		}
	}
	w.noteOpenElements()
	return nil, "", nil
}

func (w *walk) noteOpenElements() {
	w.parser.open = nil
	if len(w.above) > 0 {
		w.parser.open = append(append(w.parser.open, w.above[1:]...), w.parent)
	}
}

// skip moves past the next node and its descendants.
func (w *walk) skip() {
	for w.next.NextSibling == nil && len(w.above) > 0 {
		last := len(w.above) - 1
		w.next, w.parent, w.above = w.next.Parent, w.above[last], w.above[:last]
	}
	w.next = w.next.NextSibling
}

// takeMark removes the marker attribute from a parsed element, and returns what it stands for.
func (w *walk) takeMark(from *html.Node) mark {
	for i, a := range from.Attr {
		if index, err := strconv.Atoi(a.Val); a.Key == marker && err == nil && 0 <= index && index < len(w.marks) {
			from.Attr = append(from.Attr[:i:i], from.Attr[i+1:]...)
			m := w.marks[index]
			w.marks[index].existing = nil // the parser copies misnested elements, marker and all
			return m
		}
	}
	return mark{}
}

func (w *walk) insert(from *html.Node, m mark) (*dom.Node, error) {
	p, parent := w.parser, contentOf(w.parent)
	if from.Type == html.TextNode {
		return nil, appendText(parent, from.Data)
	}
	node := convert(parent.Document(), from)
	if !node.IsElement() {
		return node, limitOnly(parent.AppendChild(node))
	}
	if m.origin != nil {
		originSlot.Set(node, m.origin)
	}
	if IsScript(node) && parent.Document() == p.doc {
		ScriptOf(node).ParserInserted = true
	}
	if p.Created != nil {
		if element, around := p.Created(node); around != nil {
			return element, insertWithin(around, parent, element, from)
		}
	}
	copyAttributes(node, from)
	return node, limitOnly(parent.AppendChild(node))
}

func insertWithin(around func(func()), parent, element *dom.Node, from *html.Node) (err error) {
	around(func() { copyAttributes(element, from) })
	around(func() { err = limitOnly(parent.AppendChild(element)) })
	return err
}

// https://html.spec.whatwg.org/multipage/parsing.html#insert-a-character
func appendText(parent *dom.Node, text string) error {
	if last := parent.LastChild(); last.IsText() {
		last.SetData(last.Data() + text)
		return nil
	}
	return parent.AppendChild(parent.Document().CreateText(text))
}
