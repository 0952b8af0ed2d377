package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// sync rebuilds the stale boxes at and below b.
func (t *Tree) sync(b *Box) {
	if b.is(stale) || t.syncChildren(b) || b.hasAppended() && !t.addAppended(b) {
		t.rebuild(b)
	}
	b.flags &^= stale | staleBelow
}

// syncChildren reports whether a child went from inline-level to block-level, or back.
func (t *Tree) syncChildren(b *Box) (moved bool) {
	for r, children := range b.runs() {
		if !r.synced {
			moved = t.syncEach(children) || moved
			r.synced = true
		}
	}
	return t.syncEach(b.rest()) || moved
}

func (t *Tree) syncEach(children []*Box) (moved bool) {
	for _, child := range children {
		switch {
		case !child.is(stale|staleBelow) || child.is(discarded):
		case child.is(anonymous):
			child.flags &^= staleBelow
			moved = t.syncChildren(child) || moved
		default:
			before := child.placement
			t.sync(child)
			moved = moved || child.placement != before
		}
	}
	return moved
}

// A collector gathers the boxes that belong to one parent, before any are wrapped.
type collector struct {
	*Tree
	parent *Box
	stamp  uint32
	found  []*Box
	cursor
}

// A cursor is what the boxes found so far mean for the next.
type cursor struct {
	inline  bool // white space here would follow other inline content
	ordinal int
	stride  int
}

func (t *Tree) newCollector(b *Box) collector {
	t.rebuilds++
	t.recount = true
	return collector{Tree: t, parent: b, stamp: t.rebuilds, found: t.boxes.get(), cursor: cursor{inline: b.Kind == Inline}}
}

// rebuild compares b's children with the DOM. Boxes that are still wanted are kept, with their layout.
//
// https://drafts.csswg.org/css-display/#intro
func (t *Tree) rebuild(b *Box) {
	if b.is(splitInline) {
		b.Kind = Inline
	}
	c := t.newCollector(b)
	switch {
	case b.Kind == Replaced:
		t.updateNatural(b)
	case b.Kind == LineBreak:
	case b.Node == nil:
		c.addMarker()
		c.addContent()
	default:
		c.startList()
		c.addMarker()
		c.addChildrenOf(b.Node, b.Style, b)
	}
	t.discardMissing(b, c.stamp)
	if b.Kind == Inline {
		t.splitIfNeeded(b, c.found)
	}
	c.leaveTail()
	t.arrange(b, 0, c.found)
	t.boxes.put(c.found)
}

// addChildrenOf adds what n holds. own is n's box, or nil if n has display: contents.
func (c *collector) addChildrenOf(n *dom.Node, s *style.Style, own *Box) {
	if n.IsElement() {
		c.addPseudo(own, style.OfPseudo(n, style.Before), false)
	}
	c.addNodes(n, n.FlatFirstChild(), s)
	if n.IsElement() {
		c.addPseudo(own, style.OfPseudo(n, style.After), true)
	}
}

// addNodes adds n's children from first on.
func (c *collector) addNodes(n, first *dom.Node, s *style.Style) {
	closed := n.Tag() == "details" && !n.HasAttr("open")
	for child := first; child != nil; child = child.FlatNextSibling() {
		switch {
		case closed && child.Tag() != "summary":
		case child.IsElement():
			c.addElement(child)
		case child.IsText():
			c.addText(child, s)
		}
	}
}

func (c *collector) addElement(element *dom.Node) {
	s := style.Of(element)
	if s == nil || s.Box.Display == style.DisplayNone {
		return
	}
	if s.Box.Display == style.DisplayContents {
		if !isReplaced(element) {
			c.addChildrenOf(element, s, nil)
		}
		return
	}
	b := Of(element)
	if b == nil {
		b = &Box{Node: element}
		boxSlot.Set(element, b)
		c.setScroll(b, savedScroll.Get(element))
	}
	c.addStyled(b, s)
}

