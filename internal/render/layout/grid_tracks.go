package layout

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/internal/render/style"
)

// A track is a row or a column of a grid.
type track struct {
	min, max  style.LengthKind // Fixed, Auto, MinContent, MaxContent or, for max, Fraction
	flex      float64
	cap       float64 // the argument of fit-content(), or unbounded
	size      float64
	limit     float64 // how far it grows when there is room; unbounded until an item says
	planned   float64
	growable  bool // its limit has only just become finite, and may still grow freely
	collapsed bool
	start     float64
}

// A demand is what one item asks of the tracks that it spans, margins included.
type demand struct {
	tracks   stretch
	flexible bool // one of the tracks is
	minimum  float64
	ascent   float64 // if it is aligned by its baseline
	widths
}

func newTrack(sizing style.Track, room float64) track {
	t := track{min: sizing.Min.Kind, max: sizing.Max.Kind, cap: unbounded, limit: unbounded}
	if isDefinite(sizing.Min, room) {
		t.min, t.size = style.Fixed, max(0, resolve(sizing.Min, room))
	} else if t.min == style.Relative {
		t.min = style.Auto
	}
	switch definite := isDefinite(sizing.Max, room); {
	case sizing.FitContent:
		t.max = style.MaxContent
		if definite {
			t.cap = resolve(sizing.Max, room)
		}
	case definite:
		t.max, t.limit = style.Fixed, max(t.size, resolve(sizing.Max, room))
	case t.max == style.Relative:
		t.max = style.Auto
	case t.max == style.Fraction:
		t.flex = sizing.Max.Px
	}
	return t
}

func (t *track) flexible() bool     { return t.max == style.Fraction }
func (t *track) intrinsicMin() bool { return t.min != style.Fixed }
func (t *track) autoMin() bool      { return t.min == style.Auto }
func (t *track) contentMin() bool   { return t.min == style.MinContent || t.min == style.MaxContent }
func (t *track) maxContentMin() bool {
	return t.min == style.MaxContent
}
func (t *track) intrinsicMax() bool  { return t.max != style.Fixed && t.max != style.Fraction }
func (t *track) maxContentMax() bool { return t.max == style.MaxContent || t.max == style.Auto }

// A gridAxis is the rows, or the columns.
type gridAxis struct {
	template
	leading int // implicit tracks before the explicit grid
	gap     float64
	list    []track
}

// gaps returns the room between a range of tracks.
func (ax *gridAxis) gaps(s stretch) float64 {
	count := 0
	for i := s.from; i < s.to; i++ {
		if !ax.list[i].collapsed {
			count++
		}
	}
	return ax.gap * float64(max(0, count-1))
}

func (ax *gridAxis) all() stretch { return stretch{0, len(ax.list)} }

func (ax *gridAxis) total(s stretch) float64 {
	total := ax.gaps(s)
	for i := s.from; i < s.to; i++ {
		total += ax.list[i].size
	}
	return total
}

func (ax *gridAxis) any(s stretch, test func(*track) bool) bool {
	for i := s.from; i < s.to; i++ {
		if test(&ax.list[i]) {
			return true
		}
	}
	return false
}

// fitContents sizes the tracks that depend on their items.
//
// https://drafts.csswg.org/css-grid/#algo-content
func (ax *gridAxis) fitContents(demands []demand) {
	demands = ax.fitSingles(demands)
	// The rest go in groups of equal span, and those in flexible tracks last of all.
	rank := func(d demand) int {
		if d.flexible {
			return mostTracks
		}
		return d.tracks.count()
	}
	slices.SortStableFunc(demands, func(a, b demand) int { return cmp.Compare(rank(a), rank(b)) })
	minimum := func(d demand) float64 { return d.minimum }
	least := func(d demand) float64 { return d.least }
	most := func(d demand) float64 { return d.most }
	for len(demands) > 0 {
		n, first := 1, rank(demands[0])
		for n < len(demands) && rank(demands[n]) == first {
			n++
		}
		group, flexible := demands[:n], first == mostTracks
		demands = demands[n:]
		ax.grow(group, minimum, (*track).intrinsicMin, flexible, false)
		ax.grow(group, least, (*track).contentMin, flexible, false)
		ax.grow(group, most, (*track).maxContentMin, flexible, false)
		if !flexible {
			ax.grow(group, least, (*track).intrinsicMax, false, true)
			ax.grow(group, most, (*track).maxContentMax, false, true)
		}
	}
	for i := range ax.list {
		if t := &ax.list[i]; t.limit == unbounded {
			t.limit = t.size
		}
	}
}

// fitSingles deals with the items that are in one track, and returns the others.
//
// https://drafts.csswg.org/css-grid/#algo-single-span-items
func (ax *gridAxis) fitSingles(demands []demand) (spanning []demand) {
	for i := range demands {
		d := &demands[i]
		if d.tracks.count() > 1 {
			spanning = append(spanning, *d)
			continue
		}
		t := &ax.list[d.tracks.from]
		switch t.min {
		case style.Auto:
			t.size = max(t.size, d.minimum)
		case style.MinContent:
			t.size = max(t.size, d.least)
		case style.MaxContent:
			t.size = max(t.size, d.most)
		}
		if t.intrinsicMax() {
			limit := min(d.most, t.cap)
			if t.max == style.MinContent {
				limit = d.least
			}
			t.limit = max(limit, when(t.limit != unbounded, t.limit))
		}
		t.limit = max(t.limit, t.size)
	}
	return spanning
}

func (t *track) current(limits bool) float64 {
	if limits && t.limit != unbounded {
		return t.limit
	}
	return t.size
}

