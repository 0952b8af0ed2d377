package style

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/render/css"
)

// dependents lists the selectors that look at one feature. Each is known by its
// key, which an element must have to match it, and by how far a change reaches.
type dependents struct {
	byKey selector.FeatureMap[selector.Reach]
	reach selector.Reach // of them all
}

// A sweep is a search, put off until the update, for the elements that a change reaches.
type sweep struct {
	from       *dom.Node
	dependents *dependents
	// reach is Self for the children of from, Descendants or Siblings for all below it, or Anywhere.
	reach selector.Reach
}

func (e *Engine) watchRules(rules []*rule) {
	for _, r := range rules {
		key := fold(r.selector.Key(), e.doc.Quirks)
		r.selector.Dependencies(func(f selector.Feature, reach selector.Reach) {
			f = fold(f, e.doc.Quirks)
			eachState(f, func(f selector.Feature) {
				d := e.dependents.Get(f)
				if d == nil {
					d = &dependents{}
					e.dependents.Set(f, d)
				}
				d.byKey.Set(key, d.byKey.Get(key)|reach)
				d.reach |= reach
			})
		})
	}
}

// eachState visits a feature, or each of its states if it has several.
func eachState(f selector.Feature, visit func(selector.Feature)) {
	if f.Kind != selector.State {
		visit(f)
	}
	for states := f.State; states != 0; states &= states - 1 {
		visit(selector.Feature{Kind: selector.State, State: states & -states})
	}
}

func (e *Engine) watch() {
	// Inline declarations follow the attribute in whichever document the element is.
	host.Watch(e.doc, host.Watcher{Related: true, Attribute: e.attributeChanged})
	host.Watch(e.doc, host.Watcher{
		Inserted: e.inserted, Removed: e.removed, ChildList: e.placesChanged, ChildrenChanged: e.childrenChanged,
		Distribution: e.redistributed,
		State: func(element *dom.Node, changed host.State) {
			eachState(selector.Feature{Kind: selector.State, State: changed}, func(f selector.Feature) { e.featureChanged(element, f) })
		},
	})
}

// mark queues an element, unless it is not rendered or will be styled along with a new ancestor.
func (e *Engine) mark(element *dom.Node, w work) {
	if element == nil || !element.IsConnected() {
		return
	}
	r := recordSlot.Get(element)
	if r == nil || r.style == nil {
		if e.parentRecord(element) == nil {
			return
		}
		r = ensureRecord(element)
	}
	waiting := r.work != 0
	if r.work |= w; !waiting {
		e.queue = append(e.queue, queued{element: element})
		e.announce()
	}
}

// announce calls OnDirty if the work just queued is the first.
func (e *Engine) announce() {
	if len(e.queue)+len(e.sweeps) == 1 && e.OnDirty != nil {
		e.OnDirty()
	}
}

func (e *Engine) inserted(n *dom.Node) {
	if n.IsElement() && (n.IsConnected() || n.InShadowTree()) {
		e.mark(n, restyleSubtree)
		if hasSheetOwner(n) {
			e.scopeChanged(e.rootOf(n))
		}
	}
}

func (e *Engine) removed(n, parent *dom.Node) {
	if n.IsElement() && (parent.IsConnected() || parent.InShadowTree()) {
		e.hideSubtree(n)
		if hasSheetOwner(n) {
			e.scopeChanged(e.rootOf(parent))
		}
	}
}

// hasSheetOwner also drops the sheets of style elements, which get a new one each time they are connected.
func hasSheetOwner(root *dom.Node) (found bool) {
	for n := root; n != nil; n = n.Following(root) {
		if ownsSheet(n) {
			if found = true; n.Tag() != "link" {
				sheetSlot.Set(n, nil)
			}
		}
	}
	return found
}

func (e *Engine) childrenChanged(parent *dom.Node) {
	if ownsSheet(parent) && parent.Tag() != "link" {
		sheetSlot.Set(parent, nil)
		e.scopeChanged(parent.Root())
	}
	if parent.IsElement() {
		e.featureChanged(parent, selector.Feature{Kind: selector.Children})
	}
}

// placesChanged restyles the siblings whose places a change has moved. After an append, that is at most one.
func (e *Engine) placesChanged(c host.ChildListChange) {
	removes := slices.ContainsFunc(c.Removed, (*dom.Node).IsElement)
	if !c.Parent.IsConnected() || !removes && !slices.ContainsFunc(c.Added, (*dom.Node).IsElement) {
		return
	}
	movesLater := removes || c.Next != nil
	if movesLater {
		e.matcher.Recount()
	}
	// Through :has(), even an appended element matters to those before it.
	if d := e.dependents.Get(selector.Feature{Kind: selector.Position}); d != nil && (movesLater || d.reach&selector.Anywhere != 0) {
		e.queueSweeps(c.Parent, d, d.reach)
	}
	if d := e.dependents.Get(selector.Feature{Kind: selector.PositionFromEnd}); d != nil {
		e.queueSweeps(c.Parent, d, d.reach)
	}
	if last := (selector.Feature{Kind: selector.Last}); c.Previous != nil && e.dependents.Get(last) != nil {
		previous := c.Previous
		if !previous.IsElement() {
			previous = previous.PreviousElementSibling()
		}
		if previous != nil {
			e.featureChanged(previous, last)
		}
	}
}

