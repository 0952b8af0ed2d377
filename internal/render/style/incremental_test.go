package style

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/render/css"
)

var (
	someSelectors = []string{
		".a", ".a .b", ".a > p", ".a + .b", ".b ~ * p", "#x", "#x b", "[title]", "[title] + *", ":hover", ".a:hover b", "*",
		":first-child", ":nth-child(2n) > *", "p:last-child", ":empty", ":not(.a)", ":has(> .b)", ":has(.a) b", ":is(.a .b, #x)",
		".a::before", ":root", ":last-child b", ":last-of-type", ":nth-last-child(2)", ":only-child", ":nth-of-type(3n)",
		":has(:last-child.a)", ":has(+ .b)", ":nth-child(2 of .a)", ":nth-child(odd)",
	}
	someDeclarations = []string{
		"color: red", "font-size: 2em", "font-size: 1.5rem", "font-family: monospace", "line-height: 2", "width: 3em", "width: 1rem",
		"width: 5px !important", "inline-size: 9px", "width: inherit", "display: none", "display: flex", "display: contents",
		"float: left", "position: absolute", "--v: 1px", "--v: 2px", "margin: var(--v)", "margin: 1px", "border: solid",
		"border-top-width: 5px", "text-decoration: underline", "text-decoration-color: red", "content: attr(title)",
		"overflow-x: auto", "transform: scale(2)", "direction: rtl", "padding-inline-start: 1px", "all: unset",
	}
)

// After any changes, the styles are those that a new engine works out for the same page.
func TestIncrementalStylesEqualFreshOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "choice") }
		sheet := ""
		for range 6 {
			sheet += pick(someSelectors...) + "{" + pick(someDeclarations...) + "}"
		}
		padding := pick("", "", strings.Repeat("<i></i>", 33)) // so many siblings that their places are remembered
		doc, e := open(t, "<!doctype html><style>"+sheet+"</style><div><div class=a><p><b></b></p><p class=b></div><div id=x><b></b></div>"+padding+"</div>")
		elements := slices.DeleteFunc(slices.Collect(doc.Body().Descendants()), func(n *dom.Node) bool { return !n.IsElement() || n.Tag() == "i" })
		for range 12 {
			n := elements[rapid.IntRange(0, len(elements)-1).Draw(t, "element")]
			switch pick("class", "id", "title", "hover", "inline", "inline", "move", "append", "append", "remove", "update", "update") {
			case "class":
				n.SetAttr("class", pick("", "a", "b", "a b"))
			case "id":
				n.SetAttr("id", pick("", "x"))
			case "title":
				n.SetAttr("title", pick("s", "t"))
			case "hover":
				host.SetState(n, host.Hover, !host.HasState(n, host.Hover))
			case "inline":
				set := css.Options{}.ParseBlock(pick(someDeclarations...)).Declarations
				if e.Inline(n).Set(set, set[0].Important) {
					e.InlineSet(n, set)
				}
			case "move":
				if parent := append(elements, doc.Body())[rapid.IntRange(0, len(elements)).Draw(t, "parent")]; !n.Contains(parent) {
					if err := parent.InsertBefore(n, parent.FirstChild()); err != nil {
						t.Fatal(err)
					}
				}
			case "append":
				added := doc.CreateElement(pick("p", "b"))
				added.SetAttr("class", pick("", "a", "b"))
				if err := errors.Join(n.AppendChild(doc.CreateText(" ")), n.AppendChild(added)); err != nil {
					t.Fatal(err)
				}
				elements = append(elements, added)
			case "remove":
				n.Remove()
			case "update":
				e.Update()
			}
		}
		e.Update()
		got := describeAll(doc)
		e.hideSubtree(doc.DocumentElement())
		e.matcher.Recount()
		e.allScopesChanged()
		e.Update()
		if want := describeAll(doc); got != want {
			t.Fatalf("%s\n%s", markup.Outer(doc.DocumentElement()), cmp.Diff(strings.Fields(want), strings.Fields(got)))
		}
	})
}

func describeAll(doc *dom.Document) string {
	var all strings.Builder
	for n := range doc.Descendants() {
		if n.IsElement() {
			all.WriteString(n.String() + describe(Of(n)) + describe(OfPseudo(n, Before)))
		}
	}
	return all.String()
}
