package layout_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/trace"
)

// A growth is a page with an element, #list, that gains children with some text in them.
type growth struct{ name, html, tag string }

var growths = []growth{
	{"blocks", `<div id=list></div>`, "p"},
	{"numbered", `<style>li:nth-child(odd) { color: red } li:last-child { margin: 9px }</style><ol id=list></ol>`, "li"},
	{"shrink-to-fit", `<body style="display: flex"><div id=list></div>`, "p"},
	{"spans", `<body id=list><h1>Log</h1>`, "span"},
	{"nested-spans", `<p><b id=list></b></p>`, "span"},
	{"buttons", `<div id=list></div>`, "button"},
	{"absolute", `<style>p { position: absolute }</style><div id=list></div>`, "p"},
	{"flex-row", `<div id=list style="display: flex"></div>`, "p"},
	{"flex-wrap", `<div id=list style="display: flex; flex-wrap: wrap"></div>`, "p"},
	{"flex-column", `<div id=list style="display: flex; flex-direction: column; height: 90px; overflow: auto"></div>`, "p"},
	{"table", `<table style="border-collapse: collapse"><tbody id=list></table>`, "tr"},
}

func (g growth) add(doc *dom.Document, count int) {
	for range count {
		item := doc.CreateElement(g.tag)
		_ = item.SetTextContent("some text ")
		_ = doc.ElementByID("list").AppendChild(item)
	}
}

func TestAppendCostsNoMoreInALongList(t *testing.T) {
	for _, g := range growths {
		p := open(t, g.html)
		costAfter := func(siblings int) int {
			g.add(p.doc, siblings)
			p.ForceLayout("offsetHeight")
			g.add(p.doc, 1)
			p.work = 0
			p.ForceLayout("offsetHeight")
			return p.work
		}
		if short, long := costAfter(1000), costAfter(9000); short == 0 || long > short+1000 {
			t.Errorf("%s: an append cost %d statements after 1,000 siblings, and %d after 10,000", g.name, short, long)
		}
	}
}

func TestScrollAnchoringSeesThroughRuns(t *testing.T) {
	offsets := func(runLength int) (list []float64) {
		layout.WithRunLength(runLength, func() {
			p := open(t, `<p id=top></p><div id=list></div>`)
			for height := range 20 {
				growths[0].add(p.doc, 30)
				p.UpdateLayout()
				p.Scroll(p.Root(), geom.Point{Y: float64(height * 333)}, pipeline.Instant)
				p.doc.ElementByID("list").FirstChild().SetAttr("style", fmt.Sprintf("padding: %dpx", height))
				p.UpdateLayout()
				list = append(list, p.Root().Scroll.Y-float64(height*333))
			}
		})
		return list
	}
	if want, got := offsets(math.MaxInt32), offsets(4); !slices.Equal(want, got) || slices.Max(want) == 0 {
		t.Errorf("anchoring scrolled by %v, want %v and not all zero", got, want)
	}
}

// BenchmarkAppend times a frame that adds one child to a list that starts with some number of them.
func BenchmarkAppend(b *testing.B) {
	for _, g := range growths {
		for _, siblings := range []int{1000, 100_000} {
			b.Run(fmt.Sprint(g.name, "/", siblings), func(b *testing.B) {
				p := render(parse(b, "<!doctype html>"+g.html), trace.OutputOnly)
				g.add(p.doc, siblings)
				p.Paint()
				for b.Loop() {
					g.add(p.doc, 1)
					p.Paint()
				}
			})
		}
	}
}
