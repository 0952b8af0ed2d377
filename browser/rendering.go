package browser

import (
	"image"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/internal/webapi/canvas"
	"github.com/frameloop/frameloop/internal/webapi/cssom"
	"github.com/frameloop/frameloop/internal/webapi/geometry"
	"github.com/frameloop/frameloop/internal/webapi/input"
	"github.com/frameloop/frameloop/render"
)

// rendering is the window's style, layout and paint.
type rendering struct {
	pipeline *pipeline.Pipeline
	geometry *geometry.Geometry
	cssom    *cssom.CSSOM

	callbacksWait bool // this frame runs no animation-frame callbacks
}

// View returns the page as it is rendered.
func (p *Page) View() *render.View { return (*render.View)(p.window.pipeline) }

func (w *window) installRendering() {
	var images *canvas.Bindings
	w.pipeline = pipeline.New(pipeline.Config{
		Document: w.document, Width: w.options.Width, Height: w.options.Height,
		Clock: w.clock, Tracer: w.tracer, NeedFrame: w.pacer.Request, Work: w.engine.Work,
		InScript: func() bool { return !w.engine.StackEmpty() },
		Restyled: func() { w.input.Restyled() },
		Image:    func(url string) *display.Image { return images.Background(url) },
	})
	if f := w.frame; f != nil {
		w.pipeline.Embed(f.fit, f.parent.pipeline.Repaint)
	}
	images = w.installImages()
	w.installStyles()
	w.installPreloads()
	w.installMedia()
	w.geometry = geometry.Install(w.realm, w.events, w.pipeline)
	w.geometry.URL = func() string { return w.url }
}

// WantsFrame reports whether a frame would have anything to do.
func (w *window) WantsFrame() bool {
	return w.animationFrames.Len() > 0 || w.pipeline.Dirty() || w.cssom.WantsFrame() || w.viewTransitions.WantsFrame() ||
		w.input.WantsFrame() || w.anyFrame((*window).WantsFrame)
}

func (w *window) runResizeSteps()       { w.geometry.RunResizeSteps() }
func (w *window) runScrollSteps()       { w.geometry.RunScrollSteps() }
func (w *window) evaluateMediaQueries() { w.cssom.EvaluateMediaQueries() }
func (w *window) updateStyleAndLayout() { w.geometry.UpdateLayoutAndResizeObservers() }
func (w *window) updateIntersections()  { w.geometry.UpdateIntersections() }

// Chromium decides whether a frame runs callbacks before it moves the animations. So if
// the first is asked for by an animation's event or promise, it waits for the next frame.
func (w *window) updateAnimations(timestamp time.Duration) {
	none := w.animationFrames.Len() == 0 && !w.input.FrameHasWork()
	w.cssom.UpdateAnimations(timestamp)
	w.callbacksWait = none && w.animationFrames.Len() > 0
}

func (w *window) runAnimationFrameCallbacks(timestamp time.Duration) {
	if !w.callbacksWait {
		w.animationFrames.Run(timestamp)
	}
}

func (w *window) paint() {
	if w.pipeline.Paint() {
		w.pacer.Stats.Painted++
	}
	if w.cssom.FramePainted(); w.frame == nil && w.tracer.On() {
		w.pacer.Compositor = w.pipeline.Commit(w.cssom.Composited())
	}
}

func (w *window) boxOf(element *dom.Node) geom.Rect {
	r, _ := w.pipeline.Rect(element)
	return r
}

// lastElementAt does not lay out, so it is safe in an alarm.
func (w *window) lastElementAt(x, y float64) *dom.Node { return w.pipeline.LastHit(x, y) }

func (w *window) saveScroll() (restore func()) {
	var position geom.Point
	if viewport := w.pipeline.Root(); viewport != nil {
		position = viewport.Scroll
	}
	return func() {
		w.pipeline.UpdateLayout()
		w.pipeline.Scroll(w.pipeline.Root(), position, pipeline.Instant)
	}
}

func (w *window) screenshot() *image.RGBA { return w.pipeline.Picture().Image(1) }

func (w *window) inputPage() input.Page {
	return input.Page{
		HitTest: w.pipeline.HitTest, Rendered: w.pipeline.Rendered, Scroll: w.pipeline.Wheel, Reveal: w.pipeline.Reveal,
		CaretAt: w.pipeline.CaretAt,
		Rect: func(element *dom.Node) (x, y, width, height float64) {
			r := w.boxOf(element)
			return r.X, r.Y, r.Width, r.Height
		},
	}
}

// holdFrames stops the rendering while a view transition updates the page.
func (w *window) holdFrames(held bool) {
	if held {
		w.pacer.Pause()
	} else if !w.hidden {
		w.pacer.Resume()
	}
}