// addStyled adds the box of an element or a pseudo-element, and brings it up to date.
func (c *collector) addStyled(b *Box, s *style.Style) {
	if b.owner() != c.parent {
		b.Parent = c.parent
	}
	kind, place := classify(b.Node, s, c.parent)
	if b.is(splitInline) && kind == Inline {
		kind, place = Block, blockLevel
	} else {
		b.flags &^= splitInline
	}
	if b.Style == nil || kind != b.Kind || place != b.placement || b.is(reshaped) || !sameStructure(b.Style, s) {
		c.configure(b, kind, place, s)
	} else {
		c.restyle(b, s)
	}
	if s.Box.Display == style.DisplayListItem {
		c.number(b)
	}
	if b.is(stale | staleBelow) {
		c.sync(b)
	}
	if starts := b.startsContext(); starts != b.is(independent) {
		b.set(independent, starts)
		c.markDirty(b)
	}
	c.add(b)
}

// configure starts a box afresh, but for its children and its scroll offset.
func (t *Tree) configure(b *Box, kind Kind, place placement, s *style.Style) {
	b.Kind, b.placement, b.Style = kind, place, s
	b.flags = b.flags&(listedAsScrolled|splitInline|lendsOverflow) | stale
	b.set(percentHeight, hasPercentHeight(s))
	b.forgetGeometry()
	t.markDirty(b)
	b.forgetLayout()
	for _, child := range b.Children {
		child.flags |= reshaped
	}
}

func (b *Box) forgetGeometry() {
	b.Fragments, b.Width, b.Height, b.shift = nil, 0, 0, geom.Point{}
	b.adjoining, b.baseline = adjoining{}, baselines{}
	b.Margin, b.Border, b.Padding = geom.Edges{}, geom.Edges{}, geom.Edges{}
	if r := b.rare; r != nil {
		*r = rare{before: r.before, after: r.after, marker: r.marker, ordinal: r.ordinal}
	}
}

func (c *collector) add(b *Box) {
	b.seen = c.stamp
	c.found = append(c.found, b)
	switch {
	case c.parent.Kind != Block && c.parent.Kind != Inline && c.parent.Kind != TableCell:
		c.inline = b.HasFragments()
	case b.inFlow():
		c.inline = b.placement == inlineLevel
	}
}

func (c *collector) addText(n *dom.Node, parent *style.Style) {
	data := n.Data()
	if data == "" || !c.inline && c.ignoresSpace(parent) && strings.Trim(data, " \t\n\r\f") == "" {
		return
	}
	b := Of(n)
	if b == nil {
		b = c.newText()
		b.Node = n
		boxSlot.Set(n, b)
	}
	c.setText(b, data, parent)
	c.add(b)
}

// newText returns a box for a new text node. That of a sole text node that has just been
// replaced will do, and keeps its lines if the text is only longer, as after textContent +=.
func (c *collector) newText() *Box {
	if old := c.parent.Children; len(old) == 1 && old[0].Kind == Text && old[0].is(discarded) {
		old[0].flags &^= discarded
		c.markDirtyInside(old[0])
		return old[0]
	}
	return &Box{Kind: Text, placement: inlineLevel}
}

// ignoresSpace reports whether white space that follows no inline content makes no box.
func (c *collector) ignoresSpace(parent *style.Style) bool {
	kind := c.parent.Kind
	return parent.Text.WhiteSpace == style.WhiteSpaceCollapse || kind != Block && kind != Inline && kind != TableCell
}

// setText updates a Text or Marker box. parent is the style that it inherits from.
func (t *Tree) setText(b *Box, data string, parent *style.Style) {
	s := t.inherit(parent, style.DisplayInline)
	sameStyle := b.text != nil && sameFont(b.Style.Font, s.Font) && same(b.Style.Text, s.Text)
	b.Style = s
	switch {
	case b.text == nil:
		b.text = &text{}
	case !sameStyle:
		b.text.words = b.text.words[:0]
	case b.text.source == data:
		return
	}
	b.changedFrom = min(b.changedFrom, b.text.change(data, s.Text))
	t.markDirtyInside(b)
}

