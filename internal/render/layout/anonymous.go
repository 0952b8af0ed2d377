package layout

import (
	"slices"

	"github.com/frameloop/frameloop/internal/render/style"
)

// arrange makes children the children of b after the first kept, with the anonymous boxes that b's kind calls for.
//
// https://drafts.csswg.org/css2/#anonymous-block-level
// https://drafts.csswg.org/css-tables/#fixup-algorithm
func (t *Tree) arrange(b *Box, kept int, children []*Box) {
	switch b.Kind {
	case Flex, Grid:
		children = t.wrapAll(b, children, Block)
		sortByOrder(children)
	case Table:
		children = t.wrapAll(b, children, TableSection)
	case TableColumn:
		children = slices.DeleteFunc(children, func(c *Box) bool {
			if c.Kind != TableColumn {
				discard(c)
			}
			return c.Kind != TableColumn
		})
	case TableSection:
		children = t.wrapAll(b, children, TableRow)
	case TableRow:
		children = t.wrapAll(b, children, TableCell)
	case Block, TableCell:
		children = t.separateLines(b, kept, t.wrapAll(b, children, Table))
	}
	if b.tag() == "fieldset" && b.Kind <= Grid {
		t.findLegend(b, children)
	}
	t.adopt(b, kept, children)
}

// belongsIn reports whether a child of parent goes in a wrapper of the given kind.
func (b *Box) belongsIn(wrapper Kind, parent *Box) bool {
	switch wrapper {
	case Table:
		return b.Kind >= TableSection && b.Kind <= TableColumn || b.isCaption()
	case TableSection:
		return b.Kind != TableSection && b.Kind != TableColumn && !b.isCaption()
	case TableRow, TableCell:
		return b.Kind != wrapper
	}
	if parent.Kind == Flex || parent.Kind == Grid {
		return b.HasFragments()
	}
	return b.placement != blockLevel && b.placement != outsideMarker
}

// countWrapped returns how many of parent's children, from the first of these, go in one wrapper.
func countWrapped(parent *Box, children []*Box, wrapper Kind) (count int) {
	for count < len(children) && children[count].belongsIn(wrapper, parent) {
		count++
	}
	return count
}

func (t *Tree) findLegend(b *Box, children []*Box) {
	var legend *Box
	if i := slices.IndexFunc(children, func(c *Box) bool { return c.tag() == "legend" && c.placement == blockLevel }); i >= 0 {
		legend = children[i]
	}
	if legend != b.Legend() {
		b.extra().legend, b.extra().captions.Top = legend, 0
		t.markDirty(b)
	}
}

// isItem reports whether a child of a flex or grid container is laid out by it.
func (b *Box) isItem() bool { return b.placement != outOfFlow && b.Parent.Legend() != b }

// separateLines leaves a block container with either lines or blocks, never both.
func (t *Tree) separateLines(b *Box, kept int, children []*Box) []*Box {
	inlines, blocks := kept > 0 && b.is(hasLines), kept > 0 && !b.is(hasLines)
	for _, child := range children {
		inlines = inlines || child.placement == inlineLevel
		blocks = blocks || child.placement == blockLevel
	}
	b.set(hasLines, inlines && !blocks)
	if !inlines || !blocks {
		return children
	}
	return t.wrapAll(b, children, Block)
}

// wrapAll replaces each series of children that belong in a wrapper by one. It overwrites children.
func (t *Tree) wrapAll(b *Box, children []*Box, kind Kind) []*Box {
	out := children[:0]
	for i := 0; i < len(children); {
		end := i + countWrapped(b, children[i:], kind)
		switch series := children[i:end]; {
		case len(series) == 0:
			out = append(out, children[i])
			end++
		case kind == Block && !slices.ContainsFunc(series, (*Box).inFlow):
			out = append(out, series...)
		default:
			out = append(out, t.wrap(b, series, kind))
		}
		i = end
	}
	return out
}

// wrap returns an anonymous box around series: the one that it was in before, if possible.
func (t *Tree) wrap(b *Box, series []*Box, kind Kind) *Box {
	var wrapper *Box
	for w := series[0].Parent; w != nil && w.is(anonymous); w = w.Parent {
		if w.Parent == b && w.Kind == kind && w.seen != t.rebuilds && !w.is(reshaped) {
			wrapper = w
		}
	}
	s := t.inherit(b.Style, wrapperDisplay(kind))
	if wrapper == nil {
		wrapper = &Box{Kind: kind, Style: s, Parent: b, flags: anonymous}
		wrapper.set(independent, wrapper.startsContext())
		t.markDirty(wrapper)
	}
	wrapper.seen = t.rebuilds
	wrapper.flags &^= staleBelow
	t.restyle(wrapper, s)
	t.arrange(wrapper, 0, series)
	return wrapper
}

func wrapperDisplay(kind Kind) style.Display {
	switch kind {
	case Table:
		return style.DisplayTable
	case TableSection:
		return style.DisplayTableRowGroup
	case TableRow:
		return style.DisplayTableRow
	case TableCell:
		return style.DisplayTableCell
	}
	return style.DisplayBlock
}

func (t *Tree) adopt(b *Box, kept int, children []*Box) {
	old, count := b.Children, kept+len(children)
	changed := count != len(old)
	if count < len(old) {
		b.childChanged(count)
		clear(old[count:])
	}
	for i, child := range children {
		index := kept + i
		moved := index >= len(old) || old[index] != child
		if moved {
			child.changedFrom = changedItself
		}
		if child.is(anonymous) && (index == 0) != (child.index == 0) && resolve(child.Style.Text.Indent, longest) != 0 {
			t.markDirty(child) // only the first wrapper is indented
		}
		if moved || child.dirtied == t.pass {
			b.childChanged(index)
			changed = true
		}
		child.Parent, child.index = b, int32(index)
	}
	b.Children = append(b.Children[:kept], children...)
	b.fitRuns()
	if changed {
		forgetSlots(b)
		t.markDirtyInside(b)
	}
}

func (b *Box) isCaption() bool {
	return b.Kind == Block && b.Style.Box.Display == style.DisplayTableCaption
}

// inheritance is all that the style of a text or an anonymous box depends on.
type inheritance struct {
	font      *style.Font
	text      *style.Text
	inherited *style.Inherited
	display   style.Display
}

// cacheSize bounds the caches that are keyed by styles, which an animation makes without end.
const cacheSize = 256

func (t *Tree) inherit(parent *style.Style, display style.Display) *style.Style {
	key := inheritance{parent.Font, parent.Text, parent.Inherited, display}
	s := t.inherited[key]
	if s == nil {
		if t.inherited == nil || len(t.inherited) >= cacheSize {
			t.inherited = map[inheritance]*style.Style{}
		}
		s = style.Anonymous(parent, display)
		t.inherited[key] = s
	}
	return s
}
