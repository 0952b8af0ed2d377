package layout

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// savedScroll keeps an element's scroll offset while it has no box.
const savedScroll = host.Slot[geom.Point](host.ScrollSlot)

// markDirty says that b itself has changed.
func (t *Tree) markDirty(b *Box) {
	b.forgetRuns()
	t.markDirtyInside(b)
}

// markDirtyInside says that b, and so each of its ancestors, needs layout for the sake of something in it.
func (t *Tree) markDirtyInside(b *Box) {
	for ; b != nil && b.dirtied != t.pass; b = b.Parent {
		b.dirtied = t.pass
		b.flags &^= hasWidths | hasOverflow
		b.forgetLayout()
		if b.isAdopted() {
			b.Parent.childChanged(int(b.index))
		}
	}
}

func (b *Box) forgetLayout() {
	b.flags |= dirty
	b.measured[0].valid, b.measured[1].valid = false, false
}

// forgetSlots makes the grid or the table that b is, or is a part of, place its contents afresh.
func forgetSlots(b *Box) {
	for b.Parent != nil && b.Kind >= TableSection && b.Kind <= TableColumn {
		b = b.Parent
	}
	b.flags &^= hasSlots
}

// markStale says that b's children have to be compared with the DOM.
func markStale(b *Box) {
	b.flags |= stale
	markPathTo(b)
}

// markStaleBelow says that something in b is stale, but not the children that it has.
func markStaleBelow(b *Box) {
	b.flags |= staleBelow
	markPathTo(b)
}

// markPathTo makes the next sync find b.
func markPathTo(b *Box) {
	if r := b.ownRun(); r != nil {
		r.synced = false
	}
	if b.Parent != nil && !b.Parent.is(staleBelow) {
		markStaleBelow(b.Parent)
	}
}

// ChildrenChanged follows a change to a connected node's children or their text.
// appended is the first new child if the change only added some at the end, and else nil.
// It reports whether the change may show.
func (t *Tree) ChildrenChanged(parent, appended *dom.Node) bool {
	if appended != nil && noteAppended(parent, appended) {
		return true
	}
	if host := parent.Host(); host != nil {
		return t.staleAround(host)
	}
	if shadow := parent.ShadowRoot(); shadow != nil {
		for n := range shadow.Descendants() {
			if n.Tag() == "slot" {
				t.staleAround(n)
			}
		}
	}
	return t.staleAround(parent)
}

// staleAround marks the box that holds the boxes of n's children, if they are shown.
func (t *Tree) staleAround(n *dom.Node) bool {
	for ; n != nil; n = n.FlatParent() {
		if b := Of(n); b != nil {
			markStale(b)
			return true
		}
		if tag := n.Tag(); tag == "option" || tag == "optgroup" {
			continue // a select is as wide as its options
		}
		if s := style.Of(n); !n.IsElement() || s == nil || s.Box.Display != style.DisplayContents {
			break
		}
	}
	return false
}

// Removing drops the boxes of a connected node that is about to leave its parent.
func (t *Tree) Removing(n *dom.Node) {
	for d := n; d != nil; d = d.FollowingComposed(n) {
		if b := Of(d); b != nil {
			b.flags |= discarded
			boxSlot.Set(d, nil)
		}
		if savedScroll.Get(d) != (geom.Point{}) {
			savedScroll.Set(d, geom.Point{})
		}
	}
}

// AttributeChanged follows a change to an attribute that layout reads for itself.
// It reports whether name is one.
func (t *Tree) AttributeChanged(element *dom.Node, name string) bool {
	switch name {
	case "width", "height", "size", "rows", "cols", "type", "value", "src", "alt", "multiple", "label", "viewBox",
		"colspan", "rowspan", "span", "start", "reversed", "open":
		return t.ContentChanged(element)
	}
	return false
}

// ContentChanged follows a change that no style shows, such as an image's arrival.
// It reports whether the element is rendered.
func (t *Tree) ContentChanged(element *dom.Node) bool {
	b := Of(element)
	if b == nil {
		return t.staleAround(element)
	}
	markStale(b)
	if b.Kind != Replaced {
		forgetSlots(b)
		t.markDirty(b)
	}
	t.staleAround(element.FlatParent())
	return true
}

// StyleChanged follows a change to the style of an element or of its pseudo-elements.
func (t *Tree) StyleChanged(change style.Change) {
	element := change.Node
	b, s := Of(element), style.Of(element)
	if change.Old == nil && b == nil {
		if parent := Of(element.FlatParent()); parent != nil && parent.hasAppended() {
			return // its insertion has marked what it has to
		}
	}
	if b == nil || s == nil || !sameStructure(b.Style, s) {
		if b != nil {
			markStale(b)
		}
		t.staleAround(element.FlatParent())
		return
	}
	old := b.Style
	if old.Font != s.Font || old.Text != s.Text || old.Inherited != s.Inherited || b.hasPseudos() {
		markStale(b)
	}
	t.restyle(b, s)
}

func (b *Box) hasPseudos() bool {
	return b.rare != nil && (b.rare.before != nil || b.rare.after != nil || b.rare.marker != nil) ||
		style.OfPseudo(b.Node, style.Before) != nil || style.OfPseudo(b.Node, style.After) != nil
}