// redistributed restyles a shadow host's children, any of which may have left the flat tree or moved in it.
func (e *Engine) redistributed(host *dom.Node) {
	for child := range host.Children() {
		if child.FlatParent() == nil || Of(child.FlatParent()) == nil {
			e.hideSubtree(child)
		}
	}
	for n := range host.ShadowRoot().Descendants() {
		if n.IsElement() && n.FlatParent() == nil {
			e.hideSubtree(n)
		}
	}
	e.mark(host, restyleSubtree)
}

func (e *Engine) attributeChanged(c host.AttributeChange) {
	element, own := c.Element, e.writingInline == c.Element
	e.writingInline = nil
	r := recordSlot.Get(element)
	if c.Name == "style" && r != nil && !own {
		r.inline = nil
	}
	if c.Old == c.New && !c.Added && !c.Removed && !own || !element.IsConnected() || element.Document() != e.doc {
		return
	}
	switch {
	case c.Name == "style" && own:
		e.mark(element, e.inlineWork)
	case c.Name == "style":
		e.mark(element, recascade)
	case c.Name == "class":
		before, after := webtext.Fields(c.Old), element.Classes()
		for _, class := range slices.Concat(before, after) {
			if slices.Contains(before, class) != slices.Contains(after, class) {
				e.featureChanged(element, selector.Feature{Kind: selector.Class, Name: class})
			}
		}
	case c.Name == "id":
		e.featureChanged(element, selector.Feature{Kind: selector.ID, Name: c.Old})
		e.featureChanged(element, selector.Feature{Kind: selector.ID, Name: c.New})
	case ownsSheet(element):
		if sheet := sheetSlot.Get(element); sheet != nil && c.Name == "media" {
			sheet.Media = css.ParseMedia(c.New)
		}
		e.scopeChanged(e.rootOf(element))
	case isPresentational(c.Name) && element.Tag() == "table":
		e.mark(element, restyleSubtree)
	case isPresentational(c.Name):
		e.mark(element, rematch)
	}
	personal := func(s styled) bool { return s.base != nil && s.base.personal && s.base.Generated.Content != nil }
	if r != nil && (personal(r.styled) || r.pseudos != nil && slices.ContainsFunc(r.pseudos[:], personal)) {
		e.mark(element, recascade) // for attr()
	}
	e.featureChanged(element, selector.Feature{Kind: selector.Attribute, Name: webtext.Lower(c.Name)})
}

func (e *Engine) featureChanged(element *dom.Node, f selector.Feature) {
	f = fold(f, e.doc.Quirks)
	d := e.dependents.Get(f)
	if d == nil || !element.IsConnected() {
		return
	}
	// The element may have just lost the very key that it matched by.
	if d.byKey.Get(f)&selector.Self != 0 || e.reaches(d, element, selector.Self) {
		e.mark(element, rematch)
	}
	e.queueSweeps(element, d, d.reach&(selector.Descendants|selector.Anywhere))
	e.queueSweeps(element.Parent(), d, d.reach&selector.Siblings)
}

func (e *Engine) queueSweeps(from *dom.Node, d *dependents, reaches selector.Reach) {
	for ; reaches != 0; reaches &= reaches - 1 {
		s := sweep{from, d, reaches & -reaches}
		if s.reach == selector.Anywhere {
			s.from = e.doc.Node
		}
		if !e.queuedSweeps[s] {
			e.sweeps, e.queuedSweeps[s] = append(e.sweeps, s), true
			e.announce()
		}
	}
}

func (e *Engine) reaches(d *dependents, element *dom.Node, reach selector.Reach) (found bool) {
	if d.reach&reach != 0 {
		eachKey(element, e.doc.Quirks, true, func(key selector.Feature) { found = found || d.byKey.Get(key)&reach != 0 })
	}
	return found
}

func (e *Engine) runSweeps() {
	for _, s := range e.sweeps {
		e.sweepChildren(s.from, s)
	}
	clear(e.sweeps)
	clear(e.queuedSweeps)
	e.sweeps = e.sweeps[:0]
}

func (e *Engine) sweepChildren(parent *dom.Node, s sweep) {
	for child := parent.FirstElementChild(); child != nil; child = child.NextElementSibling() {
		r := recordSlot.Get(child)
		if r == nil || r.style == nil || r.work&restyleSubtree != 0 {
			continue
		}
		if e.reaches(s.dependents, child, s.reach) {
			e.mark(child, rematch)
		}
		if s.reach != selector.Self {
			e.sweepChildren(child, s)
		}
	}
	if shadow := parent.ShadowRoot(); shadow != nil && s.reach != selector.Self {
		e.sweepChildren(shadow, s)
	}
}
