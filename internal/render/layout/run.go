package layout

import (
	"iter"
	"math"
)

// runLength is how many children make a run. It is a variable so that tests can make it small.
var runLength = 128

// A run remembers what each walk over a box's children did with runLength of them. A walk
// skips the runs in which nothing has changed, so a long list costs little to add to.
type run struct {
	synced bool // nothing in it is stale
	widths memo[blockMeasure]
	stack  memo[stackState]
	placed placedRun
}

// placedRun is the part of a run that holds only until its children are placed again.
type placedRun struct {
	survey      memo[flags]
	positioning memo[positioner]
	overflow    memo[overflow]
	bottom      memo[float64]
}

// A memo is the state of a walk before and after a run.
type memo[S comparable] struct {
	before, after S
	valid         bool
}

// replay takes a walk through a run. It calls visit only if the run has changed, or was last entered in another state.
func (m *memo[S]) replay(state *S, visit func()) {
	if m.valid && m.before == *state {
		*state = m.after
		return
	}
	m.before = *state
	visit()
	m.after, m.valid = *state, true
}

// long holds what only a box with much in it needs.
type long struct {
	runs  []run
	tail  tail
	lines lineMarks
	flex  flexMarks
}

func (b *Box) long() *long {
	if b.extra().long == nil {
		b.rare.long = &long{}
	}
	return b.rare.long
}

func (b *Box) isLong() bool { return b.rare != nil && b.rare.long != nil }

func (b *Box) allRuns() []run {
	if !b.isLong() {
		return nil
	}
	return b.rare.long.runs
}

// runs yields each whole run with its children. The children after the last are b.rest().
func (b *Box) runs() iter.Seq2[*run, []*Box] {
	return func(yield func(*run, []*Box) bool) {
		runs := b.allRuns()
		for i := range runs {
			if !yield(&runs[i], b.Children[i*runLength:][:runLength]) {
				return
			}
		}
	}
}

func (b *Box) rest() []*Box { return b.Children[len(b.allRuns())*runLength:] }

// runAt returns the run that the child at an index is in, or nil.
func (b *Box) runAt(index int) *run {
	if runs := b.allRuns(); index/runLength < len(runs) {
		return &runs[index/runLength]
	}
	return nil
}

// fitRuns follows a change in the number of children.
func (b *Box) fitRuns() {
	have, want := len(b.allRuns()), len(b.Children)/runLength
	if want > have {
		b.long().runs = append(b.long().runs, make([]run, want-have)...)
	} else if want < have {
		b.long().runs = b.long().runs[:want]
	}
}

// The values of Box.changedFrom that are not an index.
const (
	changedItself = -1
	unchanged     = math.MaxInt32
)

// childChanged says that the child at an index is another one now, or needs layout.
func (b *Box) childChanged(index int) {
	b.changedFrom = min(b.changedFrom, int32(index))
	if r := b.runAt(index); r != nil {
		*r = run{}
	}
}

// forgetRuns says that no earlier walk over b's children is of any use.
func (b *Box) forgetRuns() {
	b.changedFrom = changedItself
	clear(b.allRuns())
}

// forgetPlaces says that the children from an index on are being placed again.
func (b *Box) forgetPlaces(from int) {
	runs := b.allRuns()
	for i := from / runLength; i < len(runs); i++ {
		runs[i].placed = placedRun{}
	}
}

// isAdopted reports whether b is among its parent's children yet, and still.
func (b *Box) isAdopted() bool {
	return b.Parent != nil && int(b.index) < len(b.Parent.Children) && b.Parent.Children[b.index] == b
}

// ownRun returns the run of its parent that b is in, or nil.
func (b *Box) ownRun() *run {
	if !b.isAdopted() {
		return nil
	}
	return b.Parent.runAt(int(b.index))
}
