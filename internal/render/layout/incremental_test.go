package layout_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/markup"
	"github.com/frameloop/frameloop/trace"
)

var seeds = flag.Int("seeds", 40, "how many random pages TestIncrementalLayoutMatchesFreshLayout changes")

const editSheet = `<style>
.note::before { content: "note " counter(n); counter-increment: n }
.block::after { content: ""; display: block; height: 5px; clear: both }
.big { font-size: 24px; color: red }
</style>`

var editBodies = [...]string{
	"<body>", "<body>",
	`<body style="display: grid; grid-template-columns: auto 1fr"><p>a</p><p>b</p><p>c</p><p>d</p>`,
	`<table><tr><td>a<td rowspan=2>b<tr><td>c<tr><td>d<td>e</table>`,
	`<table style="border-collapse: collapse; width: 100%"><tr><td style="border: solid">a<td>b<tr><td>c<td>d</table>`,
}

var editDeclarations = strings.Split(`display:block; display:inline; display:inline-block; display:none; display:contents;
	display:flex; display:flex; display:inline-flex; display:flex!flex-direction:column; display:flex!flex-wrap:wrap; display:grid;
	display:grid!grid-template-columns:1fr auto; display:table; display:table-row; display:table-cell; display:list-item;
	display:flow-root; border-collapse:collapse; list-style:decimal inside; float:left; float:right; clear:both; position:relative;
	position:absolute; position:fixed; position:sticky; top:10px; left:20%; bottom:0; width:100px; width:50%; width:fit-content;
	height:40px; height:50%; min-height:30px; max-height:25px; max-width:60px; margin:10px; margin:auto; margin:-5px 3%;
	padding:4px; padding:5%; border:2px solid; box-sizing:border-box; overflow:auto; flex:1; flex:0 0 30%; order:-1; gap:5px;
	align-items:center; align-items:baseline; align-self:end; justify-content:center; grid-column:span 2; aspect-ratio:2;
	font-size:11px; line-height:30px; text-align:center; white-space:pre; vertical-align:middle; color:blue;
	transform:translateX(30px); transform:scale(2); overflow-wrap:anywhere; direction:rtl;
	grid-row:2; min-height:fit-content; grid-template-rows:50% 1fr; table-layout:fixed!width:200px; vertical-align:baseline`, ";")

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
	switch kind := e.IntN(13); {
	case kind == 12:
		if shadow, err := parent.AttachShadow(dom.ShadowOptions{}); err == nil {
			wrapper := e.doc.CreateElement("div")
			wrapper.SetAttr("style", e.style())
			_ = wrapper.InsertBefore(e.doc.CreateElement(choose(e, "slot", "slot", "hr")), nil)
			_ = shadow.InsertBefore(wrapper, nil)
		} else if shadow := parent.ShadowRoot(); shadow != nil {
			_ = shadow.InsertBefore(choose(e, e.node(), e.doc.CreateElement("slot")), shadow.FirstChild())
		}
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
		start := choose(editor{Rand: rand.New(rand.NewPCG(seed, 1))}, "<!doctype html>", "<!doctype html>", "") + editSheet + editBodies[seed%5]
		live := editor{rand.New(rand.NewPCG(seed, 0)), parse(t, start)}
		p := render(live.doc, trace.OutputOnly)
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
			fresh := render(twin.doc, trace.OutputOnly)
			fresh.UpdateLayout()
			if want, got := dump(fresh.Root()), dump(p.Root()); !slices.Equal(want, got) {
				t.Errorf("seed %d, after %d edits (-fresh +incremental):\n%s\n%s", seed, edits, cmp.Diff(want, got), markup.Outer(live.doc.Body()))
				break
			}
		}
	}
}
