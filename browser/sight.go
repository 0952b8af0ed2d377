package browser

import (
	"cmp"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/paint"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/internal/webapi/input"
	"github.com/frameloop/frameloop/trace"
)

// A sight is what the user sees of an action's element.
type sight struct {
	element *dom.Node
	box     *layout.Box
	bounds  geom.Rect
	// point is where to put the pointer.
	point geom.Point
	// obstacle is "" if the action can go ahead. other is the element that is to blame, if any is.
	obstacle trace.GapKind
	other    *dom.Node
	// found is the text or the options that the element has, in place of those that the action names.
	found string
	// scrollMayHelp says that the element is out of view, or under something that does not scroll with it.
	scrollMayHelp bool
}

// look sees the page as it was last laid out, so it is safe in an alarm.
func (w *window) look(d *deed) sight {
	if d.Verb == action.Type {
		return w.lookAtFocus(d.Text)
	}
	s := sight{element: w.find(d.aim)}
	if s.element == nil {
		return sight{obstacle: trace.NoElement}
	}
	if d.Exact && d.Selector == "" {
		s.box, s.point = firstBox(s.element), geom.Point{X: d.X, Y: d.Y}
		if size := w.pipeline.Viewport(); !(geom.Rect{Width: size.Width, Height: size.Height}).Contains(s.point) {
			s.obstacle = trace.OffscreenElement
		}
		return s
	}
	part := paint.SVGPartOf(s.element)
	if s.box = firstBox(s.element); s.box == nil && part != nil && part.Bounds() != (geom.Rect{}) {
		s.box = part.Box
	} else if part = nil; s.box == nil {
		s.obstacle, s.other = trace.HiddenElement, hiderOf(s.element)
		if whole := cmp.Or(s.other, s.element).ParentElement(); whole != nil && (whole.LocalName() == "svg" || whole.Tag() == "select") {
			s.obstacle, s.other = trace.UnplacedElement, whole
		}
		return s
	}
	if s.bounds = s.box.ClientBounds(); part != nil {
		s.bounds = part.ClientBounds()
	}
	port := w.portOf(s.box)
	shown, _ := s.bounds.Intersect(port)
	centred := port.Contains(s.bounds.Center())
	// A scrolling page's centre is seldom on the screen.
	if s.point = s.bounds.Center(); !shown.Empty() && (!centred || d.Verb == action.Scroll) {
		s.point = shown.Center()
	}
	switch {
	case d.Exact:
		w.lookAtPoint(&s, geom.Point{X: s.bounds.X + d.X, Y: s.bounds.Y + d.Y}, port, d.carries)
	case d.carries && port.Contains(s.point): // what is being dragged is often over where it is going
	case isPage(s.element) && !port.Contains(s.point):
		s.point = port.Center()
	case !isPage(s.element):
		w.findObstacle(&s, port, centred)
	}
	if disabled := input.DisabledBy(s.element); disabled != nil && s.obstacle == "" && d.Verb.Presses() && !d.carries {
		s.obstacle, s.other = trace.DisabledElement, disabled
	}
	if d.Verb == action.Select && s.obstacle == "" && input.OptionNamed(s.element, d.Text) == nil {
		s.obstacle, s.found = trace.NoOption, optionsOf(s.element)
	}
	return s
}

// lookAtPoint is for an action that says where in its element it goes.
func (w *window) lookAtPoint(s *sight, point geom.Point, port geom.Rect, mayBeCovered bool) {
	s.point = point
	if hit := w.lastElementAt(point.X, point.Y); hit == nil || !port.Contains(point) {
		s.obstacle, s.scrollMayHelp = trace.OffscreenElement, true
	} else if !mayBeCovered && !input.Reaches(hit, s.element) {
		s.obstacle, s.other = trace.CoveredElement, hit
	}
}

func (w *window) lookAtFocus(text string) sight {
	if !w.typedInto().input.TakesTyping(text) {
		return sight{element: w.input.Focused(), obstacle: trace.NoTextField}
	}
	return sight{}
}

