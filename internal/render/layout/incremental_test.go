package layout_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/markup"
)

var seeds = flag.Int("seeds", 40, "how many random pages TestIncrementalLayoutMatchesFreshLayout changes")

const editSheet = `<style>
.note::before { content: "note " counter(n); counter-increment: n }
.block::after { content: ""; display: block; height: 5px; clear: both }
.big { font-size: 24px; color: red }
</style>`

var editDeclarations = strings.Split(`display:block; display:inline; display:inline-block; display:none; display:contents;
	display:flex; display:flex; display:inline-flex; display:flex!flex-direction:column; display:flex!flex-wrap:wrap; display:grid;
	display:grid!grid-template-columns:1fr auto; display:table; display:table-row; display:table-cell; display:list-item;
	display:flow-root; border-collapse:collapse; list-style:decimal inside; float:left; float:right; clear:both; position:relative;
	position:absolute; position:fixed; position:sticky; top:10px; left:20%; bottom:0; width:100px; width:50%; width:fit-content;
	height:40px; height:50%; min-height:30px; max-height:25px; max-width:60px; margin:10px; margin:auto; margin:-5px 3%;
	padding:4px; padding:5%; border:2px solid; box-sizing:border-box; overflow:auto; flex:1; flex:0 0 30%; order:-1; gap:5px;
	align-items:center; align-items:baseline; align-self:end; justify-content:center; grid-column:span 2; aspect-ratio:2;
	font-size:11px; line-height:30px; text-align:center; white-space:pre; vertical-align:middle; color:blue;
	transform:translateX(30px); transform:scale(2); overflow-wrap:anywhere; direction:rtl`, ";")

// An editor makes random changes to a document.
type editor struct {
	*rand.Rand
	doc *dom.Document
}

func choose[T any](e editor, from ...T) T { return from[e.IntN(len(from))] }

func (e editor) text() string {
	return choose(e, " ", "", "word", " two words ", "a rather longer text that wraps", "中文\n换行")
}

func (e editor) style() string {
	var css string
	for range e.IntN(4) {
		css += strings.ReplaceAll(choose(e, editDeclarations...), "!", ";") + ";"
	}
	return css
}

func (e editor) node() *dom.Node {
	if e.IntN(3) == 0 {
		return e.doc.CreateText(e.text())
	}
	element := e.doc.CreateElement(choose(e, "div", "div", "div", "div", "span", "span", "p", "ol", "li", "br", "canvas", "button",
		"table", "tr", "td", "caption", "col", "fieldset", "legend"))
	element.SetAttr("style", e.style())
	return element
}

// edit makes one change. Those that the DOM refuses, such as moving a node into itself, count too.
func (e editor) edit() {
	nodes := slices.Collect(e.doc.Body().Descendants())
	parents := slices.DeleteFunc(append(slices.Clone(nodes), e.doc.Body()), func(n *dom.Node) bool { return !n.IsElement() })
	parent := choose(e, parents...)
	before := choose(e, nil, parent.FirstChild(), parent.LastChild())
	switch kind := e.IntN(12); {
	case kind < 4 || len(nodes) == 0:
		_ = parent.InsertBefore(e.node(), before)
	case kind < 6:
		parent.SetAttr("style", e.style())
	case kind < 8:
		parent.SetAttr("style", parent.Attr("style")+e.style())
	case kind == 8:
		name, value, _ := strings.Cut(choose(e, "class=note", "class=block big", "class=", "colspan=2", "width=40", "start=9"), "=")
		parent.SetAttr(name, value)
	case kind == 9:
		_ = parent.InsertBefore(choose(e, nodes...), before)
	default:
		if n := choose(e, nodes...); n.IsText() {
			n.SetData(e.text())
		} else if kind == 10 && e.IntN(2) == 0 {
			n.Remove()
		}
	}
}

