package layout

import (
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// An exclusion is the margin box of a float.
type exclusion struct {
	geom.Rect
	side style.Side
	own  bool // it is inside the box being laid out
}

// floats are the exclusions of one flow, in the order that they were placed.
//
// https://drafts.csswg.org/css2/#floats
type floats struct {
	all    []exclusion
	top    float64 // of the last one, which no later one may be above
	floor  float64 // those that end below it may hang out of the box, and are kept
	passed int     // all[:passed] end above top
	bottom float64 // of the lowest that is the flow's own
	added  int     // how many have been its own
}

func (fs *floats) add(e exclusion) {
	e.own = true
	fs.all, fs.added = append(fs.all, e), fs.added+1
	fs.top, fs.bottom = max(fs.top, e.Y), max(fs.bottom, e.Bottom())
	for fs.passed < len(fs.all) && fs.all[fs.passed].Bottom() <= fs.top {
		fs.passed++
	}
}

func (fs *floats) addOverhang(child *Box) {
	if child.rare == nil {
		return
	}
	for _, e := range child.rare.overhang {
		e.Rect = e.Translate(child.at)
		fs.add(e)
	}
}

// dropAbove forgets floats that the flow has gone past.
func (fs *floats) dropAbove(y float64) {
	for len(fs.all) > 0 && fs.all[0].Bottom() <= min(y, fs.floor) {
		fs.all, fs.passed = fs.all[1:], max(0, fs.passed-1)
	}
}

// clearance returns the lowest edge of the floats that clear applies to.
func (fs *floats) clearance(side style.Side) float64 {
	y := -unbounded
	if side != style.SideNone {
		for _, e := range fs.all {
			if side == style.SideBoth || side == e.side {
				y = max(y, e.Bottom())
			}
		}
	}
	return y
}

// A band is the stretch that floats leave free at some height.
type band struct {
	left, right float64
	next        float64 // where the first of them ends; unbounded if there are none
}

func (b band) width() float64 { return b.right - b.left }
func (b band) narrowed() bool { return b.next != unbounded }

func (f *flow) band(y, height float64) band {
	free, all := band{f.left, f.left + f.inner.Width, unbounded}, f.floats.all
	if y >= f.floats.top {
		all = all[f.floats.passed:]
	}
	for _, e := range all {
		if e.Bottom() <= y || e.Y >= y+max(height, step) {
			continue
		}
		if e.side == style.SideLeft && e.Right() > f.left {
			free.left, free.next = max(free.left, e.Right()), min(free.next, e.Bottom())
		} else if e.side == style.SideRight && e.X < f.left+f.inner.Width {
			free.right, free.next = min(free.right, e.X), min(free.next, e.Bottom())
		}
	}
	return free
}

// placeFloat puts a float that has been laid out as high as it goes, but no higher than y.
func (f *flow) placeFloat(b *Box, y float64) {
	size := b.BorderRect().Outset(b.Margin).Size()
	y = max(y, f.floats.top, f.floats.clearance(b.Style.Box.Clear))
	free := f.band(y, size.Height)
	for free.narrowed() && free.width() < size.Width {
		y = free.next
		free = f.band(y, size.Height)
	}
	x := free.left
	if b.Style.Box.Float == style.SideRight {
		x = free.right - size.Width
	}
	b.place(f.box, x+b.Margin.Left, y+b.Margin.Top, f.inner)
	f.floats.add(exclusion{Rect: geom.Rect{X: x, Y: y, Width: size.Width, Height: size.Height}, side: b.Style.Box.Float})
}

// layoutBesideFloats lays out a block-level child while floats are about. It returns the
// stretch that the child has, and its y if the floats pushed it down.
func (f *flow) layoutBesideFloats(child *Box) (left, right, y float64, pushed bool) {
	left, right = f.left, f.left+f.inner.Width
	child.offered = geom.Size{Width: auto}
	sp := f.blockSpace(child, left, right)
	clearance := f.floats.clearance(child.Style.Box.Clear)
	// Margins from inside the child move it, so the first try may be at the wrong height.
	inside := child.likelyTopMargins(sp.width)
	for try := 0; ; try++ {
		margins := inside.with(child.Margin.Top)
		start := f.yAfter(margins)
		y = max(start, clearance)
		if child.is(independent) {
			left, right, y = f.fitBetweenFloats(child, y)
			return left, right, y, y > start
		}
		f.layoutAround(child, sp, f.floatsSeenFrom(geom.Point{X: f.blockX(child, sp.width, left, right), Y: y}))
		if child.adjoining.top == inside || try > 0 {
			return left, right, y, y > start
		}
		inside = child.adjoining.top
	}
}

// likelyTopMargins guesses, from styles alone, which margins in b collapse with its top margin.
func (b *Box) likelyTopMargins(width float64) (margins strut) {
	for !b.is(independent) && b.Style.Border.Top.Width+resolve(b.Style.Padding.Top, width) == 0 {
		i := slices.IndexFunc(b.Children, (*Box).inFlow)
		if i < 0 || b.is(hasLines) {
			break
		}
		b = b.Children[i]
		margins = margins.with(resolve(b.Style.Margin.Top, width))
	}
	return margins
}

// fitBetweenFloats moves a box that floats may not overlap down until it fits.
func (f *flow) fitBetweenFloats(child *Box, y float64) (left, right, top float64) {
	for height := 0.0; ; {
		free := f.band(y, height)
		f.layout(child, f.blockSpace(child, free.left, free.right))
		if whole := f.band(y, child.Height); whole.width() < free.width() {
			height = child.Height
			continue
		}
		if !free.narrowed() || child.Width <= free.width() {
			return free.left, free.right, y
		}
		y, height = free.next, 0
	}
}

func (f *flow) floatsSeenFrom(origin geom.Point) []exclusion {
	var seen []exclusion
	for _, e := range f.floats.all {
		if e.Bottom() > origin.Y {
			seen = append(seen, exclusion{Rect: e.Translate(geom.Point{}.Sub(origin)), side: e.side})
		}
	}
	return seen
}

// keepOverhang notes the floats that the blocks after this one will have to avoid.
func (f *flow) keepOverhang(height float64) {
	b := f.box
	if b.rare != nil {
		b.rare.overhang = b.rare.overhang[:0]
	}
	if b.is(independent) {
		return
	}
	for _, e := range f.floats.all {
		if e.own && e.Bottom() > height {
			b.extra().overhang = append(b.extra().overhang, e)
		}
	}
}