func (w *window) findObstacle(s *sight, port geom.Rect, centred bool) {
	hit := w.lastElementAt(s.point.X, s.point.Y)
	if input.Reaches(hit, s.element) {
		return
	}
	around := input.Encloses(hit, s.element)
	if around || s.box.HasFragments() || s.bounds.Empty() {
		for _, part := range partsOf(s.element, s.box) {
			if p := part.Center(); input.Reaches(w.lastElementAt(p.X, p.Y), s.element) {
				s.point = p
				return
			}
		}
	}
	switch inherited := s.box.Style.Inherited; {
	case inherited.Visibility != style.VisibilityVisible:
		s.obstacle = trace.HiddenElement
	case s.bounds.Empty(): // what overflows it may yet be brought into view
		s.obstacle, s.scrollMayHelp = trace.HiddenElement, !centred && s.element.FirstChild() != nil
	case hit == nil || !port.Contains(s.point):
		s.obstacle, s.scrollMayHelp = trace.OffscreenElement, true
	case inherited.NoPointerEvents || isInert(s.element):
		s.obstacle, s.other, s.scrollMayHelp = trace.InertElement, hit, !centred
	case around && !centred:
		s.obstacle, s.scrollMayHelp = trace.OffscreenElement, true
	default:
		s.obstacle, s.other = trace.CoveredElement, hit
		s.scrollMayHelp = !centred || staysPut(hit) && w.lastElementAt(s.point.X, port.Center().Y) != hit
	}
}

// partsOf returns the first few lines and children of an element, whose own centre may
// be between them: a link that wraps, a table's row, a box around floats.
func partsOf(element *dom.Node, box *layout.Box) []geom.Rect {
	const most = 8
	parts := box.ClientRects()
	for child := range element.Children() {
		if inner := firstBox(child); inner != nil && len(parts) < most {
			parts = append(parts, inner.ClientBounds())
		}
	}
	return parts[:min(len(parts), most)]
}

// isPage reports whether an element stands for the whole page, which any point of the viewport is on.
func isPage(element *dom.Node) bool { return element.Tag() == "html" || element.Tag() == "body" }

// firstBox returns an element's box, or that of its first child if it has display: contents.
func firstBox(element *dom.Node) *layout.Box {
	if box := layout.Of(element); box != nil {
		return box
	}
	for child := range element.Children() {
		if box := firstBox(child); box != nil {
			return box
		}
	}
	return nil
}

// hiderOf returns the outermost element around one with no box that has none either, or nil.
func hiderOf(element *dom.Node) (hider *dom.Node) {
	for n := element.ParentElement(); n != nil && firstBox(n) == nil; n = n.ParentElement() {
		hider = n
	}
	return hider
}

// portOf returns the part of the viewport in which the scroll containers around a box let it show.
func (w *window) portOf(box *layout.Box) geom.Rect {
	port := geom.Rect{Width: w.pipeline.Viewport().Width, Height: w.pipeline.Viewport().Height}
	for c := box.Container; c != nil && !c.IsViewport(); c = c.Container {
		if c.Scrolls() {
			port, _ = port.Intersect(c.ToViewport().Bounds(c.PaddingRect()))
		}
	}
	return port
}

// staysPut reports whether an element keeps its place while the page scrolls, as a banner or a sticky header does.
func staysPut(element *dom.Node) bool {
	for box := layout.Of(element); box != nil; box = box.Container {
		if box.IsFixed() || box.Style.Box.Position == style.PositionSticky {
			return true
		}
	}
	return false
}

func isInert(element *dom.Node) bool {
	for element != nil && !element.HasAttr("inert") {
		element = element.ParentElement()
	}
	return element != nil
}

// gap returns the facts of an obstacle.
func (s sight) gap(d *deed) trace.Gap {
	name := func(element *dom.Node) string {
		if element == nil {
			return ""
		}
		return element.String()
	}
	return trace.Gap{Kind: s.obstacle, Via: "action", Subject: d.text, Element: name(s.element), Detail: cmp.Or(s.found, name(s.other))}
}
