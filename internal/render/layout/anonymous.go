package layout

import (
	"slices"

	"github.com/frameloop/frameloop/internal/render/style"
)

// arrange makes children the children of b, with the anonymous boxes that b's kind calls for.
//
// https://drafts.csswg.org/css2/#anonymous-block-level
// https://drafts.csswg.org/css-tables/#fixup-algorithm
func (t *Tree) arrange(b *Box, children []*Box) {
	switch b.Kind {
	case Flex, Grid:
		children = t.wrapRuns(b, children, Block, (*Box).HasFragments)
		sortByOrder(children)
	case Table:
		children = t.wrapRuns(b, children, TableSection, func(c *Box) bool {
			return c.Kind != TableSection && c.Kind != TableColumn && !c.isCaption()
		})
	case TableColumn:
		children = slices.DeleteFunc(children, func(c *Box) bool {
			if c.Kind != TableColumn {
				discard(c)
			}
			return c.Kind != TableColumn
		})
	case TableSection:
		children = t.wrapRuns(b, children, TableRow, func(c *Box) bool { return c.Kind != TableRow })
	case TableRow:
		children = t.wrapRuns(b, children, TableCell, func(c *Box) bool { return c.Kind != TableCell })
	case Block, TableCell:
		children = t.wrapRuns(b, children, Table, func(c *Box) bool {
			return c.Kind >= TableSection && c.Kind <= TableColumn || c.isCaption()
		})
		children = t.separateLines(b, children)
	}
	if b.tag() == "fieldset" && b.Kind <= Grid {
		t.findLegend(b, children)
	}
	t.adopt(b, children)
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
func (t *Tree) separateLines(b *Box, children []*Box) []*Box {
	var inlines, blocks bool
	for _, child := range children {
		inlines = inlines || child.placement == inlineLevel
		blocks = blocks || child.placement == blockLevel
	}
	b.set(hasLines, inlines && !blocks)
	if !inlines || !blocks {
		return children
	}
	return t.wrapRuns(b, children, Block, func(c *Box) bool { return c.placement != blockLevel && c.placement != outsideMarker })
}

// wrapRuns replaces each run of children that belong in a wrapper by one. It overwrites children.
func (t *Tree) wrapRuns(b *Box, children []*Box, kind Kind, belongs func(*Box) bool) []*Box {
	out := children[:0]
	for i := 0; i < len(children); {
		end := i
		for end < len(children) && belongs(children[end]) {
			end++
		}
		switch run := children[i:end]; {
		case len(run) == 0:
			out = append(out, children[i])
			end++
		case kind == Block && !slices.ContainsFunc(run, (*Box).inFlow):
			out = append(out, run...)
		default:
			out = append(out, t.wrap(b, run, kind))
		}
		i = end
	}
	return out
}

// wrap returns an anonymous box around run: the one that it was in before, if possible.
func (t *Tree) wrap(b *Box, run []*Box, kind Kind) *Box {
	var wrapper *Box
	for w := run[0].Parent; w != nil && w.is(anonymous); w = w.Parent {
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
	t.arrange(wrapper, run)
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

func (t *Tree) adopt(b *Box, children []*Box) {
	changed := !slices.Equal(b.Children, children)
	for _, child := range children {
		child.Parent = b
		changed = changed || child.dirtied == t.pass
	}
	if changed {
		forgetSlots(b)
		clear(b.Children)
		b.Children = append(b.Children[:0], children...)
		t.markDirty(b)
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
