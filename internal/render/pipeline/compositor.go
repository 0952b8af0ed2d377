package pipeline

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop/vsync"
	"github.com/frameloop/frameloop/internal/render/animation"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/trace"
)

// A compositor goes on drawing the last frame's boxes while the main thread is busy.
//
// Departure: it reads controls, canvases and SVG from the page, so it may show a change to them early.
type compositor struct {
	pipeline   *Pipeline
	root       *layout.Box
	snapshot   layout.Snapshot
	animations []animation.Composited
	boxes      []*layout.Box // of each animation
	shown      float64       // the time of what is on the screen
}

// Commit hands what has just been painted to the compositor, with its animations and their timeline's time.
// It returns nil if there is nothing to animate.
func (p *Pipeline) Commit(animations []animation.Composited, now float64) vsync.Compositor {
	animations = slices.DeleteFunc(animations, func(a animation.Composited) bool {
		b := layout.Of(a.Element)
		return b == nil || b.HasFragments()
	})
	if len(animations) == 0 {
		return nil
	}
	c := &compositor{pipeline: p, snapshot: layout.NewSnapshot(p.Root()), animations: animations, shown: now}
	c.root = c.snapshot[p.Root()]
	for _, a := range animations {
		c.boxes = append(c.boxes, layout.Of(a.Element))
	}
	return c
}

func milliseconds(t time.Duration) float64 { return float64(t) / float64(time.Millisecond) }

func (c *compositor) Moves(vsync time.Duration) bool {
	return slices.ContainsFunc(c.animations, func(a animation.Composited) bool { return a.Moves(c.shown, milliseconds(vsync)) })
}

func (c *compositor) Draw(vsync time.Duration) {
	c.shown = milliseconds(vsync)
	for i, b := range c.boxes {
		if copied := c.snapshot[b]; copied != nil {
			c.snapshot.Restyle(b, copied.Style.Composited(c.animations[i].Values(c.shown, copied.Width, copied.Height)))
		}
	}
	c.pipeline.config.Tracer.Emit(trace.Event{Kind: trace.Painted, Name: trace.ByCompositor, Detail: trace.Picture{Drawing: c.pipeline.draw(c.root)}})
}
