package pipeline

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A Scroll is a scroll event that waits for the next frame.
type Scroll struct {
	// Target is an element, or the document for the viewport.
	Target *dom.Node
	// Ended says that scrollend follows. It does not on the way of a smooth scroll.
	Ended bool
}

// TakeScrolls returns what has scrolled since it was last called, in the order that each first did.
func (p *Pipeline) TakeScrolls() []Scroll {
	if len(p.glides) > 0 {
		p.UpdateLayout()
		p.advanceGlides()
	}
	scrolls := p.scrolls
	p.scrolls = nil
	return scrolls
}

// EventsPending reports whether the next frame has a scroll or a resize event to fire.
func (p *Pipeline) EventsPending() bool { return len(p.scrolls)+len(p.glides) > 0 || p.resized }

func (p *Pipeline) scrolled(b *layout.Box, ended bool) {
	p.Repaint()
	if b.Node == nil {
		return
	}
	if i := slices.IndexFunc(p.scrolls, func(s Scroll) bool { return s.Target == b.Node }); i >= 0 {
		p.scrolls[i].Ended = p.scrolls[i].Ended || ended
	} else {
		p.scrolls = append(p.scrolls, Scroll{b.Node, ended})
	}
}

// Wheel scrolls the nearest box at or around from that the user can scroll that way. from may be nil.
func (p *Pipeline) Wheel(from *dom.Node, dx, dy float64) {
	p.UpdateLayout()
	b := p.Root()
	for ; from != nil; from = from.FlatParent() {
		if own := layout.Of(from); own != nil {
			b = own
			break
		}
	}
	for ; b != nil; b = b.Container {
		x, y := b.UserScrolls()
		to := b.Scroll
		if x {
			to.X += dx
		}
		if y {
			to.Y += dy
		}
		if b.ClampScroll(to) != b.Scroll {
			p.Scroll(b, to, Instant)
			return
		}
	}
}

// An Alignment says where in a scrollport a box is brought, on one axis.
type Alignment string

// The alignments. The first four are those of scrollIntoView.
const (
	Start   Alignment = "start"
	Center  Alignment = "center"
	End     Alignment = "end"
	Nearest Alignment = "nearest"
	// CenterIfHidden leaves alone a box that is all in view, and is Nearest for one that is partly so.
	CenterIfHidden Alignment = "center if hidden"
)

// Reveal scrolls an element into view if it is not, as taking the focus does.
func (p *Pipeline) Reveal(element *dom.Node) {
	if b := p.Box(element, "focus"); b != nil {
		p.ScrollIntoView(b, CenterIfHidden, CenterIfHidden)
	}
}

// ScrollIntoView scrolls every scroll container around b, from the inside out. Layout must be up to date.
//
// https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view
func (p *Pipeline) ScrollIntoView(b *layout.Box, horizontal, vertical Alignment) {
	p.ScrollIntoViewWith(b, horizontal, vertical, Auto)
}

// ScrollIntoViewWith is ScrollIntoView with a behavior. It returns the last smooth scroll that it started, or nil.
func (p *Pipeline) ScrollIntoViewWith(b *layout.Box, horizontal, vertical Alignment, behavior Behavior) (last *Glide) {
	target := b.Bounds().Outset(scrollEdges(b.Style, "scroll-margin", geom.Size{}))
	for ; b.Container != nil && !b.IsFixed(); b = b.Container {
		target = b.ToContainer().Bounds(target)
		scroller := b.Container
		if !scroller.Scrolls() {
			continue
		}
		port, before := scroller.PaddingRect(), scroller.Scroll
		port = port.Inset(scrollEdges(p.scrollStyle(scroller), "scroll-padding", port.Size()))
		after := scroller.ClampScroll(before.Add(geom.Point{
			X: horizontal.distance(target.X-port.X, target.Width, port.Width),
			Y: vertical.distance(target.Y-port.Y, target.Height, port.Height),
		}))
		last = cmp.Or(p.Scroll(scroller, after, behavior), last)
		target = target.Translate(before.Sub(after))
		if shown, ok := target.Intersect(port); ok {
			target = shown
		}
	}
	return last
}

// scrollStyle returns the style that says how a box scrolls: the root element's for the viewport.
func (p *Pipeline) scrollStyle(b *layout.Box) *style.Style {
	if b.IsViewport() {
		return cmp.Or(style.Of(p.config.Document.DocumentElement()), b.Style)
	}
	return b.Style
}

// scrollEdges reads scroll-margin or scroll-padding, which only scrolling into view needs.
func scrollEdges(s *style.Style, property string, base geom.Size) geom.Edges {
	side := func(name string, base float64) float64 {
		v := s.Get(property + name)
		if v.Kind == css.Numeric && v.Text == "%" {
			return v.Number * base / 100
		} else if v.Kind == css.Numeric {
			return v.Number
		}
		return 0
	}
	return geom.Edges{
		Top: side("-top", base.Height), Right: side("-right", base.Width),
		Bottom: side("-bottom", base.Height), Left: side("-left", base.Width),
	}
}

// distance returns how far to scroll a port for a target that begins at start within it.
func (a Alignment) distance(start, size, port float64) float64 {
	toStart, toEnd := start, start+size-port
	switch {
	case a == Start:
		return toStart
	case a == End:
		return toEnd
	case a == Center, a == CenterIfHidden && (start >= port || start+size <= 0):
		return (toStart + toEnd) / 2
	case toStart*toEnd <= 0: // it is inside the port, or covers it
		return 0
	case toStart > 0:
		return min(toStart, toEnd)
	}
	return max(toStart, toEnd)
}
