package pipeline_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/trace"
)

type page struct {
	*pipeline.Pipeline
	doc      *dom.Document
	clock    *clock.Clock
	work     []string
	asked    bool
	inScript bool
}

// open returns a page that has been painted once.
func open(t *testing.T, html string) *page {
	t.Helper()
	p := &page{doc: dom.NewDocument(), clock: clock.NewClock(1)}
	if _, err := markup.NewParser(p.doc, "page.html", "<!doctype html>"+html).Next(); err != nil {
		t.Fatal(err)
	}
	names := map[trace.Work]string{trace.Style: "style", trace.Layout: "layout", trace.Paint: "paint"}
	p.Pipeline = pipeline.New(pipeline.Config{
		Document: p.doc, Width: 800, Height: 600, Clock: p.clock,
		NeedFrame: func() { p.asked = true }, InScript: func() bool { return p.inScript },
		Tracer: tracer.New(p.clock, trace.NoStatements, func(e trace.Event) {
			if effort, _ := e.Detail.(trace.Effort); effort.Forced {
				p.work = append(p.work, fmt.Sprint(names[e.Work], " for ", e.Via))
			} else if e.Kind == trace.End {
				p.work = append(p.work, names[e.Work])
			}
		}),
	})
	p.Paint()
	p.work, p.asked = nil, false
	return p
}

func TestAFrameDoesOnlyWhatTheChangeNeeds(t *testing.T) {
	for name, test := range map[string]struct {
		change func(box *dom.Node)
		want   []string
	}{
		"nothing":       {func(*dom.Node) {}, nil},
		"colour":        {func(box *dom.Node) { box.SetAttr("style", "color: red") }, []string{"style", "paint"}},
		"width":         {func(box *dom.Node) { box.SetAttr("style", "width: 5px") }, []string{"style", "layout", "paint"}},
		"text":          {func(box *dom.Node) { box.FirstChild().SetData("new") }, []string{"layout", "paint"}},
		"hidden text":   {func(box *dom.Node) { box.NextSibling().FirstChild().SetData("new") }, nil},
		"detached node": {func(box *dom.Node) { box.Document().CreateElement("p").SetAttr("style", "width: 5px") }, nil},
	} {
		p := open(t, "<div id=box>text</div><p hidden>text</p>")
		before := p.clock.Now()
		test.change(p.doc.ElementByID("box"))
		if wanted := test.want != nil; p.asked != wanted || p.Dirty() != wanted {
			t.Errorf("%s: asked for a frame %v, dirty %v, want %v", name, p.asked, p.Dirty(), wanted)
		}
		p.Paint()
		if diff := cmp.Diff(test.want, p.work); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		if spent := p.clock.Now() > before; p.Dirty() || spent != (test.want != nil) {
			t.Errorf("%s: afterwards dirty %v, time spent %v", name, p.Dirty(), spent)
		}
	}
}

func TestOnlyAScriptsReadIsForced(t *testing.T) {
	p := open(t, "<div id=box></div>")
	box := p.doc.ElementByID("box")
	for _, css := range []string{"width: 5px", "width: 6px"} {
		p.inScript = !p.inScript
		box.SetAttr("style", css)
		p.Box(box, "offsetWidth")
		p.Box(box, "offsetHeight")
	}
	p.Paint()
	if diff := cmp.Diff([]string{"style for offsetWidth", "layout for offsetWidth", "style", "layout", "paint"}, p.work); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestResizeLaysOutAgainAndIsReportedOnce(t *testing.T) {
	p := open(t, `<div id=box style="position: fixed; width: 50vw; height: 50%"></div>`)
	p.Resize(400, 100)
	if r, _ := p.Rect(p.doc.ElementByID("box")); r.Size() != (geom.Size{Width: 200, Height: 50}) {
		t.Errorf("the box is %v, want 200 by 50", r)
	}
	if first, second := p.StartFrame(), p.StartFrame(); !first || second {
		t.Errorf("two frames saw a resize: %v and %v", first, second)
	}
}

func TestTheWheelPassesOnWhatABoxCannotScroll(t *testing.T) {
	p := open(t, `<div id=pane style="height: 100px; overflow: auto"><div id=clipped style="height: 130px; overflow: hidden">
		<p id=inner style="height: 500px"></div></div><div style="height: 2000px"></div>`)
	for range 3 {
		p.Wheel(p.doc.ElementByID("inner"), 0, 20)
	}
	got := []float64{p.Box(p.doc.ElementByID("clipped"), "").Scroll.Y, p.Box(p.doc.ElementByID("pane"), "").Scroll.Y, p.Root().Scroll.Y}
	if diff := cmp.Diff([]float64{0, 30, 20}, got); diff != "" {
		t.Errorf("offsets from the inside out (-want +got):\n%s", diff)
	}
	if s := p.TakeScrolls(); len(s) != 2 || s[0].Target.ID() != "pane" || s[1].Target != p.doc.Node {
		t.Errorf("pending scrolls are %v, want the pane's and the document's", s)
	}
}

func TestASmoothScrollTakesFramesUnlessInterrupted(t *testing.T) {
	p := open(t, `<html style="scroll-behavior: smooth"><div style="height: 2000px"></div>`)
	var ends []bool
	done := func(interrupted bool) { ends = append(ends, interrupted) }
	p.Scroll(p.Root(), geom.Point{Y: 900}, pipeline.Auto).Done = done
	p.Scroll(p.Root(), geom.Point{Y: 400}, pipeline.Auto).Done = done
	frames := 0
	for last := 0.0; p.Dirty() && frames < 100; frames++ {
		p.clock.Spend(time.Second / 60)
		scrolls, y := p.TakeScrolls(), p.Root().Scroll.Y
		if y < last || len(scrolls) != 1 || scrolls[0].Ended != (len(ends) == 2) {
			t.Fatalf("frame %d went from %v to %v, with %v", frames, last, y, scrolls)
		}
		last = y
		p.Paint()
	}
	if y := p.Root().Scroll.Y; y != 400 || frames < 5 || !cmp.Equal(ends, []bool{true, false}) {
		t.Errorf("at %v after %d frames; interrupted: %v", y, frames, ends)
	}
}