// restyle gives a box a new style, and marks what that calls for.
func (t *Tree) restyle(b *Box, s *style.Style) {
	old := b.Style
	b.Style = s
	switch {
	case old == s:
	case !sameGeometry(old, s):
		t.markDirty(b)
		b.set(percentHeight, hasPercentHeight(s))
		if b.Kind != TableCell || !sameBorders(old, s) || !sameInherited(old.Inherited, s.Inherited) {
			forgetSlots(b)
		}
		if !sameGrid(old.Grid, s.Grid) {
			forgetSlots(b.Parent)
		}
		if !samePlace(old, s) {
			b.moved = t.pass
		}
	case old.Transform != s.Transform:
		for ; b.Parent != nil; b = b.Parent {
			b.Parent.flags &^= hasOverflow
			if r := b.ownRun(); r != nil {
				r.placed.overflow.valid = false
			}
		}
	}
}

// sameStructure reports whether two styles make the same kind of box, in the same place in the tree.
func sameStructure(a, b *style.Style) bool {
	if a.Box != b.Box {
		x, y := a.Box, b.Box
		if x.Display != y.Display || x.Position != y.Position || x.Float != y.Float ||
			x.OverflowX != y.OverflowX || x.OverflowY != y.OverflowY || x.LineClamp != y.LineClamp ||
			x.AspectRatio != y.AspectRatio || x.NoAppearance != y.NoAppearance {
			return false
		}
	}
	return (a.Flex == b.Flex || a.Flex.Order == b.Flex.Order && a.Flex.AlignContent == b.Flex.AlignContent) &&
		(a.Generated == b.Generated || sameGenerated(a.Generated, b.Generated))
}

func sameGenerated(a, b *style.Generated) bool {
	return slices.Equal(a.Content, b.Content) && slices.Equal(a.CounterReset, b.CounterReset) &&
		slices.Equal(a.CounterIncrement, b.CounterIncrement) && slices.Equal(a.CounterSet, b.CounterSet)
}

// sameGeometry reports whether two styles differ in nothing that layout reads.
func sameGeometry(a, b *style.Style) bool {
	return samePlace(a, b) && same(a.Flex, b.Flex) && same(a.Text, b.Text) && sameFont(a.Font, b.Font) && sameBox(a.Box, b.Box) &&
		sameGrid(a.Grid, b.Grid) && sameBorders(a, b) && sameInherited(a.Inherited, b.Inherited) &&
		containsFixed(a) == containsFixed(b)
}

func samePlace(a, b *style.Style) bool {
	return same(a.Size, b.Size) && same(a.Inset, b.Inset) && same(a.Margin, b.Margin) && same(a.Padding, b.Padding)
}

func same[T comparable](a, b *T) bool { return a == b || *a == *b }

func sameFont(a, b *style.Font) bool {
	return a == b || a.Size == b.Size && a.Weight == b.Weight && a.Italic == b.Italic && slices.Equal(a.Families, b.Families)
}

func sameBox(a, b *style.Box) bool {
	if a == b {
		return true
	}
	c := *a
	c.ZIndex, c.HasZIndex = b.ZIndex, b.HasZIndex
	return c == *b
}

func sameBorders(a, b *style.Style) bool {
	if b.Inherited.BorderCollapse && strings.Contains(string(b.Box.Display), "table") { // the table then picks among whole lines
		return a.Border.Sides == b.Border.Sides && a.Inherited.Color == b.Inherited.Color
	}
	return a.Border == b.Border || borderWidths(&a.Border.Sides) == borderWidths(&b.Border.Sides)
}

func sameInherited(a, b *style.Inherited) bool {
	return a == b || a.BorderCollapse == b.BorderCollapse && a.CaptionBottom == b.CaptionBottom &&
		a.BorderSpacingX == b.BorderSpacingX && a.BorderSpacingY == b.BorderSpacingY
}

func sameGrid(a, b *style.Grid) bool {
	return a == b || a.RowStart == b.RowStart && a.RowEnd == b.RowEnd && a.ColumnStart == b.ColumnStart &&
		a.ColumnEnd == b.ColumnEnd && a.FlowColumn == b.FlowColumn && a.Dense == b.Dense &&
		sameTrackList(&a.Columns, &b.Columns) && sameTrackList(&a.Rows, &b.Rows) &&
		sameTracks(a.AutoColumns, b.AutoColumns) && sameTracks(a.AutoRows, b.AutoRows) &&
		slices.EqualFunc(a.Areas, b.Areas, slices.Equal)
}

func sameTrackList(a, b *style.TrackList) bool {
	return a.RepeatFrom == b.RepeatFrom && a.RepeatTo == b.RepeatTo && a.AutoFit == b.AutoFit &&
		slices.Equal(a.EndNames, b.EndNames) && sameTracks(a.Tracks, b.Tracks)
}

func sameTracks(a, b []style.Track) bool {
	return slices.EqualFunc(a, b, func(x, y style.Track) bool {
		return x.Min == y.Min && x.Max == y.Max && x.FitContent == y.FitContent && slices.Equal(x.Names, y.Names)
	})
}

func hasPercentHeight(s *style.Style) bool {
	depends := func(l style.Length) bool { return l.Kind == style.Relative || l.Kind == style.Stretch }
	return depends(s.Size.Height) || depends(s.Size.MinHeight) || depends(s.Size.MaxHeight) ||
		depends(s.Inset.Top) || depends(s.Inset.Bottom) || depends(s.Flex.Basis)
}
