package pipeline

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/style"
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

// Rendered reports whether an element has a box that is visible.
func (p *Pipeline) Rendered(element *dom.Node) bool { return element.IsConnected() }
