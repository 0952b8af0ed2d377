package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/trace"
)

// A page is a document with its rendering, and no scripts.
type page struct {
	*pipeline.Pipeline
	doc     *dom.Document
	laidOut int // boxes, by the last layout
	work    int // the statements that forced layouts have counted as
}

func parse(t testing.TB, html string) *dom.Document {
	t.Helper()
	doc := dom.NewDocument()
	if script, err := markup.NewParser(doc, "page.html", html).Next(); script != nil || err != nil {
		t.Fatalf("parsing stopped at %v: %v", script, err)
	}
	return doc
}

func render(doc *dom.Document, level trace.Level) *page {
	p, clock := &page{doc: doc}, clock.NewClock(1)
	t := tracer.New(clock, level, func(e trace.Event) {
		if effort, ok := e.Detail.(trace.Effort); ok && e.Work == trace.Layout {
			p.laidOut = effort.Count
		}
	})
	p.Pipeline = pipeline.New(pipeline.Config{
		Document: doc, Width: 800, Height: 600, Clock: clock, Tracer: t,
		Work: func(statements int) { p.work += statements },
	})
	return p
}

func open(t testing.TB, html string) *page {
	t.Helper()
	p := render(parse(t, "<!doctype html>"+html), trace.NoStatements)
	p.UpdateLayout()
	return p
}

// restyle sets an element's inline style, and returns how many boxes that made it lay out.
func (p *page) restyle(id, css string) int {
	p.laidOut = 0
	p.doc.ElementByID(id).SetAttr("style", css)
	p.UpdateLayout()
	return p.laidOut
}

// dump returns a line for each box, with all that paint and scripts can see of it.
func dump(b *layout.Box) []string {
	var out strings.Builder
	var visit func(b *layout.Box, indent string)
	visit = func(b *layout.Box, indent string) {
		fmt.Fprintf(&out, "%s%v kind %d %v %v", indent, b.Node, b.Kind, b.ClientRects(), b.Style.Inherited.Color)
		if !b.HasFragments() {
			fmt.Fprint(&out, b.Margin, b.Border, b.Padding, b.ScrollSize(), b.DecoratedRect())
		}
		for _, f := range b.Fragments {
			fmt.Fprintf(&out, " %q", f.Text)
		}
		out.WriteByte('\n')
		for _, child := range b.Children {
			visit(child, indent+" ")
		}
	}
	visit(b, "")
	return strings.Split(out.String(), "\n")
}

// texts returns what the fragments in a box draw.
func texts(b *layout.Box) (list []string) {
	for _, f := range b.Fragments {
		if f.Text != "" {
			list = append(list, f.Text)
		}
	}
	for _, child := range b.Children {
		list = append(list, texts(child)...)
	}
	return list
}
