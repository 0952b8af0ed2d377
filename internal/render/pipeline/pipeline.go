// Package pipeline ties style, layout and paint together. It knows which of them
// is out of date, runs each only when a frame or a script needs it, and charges
// the clock for the work.
package pipeline

import (
	"cmp"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Config is what a pipeline needs of its page.
type Config struct {
	Document      *dom.Document
	Width, Height int // of the viewport
	Clock         *clock.Clock
	Tracer        *tracer.Tracer
	// NeedFrame is called when Dirty turns true, and perhaps again while it is. It may be nil.
	NeedFrame func()
	// InScript reports whether a script is running, and so to blame for a forced style or layout. It may be nil.
	InScript func() bool
	// Restyled is called when a script has forced styles up to date.
	Restyled func()
	// Work counts a forced style or layout towards the limit on endless loops. It may be nil.
	Work func(statements int)
	// Image returns a CSS image, if it has loaded. It may be nil.
	Image func(url string) *display.Image
}

// The viewport's size, unless another is asked for.
const (
	DefaultWidth  = 800
	DefaultHeight = 600
)

// CheckViewport returns an error for a size that cannot be rendered.
func CheckViewport(width, height int) error {
	const most = 16384
	return cmp.Or(words.Within(words.Say("options.width"), width, 1, most), words.Within(words.Say("options.height"), height, 1, most))
}

// A Pipeline renders one document.
type Pipeline struct {
	config Config
	styles *style.Engine
	tree   *layout.Tree

	unpainted bool // the screen does not show the latest style, layout or scrolling
	wanted    bool // somebody asked for a frame
	resized   bool
	scrolls   []Scroll
	glides    []*Glide

	fit, painted func() // see Embed
}

// New returns the pipeline of a document. It does no work until it is asked for some.
func New(config Config) *Pipeline {
	p := &Pipeline{config: config, unpainted: true}
	p.styles = style.NewEngine(config.Document, style.Options{Width: p.Viewport().Width, Height: p.Viewport().Height, Tracer: config.Tracer})
	p.styles.OnDirty = p.needFrame
	p.tree = layout.NewTree(config.Document, p.Viewport(), imageSize)
	p.tree.Scrolled = func(b *layout.Box) { p.scrolled(b, true) }
	host.Watch(config.Document, host.Watcher{
		ChildList: func(c host.ChildListChange) {
			if c.Next == nil && len(c.Removed) == 0 {
				p.childrenChanged(c.Parent, c.Added[0])
			} else {
				p.childrenChanged(c.Parent, nil)
			}
		},
		Data: func(c host.DataChange) {
			if parent := c.Node.Parent(); parent != nil {
				p.childrenChanged(parent, nil)
			}
		},
		Distribution: func(host *dom.Node) { p.childrenChanged(host, nil) },
		Removing: func(n *dom.Node) {
			if n.IsConnected() {
				p.tree.Removing(n)
			}
		},
		Attribute: func(c host.AttributeChange) {
			if c.Element.IsConnected() && (p.tree.AttributeChanged(c.Element, c.Name) || paintsAttribute(c)) {
				p.Repaint()
			}
		},
		State: func(n *dom.Node, changed host.State) {
			if changed&host.Control != 0 && n.Tag() == "textarea" && n.IsConnected() {
				p.Resized(n)
			}
			if b := layout.Of(n); changed&host.Control != 0 || b != nil && (b.Kind == layout.Replaced || n.Tag() == "button") {
				p.Repaint()
			}
		},
	})
	return p
}

// childrenChanged takes the first new child too, if the change only added some at the end.
func (p *Pipeline) childrenChanged(parent, appended *dom.Node) {
	if !parent.IsConnected() {
		return
	}
	if shows := p.tree.ChildrenChanged(parent, appended); paintsChildren(parent) {
		p.Repaint()
	} else if shows {
		p.needFrame()
	}
}

// paintsAttribute reports whether paint reads the attribute: it draws controls and SVG straight from the DOM.
func paintsAttribute(c host.AttributeChange) bool {
	b := layout.Of(c.Element)
	return c.Element.Tag() == "" || b != nil && b.Kind == layout.Replaced
}

// paintsChildren reports whether paint draws n's children, which have no boxes, straight from the DOM.
func paintsChildren(n *dom.Node) bool {
	switch n.Tag() {
	case "select", "optgroup", "option":
		return true
	}
	return n.IsElement() && n.Tag() == ""
}

func imageSize(element *dom.Node) (geom.Size, bool) {
	content := display.ContentOf(element)
	if content == nil {
		return geom.Size{}, false
	}
	width, height := content.Size()
	return geom.Size{Width: float64(width), Height: float64(height)}, true
}

func (p *Pipeline) needFrame() {
	if p.config.NeedFrame != nil {
		p.config.NeedFrame()
	}
}

// Document returns the document that is rendered.
func (p *Pipeline) Document() *dom.Document { return p.config.Document }

// Style returns the engine that styles the document.
func (p *Pipeline) Style() *style.Engine { return p.styles }

// Dirty reports whether a frame has something to do.
func (p *Pipeline) Dirty() bool {
	return p.unpainted || p.wanted || p.EventsPending() || p.tree.Dirty() || p.styles.Dirty()
}

// RequestFrame asks for a frame even though nothing has changed, as a new observer does.
func (p *Pipeline) RequestFrame() {
	p.wanted = true
	p.needFrame()
}

// StartFrame answers RequestFrame, and reports whether the viewport was resized since the last frame.
func (p *Pipeline) StartFrame() (resized bool) {
	resized, p.resized, p.wanted = p.resized, false, false
	return resized
}

// Repaint says that something looks different, though no box has changed: a canvas was drawn on.
func (p *Pipeline) Repaint() {
	p.unpainted = true
	p.needFrame()
}

// Resized says that an element's natural size may have changed: an image has arrived.
func (p *Pipeline) Resized(element *dom.Node) {
	if p.tree.ContentChanged(element) {
		p.Repaint()
	}
}

// Viewport returns the size of the viewport.
func (p *Pipeline) Viewport() geom.Size {
	return geom.Size{Width: float64(p.config.Width), Height: float64(p.config.Height)}
}

// Resize changes the size of the viewport.
func (p *Pipeline) Resize(width, height int) {
	if width == p.config.Width && height == p.config.Height {
		return
	}
	p.config.Width, p.config.Height, p.resized = width, height, true
	p.styles.SetViewport(p.Viewport().Width, p.Viewport().Height)
	p.tree.Resize(p.Viewport())
	p.RequestFrame()
}

// UpdateLayout brings style and then layout up to date, as a frame does.
func (p *Pipeline) UpdateLayout() { p.ForceLayout("") }

// ForceStyle works out the styles that are out of date, for a script's read. via names the API, such as "getComputedStyle".
func (p *Pipeline) ForceStyle(via string) {
	if p.updateStyle(via); p.styles.HasContainers() {
		p.ForceLayout(via)
	}
}

func (p *Pipeline) updateStyle(via string) {
	if !p.styles.Dirty() {
		return
	}
	via = p.blame(via)
	p.config.Tracer.Start(trace.Event{Work: trace.Style, Via: via})
	result := p.styles.Update()
	for _, change := range result.Changes {
		p.tree.StyleChanged(change)
		p.unpainted = p.unpainted || change.Visible
	}
	p.finish(via, result.Restyled, clock.CostStyle, clock.CostStyleElement)
	if via != "" && p.config.Restyled != nil {
		p.config.Restyled()
	}
}

// ForceLayout is UpdateLayout for a script's read. via names the API, such as "offsetWidth".
func (p *Pipeline) ForceLayout(via string) {
	if p.fit != nil {
		p.fit()
	}
	for range maxContainerDepth {
		p.updateStyle(via)
		if p.layOut(via); !p.styles.MeasureContainers(contentSize) {
			return
		}
	}
}

// maxContainerDepth bounds the rounds of style and layout, of which each level of @container takes one.
const maxContainerDepth = 16

func contentSize(element *dom.Node) (css.Viewport, bool) {
	b := layout.Of(element)
	if b == nil || b.HasFragments() {
		return css.Viewport{}, false
	}
	return css.Viewport(b.ContentRect().Size()), true
}

func (p *Pipeline) layOut(via string) {
	if !p.tree.Rebuild() {
		p.tree.Update() // a transform may have shortened what scrolls
		return
	}
	via = p.blame(via)
	p.config.Tracer.Start(trace.Event{Work: trace.Layout, Via: via})
	p.unpainted = true
	p.finish(via, p.tree.Update(), clock.CostLayout, clock.CostLayoutBox)
}

// blame drops via if the browser itself is asking, as when a click moves the focus.
func (p *Pipeline) blame(via string) string {
	if p.config.InScript != nil && !p.config.InScript() {
		return ""
	}
	return via
}

// statementsPerItem is roughly how many statements run in the real time that an element's style or layout takes.
const statementsPerItem = 20

func (p *Pipeline) finish(via string, count int, cost, costEach time.Duration) {
	p.config.Clock.Spend(cost + costEach*time.Duration(count))
	if p.config.Tracer.On() {
		p.config.Tracer.EndWith(trace.Effort{Count: count, Forced: via != ""})
	}
	if via != "" && p.config.Work != nil {
		p.config.Work(statementsPerItem*count + p.tree.TakeVisits())
	}
}

// Paint brings the screen up to date, and reports whether it had to. It records the
// picture only if somebody reads the trace, and makes no pixels.
func (p *Pipeline) Paint() bool {
	p.UpdateLayout()
	if !p.unpainted {
		return false
	}
	if p.unpainted = false; p.painted != nil {
		p.painted()
		return false
	}
	t := p.config.Tracer
	t.Start(trace.Event{Work: trace.Paint})
	p.config.Clock.Spend(clock.CostPaint)
	t.End()
	if t.On() {
		t.Emit(trace.Event{Kind: trace.Painted, Detail: trace.Picture{Drawing: p.drawing()}})
	}
	return true
}

// Picture returns the page as it would be painted now.
func (p *Pipeline) Picture() trace.Drawing {
	p.UpdateLayout()
	return p.drawing()
}

// Root returns the viewport's box, as last laid out.
func (p *Pipeline) Root() *layout.Box { return p.tree.Root() }

// Box returns an element's box, or nil. via is as for ForceLayout, and "" if no script is asking.
func (p *Pipeline) Box(element *dom.Node, via string) *layout.Box {
	if !element.IsConnected() || element.Document() != p.config.Document {
		return nil
	}
	p.ForceLayout(via)
	return layout.Of(element)
}

// Rect returns where an element is in the viewport, if it has a box.
func (p *Pipeline) Rect(element *dom.Node) (geom.Rect, bool) {
	if b := p.Box(element, ""); b != nil {
		return b.ClientBounds(), true
	}
	return geom.Rect{}, false
}

// Rendered reports whether an element is displayed and visible, and so may take the focus.
func (p *Pipeline) Rendered(element *dom.Node) bool {
	p.ForceStyle("focus")
	p.tree.Rebuild()
	b := layout.Of(element)
	return b != nil && b.Style.Inherited.Visibility == style.VisibilityVisible
}