func TestIncrementalLayoutMatchesFreshLayout(t *testing.T) {
	for seed := range uint64(*seeds) {
		// The twin gets the same changes, but no layout until its turn to be compared.
		start := choose(editor{Rand: rand.New(rand.NewPCG(seed, 1))}, "<!doctype html>", "<!doctype html>", "") + editSheet + "<body>"
		live := editor{rand.New(rand.NewPCG(seed, 0)), parse(t, start)}
		p := render(live.doc)
		for edits := 1; edits <= 120; edits++ {
			live.edit()
			if edits%(int(seed)%3+1) == 0 {
				p.UpdateLayout()
				p.Root().ScrollSize() // fills the caches that only reads do
			}
			if edits%12 != 0 {
				continue
			}
			twin := editor{rand.New(rand.NewPCG(seed, 0)), parse(t, start)}
			for range edits {
				twin.edit()
			}
			fresh := render(twin.doc)
			fresh.UpdateLayout()
			if want, got := dump(fresh.Root()), dump(p.Root()); !slices.Equal(want, got) {
				t.Errorf("seed %d, after %d edits (-fresh +incremental):\n%s\n%s", seed, edits, cmp.Diff(want, got), markup.Outer(live.doc.Body()))
				break
			}
		}
	}
}

// list returns a page with the given number of elements, in cards of five.
func list(elements int) string {
	var html strings.Builder
	html.WriteString(`<style>.card { display: flex; gap: 8px; padding: 4px } .card div { flex: 1 }</style>`)
	for i := range elements / 5 {
		fmt.Fprintf(&html, `<div class=card><b id=b%d>%d</b><div><p>Some text that <i>describes</i> this card.</p></div><span>more</span></div>`, i, i)
	}
	return html.String()
}

func TestOneChangeLaysOutOnlyItsPath(t *testing.T) {
	p := open(t, list(1000))
	if count := p.restyle("b100", "height: 90px"); count == 0 || count > 10 {
		t.Errorf("a new height laid out %d boxes, want 1 to 10", count)
	}
	for _, css := range []string{"color: red", "background: blue; z-index: 2", "opacity: 0.5; visibility: hidden"} {
		if count := p.restyle("b100", "height: 90px;"+css); count != 0 {
			t.Errorf("%q laid out %d boxes, want none", css, count)
		}
	}
	p.restyle("b100", "transform: scale(2)")
	if count := p.restyle("b100", "transform: scale(3)"); count != 0 {
		t.Errorf("another transform laid out %d boxes, want none", count)
	}
}

func TestNestingTakesNoExponentialTime(t *testing.T) {
	const depth = 40
	for _, css := range []string{
		"display: flex", "display: flex; flex-direction: column; flex: 1", "display: flex; flex-direction: column; max-height: 90%",
		"display: flex; align-items: baseline; height: 100%", "display: grid", "display: grid; padding: 1%", "display: table",
		"display: inline-block", "float: left", "aspect-ratio: 90", "display: flex; padding: 1%; min-height: 50%",
	} {
		p := open(t, "<style>div {"+css+"}</style>"+strings.Repeat("<div><p>text</p>", depth))
		if p.laidOut > 4*depth*depth {
			t.Errorf("%d levels of %q took %d layouts", depth, css, p.laidOut)
		}
	}
}

func TestNestedRatiosComeToAnEnd(t *testing.T) {
	const depth = 20
	p := open(t, "<style>div { display: grid; aspect-ratio: 9 }</style>"+strings.Repeat("<div><p>text</p>", depth))
	if p.laidOut > 2*depth*1024 {
		t.Errorf("%d levels took %d layouts", depth, p.laidOut)
	}
}

func BenchmarkFirstLayout(b *testing.B) {
	for _, elements := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(elements), func(b *testing.B) {
			for html := "<!doctype html>" + list(elements); b.Loop(); {
				b.StopTimer()
				p := render(parse(b, html))
				p.UpdateStyle()
				b.StartTimer()
				p.UpdateLayout()
			}
		})
	}
}

// BenchmarkOneChangedBox times style and layout after a change that moves half of the page.
func BenchmarkOneChangedBox(b *testing.B) {
	for _, elements := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(elements), func(b *testing.B) {
			p, id := open(b, list(elements)), fmt.Sprint("b", elements/10)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				p.restyle(id, [...]string{"height: 80px", "height: 90px"}[i%2])
			}
		})
	}
}
