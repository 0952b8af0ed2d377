package browser

import (
	"image"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/render/geom"
)

// rendering is the window's style, layout and paint.
type rendering struct{}

func (w *window) installRendering() {}

// WantsFrame reports whether a frame would have anything to do.
func (w *window) WantsFrame() bool { return w.animationFrames.Len() > 0 }

// FramesObserved reports whether a script could tell when the next frame comes.
func (w *window) FramesObserved() bool { return w.animationFrames.Len() > 0 }

func (w *window) runResizeSteps()                   {}
func (w *window) runScrollSteps()                   {}
func (w *window) evaluateMediaQueries()             {}
func (w *window) updateAnimations(time.Duration)    {}
func (w *window) updateStyleAndLayout()             {}
func (w *window) updateIntersections(time.Duration) {}
func (w *window) paint()                            {}

func (w *window) computedValue(*dom.Node, string) string { return "" }
func (w *window) boxOf(*dom.Node) geom.Rect              { return geom.Rect{} }
func (w *window) lastBox(*dom.Node) image.Rectangle      { return image.Rectangle{} }
func (w *window) lastElementAt(_, _ float64) *dom.Node   { return nil }

func (w *window) screenshot() *image.RGBA {
	return image.NewRGBA(image.Rect(0, 0, w.options.Width, w.options.Height))
}

func (w *window) inputPage() input.Page {
	return input.Page{
		HitTest:  func(_, _ float64) *dom.Node { return nil },
		Rect:     func(*dom.Node) (x, y, width, height float64) { return },
		Rendered: func(*dom.Node) bool { return true },
		Scroll:   func(*dom.Node, float64, float64) {},
		Reveal:   func(*dom.Node) {},
	}
}
