package browser

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/trace"
)

// joinLoop ties a frame's engine to the others, so that they act as one thread.
func (w *window) joinLoop() {
	top := w.top()
	w.engine.Outer = top.engine
	w.engine.AfterCheckpoint, top.engine.AfterCheckpoint = top.finishCheckpoint, top.finishCheckpoint
	w.tracer.Here = func() trace.Position {
		for _, other := range slices.Backward(top.windows()) {
			if pos := other.engine.Here(); pos.Line > 0 {
				return pos
			}
		}
		return trace.Position{}
	}
	r, parent := w.realm, w.frame.parent
	r.Global.Replaceable("origin", func() idl.Value { return r.String(w.origin) })
	if w.origin == parent.origin {
		for _, name := range []string{"localStorage", "sessionStorage"} {
			r.Global.Value(name, func() idl.Value { return w.adopt(parent, parent.realm.Global.Object().Get(name)) })
		}
	}
}

// finishCheckpoint extends one window's microtask checkpoint to all of them.
//
// Departure: each window has a queue of its own, so the microtasks of two windows do not interleave.
func (w *window) finishCheckpoint() {
	all := w.windows()
	if slices.ContainsFunc(all, func(other *window) bool { return !other.engine.StackEmpty() }) {
		return
	}
	for ran := true; ran; {
		ran = false
		for _, other := range all {
			if before := other.engine.Microtasks(); before > 0 && !other.engine.Draining() {
				other.engine.RunMicrotasks()
				ran = true
			}
		}
	}
	for _, other := range all {
		other.engine.ResetBudget()
		other.notifyAboutRejections()
	}
}

// fit gives the frame's viewport the size of its element's content box.
func (f *frame) fit() {
	var size geom.Size
	if box := f.parent.pipeline.Box(f.element, ""); box != nil {
		size = box.ContentRect().Size()
	}
	if f.content != nil {
		const most = 4096
		f.content.pipeline.Resize(int(min(size.Width, most)), int(min(size.Height, most)))
	}
}

// updateFrames gives each frame its part of the rendering.
//
// Departure: a frame's steps come together, after its parent's animation-frame callbacks.
func (w *window) updateFrames(timestamp time.Duration) {
	for _, f := range slices.Clone(w.children) {
		if f.content != nil && !f.removed {
			f.fit()
			f.content.UpdateTheRendering(timestamp)
		}
	}
}

func (w *window) anyFrame(test func(*window) bool) bool {
	return slices.ContainsFunc(w.children, func(f *frame) bool { return f.content != nil && test(f.content) })
}

// Content returns what is painted in the frame's place.
func (f *frame) Content() display.Content {
	if f.content == nil {
		return nil
	}
	return f.content.pipeline
}

// typedInto returns the window that has the keyboard.
func (w *window) typedInto() *window {
	if f := w.frameOf(w.input.Focused()); f != nil && f.content != nil {
		return f.content.typedInto()
	}
	return w
}

// deliver hands input to the window that it is over, or that has the keyboard.
func (w *window) deliver(in trace.UserInput) {
	switch in.Type {
	case trace.KeyDown, trace.KeyUp, trace.TextInput:
		w.typedInto().input.Handle(in)
		return
	case trace.PointerMove, trace.PointerDown, trace.PointerUp, trace.Wheel:
		if f := w.frameAt(in.X, in.Y); f != nil {
			at := f.inside(geom.Point{X: in.X, Y: in.Y})
			if in.X, in.Y = at.X, at.Y; in.Type == trace.PointerDown {
				w.input.Focus(f.element, false)
			}
			f.window().deliver(in)
			return
		}
	}
	w.input.Handle(in)
}

func (w *window) frameAt(x, y float64) *frame {
	var hit *dom.Node
	if len(w.children) > 0 && !w.input.Captured() {
		hit = w.pipeline.HitTest(x, y)
	}
	return w.frameOf(hit)
}

// inside maps a point of the parent's viewport to the frame's.
func (f *frame) inside(p geom.Point) geom.Point {
	box := f.parent.pipeline.Box(f.element, "")
	inverse, _ := box.ToViewport().Invert()
	return inverse.Apply(p).Sub(box.ContentRect().Origin())
}
