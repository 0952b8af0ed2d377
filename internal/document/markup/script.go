package markup

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// A Script is the flags that decide whether and when a script element runs.
//
// https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model
type Script struct {
	// AlreadyStarted keeps the script from running again, or at all.
	AlreadyStarted bool
	// ParserInserted leaves the script to whoever drives the parser.
	ParserInserted bool
	// InOrder is the opposite of "force async": a script has set async, or its attribute was added.
	InOrder bool
}

const scriptSlot = host.Slot[*Script](host.ScriptSlot)

// IsScript reports whether n is an HTML or SVG script element.
func IsScript(n *dom.Node) bool {
	return n.LocalName() == "script" && n.IsElement() && (n.Tag() != "" || n.Namespace() == dom.SVGNamespace)
}

// ScriptOf returns a script element's flags, for reading and writing.
func ScriptOf(element *dom.Node) *Script {
	s := scriptSlot.Get(element)
	if s == nil {
		s = &Script{}
		scriptSlot.Set(element, s)
	}
	return s
}