// owner returns the nearest ancestor that is not a mere wrapper.
func (b *Box) owner() *Box {
	p := b.Parent
	for p != nil && p.is(anonymous) {
		p = p.Parent
	}
	return p
}

// discardMissing drops the children of b that the rebuild with the given stamp did not find.
func (t *Tree) discardMissing(b *Box, stamp uint32) {
	for _, child := range b.Children {
		switch {
		case child.Parent != b: // another box has taken it
		case child.is(anonymous):
			t.discardMissing(child, stamp)
		case child.seen != stamp:
			discard(child)
		}
	}
}

func discard(b *Box) {
	b.flags |= discarded
	if b.Node != nil && Of(b.Node) == b {
		boxSlot.Set(b.Node, nil)
		if b.Scroll != savedScroll.Get(b.Node) {
			savedScroll.Set(b.Node, b.Scroll)
		}
	}
	for _, child := range b.Children {
		if child.Parent == b {
			discard(child)
		}
	}
}

// classify returns the kind of box that a style makes. element is nil for a pseudo-element.
func classify(element *dom.Node, s *style.Style, parent *Box) (Kind, placement) {
	display, place := s.Box.Display, blockLevel
	holdsItems := parent.Kind == Flex || parent.Kind == Grid
	if element != nil && (element.Tag() == "br" || element.Tag() == "wbr") {
		return LineBreak, inlineLevel
	}
	switch {
	case s.OutOfFlow():
		place = outOfFlow
	case holdsItems:
	case s.Box.Float != style.SideNone:
		place = floated
	case display.IsInline():
		place = inlineLevel
	}
	if element != nil && isReplaced(element) {
		return Replaced, place
	}
	switch display {
	case style.DisplayFlex, style.DisplayInlineFlex:
		return Flex, place
	case style.DisplayGrid, style.DisplayInlineGrid:
		return Grid, place
	case style.DisplayTable, style.DisplayInlineTable:
		return Table, place
	case style.DisplayTableRowGroup, style.DisplayTableHeaderGroup, style.DisplayTableFooterGroup:
		return TableSection, place
	case style.DisplayTableRow:
		return TableRow, place
	case style.DisplayTableCell:
		return TableCell, place
	case style.DisplayTableColumn, style.DisplayTableColumnGroup:
		return TableColumn, place
	case style.DisplayInline:
		if place == inlineLevel && (element == nil || element.Tag() != "button" && element.Tag() != "fieldset") {
			return Inline, place
		}
	}
	return Block, place
}

// startsContext reports whether the box keeps its floats and its children's margins to itself.
//
// https://drafts.csswg.org/css-display/#independent-formatting-context
func (b *Box) startsContext() bool {
	box, parent := b.Style.Box, b.owner()
	if b.Kind != Block || b.placement != blockLevel || parent.Kind == Flex || parent.Kind == Grid {
		return true
	}
	if b.is(splitInline) {
		return false
	}
	switch b.tag() {
	case "button", "fieldset", "legend":
		return true
	}
	return box.Display == style.DisplayFlowRoot || box.Display == style.DisplayTableCaption || box.LineClamp > 0 ||
		b.Scrolls() || parent.IsViewport() || b.Style.Flex.AlignContent != style.AlignNormal
}

// splitIfNeeded makes a block of an inline that holds a block, and an inline again once it does not.
//
// Departure: text next to such an inline starts a new line, where Chromium lets it share one.
func (t *Tree) splitIfNeeded(b *Box, children []*Box) {
	split := slices.ContainsFunc(children, (*Box).isBlockLevel)
	if split != b.is(splitInline) {
		b.set(splitInline, split)
		b.forgetGeometry()
		t.markDirty(b)
	}
	b.placement = inlineLevel
	if split {
		b.Kind, b.placement = Block, blockLevel
	}
}

// sortByOrder puts the items of a flex or grid container in the order that they are laid out and painted.
func sortByOrder(items []*Box) {
	compare := func(a, b *Box) int { return cmp.Compare(a.Style.Flex.Order, b.Style.Flex.Order) }
	if !slices.IsSortedFunc(items, compare) {
		slices.SortStableFunc(items, compare)
	}
}
