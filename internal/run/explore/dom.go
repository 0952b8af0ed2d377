package explore

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/markup"
)

// deepestIndent keeps the outline of a very deep tree in proportion to its size.
const deepestIndent = 20

// outline writes a tree with a line for each node, shadow trees and the state of controls included.
func outline(b *strings.Builder, parent *dom.Node, depth int) {
	line := func(text string) {
		b.WriteString(strings.Repeat("  ", min(depth, deepestIndent)))
		if depth > deepestIndent {
			fmt.Fprintf(b, "(%d deep) ", depth)
		}
		b.WriteString(strings.ReplaceAll(text, "\n", "&#10;") + "\n")
	}
	if shadow := parent.ShadowRoot(); shadow != nil {
		line("#shadow-root")
		outline(b, shadow, depth+1)
	}
	for n := range parent.Children() {
		switch {
		case n.IsElement():
			line(markup.StartTag(n) + controlState(n))
			outline(b, n, depth+1)
		case n.IsText():
			line(strconv.Quote(n.Data()))
		case n.IsCharacterData():
			line("<!--" + n.Data() + "-->")
		}
	}
}

// controlState returns what a control shows that its markup does not.
func controlState(n *dom.Node) (state string) {
	switch tag := n.Tag(); {
	case tag == "option":
		return fmt.Sprintf(" selected: %t", forms.Selected(n))
	case forms.IsCheckable(n):
		if state = fmt.Sprintf(" checked: %t", forms.Checked(n)); forms.Indeterminate(n) {
			state += ", indeterminate"
		}
	case tag == "input" || tag == "textarea":
		return fmt.Sprintf(" value: %q", forms.Value(n))
	}
	return state
}

// difference returns the lines that turn one text into another. Each starts
// with "-", "+", or a space if it is only context. A line of "…" parts two places.
func difference(usual, other string) []string {
	var changes []string
	for _, line := range lines(string(diff.Diff("", []byte(usual), "", []byte(other)))) {
		switch {
		case strings.HasPrefix(line, "@@"):
			changes = append(changes, "…")
		case changes != nil && !strings.HasPrefix(line, `\`):
			changes = append(changes, line)
		}
	}
	return changes[min(1, len(changes)):]
}
