package layout

import (
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
)

// flexMarks are items of a long flex container that its next layout may start from. There are any
// only while it is packed: no item is where it is, or as large as it is, because of those after it.
type flexMarks struct {
	frame     flexFrame
	crossSize float64
	baseline  baselines
	marks     []flexMark
}

// flexFrame is what a packed container's items depend on, besides themselves and its style.
type flexFrame struct {
	edges         geom.Edges
	inner         geom.Size
	gap, crossGap float64
}

// A flexMark sums up the items before one child. The zero value is the start of the container.
type flexMark struct {
	next int // the index of the child

	// With one line, these say how much of it they take; with wrapping, cross is that of their lines.
	main, cross float64
	// With one line: some have been flexed, some would take spare room, and some would give up more.
	flexed, grows, shrinks bool
}

func (f *flexer) frame() flexFrame {
	return flexFrame{f.box.frame(), geom.Size{Width: f.inner.Width, Height: f.box.heightIfUsed(f.inner.Height)}, f.gap, f.crossGap}
}

// lastGoodMark drops the marks that changes have spoilt, and returns the last one left.
func (f *flexer) lastGoodMark() flexMark {
	b := f.box
	changedFrom := int(b.changedFrom)
	b.changedFrom = unchanged
	if !b.isLong() {
		return flexMark{}
	}
	m := &b.long().flex
	if m.frame != f.frame() {
		changedFrom = changedItself
	}
	for ; len(m.marks) > 0; m.marks = m.marks[:len(m.marks)-1] {
		if last := m.marks[len(m.marks)-1]; last.next < changedFrom {
			return last
		}
	}
	return flexMark{}
}

// leaveMarks ends a layout that began at f.done. It fails if the items before that have to be laid out after all.
func (f *flexer) leaveMarks(lines []flexLine, crossSpare float64) bool {
	if !f.box.isLong() {
		return true
	}
	m, resumed := &f.box.long().flex, f.done.next > 0
	var packed bool
	switch {
	case len(lines) == 0:
	case f.flex.Wrap:
		packed = f.markLines(m, lines, crossSpare)
	default:
		packed = f.markItems(m, lines[0].items) && (!resumed || f.crossSize == m.crossSize)
	}
	if !packed || slices.ContainsFunc(f.box.Children[f.done.next:], (*Box).isOutOfFlow) {
		m.marks = m.marks[:0]
		return !resumed
	}
	if resumed {
		f.box.baseline = m.baseline
	}
	m.frame, m.crossSize, m.baseline = f.frame(), f.crossSize, f.box.baseline
	return true
}

// add keeps a mark if it is far enough from the last.
func (m *flexMarks) add(mark flexMark) {
	last := 0
	if len(m.marks) > 0 {
		last = m.marks[len(m.marks)-1].next
	}
	if mark.next-last >= runLength {
		m.marks = append(m.marks, mark)
	}
}

// markLines marks a container that wraps, and reports whether it is packed.
func (f *flexer) markLines(m *flexMarks, lines []flexLine, spare float64) bool {
	mark := f.done
	for i, line := range lines {
		if i > 0 {
			mark.next = int(line.items[0].box.index)
			m.add(mark)
		}
		mark.cross += line.cross + f.crossGap
	}
	align := f.relative(f.flex.AlignContent, vertical)
	return !f.flex.Column && !f.flipped(vertical) && !stretchesLines(align, spare) && keepsToStart(align, spare)
}

// markItems marks a container with one line, and reports whether it is packed.
func (f *flexer) markItems(m *flexMarks, items []flexItem) bool {
	mark := f.done
	for i := range items {
		item := &items[i]
		if f.byBaseline(item) {
			return false
		}
		if i > 0 {
			mark.next = int(item.box.index)
			m.add(mark)
		}
		mark.main += item.size + item.margins + f.gap
		mark.cross = max(mark.cross, item.cross+f.main.other().both(item.box.Margin))
		mark.flexed = mark.flexed || item.size != item.limits.clamp(item.base)
		mark.grows = mark.grows || item.box.Style.Flex.Grow > 0 || item.box.hasAutoMargin(f.main)
		mark.shrinks = mark.shrinks || f.canShrinkMore(item)
	}
	spare := f.spare(items)
	rigid := spare < 0 && !mark.shrinks || spare >= 0 && !mark.flexed && (spare == 0 || !mark.grows)
	return rigid && !f.flipped(f.main) && keepsToStart(f.relative(f.flex.JustifyContent, f.main), spare)
}

// canShrinkMore reports whether an item's size depends on how far its line overflows.
func (f *flexer) canShrinkMore(item *flexItem) bool {
	shrink := item.box.Style.Flex.Shrink
	asTallAsContent := f.flex.Column && item.lazyFloor && !item.definite
	// Factors that add up to less than one take only part of the overflow.
	return shrink > 0 && !asTallAsContent && (item.size > item.limits.least || shrink < 1)
}
