package nodes

import (
	"cmp"
	"strconv"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/urls"
)

// https://html.spec.whatwg.org/multipage/dom.html#htmlelement
func (b *Bindings) describeHTMLElement(m members) {
	m.reflect(reflections{strings: "title lang accessKey inputMode enterKeyHint", booleans: "hidden inert"})
	m.text("dir", direction, setAttribute("dir"))
	m.keywordFlag("draggable", "true", "false", func(n *dom.Node) bool {
		return n.Tag() == "img" || n.Tag() == "a" && n.HasAttr("href")
	})
	m.keywordFlag("spellcheck", "true", "false", func(n *dom.Node) bool { return !inheritsWord(n, "spellcheck", "false") })
	m.keywordFlag("translate", "yes", "no", func(n *dom.Node) bool { return !inheritsWord(n, "translate", "no") })
	m.text("contentEditable", func(n *dom.Node) string {
		if value, ok := n.LookupAttr("contenteditable"); ok {
			return cmp.Or(webtext.Lower(value), "true")
		}
		return "inherit"
	}, setAttribute("contenteditable"))
	m.Bool("isContentEditable", func(n *dom.Node) bool { return forms.EditingHost(n) != nil }, nil)
}

func direction(n *dom.Node) string {
	if dir := webtext.Lower(n.Attr("dir")); dir == "ltr" || dir == "rtl" || dir == "auto" {
		return dir
	}
	return ""
}

// inheritsWord reports whether the nearest element that has the attribute gives it that word.
func inheritsWord(n *dom.Node, attribute, word string) bool {
	for n != nil && !n.HasAttr(attribute) {
		n = n.Parent()
	}
	return n != nil && webtext.Lower(n.Attr(attribute)) == word
}

func setText(n *dom.Node, v idl.Input) error { return n.SetTextContent(v.String()) }

// https://html.spec.whatwg.org/multipage/dom.html#htmlorsvgelement
func (b *Bindings) describeDataset(m members) {
	m.Attribute("dataset", SameObject("dataset", func(n *dom.Node) idl.Value {
		return b.realm.Wrap("DOMStringMap", dataset{n})
	}), nil)
	m.reflect(reflections{strings: "nonce", booleans: "autofocus"})
}

func describeSVGElement(m members) {
	m.Node("ownerSVGElement", func(n *dom.Node) *dom.Node {
		for n = n.ParentElement(); n != nil && n.LocalName() != "svg"; {
			n = n.ParentElement()
		}
		return n
	})
}

// describeGauge serves progress and meter, whose value stays between their min and max.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#the-progress-element
func describeGauge(m members) {
	number := func(n *dom.Node, attribute string, fallback float64) float64 {
		if value, err := strconv.ParseFloat(n.Attr(attribute), 64); err == nil {
			return value
		}
		return fallback
	}
	define := func(attribute string, get func(*dom.Node) float64) {
		m.Float(attribute, get, func(n *dom.Node, value float64) {
			n.SetAttr(attribute, m.b.realm.Float(value).String())
		})
	}
	low := func(*dom.Node) float64 { return 0 }
	if m.Name() == "HTMLMeterElement" {
		low = func(n *dom.Node) float64 { return number(n, "min", 0) }
		define("min", low)
	}
	high := func(n *dom.Node) float64 { return max(number(n, "max", 1), low(n)) }
	define("max", high)
	define("value", func(n *dom.Node) float64 { return min(max(number(n, "value", 0), low(n)), high(n)) })
}

// https://html.spec.whatwg.org/multipage/links.html#htmlhyperlinkelementutils
func (b *Bindings) describeHyperlink(m members) {
	m.tokenList("relList", "rel")
	m.reflect(reflections{urls: "href"})
	m.Method("toString", 0, func(n *dom.Node, c idl.Call) idl.Value { return c.String(b.urlAttribute(n, "href")) })
	urls.DescribeParts(m.Members, func(n *dom.Node) *urls.URL { return urls.Parse(b.urlAttribute(n, "href"), "") },
		func(n *dom.Node, changed *urls.URL) {
			n.SetAttr("href", changed.String())
		})
}

func (b *Bindings) urlAttribute(element *dom.Node, attribute string) string {
	value, ok := element.LookupAttr(attribute)
	if !ok {
		return ""
	}
	if resolved := urls.Parse(value, b.baseURL(element.Document())); resolved != nil {
		return resolved.String()
	}
	return value
}

func (b *Bindings) documentURL(doc *dom.Document) string {
	if doc == b.page.Document {
		return b.page.URL()
	}
	return "about:blank"
}

func (b *Bindings) baseURL(doc *dom.Document) string { return markup.BaseURL(doc, b.documentURL(doc)) }