// grow makes the sizes, or the limits, of the affected tracks enough for each item of a group.
//
// https://drafts.csswg.org/css-grid/#extra-space
func (ax *gridAxis) grow(group []demand, need func(demand) float64, affected func(*track) bool, flexible, limits bool) {
	for i := range ax.list {
		ax.list[i].planned = auto
	}
	var scratch [8]*track
	for _, d := range group {
		extra, takers := need(d)-ax.gaps(d.tracks), scratch[:0]
		for i := d.tracks.from; i < d.tracks.to; i++ {
			t := &ax.list[i]
			extra -= t.current(limits)
			if affected(t) && (!flexible || t.flexible()) {
				takers = append(takers, t)
			}
		}
		plan(takers, max(0, extra), flexible, limits)
	}
	for i := range ax.list {
		switch t := &ax.list[i]; {
		case t.planned == auto:
			t.growable = false
		case limits:
			t.growable = t.limit == unbounded
			t.limit = min(t.current(true)+t.planned, max(t.size, t.cap))
		default:
			t.size += t.planned
			t.limit = max(t.limit, t.size)
		}
	}
}

// plan shares extra among takers: evenly up to their limits, and evenly again beyond them.
func plan(takers []*track, extra float64, byFlex, limits bool) {
	headroom := func(t *track) float64 {
		if limits {
			return when(t.limit == unbounded || t.growable, max(0, t.cap-t.current(true)))
		}
		return max(0, min(t.limit, t.cap)-t.size)
	}
	weights := 0.0
	for _, t := range takers {
		weights += t.flex
	}
	byFlex = byFlex && weights > 0
	slices.SortStableFunc(takers, func(a, b *track) int { return cmp.Compare(headroom(a), headroom(b)) })
	var scratch [8]float64
	shares, beyond := scratch[:0], 0.0
	for i, t := range takers {
		share := min(headroom(t), snap(extra/float64(len(takers)-i)))
		if byFlex {
			share, weights = snap(extra*t.flex/max(weights, step)), weights-t.flex
		}
		shares, extra = append(shares, share), extra-share
		if t.intrinsicMax() {
			beyond++
		}
	}
	everyone := beyond == 0
	if everyone {
		beyond = float64(len(takers))
	}
	for i, t := range takers {
		if everyone || t.intrinsicMax() {
			share := snap(extra / beyond)
			shares[i], extra, beyond = shares[i]+share, extra-share, beyond-1
		}
		t.planned = max(t.planned, shares[i])
	}
}

// maximize lets tracks grow to their limits, as far as room goes.
//
// https://drafts.csswg.org/css-grid/#algo-grow-tracks
func (ax *gridAxis) maximize(room float64) {
	var growing []*track
	for i := range ax.list {
		if t := &ax.list[i]; t.limit > t.size && room == auto {
			t.size = t.limit
		} else if t.limit > t.size {
			growing = append(growing, t)
		}
	}
	slices.SortStableFunc(growing, func(a, b *track) int { return cmp.Compare(a.limit-a.size, b.limit-b.size) })
	spare := max(0, room-ax.total(ax.all()))
	for i, t := range growing {
		share := min(t.limit-t.size, snap(spare/float64(len(growing)-i)))
		t.size, spare = t.size+share, spare-share
	}
}

// expandFlexible sizes the fr tracks.
//
// https://drafts.csswg.org/css-grid/#algo-flex-tracks
func (ax *gridAxis) expandFlexible(room float64, demands []demand) {
	fraction := 0.0
	if room != auto {
		fraction = ax.fraction(ax.all(), room)
	} else {
		for _, t := range ax.list {
			if t.flexible() {
				fraction = max(fraction, t.size/max(1, t.flex))
			}
		}
		for _, d := range demands {
			if d.flexible {
				fraction = max(fraction, ax.fraction(d.tracks, d.most))
			}
		}
	}
	for i := range ax.list {
		if t := &ax.list[i]; t.flexible() {
			t.size = max(t.size, snap(fraction*t.flex))
		}
	}
}

// fraction returns the size of 1fr when a range of tracks fills room.
func (ax *gridAxis) fraction(s stretch, room float64) float64 {
	for fraction := float64(unbounded); ; {
		spare, factors := room-ax.gaps(s), 0.0
		for _, t := range ax.list[s.from:s.to] {
			if t.flexible() && t.flex*fraction >= t.size {
				factors += t.flex
			} else {
				spare -= t.size
			}
		}
		next := max(0, spare) / max(1, factors)
		if next >= fraction {
			return fraction
		}
		fraction = next
	}
}

// stretchAuto shares what is left of room among the auto tracks.
func (ax *gridAxis) stretchAuto(room float64) {
	spare, count := room-ax.total(ax.all()), 0.0
	for _, t := range ax.list {
		if t.max == style.Auto {
			count++
		}
	}
	for i := range ax.list {
		if t := &ax.list[i]; t.max == style.Auto && spare > 0 {
			share := snap(spare / count)
			t.size, spare, count = t.size+share, spare-share, count-1
		}
	}
}

// align gives each track its start.
func (ax *gridAxis) align(how style.Align, room float64) {
	count := 0
	for _, t := range ax.list {
		if !t.collapsed {
			count++
		}
	}
	before, between := distribute(how, room-ax.total(ax.all()), count)
	position := snap(before)
	for i := range ax.list {
		t := &ax.list[i]
		if t.start = position; !t.collapsed {
			position += t.size + ax.gap + snap(between)
		}
	}
}

// end returns where the last track ends.
func (ax *gridAxis) end() float64 {
	if len(ax.list) == 0 {
		return 0
	}
	return ax.cover(ax.all()).end
}

// cover returns the part of the axis that a range of aligned tracks takes.
func (ax *gridAxis) cover(s stretch) span {
	last := &ax.list[s.to-1]
	return span{ax.list[s.from].start, last.start + last.size}
}
