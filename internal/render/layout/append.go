package layout

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
)

// A tail is where the last rebuild of a long box left off, so that nodes
// appended since can be given boxes without a look at their siblings.
type tail struct {
	open     bool // what is appended goes after all the boxes that are there
	cursor   cursor
	appended *dom.Node // the first node that it has not seen, or nil
}

// noteAppended leaves the new children of parent, from first on, to addAppended. It fails if a rebuild is called for.
func noteAppended(parent, first *dom.Node) bool {
	b := Of(parent)
	if b == nil || !b.isLong() || !b.long().tail.open || parent.ShadowRoot() != nil || parent.Tag() == "slot" {
		return false
	}
	if !b.hasAppended() {
		b.long().tail.appended = first
		markStaleBelow(b)
	}
	return true
}

func (b *Box) hasAppended() bool { return b.isLong() && b.long().tail.appended != nil }

// leaveTail ends a rebuild.
func (c *collector) leaveTail() {
	if b := c.parent; b.isLong() || len(c.found) >= runLength {
		countsDown := c.stride < 0
		b.long().tail = tail{open: !countsDown && b.rare.after == nil, cursor: c.cursor}
	}
}

// addAppended is rebuild for a box whose node has only been appended to. It reports whether that was enough.
func (t *Tree) addAppended(b *Box) bool {
	c, end := t.newCollector(b), b.long().tail
	defer func() { t.boxes.put(c.found) }()
	c.cursor = end.cursor
	c.addNodes(b.Node, end.appended, b.Style)
	c.leaveTail()
	return t.extend(b, c.found)
}

// extend is arrange for children that go after those that b has. It fails if those would have to be arranged anew.
func (t *Tree) extend(b *Box, added []*Box) bool {
	if len(added) == 0 {
		return true
	}
	if len(b.Children) == 0 || !b.staysArrangedWith(added) {
		return false
	}
	if last := b.Children[len(b.Children)-1]; last.is(anonymous) {
		count := countWrapped(b, added, last.Kind)
		if !t.extend(last, added[:count]) {
			return false
		}
		added = added[count:]
	}
	t.arrange(b, len(b.Children), added)
	return true
}

// staysArrangedWith reports whether more children leave those that b has in their order and their wrappers.
func (b *Box) staysArrangedWith(added []*Box) bool {
	first, last := b.Children[0], b.Children[len(b.Children)-1]
	switch {
	case b.tag() == "fieldset":
		return false
	case b.Kind == Flex, b.Kind == Grid:
		ordered := func(item *Box) bool { return item.Style.Flex.Order != 0 }
		return !ordered(first) && !ordered(last) && !slices.ContainsFunc(added, ordered)
	case b.Kind == Inline, b.is(hasLines):
		return !slices.ContainsFunc(added, (*Box).isBlockLevel)
	case b.Kind == Block, b.Kind == TableCell:
		inTable := last.is(anonymous) && last.Kind == Table
		return !inTable && (last.isBlockLevel() || !slices.ContainsFunc(added, (*Box).IsInlineLevel))
	}
	return true
}
