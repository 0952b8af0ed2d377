// Package geometry binds what scripts can ask of layout: rectangles, offsets,
// scrolling, hit testing, ResizeObserver and IntersectionObserver. A read made
// while layout is out of date brings it up to date there and then.
//
// https://drafts.csswg.org/cssom-view/
package geometry

import (
	"image"
	"math"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/observer"
	"github.com/frameloop/frameloop/trace"
)

// Geometry runs the steps of a frame that report changes of geometry.
// Each step makes its own span in the trace, if it has something to do.
type Geometry struct {
	// URL returns the page's URL, which the ResizeObserver loop error names. It may be nil.
	URL func() string

	realm         *idl.Realm
	events        *events.Events
	page          *pipeline.Pipeline
	doc           *dom.Document
	resizes       *observer.Resizes
	intersections *observer.Intersections
	observing     bool // an observer has been given a target
}

// Install adds the interfaces and members to a window's realm.
func Install(r *idl.Realm, ev *events.Events, page *pipeline.Pipeline) *Geometry {
	g := &Geometry{realm: r, events: ev, page: page, doc: page.Document(), resizes: observer.NewResizes(measure)}
	g.intersections = observer.NewIntersections(func(run func()) {
		r.QueueTask(trace.DOMManipulation, "IntersectionObserver", run)
	})
	g.installRects()
	g.installElement()
	g.installSVG()
	g.installRange()
	g.installScrolling()
	g.installDocument()
	g.installWindow()
	g.installResizeObserver()
	g.installIntersectionObserver()

	ev.ScrollOffset = func() (x, y float64) { return page.Root().Scroll.X, page.Root().Scroll.Y }
	ev.PaddingOrigin = func(n *dom.Node) (x, y float64) {
		b := page.Box(n, "offsetX")
		for b != nil && b.HasFragments() {
			b = b.Container
		}
		if b == nil {
			return 0, 0
		}
		p := b.ToViewport().Apply(b.PaddingRect().Origin())
		return p.X, p.Y
	}
	ev.LastBox = func(n *dom.Node) image.Rectangle {
		b := layout.Of(n)
		if b == nil {
			return image.Rectangle{}
		}
		r := b.ClientBounds()
		return image.Rect(round(r.X), round(r.Y), round(r.Right()), round(r.Bottom()))
	}
	return g
}

// Observed reports whether a script could tell, through events or observers, when the next frame comes.
func (g *Geometry) Observed() bool { return g.observing || g.page.EventsPending() }

func (g *Geometry) startObserving() {
	g.observing = true
	g.page.RequestFrame()
}

// round takes halves upwards, as Chromium does.
func round(x float64) int { return int(math.Floor(x + 0.5)) }

func (g *Geometry) startStep(name string) {
	g.realm.Tracer.Start(trace.Event{Work: trace.RenderingStep, Name: name})
}

// RunResizeSteps fires resize if the viewport has changed. It is the first step of every frame.
//
// https://drafts.csswg.org/cssom-view/#document-run-the-resize-steps
func (g *Geometry) RunResizeSteps() {
	if g.page.StartFrame() {
		g.startStep("resize")
		g.events.Fire(g.events.Global, "resize")
		g.realm.Tracer.End()
	}
}

// RunScrollSteps fires one scroll event at each thing that has scrolled since the last frame.
//
// https://drafts.csswg.org/cssom-view/#document-run-the-scroll-steps
func (g *Geometry) RunScrollSteps() {
	scrolls := g.page.TakeScrolls()
	if len(scrolls) == 0 {
		return
	}
	g.startStep("scroll")
	for _, s := range scrolls {
		g.events.Dispatch(s.Target, events.Init{Type: "scroll", Bubbles: s.Target == g.doc.Node})
		if s.Ended {
			g.events.Dispatch(s.Target, events.Init{Type: "scrollend", Bubbles: s.Target == g.doc.Node})
		}
	}
	g.realm.Tracer.End()
}
