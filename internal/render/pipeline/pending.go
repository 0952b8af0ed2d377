package pipeline

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/trace"
)

type styleEngine struct{}

func newStyleEngine(*Pipeline) *styleEngine     { return &styleEngine{} }
func (*styleEngine) Dirty() bool                { return false }
func (*styleEngine) Resize(_, _ float64)        {}
func (*styleEngine) Update(func(*dom.Node)) int { return 0 }

func (p *Pipeline) source() layout.Source {
	none := func(*dom.Node) *style.Style { return nil }
	return layout.Source{Style: none, Before: none, After: none, ImageSize: imageSize}
}

func (p *Pipeline) drawing() trace.Drawing { return &display.List{} }

// HitTest returns the element at a point of the viewport, or nil outside it.
func (p *Pipeline) HitTest(x, y float64) *dom.Node { return nil }

// HitTestAll returns the elements at a point of the viewport, topmost first.
func (p *Pipeline) HitTestAll(x, y float64) []*dom.Node { return nil }

// Rendered reports whether an element has a box that is visible.
func (p *Pipeline) Rendered(element *dom.Node) bool { return element.IsConnected() }
