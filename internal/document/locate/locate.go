// Package locate finds elements as a person would name them: by role, label or text, as well as by CSS.
// A locator is steps with >> between them, each of which looks inside what the last one found:
//
//	#cart >> role=button[name="Remove"] >> nth=0
//
// The spelling is Playwright's, so that its users can guess it.
package locate

import (
	"iter"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/selector"
)

// A Locator says which elements are meant.
type Locator struct {
	steps []step
	// css is the selector, if that is all there is.
	css    selector.List
	styled bool
}

// Hidden reports whether style keeps an element from being shown.
type Hidden func(element *dom.Node) bool

// A step turns the elements that have been found so far into the next ones.
type step func(found []*dom.Node, hidden Hidden) []*dom.Node

// NeedsStyle reports whether the result depends on what is hidden.
func (l *Locator) NeedsStyle() bool { return l.styled }

// All returns the matches below root, open shadow trees included.
func (l *Locator) All(root *dom.Node, hidden Hidden) []*dom.Node {
	found := []*dom.Node{root}
	for _, next := range l.steps {
		found = next(found, hidden)
	}
	return slices.DeleteFunc(found, func(n *dom.Node) bool { return !n.IsElement() })
}

// First returns the first match, or nil. For plain CSS, that is querySelector's if it has one.
func (l *Locator) First(root *dom.Node, hidden Hidden) *dom.Node {
	if l.css != nil {
		if element := l.css.First(root); element != nil {
			return element
		}
	}
	if found := l.All(root, hidden); len(found) > 0 {
		return found[0]
	}
	return nil
}

// inside makes a step of a search of one element.
func inside(search func(scope *dom.Node, hidden Hidden) []*dom.Node) step {
	return func(scopes []*dom.Node, hidden Hidden) (found []*dom.Node) {
		seen := map[*dom.Node]bool{}
		for _, scope := range scopes {
			for _, element := range search(scope, hidden) {
				if !seen[element] {
					seen[element], found = true, append(found, element)
				}
			}
		}
		return found
	}
}

func where(matches func(*dom.Node, Hidden) bool) step {
	return inside(func(scope *dom.Node, hidden Hidden) []*dom.Node {
		return below(scope, func(n *dom.Node) bool { return matches(n, hidden) })
	})
}

func below(scope *dom.Node, matches func(*dom.Node) bool) (found []*dom.Node) {
	var visit func(*dom.Node)
	visit = func(parent *dom.Node) {
		for child := range children(parent) {
			if child.IsElement() {
				if matches(child) {
					found = append(found, child)
				}
				visit(child)
			}
		}
	}
	visit(scope)
	return found
}

// children yields those of an open shadow tree too, first.
func children(n *dom.Node) iter.Seq[*dom.Node] {
	shadow := n.ShadowRoot()
	if shadow == nil || shadow.ShadowOptions().Closed {
		return n.Children()
	}
	return slices.Values(slices.AppendSeq(slices.Collect(shadow.Children()), n.Children()))
}

func byCSS(list selector.List) step {
	return inside(func(scope *dom.Node, _ Hidden) []*dom.Node {
		matcher := selector.NewQuery(scope)
		return below(scope, func(n *dom.Node) bool {
			return slices.ContainsFunc(list, func(c *selector.Complex) bool { return c.PseudoElement() == "" && matcher.Match(c, n) })
		})
	})
}

func byAttribute(name string, wanted Pattern) step {
	return where(func(n *dom.Node, _ Hidden) bool {
		value, ok := n.LookupAttr(name)
		return ok && wanted.Match(value)
	})
}

func byLabel(wanted Pattern) step {
	return inside(func(scope *dom.Node, hidden Hidden) []*dom.Node {
		names := newNamer(hidden)
		return below(scope, func(n *dom.Node) bool { return slices.ContainsFunc(names.labelsOf(n), wanted.Match) })
	})
}

// byText finds the smallest elements that hold a text.
func byText(wanted Pattern) step {
	return inside(func(scope *dom.Node, _ Hidden) (found []*dom.Node) {
		var visit func(*dom.Node) string
		visit = func(n *dom.Node) string {
			before := len(found)
			text := textOf(n, visit)
			if len(found) == before && n.IsElement() && !holdsNoText(n) && wanted.Match(text) {
				found = append(found, n)
			}
			return text
		}
		visit(scope)
		return found
	})
}

func havingText(wanted Pattern) step {
	return func(found []*dom.Node, _ Hidden) []*dom.Node {
		return slices.DeleteFunc(found, func(n *dom.Node) bool { return !wanted.Match(Text(n)) })
	}
}

// nth counts from 0, or back from -1.
func nth(index int) step {
	return func(found []*dom.Node, _ Hidden) []*dom.Node {
		at := index
		if at < 0 {
			at += len(found)
		}
		if at < 0 || at >= len(found) {
			return nil
		}
		return found[at : at+1]
	}
}

// Text returns the text in a node and its open shadow trees, without that of scripts and style sheets.
func Text(n *dom.Node) string { return textOf(n, Text) }

func textOf(n *dom.Node, ofChild func(*dom.Node) string) string {
	switch {
	case n.IsText():
		return n.Data()
	case holdsNoText(n):
		return ""
	case n.Tag() == "input" && forms.IsButton(n):
		return n.Attr("value")
	}
	var text strings.Builder
	for child := range children(n) {
		text.WriteString(ofChild(child))
	}
	return text.String()
}

func holdsNoText(n *dom.Node) bool {
	return slices.Contains([]string{"head", "script", "style", "noscript"}, n.LocalName())
}
