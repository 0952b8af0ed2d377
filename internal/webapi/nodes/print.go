package nodes

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// How much of a node's text, and of a list, the console shows.
const (
	maxPrintedText  = 80
	maxPrintedItems = 100
)

// Print returns a node or a list of nodes as the console shows it, which is much as DevTools does
// before anything is expanded. It reports false for any other object.
func Print(r *idl.Realm, o *idl.Object) (string, bool) {
	if n, ok := idl.Unwrap[*dom.Node](r, o); ok {
		return printNode(n), true
	}
	var items []string
	var length int
	if list, ok := idl.Unwrap[List](r, o); ok {
		length = list.Len()
		for index := range min(length, maxPrintedItems) {
			items = append(items, list.At(index).String())
		}
	} else if list, ok := idl.Unwrap[*tokenList](r, o); ok {
		for _, token := range list.tokens() {
			items, length = append(items, "'"+token+"'"), length+1
		}
	} else {
		return "", false
	}
	if length > len(items) {
		items = append(items, fmt.Sprintf("... %d more items", length-len(items)))
	}
	if length == 0 {
		return r.InterfaceOf(o) + "(0) []", true
	}
	return fmt.Sprintf("%s(%d) [ %s ]", r.InterfaceOf(o), length, strings.Join(items, ", ")), true
}

func printNode(n *dom.Node) string {
	switch {
	case n.IsText():
		return "#text " + strconv.Quote(n.Data())
	case n.Type() == dom.AttributeNode:
		return n.QualifiedName() + "=" + strconv.Quote(n.Data())
	case n.Host() != nil:
		return "#shadow-root"
	case n.Type() == dom.DocumentNode || n.Type() == dom.FragmentNode:
		return n.NodeName()
	case n.FirstElementChild() != nil || len(n.ChildText()) > maxPrintedText || strings.Contains(n.ChildText(), "\n"):
		return markup.StartTag(n) + "…</" + n.QualifiedName() + ">"
	}
	return markup.Outer(n)
}
