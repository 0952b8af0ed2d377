package layout_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/trace"
)

var seeds = flag.Int("seeds", 40, "how many random pages each comparison with a fresh layout changes")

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
	flex-shrink:0; flex-shrink:0.1; flex-wrap:wrap-reverse; align-content:center; justify-content:space-between; text-indent:9px;
	text-align:justify; white-space:pre-wrap; white-space:pre-line; white-space:nowrap; text-transform:capitalize; word-break:break-all;
	grid-row:2; min-height:fit-content; grid-template-rows:50% 1fr; table-layout:fixed!width:200px; vertical-align:baseline`, ";")

// An editor makes random changes to a document.
type editor struct {
	*rand.Rand
	doc *dom.Document
}

func choose[T any](e editor, from ...T) T { return from[e.IntN(len(from))] }

func (e editor) text() string {
	return choose(e, " ", "", "word", " two words ", "AV A\tb-1", "\n  ", "Averyveryverylongwordthatdoesnotfit", "a rather longer text that wraps", "中文\n换行")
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

// A grower mostly adds to the end of one element, as a log or a list does.
type grower struct {
	editor
	list *dom.Node
	item func() *dom.Node
}

var growingBodies = [...]string{
	`<div id=list></div>`, `<h1>Log</h1><p id=list></p><p>End</p>`, `<ol id=list></ol>`, `<body id=list><h1>Log</h1>`,
	`<div id=list style="height: 50px; overflow: auto; position: relative"></div>`, `<pre id=list></pre>`,
	`<p style="width: 200px">Some <b style="padding: 3px; position: relative"><i id=list></i></b> text</p>`,
	`<div style="float: left; width: 90px; height: 70px"></div><div id=list style="width: 300px"></div>`,
	`<body style="display: flex"><div id=list></div><p>Beside</p>`,
	`<div id=list style="display: flex; flex-wrap: wrap; width: 200px; gap: 2px"></div>`,
	`<div id=list style="display: flex; flex-direction: column; gap: 2px"></div>`,
	`<div id=list style="display: flex; flex-direction: column; height: 90px; overflow: auto"></div>`,
	`<div id=list style="display: flex; width: 200px"></div>`,
	`<div id=list style="display: grid; grid-template-columns: 1fr auto"></div>`,
	`<table id=list></table>`, `<style>td { border: solid }</style><table style="border-collapse: collapse"><tbody id=list></table>`,
	`<table style="border-collapse: collapse; border: 3px solid; height: 300px"><tr><th colspan=2>A<tbody id=list><tfoot><tr><td>B</table>`,
	`<div style="position: relative"><p>Above</p><div style="transform: scale(1)"><div id=list></div></div></div>`,
}

func newGrower(e editor) *grower {
	g := &grower{editor: e, list: e.doc.ElementByID("list")}
	g.list.SetAttr("style", g.list.Attr("style")+";"+choose(e, "", "", "width: 150px", e.style()))
	g.chooseItems()
	return g
}

func (g *grower) chooseItems() {
	filled := func(tag, css string, children ...*dom.Node) *dom.Node {
		element := g.doc.CreateElement(tag)
		element.SetAttr("style", css)
		for _, child := range children {
			_ = element.AppendChild(child)
		}
		return element
	}
	text := func() *dom.Node { return g.doc.CreateText(g.text()) }
	tag, css := choose(g.editor, "div", "p", "li", "span", "button"), g.style()
	g.item = choose(g.editor, g.node, text,
		func() *dom.Node { return filled(tag, "", text()) },
		func() *dom.Node { return filled(tag, css, text()) },
		func() *dom.Node { return filled(tag, g.style(), text(), g.node()) },
		func() *dom.Node { return choose(g.editor, text(), filled("br", ""), filled("span", css, text())) },
		func() *dom.Node {
			return filled(tag, choose(g.editor, "position: absolute;", "position: fixed;", "")+css, text())
		},
		func() *dom.Node { return filled("tr", "", filled("td", "", text()), filled("td", css, text())) },
	)
	if (g.list.Tag() == "table" || g.list.Tag() == "tbody") && g.IntN(4) > 0 {
		g.item = func() *dom.Node { return filled("tr", "", filled("td", css, text()), filled("td", "", text())) }
	}
}

func (g *grower) edit() {
	switch kind := g.IntN(20); {
	case kind < 3:
		g.editor.edit()
	case kind == 3:
		g.chooseItems()
	case kind == 4:
		_ = g.list.InsertBefore(g.item(), choose(g.editor, g.list.FirstChild(), g.list.LastChild()))
	case kind < 7 && g.list.LastChild().IsText():
		g.list.LastChild().SetData(g.list.LastChild().Data() + g.text())
	case g.list.Tag() == "pre" && kind < 19:
		_ = g.list.SetTextContent(g.list.TextContent() + g.text())
	default:
		for range 1 + g.IntN(3) {
			_ = g.list.AppendChild(g.item())
		}
	}
}

func TestIncrementalLayoutMatchesFreshLayout(t *testing.T) {
	for seed := range uint64(*seeds) {
		compareWithFresh(t, seed, editBodies[seed%5], func(e editor) func() { return e.edit })
	}
}

func TestLayoutAfterAppendsMatchesFreshLayout(t *testing.T) {
	for i, body := range growingBodies {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			for seed := i; seed < *seeds; seed += len(growingBodies) {
				compareWithFresh(t, uint64(seed), body, func(e editor) func() { return newGrower(e).edit })
			}
		})
	}
}

// compareWithFresh changes a page at random. A twin gets the same changes, but no layout until its turn to be compared.
func compareWithFresh(t *testing.T, seed uint64, body string, edits func(editor) func()) {
	t.Helper()
	setup := editor{Rand: rand.New(rand.NewPCG(seed, 1))}
	start, runLength := choose(setup, "<!doctype html>", "<!doctype html>", "")+editSheet+body, choose(setup, 1, 2, 3, 8)
	interval := choose(setup, 1, 2, 3) // edits between layouts
	begin := func() (*dom.Document, func()) {
		e := editor{rand.New(rand.NewPCG(seed, 0)), parse(t, start)}
		return e.doc, edits(e)
	}
	doc, edit := begin()
	live := render(doc, trace.OutputOnly)
	for count := 1; count <= 120; count++ {
		var want, got []string
		layout.WithRunLength(runLength, func() {
			if edit(); count%interval == 0 {
				live.UpdateLayout()
				live.Root().ScrollSize() // fills the caches that only reads do
			}
			if count%12 == 0 {
				got = dump(live.Root())
			}
		})
		if got == nil {
			continue
		}
		layout.WithRunLength(math.MaxInt32, func() {
			twin, edit := begin()
			for range count {
				edit()
			}
			fresh := render(twin, trace.OutputOnly)
			fresh.UpdateLayout()
			want = dump(fresh.Root())
		})
		if !slices.Equal(want, got) {
			t.Errorf("seed %d, after %d edits (-fresh +incremental):\n%s\n%s", seed, count, cmp.Diff(want, got), markup.Outer(doc.Body()))
			return
		}
	}
}
