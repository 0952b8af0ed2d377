package layout

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// measureLine finds the cross size of a line and of its items.
//
// https://drafts.csswg.org/css-flexbox/#cross-sizing
func (f *flexer) measureLine(line *flexLine) {
	descent := 0.0
	for i := range line.items {
		item := &line.items[i]
		b := item.box
		switch {
		case f.flex.Column:
			if b.ratio() != 0 && !item.stretches {
				item.cross = item.widthAt(item.size, f.inner.Width-b.Margin.Horizontal(), false)
			}
		case f.byBaseline(item):
			f.layout(b, item.space(item.size))
			item.cross, item.ascent = b.Height, b.Margin.Top+b.firstBaseline()
			line.ascent, descent = max(line.ascent, item.ascent), max(descent, b.Height+b.Margin.Vertical()-item.ascent)
		default:
			if item.cross = f.definiteHeight(item); item.cross == auto || b.Kind == Table {
				item.cross = f.heightIn(b, item.space(item.size))
			}
		}
		line.cross = max(line.cross, item.cross+f.main.other().both(b.Margin), line.ascent+descent)
	}
}

func (f *flexer) byBaseline(item *flexItem) bool {
	return item.align == style.AlignBaseline && !f.flex.Column && !item.box.hasAutoMargin(vertical)
}

// flipped reports whether an axis of the container runs from the right or from the bottom.
func (f *flexer) flipped(a axis) bool {
	reversed := f.flex.WrapReverse
	if a == f.main {
		reversed = f.flex.Reverse
	}
	return reversed != (a == horizontal && f.box.Style.Text.RightToLeft)
}

// relative restates an alignment in the directions in which the container flows.
func (f *flexer) relative(align style.Align, a axis) style.Align {
	var atEnd bool
	switch align {
	case style.AlignStart, style.AlignEnd:
		atEnd = (align == style.AlignEnd) != (a == horizontal && f.box.Style.Text.RightToLeft)
	case style.AlignLeft, style.AlignRight:
		atEnd = align == style.AlignRight && a == horizontal
	default:
		return align
	}
	if atEnd != f.flipped(a) {
		return style.AlignFlexEnd
	}
	return style.AlignFlexStart
}

// physical turns the offset of a margin box along a flow direction into one from the left or the top.
func (f *flexer) physical(a axis, offset, size float64) float64 {
	if !f.flipped(a) {
		return offset
	}
	if a == f.main {
		return f.mainSize - offset - size
	}
	return f.crossSize - offset - size
}

// https://drafts.csswg.org/css-flexbox/#algo-line-align
func (f *flexer) placeLines(lines []flexLine, spare float64) {
	if len(lines) == 0 {
		return
	}
	align := f.relative(f.flex.AlignContent, f.main.other())
	if !f.flex.Wrap {
		lines[0].cross, spare = f.crossSize, 0
	} else if stretchesLines(align, spare) {
		for i := range lines {
			extra := snapNearest(spare / float64(len(lines)-i))
			lines[i].cross += extra
			spare -= extra
		}
	}
	before, between := distribute(align, spare, len(lines))
	offset := snap(before) + when(f.flex.Wrap, f.done.cross)
	for i := range lines {
		f.placeItems(&lines[i], offset+snapNearest(between*float64(i)))
		offset += lines[i].cross + f.crossGap
	}
	f.takeBaseline(&lines[0])
}

func stretchesLines(align style.Align, spare float64) bool {
	return spare > 0 && (align == style.AlignNormal || align == style.AlignStretch)
}

