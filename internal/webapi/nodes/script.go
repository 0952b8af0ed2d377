package nodes

import (
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model
func (b *Bindings) watchScripts() {
	host.Watch(b.page.Document, host.Watcher{
		Connected: b.offerScript,
		// Losing a child must not start a script, so gains are noted as they happen.
		ChildList: func(c host.ChildListChange) { b.gainedChildren = len(c.Added) > 0 },
		Data:      func(host.DataChange) { b.gainedChildren = true },
		ChildrenChanged: func(parent *dom.Node) {
			if b.gainedChildren {
				b.offerScript(parent)
			}
		},
		Attribute: func(c host.AttributeChange) {
			switch {
			case c.Name == "src" && c.Old == "" && c.New != "":
				b.offerScript(c.Element)
			case c.Name == "async" && c.Added && markup.IsScript(c.Element):
				markup.ScriptOf(c.Element).InOrder = true
			}
		},
	})
}

func (b *Bindings) offerScript(n *dom.Node) {
	if !markup.IsScript(n) || !n.IsConnected() {
		return
	}
	if flags := markup.ScriptOf(n); !flags.AlreadyStarted && !flags.ParserInserted {
		b.page.PrepareScript(n)
	}
}

// noteRead tells the page if n, whose text is being read, is a script element.
func (b *Bindings) noteRead(n *dom.Node) {
	if b.page.SourceRead != nil && markup.IsScript(n) {
		b.page.SourceRead(n)
	}
}

// reading adds noteRead to a getter.
func (b *Bindings) reading(get func(*dom.Node) string) func(*dom.Node) string {
	return func(n *dom.Node) string {
		b.noteRead(n)
		return get(n)
	}
}

func copyScriptFlags(original, clone *dom.Node) {
	if markup.IsScript(original) {
		markup.ScriptOf(clone).AlreadyStarted = markup.ScriptOf(original).AlreadyStarted
	}
}

// https://html.spec.whatwg.org/multipage/scripting.html#htmlscriptelement
func describeScript(m members) {
	m.text("text", m.b.reading((*dom.Node).ChildText), setText)
	m.Bool("async", func(n *dom.Node) bool {
		flags := markup.ScriptOf(n)
		return n.HasAttr("async") || !flags.InOrder && !flags.ParserInserted
	}, func(n *dom.Node, on bool) {
		markup.ScriptOf(n).InOrder = true
		setFlag(n, "async", on)
	})
	m.Static().Function("supports", 1, func(c idl.Call) idl.Value {
		kind := c.Arg(0).String()
		return c.Bool(kind == "classic" || kind == "module")
	})
}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dynamic-markup-insertion
func (b *Bindings) describeWriting(m members) {
	for _, end := range []struct{ name, text string }{{"write", ""}, {"writeln", "\n"}} {
		m.command(end.name, 0, func(n *dom.Node, c idl.Call) error {
			var text strings.Builder
			for i := range c.Args {
				text.WriteString(c.Arg(i).String())
			}
			return b.write(n.Document(), text.String()+end.text)
		})
	}
	m.mutator("open", 0, func(n *dom.Node, c idl.Call) idl.Value {
		if b.waitingParser(n.Document()) == nil {
			c.Check(b.reopen(n.Document()))
		}
		return c.Node(n)
	})
	m.command("close", 0, func(n *dom.Node, _ idl.Call) error {
		parser := extrasOf(n).parser
		if parser == nil {
			return nil
		}
		extrasOf(n).parser = nil
		for {
			script, err := parser.Next()
			if script == nil {
				return err
			}
			b.runWritten(script)
		}
	})
}

// waitingParser returns the page's parser if doc is being parsed and the running script is its own.
func (b *Bindings) waitingParser(doc *dom.Document) *markup.Parser {
	if doc != b.page.Document {
		return nil
	}
	return b.page.Parser()
}

func (b *Bindings) write(doc *dom.Document, text string) error {
	b.realm.Engine.Work(workPerParse + len(text)/parsedPerWork)
	if parser := b.waitingParser(doc); parser != nil {
		return parser.Write(text, b.page.PrepareScript)
	}
	if extrasOf(doc.Node).parser == nil {
		// A script that was fetched in the background must not wipe the page.
		if script := b.page.CurrentScript(); doc == b.page.Document && script != nil && script.HasAttr("src") {
			return nil
		}
		if err := b.reopen(doc); err != nil {
			return err
		}
	}
	return extrasOf(doc.Node).parser.Write(text, b.runWritten)
}

// reopen empties the document, for a script to write anew.
//
// Departure: listeners on the document and the window stay, and it does not load a second time.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-open-steps
func (b *Bindings) reopen(doc *dom.Document) error {
	parser := markup.NewParser(doc, "", "")
	b.Attend(parser)
	extrasOf(doc.Node).parser = parser
	return doc.ReplaceChildren(nil)
}

// runWritten runs a script of a reopened document, as if a script had inserted it.
func (b *Bindings) runWritten(script *dom.Node) {
	flags := markup.ScriptOf(script)
	flags.ParserInserted, flags.InOrder = false, true
	if script.Document() == b.page.Document {
		b.offerScript(script)
	}
}
