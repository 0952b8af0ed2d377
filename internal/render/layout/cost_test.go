package layout_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/trace"
)

// shapes are kinds of long page. Each item is five elements, and has a number to put in an id.
var shapes = []struct{ name, before, item string }{
	{"cards", `<style>.card { display: flex; gap: 8px; padding: 4px } .card div { flex: 1 }</style>`,
		`<div class=card><b id=b%d>No.</b><div><p>Some text that <i>describes</i> this card.</p></div><span>more</span></div>`},
	{"blocks", ``, `<p id=b%d>One line of text.</p><p>Two</p><p>Three</p><p>Four</p><p>Five</p>`},
	{"grid", `<body style="display: grid; grid-template-columns: repeat(4, 1fr)">`,
		`<div><h3 id=b%d>Title</h3><p>Some text that <i>describes</i> this card.</p><a>more</a></div>`},
	{"table", `<table>`, `<tr><td id=b%d>No.<td>A name<td>Some text about it<td>42`},
}

func longPage(shape, elements int) string {
	var html strings.Builder
	html.WriteString(shapes[shape].before)
	for i := range elements / 5 {
		fmt.Fprintf(&html, shapes[shape].item, i)
	}
	return html.String()
}

func TestOneChangeLaysOutOnlyItsPath(t *testing.T) {
	p := open(t, longPage(0, 1000))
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

func TestLayingOutAgainAllocatesNothing(t *testing.T) {
	doc := parse(t, "<!doctype html><div style='display: flex; flex-wrap: wrap'>"+strings.Repeat("<p style='width: 9%'>some <b>text</b></p>", 200))
	style.NewEngine(doc, style.Options{Width: 800, Height: 600}).Update()
	size := geom.Size{Width: 800, Height: 600}
	tree, laidOut := layout.NewTree(doc, size, nil), 0
	allocations := testing.AllocsPerRun(10, func() {
		size.Width++
		tree.Resize(size)
		laidOut = tree.Update()
	})
	if allocations > 0 || laidOut < 200 {
		t.Errorf("%v allocations for %d boxes", allocations, laidOut)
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

func eachLongPage(b *testing.B, run func(b *testing.B, html string, elements int)) {
	for i, shape := range shapes {
		for _, elements := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(shape.name, "/", elements), func(b *testing.B) {
				b.ReportAllocs()
				run(b, "<!doctype html>"+longPage(i, elements), elements)
			})
		}
	}
}

// BenchmarkFirstLayout times making the boxes and laying them out, without parsing or style.
func BenchmarkFirstLayout(b *testing.B) {
	eachLongPage(b, func(b *testing.B, html string, _ int) {
		for b.Loop() {
			b.StopTimer()
			p := render(parse(b, html), trace.OutputOnly)
			p.ForceStyle("")
			runtime.GC() // what parsing left is not layout's to collect
			b.StartTimer()
			p.UpdateLayout()
		}
	})
}

// BenchmarkOneChangedBox times a whole frame after a change that moves half of the page.
func BenchmarkOneChangedBox(b *testing.B) {
	eachLongPage(b, func(b *testing.B, html string, elements int) {
		p := render(parse(b, html), trace.OutputOnly)
		p.Paint()
		element := p.doc.ElementByID(fmt.Sprint("b", elements/10))
		for i := 0; b.Loop(); i++ {
			element.SetAttr("style", [...]string{"height: 80px", "height: 90px"}[i%2])
			p.Paint()
		}
	})
}
