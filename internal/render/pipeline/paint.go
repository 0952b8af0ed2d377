package pipeline

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/paint"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/trace"
)

func (p *Pipeline) drawing() trace.Drawing { return p.draw(p.Root()) }

func (p *Pipeline) draw(root *layout.Box) *display.List {
	return paint.Build(root, paint.Options{
		Image:       p.config.Image,
		Placeholder: func(n *dom.Node) *style.Style { return style.OfPseudo(n, style.Placeholder) },
		Backdrop:    func(n *dom.Node) *style.Style { return style.OfPseudo(n, style.Backdrop) },
	})
}

// HitTest returns the element at a point of the viewport, or nil outside it.
func (p *Pipeline) HitTest(x, y float64) *dom.Node {
	p.UpdateLayout()
	return p.LastHit(x, y)
}

// LastHit is HitTest on the boxes as they were last laid out.
func (p *Pipeline) LastHit(x, y float64) *dom.Node {
	point := geom.Point{X: x, Y: y}
	return paint.SVGHit(p.elementOf(paint.HitTest(p.Root(), point)), point)
}

// HitTestAll returns the elements at a point of the viewport, topmost first.
func (p *Pipeline) HitTestAll(x, y float64) []*dom.Node {
	p.UpdateLayout()
	var elements []*dom.Node
	for _, b := range paint.HitTestAll(p.Root(), geom.Point{X: x, Y: y}) {
		if element := p.elementOf(b); element != nil {
			elements = append(elements, paint.SVGHit(element, geom.Point{X: x, Y: y}), element)
		}
	}
	return slices.Compact(elements)
}

func (p *Pipeline) elementOf(b *layout.Box) *dom.Node {
	switch {
	case b == nil:
		return nil
	case b.IsViewport():
		return p.config.Document.DocumentElement()
	}
	return b.Element()
}

// CaretAt returns the offset in a text field's text that is nearest to a point of the viewport.
func (p *Pipeline) CaretAt(field *dom.Node, x, y float64) int {
	if b := p.Box(field, ""); b != nil {
		return paint.CaretAt(b, geom.Point{X: x, Y: y})
	}
	return 0
}

// CaretIn returns the place in an element's text that is nearest to a point of the viewport.
func (p *Pipeline) CaretIn(element *dom.Node, x, y float64) (*dom.Node, int) {
	if forms.EditingHost(element) != nil { // elsewhere the last layout will do
		p.UpdateLayout()
	}
	return layout.CaretIn(element, geom.Point{X: x, Y: y})
}

// Selectable reports whether the user may select in an element, as it was last styled.
func (*Pipeline) Selectable(element *dom.Node) bool {
	s := style.Of(element)
	return s != nil && !s.Get("user-select").Is("none")
}
