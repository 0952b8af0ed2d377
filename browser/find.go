package browser

import (
	"strconv"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/locate"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/paint"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Query returns the first element that matches a selector. It is an error if none does.
// Besides CSS, a selector may find by role, label or text: see [Page.Plan]. One with a role brings layout up to date.
func (p *Page) Query(text string) (*dom.Node, error) {
	locator, err := locate.Parse(text)
	if err == nil && locator.NeedsStyle() {
		err = p.layOut()
	}
	if err != nil {
		return nil, err
	}
	if element := p.window.find(locator); element != nil {
		return element, nil
	}
	return nil, words.Say("page.no-element").Text("selector", strconv.Quote(text)).Err()
}

// An Element is what a user would see of one.
type Element struct {
	Node *dom.Node
	// Hidden says that style hides it, and Focused that it has the focus.
	Hidden, Focused bool
	// X, Y, Width and Height are its getBoundingClientRect.
	X, Y, Width, Height float64
	// Shown is a field's value, or else the text in it that is displayed, on one line. Name is its accessible name.
	Shown, Name string
}

// Elements brings layout up to date, with no task, and returns every element that matches a selector.
func (p *Page) Elements(text string) ([]Element, error) {
	locator, err := locate.Parse(text)
	if err == nil {
		err = p.layOut()
	}
	if err != nil {
		return nil, err
	}
	w := p.window
	var elements []Element
	for _, n := range locator.All(w.document.Node, isHidden) {
		box := w.boxOf(n)
		if part := paint.SVGPartOf(n); part != nil && layout.Of(n) == nil {
			box = part.ClientBounds()
		}
		elements = append(elements, Element{
			Node: n, Hidden: isHidden(n), Focused: n == w.input.Focused(), X: box.X, Y: box.Y, Width: box.Width, Height: box.Height,
			Shown: locate.OneLine(w.shownText(n)), Name: locate.Name(n, isHidden),
		})
	}
	return elements, nil
}

// layOut enters the engine, since time passes, and a worker may run in it.
func (p *Page) layOut() error {
	if p.err == nil {
		p.err = p.window.engine.Enter(p.window.pipeline.UpdateLayout)
	}
	return p.err
}

// find goes by the last layout, so it is safe in an alarm.
func (w *window) find(locator *locate.Locator) *dom.Node {
	return locator.First(w.document.Node, isHidden)
}

func isHidden(element *dom.Node) bool {
	// What is inside a select or an svg has no box of its own.
	for n := element.ParentElement(); n != nil && layout.Of(element) == nil; n = n.ParentElement() {
		if n.Tag() == "select" || n.LocalName() == "svg" {
			return isHidden(n)
		}
	}
	box := firstBox(element)
	return box == nil || box.Style.Inherited.Visibility != style.VisibilityVisible
}
