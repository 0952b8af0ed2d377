package clock

import "slices"

// patience is how many tasks may pass a latecomer before it usually comes, so that it does come to a program that never rests.
const patience = 100

// An Arrival describes something from outside the thread: a response, a worker's message, the result of I/O.
type Arrival struct {
	Label Label
	ID    uint64
	// Source is the same for arrivals that keep their order.
	Source uint64
}

// Latecomers holds the arrivals that a chooser has put off. One turn of a schedule puts an
// arrival behind everything else, which shows most races, and a second lets it come sooner.
type Latecomers[T comparable] struct {
	Chooser *Chooser

	waiting []latecomer[T]
	passes  int
	// passer is the latest task, and topic is what it is moot without. noticed counts the passes up to the last with no topic.
	passer  Label
	topic   string
	noticed int
}

type latecomer[T comparable] struct {
	Arrival
	item T
	// since and offered count the passes before it was put off, and before it last had a chance to come.
	since, offered int
}

// Delays asks whether an arrival that would come now is late, and keeps it if so.
func (l *Latecomers[T]) Delays(item T, a Arrival, mootUnless string) bool {
	late := l.Chooser.decide([]Way{
		{Fact: CameOnTime, Subject: a.Label},
		{Fact: CameLate, Subject: a.Label, Varies: VaryIO, MootUnless: mootUnless},
	}, true) == 1
	if late {
		l.waiting = append(l.waiting, latecomer[T]{a, item, l.passes, l.passes})
	}
	return late
}

// Follows keeps an arrival if an earlier one from its source is late.
func (l *Latecomers[T]) Follows(item T, a Arrival) bool {
	follows := l.Blocks(a.Source)
	if follows {
		l.waiting = append(l.waiting, latecomer[T]{a, item, l.passes, l.passes})
	}
	return follows
}

// Blocks reports whether an arrival from a source is late.
func (l *Latecomers[T]) Blocks(source uint64) bool {
	return slices.ContainsFunc(l.waiting, func(w latecomer[T]) bool { return w.Source == source })
}

// Pass says that a task runs ahead of the latecomers, which may then come after it.
func (l *Latecomers[T]) Pass(label Label, topic string) {
	if l.passes, l.passer, l.topic = l.passes+1, label, topic; topic == "" {
		l.noticed = l.passes
	}
}

// Offer asks whether a latecomer comes now, and gives it up if so. One does if nothing else is left.
func (l *Latecomers[T]) Offer(nothingElse bool) (item T, came bool) {
	if len(l.waiting) == 0 {
		return item, false
	}
	l.Chooser.Weigh(len(l.waiting))
	nothingElse = nothingElse || !l.Chooser.Asking()
	var ways []Way
	var items []T
	sources := map[uint64]bool{}
	for i := range l.waiting {
		w := &l.waiting[i]
		if !sources[w.Source] && (nothingElse || w.offered < l.passes) {
			way := Way{Fact: CameAfter, Subject: w.Label, Other: l.passer, Varies: VaryIO}
			if !nothingElse && w.offered >= l.noticed {
				way.MootUnless = l.topic
			}
			ways, items = append(ways, way), append(items, w.item)
		}
		sources[w.Source], w.offered = true, l.passes
	}
	if len(ways) == 0 {
		return item, false
	}
	none := len(ways)
	if !nothingElse {
		if l.passes-l.waiting[0].since < patience {
			none = 0
		}
		ways, items = slices.Insert(ways, none, Way{Fact: NothingCame, Varies: VaryIO}), slices.Insert(items, none, item)
	}
	taken := l.Chooser.decide(ways, true)
	if taken == none {
		return item, false
	}
	l.Remove(items[taken])
	return items[taken], true
}

// Remove forgets a latecomer.
func (l *Latecomers[T]) Remove(item T) {
	l.waiting = slices.DeleteFunc(l.waiting, func(w latecomer[T]) bool { return w.item == item })
}

// Len returns the number of latecomers.
func (l *Latecomers[T]) Len() int { return len(l.waiting) }

// All yields the latecomers, oldest first.
func (l *Latecomers[T]) All(yield func(T) bool) {
	for _, w := range l.waiting {
		if !yield(w.item) {
			return
		}
	}
}

// Digest sums up which arrivals are late, and which of those may come now.
func (l *Latecomers[T]) Digest() (digest uint64) {
	for _, w := range l.waiting {
		digest += Digest(w.ID, uint64(min(l.passes-w.offered, 1)))
	}
	return digest
}
