package layout

import (
	"math"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A flexItem's sizes are those of its border box, on the main axis unless they say otherwise.
type flexItem struct {
	sizer
	base, size float64
	limits     limits
	margins    float64
	cross      float64
	ascent     float64 // from the cross-start margin edge to the baseline, if it is aligned by that
	align      style.Align
	stretches  bool
	definite   bool // its flex base size did not come from its content
	lazyFloor  bool // the automatic minimum is not yet in limits: it only matters if the item shrinks
	frozen     bool
	share      float64 // scratch for resolveLengths
}

type flexLine struct {
	items  []flexItem
	cross  float64
	ascent float64
}

// flexer lays out one flex container. Its sizes are those of the content box.
//
// https://drafts.csswg.org/css-flexbox/#layout-algorithm
type flexer struct {
	*Tree
	box           *Box
	flex          *style.Flex
	main          axis
	inner         geom.Size // what percentages refer to
	mainSize      float64
	crossSize     float64
	gap, crossGap float64
	done          flexMark // what is left as the last layout had it
}

func (t *Tree) layoutFlex(b *Box, sp space) float64 {
	frame := b.frame()
	f := flexer{Tree: t, box: b, flex: b.Style.Flex, inner: geom.Size{Width: max(0, sp.width-frame.Horizontal()), Height: sp.base}}
	f.gap, f.crossGap = resolve(f.flex.ColumnGap, f.inner.Width), resolve(f.flex.RowGap, max(0, sp.base))
	if f.flex.Column {
		f.main, f.gap, f.crossGap = vertical, f.crossGap, f.gap
	}
	natural, ok := f.layoutFrom(f.lastGoodMark(), sp)
	if !ok {
		b.baseline = baselines{}
		natural, _ = f.layoutFrom(flexMark{}, sp)
	}
	return natural + frame.Vertical()
}

// layoutFrom lays out the children after a mark, and returns the height of all the content.
// It fails if those before the mark turn out to be affected.
func (f *flexer) layoutFrom(mark flexMark, sp space) (natural float64, ok bool) {
	edges := f.box.frame().Vertical()
	height := func(content float64) float64 { return max(0, sp.heightFor(content+edges)-edges) }
	f.done, f.mainSize = mark, pick(f.main, f.inner.Width, height(unbounded))
	f.box.forgetPlaces(mark.next)

	items := f.flexItems.get()
	for _, child := range f.box.Children[mark.next:] {
		if child.isItem() {
			items = append(items, flexItem{sizer: f.sizer(child, f.inner)})
			f.measureItem(&items[len(items)-1])
		}
	}
	lines, longest := f.breakLines(items)
	if f.flex.Column {
		natural = mark.main + longest
		f.mainSize = height(natural)
	}
	total := f.crossGap * float64(max(0, len(lines)-1))
	for i := range lines {
		f.resolveLengths(lines[i].items)
		f.measureLine(&lines[i])
		total += lines[i].cross
	}
	if f.flex.Wrap {
		total += mark.cross
	} else {
		total = max(total, mark.cross)
	}
	f.crossSize = f.inner.Width
	if !f.flex.Column {
		natural, f.crossSize = total, height(total)
	}
	f.placeLines(lines, f.crossSize-total)
	f.placeOutOfFlow()
	ok = f.leaveMarks(lines, f.crossSize-total)
	f.flexItems.put(items)
	f.flexLines.put(lines)
	return natural, ok
}

// measureItem finds an item's flex base size and its limits.
//
// https://drafts.csswg.org/css-flexbox/#algo-main-item
func (f *flexer) measureItem(item *flexItem) {
	b, cross := item.box, f.main.other()
	item.margins = f.main.both(b.Margin)
	item.align = selfAlignment(b.Style.Flex.AlignSelf, f.flex.AlignItems)
	item.stretches = (item.align == style.AlignNormal || item.align == style.AlignStretch) &&
		pick(cross, &item.sizes.Width, &item.sizes.Height).IsAuto() && !b.hasAutoMargin(cross)

	room, basis := f.inner.Width-b.Margin.Horizontal(), b.Style.Flex.Basis
	preferred := pick(f.main, &item.sizes.Width, &item.sizes.Height)
	if basis.IsAuto() {
		basis = *preferred
	}
	if f.flex.Column {
		item.cross = item.width(room, item.stretches && !f.flex.Wrap)
		item.base, item.limits = item.heightOf(basis), item.heightLimitsAt(item.cross)
	} else {
		item.base, item.limits = item.widthOf(basis, room), item.widthLimits(room)
	}
	item.definite = item.base != auto
	if !item.definite {
		item.base = f.contentSize(item).most
	}
	if pick(f.main, &item.sizes.MinWidth, &item.sizes.MinHeight).IsAuto() && !b.Scrolls() {
		item.lazyFloor = true
		if basis != *preferred || b.Kind == Table {
			f.applyFloor(item)
		}
	}
	item.size = item.limits.clamp(item.base)
}

// contentSize returns the item's min-content and max-content sizes on the main axis.
func (f *flexer) contentSize(item *flexItem) widths {
	b := item.box
	if f.flex.Column {
		h := f.measure(b, item.cross)
		return widths{h, h}
	}
	if b.ratio() == 0 {
		if b.fillsByNature() {
			return widths{item.frame.Horizontal(), f.inner.Width - item.margins}
		}
		return item.contentWidths()
	}
	if h := f.definiteHeight(item); h != auto {
		w := b.across(vertical, h, item.frame)
		if b.Kind != Replaced {
			return widths{max(w, item.contentWidths().least), w}
		}
		return widths{w, w}
	}
	w, l := item.contentWidths(), item.limitsAcross(vertical, item.heightLimits())
	return widths{l.clamp(w.least), l.clamp(w.most)}
}

// definiteHeight returns the height of an item in a row if it is known before the lines are, or else auto.
func (f *flexer) definiteHeight(item *flexItem) float64 {
	if item.stretches && !f.flex.Wrap && f.inner.Height != auto {
		return item.heightLimits().clamp(f.inner.Height - item.box.Margin.Vertical())
	}
	return item.height()
}

// applyFloor keeps an item from shrinking below its content.
//
// https://drafts.csswg.org/css-flexbox/#min-size-auto
func (f *flexer) applyFloor(item *flexItem) {
	floor := f.contentSize(item).least
	preferred := pick(f.main, item.sizes.Width, item.sizes.Height)
	if size := item.length(f.main, preferred); size != auto && item.box.Kind != Table {
		floor = min(floor, size)
		if item.box.Kind == Replaced && item.box.rare.natural.control && preferred.Kind == style.Relative {
			floor = 0
		}
	}
	item.limits.least, item.lazyFloor = max(item.limits.least, min(floor, item.limits.most)), false
}

// breakLines also returns the length of the longest line.
func (f *flexer) breakLines(items []flexItem) (lines []flexLine, longest float64) {
	lines = f.flexLines.get()
	for len(items) > 0 {
		n, length := 1, items[0].size+items[0].margins
		for ; n < len(items); n++ {
			next := length + f.gap + items[n].size + items[n].margins
			if f.flex.Wrap && next > f.mainSize {
				break
			}
			length = next
		}
		lines, items, longest = append(lines, flexLine{items: items[:n]}), items[n:], max(longest, length)
	}
	return lines, longest
}

// spare returns the room that a line's items leave on the main axis.
func (f *flexer) spare(items []flexItem) float64 {
	spare := f.mainSize - f.done.main - f.gap*float64(len(items)-1)
	for i := range items {
		spare -= items[i].size + items[i].margins
	}
	return spare
}

// https://drafts.csswg.org/css-flexbox/#resolve-flexible-lengths
func (f *flexer) resolveLengths(items []flexItem) {
	spare := f.spare(items)
	if spare == 0 {
		return
	}
	growing, flexible := spare > 0, 0
	factor := func(item *flexItem) float64 {
		if growing {
			return item.box.Style.Flex.Grow
		}
		return item.box.Style.Flex.Shrink
	}
	for i := range items {
		item := &items[i]
		item.frozen = factor(item) == 0 || growing && item.base > item.size || !growing && item.base < item.size
		if !item.frozen {
			flexible++
			if item.lazyFloor && !growing {
				f.applyFloor(item)
			}
		}
	}
	for initial := math.NaN(); flexible > 0; {
		var factors, weights float64
		for i := range items {
			if item := &items[i]; !item.frozen {
				weight := factor(item)
				factors += weight
				if !growing {
					weight *= item.base - f.main.both(item.frame)
				}
				// Each takes its share of what the later ones leave, so that rounding loses nothing.
				weights += weight
				item.size, item.share = item.base, 0
				if weight > 0 {
					item.share = weight / weights
				}
			}
		}
		spare = f.spare(items)
		if math.IsNaN(initial) {
			initial = spare
		}
		if part := snap(initial * factors); factors < 1 && math.Abs(part) < math.Abs(spare) {
			spare = part
		}
		if growing != (spare > 0) {
			spare = 0
		}
		flexible -= flexOnce(items, spare)
	}
}

// flexOnce hands out spare, freezes the items that a limit stops, and returns how many it froze.
func flexOnce(items []flexItem, spare float64) (frozen int) {
	violation := 0.0
	for i := len(items) - 1; i >= 0; i-- {
		if item := &items[i]; !item.frozen {
			extra := snapNearest(spare * item.share)
			spare -= extra
			item.size = item.limits.clamp(item.base + extra)
			item.share = item.size - item.base - extra
			violation += item.share
		}
	}
	for i := range items {
		if item := &items[i]; !item.frozen && (violation == 0 || item.share*violation > 0) {
			item.frozen = true
			frozen++
		}
	}
	return frozen
}

// flexWidths returns the intrinsic widths of a flex container.
func (t *Tree) flexWidths(b *Box) widths {
	var w widths
	flex, gap := b.Style.Flex, 0.0
	for _, child := range b.Children {
		if !child.isItem() {
			continue
		}
		c := t.contribution(child)
		if !flex.Column {
			c = t.rigidContribution(child, c, flex.Wrap)
		}
		switch {
		case flex.Column:
			w.include(c)
		case flex.Wrap:
			w = widths{max(w.least, c.least), w.most + gap + c.most}
		default:
			w = widths{w.least + gap + c.least, w.most + gap + c.most}
		}
		gap = resolve(flex.ColumnGap, 0)
	}
	return w
}

// rigidContribution corrects the contribution c of an item in a row that cannot flex from its basis to there.
func (t *Tree) rigidContribution(b *Box, c widths, wraps bool) widths {
	flex := b.Style.Flex
	if flex.Basis.Kind != style.Fixed {
		return c
	}
	s, margin := t.intrinsicSizer(b, auto)
	base, limits := s.length(horizontal, flex.Basis), s.widthLimits(0)
	if s.sizes.MinWidth.IsAuto() && !b.Scrolls() {
		limits.least = min(s.contentWidths().least, c.least-margin.Horizontal())
	}
	correct := func(outer float64) float64 {
		if inner := outer - margin.Horizontal(); flex.Shrink == 0 && base > inner || flex.Grow == 0 && base < inner {
			return limits.clamp(base) + margin.Horizontal()
		}
		return outer
	}
	if wraps {
		return widths{c.least, correct(c.most)}
	}
	return widths{correct(c.least), correct(c.most)}
}