// https://drafts.csswg.org/css-flexbox/#main-alignment
func (f *flexer) placeItems(line *flexLine, lineOffset float64) {
	items, cross, frame := line.items, f.main.other(), f.box.frame()
	spare := f.spare(items)
	if spare > 0 && f.feedAutoMargins(items, spare) {
		spare = 0
	}
	justify := f.flex.JustifyContent
	if spare < 0 && (justify == style.AlignSpaceAround || justify == style.AlignSpaceEvenly) {
		justify = style.AlignStart
	}
	before, between := distribute(f.relative(justify, f.main), spare, len(items))
	offset := snap(before) + f.done.main
	for i := range items {
		item := &items[i]
		b := item.box
		f.layoutItem(item, line)
		outer := item.size + f.main.both(b.Margin)
		along := f.physical(f.main, offset+snapNearest(between*float64(i)), outer)
		offset += outer + f.gap

		size := pick(cross, b.Width, b.Height)
		room, inLine := line.cross-size-cross.both(b.Margin), 0.0
		switch {
		case b.shareAutoMargins(cross, max(0, room)):
		case f.byBaseline(item):
			inLine = line.ascent - item.ascent
		default:
			inLine = snap(room * selfShare(f.relative(item.align, cross)))
		}
		across := f.physical(cross, lineOffset+inLine, size+cross.both(b.Margin))
		x, y := pick(f.main, along, across), pick(f.main, across, along)
		b.place(f.box, frame.Left+x+b.Margin.Left, frame.Top+y+b.Margin.Top, f.inner)
	}
}

// feedAutoMargins shares spare among the auto margins on the main axis, and reports whether there are any.
func (f *flexer) feedAutoMargins(items []flexItem, spare float64) bool {
	count := func(b *Box) (n float64) {
		m := b.Style.Margin
		if pick(f.main, &m.Left, &m.Top).IsAuto() {
			n++
		}
		if pick(f.main, &m.Right, &m.Bottom).IsAuto() {
			n++
		}
		return n
	}
	total := 0.0
	for i := range items {
		total += count(items[i].box)
	}
	if total == 0 {
		return false
	}
	for i := range items {
		if n := count(items[i].box); n > 0 {
			share := snapNearest(spare * n / total)
			items[i].box.shareAutoMargins(f.main, share)
			spare, total = spare-share, total-n
		}
	}
	return true
}

// layoutItem gives an item its final sizes.
//
// https://drafts.csswg.org/css-flexbox/#definite-sizes
func (f *flexer) layoutItem(item *flexItem, line *flexLine) {
	b := item.box
	switch room := line.cross - f.main.other().both(b.Margin); {
	case f.flex.Column:
		if item.stretches {
			item.cross = item.widthLimits(room).clamp(room)
		}
		f.layout(b, b.exactSpace(item.cross, item.size, f.inner.Height != auto || item.definite))
	case item.stretches:
		f.layout(b, b.exactSpace(item.size, item.heightLimits().clamp(room), true))
	default:
		f.layout(b, item.space(item.size))
	}
}

// https://drafts.csswg.org/css-flexbox/#flex-baselines
func (f *flexer) takeBaseline(line *flexLine) {
	b := line.items[0].box
	if f.flex.Reverse {
		b = line.items[len(line.items)-1].box
	}
	for i := range line.items {
		if f.byBaseline(&line.items[i]) {
			b = line.items[i].box
			break
		}
	}
	f.box.baseline.add(b.at.Y + b.firstBaseline())
}

// placeOutOfFlow aligns each out-of-flow child as if it were the only item.
func (f *flexer) placeOutOfFlow() {
	frame, cross := f.box.frame(), f.main.other()
	area := geom.Rect{X: frame.Left, Y: frame.Top, Width: f.inner.Width, Height: pick(f.main, f.crossSize, f.mainSize)}
	for _, child := range f.box.Children[f.done.next:] {
		if child.placement != outOfFlow {
			continue
		}
		along, _ := distribute(f.relative(f.flex.JustifyContent, f.main), 1, 1)
		across := selfShare(f.relative(selfAlignment(child.Style.Flex.AlignSelf, f.flex.AlignItems), cross))
		if f.flipped(f.main) {
			along = 1 - along
		}
		if f.flipped(cross) {
			across = 1 - across
		}
		child.setStatic(f.box, area, geom.Point{X: pick(f.main, along, across), Y: pick(f.main, across, along)})
	}
}
