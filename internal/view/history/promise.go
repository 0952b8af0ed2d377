package history

import (
	"iter"
	"slices"

	"github.com/tidwall/btree"

	"github.com/frameloop/frameloop/trace"
)

// A Promise is the whole life of one, as far as the history goes. Like a [Job], it may know more than was known at a cursor.
type Promise struct {
	ID trace.PromiseID
	// Via and Name say what made it, as in a [trace.Promised] event. Variable is the first that held it, if that is known.
	Via, Name, Variable string
	Pos                 trace.Position

	// Adopted is when it was resolved with a thenable, and Follows that thenable if it is a promise.
	Made, Adopted, Settled Moment
	Follows                trace.PromiseID
	Outcome                trace.PromiseState
	Result                 string
	// SettledAt is the code that settled it, and SettledIn the job or span that was running. Either may be zero.
	SettledAt trace.Position
	SettledIn trace.ID

	waiters, sources []*Waiter
}

// A Waiter is a callback, a paused function or a promise that waits on a promise. A generator waits on none.
type Waiter struct {
	trace.Reaction
	Via, Name string
	Pos       trace.Position
	Since     Moment
}

// By reports whether the moment had come at a cursor.
func (m Moment) By(c Cursor) bool { return m.Happened() && m.Cursor <= c }

// State returns the promise's state at a cursor.
func (p *Promise) State(c Cursor) trace.PromiseState {
	if p.Settled.By(c) {
		return p.Outcome
	}
	return trace.PromisePending
}

// Waiters returns what had begun to wait on the promise by a cursor, oldest first.
func (p *Promise) Waiters(c Cursor) []*Waiter { return upTo(p.waiters, c) }

// Sources returns the waits that the promise had come to depend on by a cursor, oldest first.
func (p *Promise) Sources(c Cursor) []*Waiter { return upTo(p.sources, c) }

func upTo(waiters []*Waiter, c Cursor) []*Waiter {
	n, _ := slices.BinarySearchFunc(waiters, c+1, func(w *Waiter, c Cursor) int { return int(w.Since.Cursor - c) })
	return waiters[:n]
}

// promiseTable finds promises by ID.
type promiseTable struct {
	byID    map[trace.PromiseID]*Promise
	settled []*Promise // in the order to forget them in
}

// note brings the promises that an event names up to date.
func (t *promiseTable) note(at Cursor, e trace.Event, before *State) {
	now := Moment{at, e.Time}
	switch detail := e.Detail.(type) {
	case trace.Promise:
		t.change(now, e, detail, before.Thread(e.Thread))
	case trace.Reaction:
		if e.Kind != trace.Subscribe && e.Kind != trace.Pause {
			return
		}
		w := &Waiter{detail, e.Via, e.Name, e.Pos, now}
		if p := t.byID[detail.On]; p != nil {
			p.waiters = append(p.waiters, w)
		}
		if p := t.byID[detail.For]; p != nil {
			p.sources = append(p.sources, w)
		}
	case trace.Look:
		t.name(detail)
	}
}

func (t *promiseTable) change(now Moment, e trace.Event, detail trace.Promise, thread *Thread) {
	if e.Kind == trace.Promised {
		if t.byID == nil {
			t.byID = map[trace.PromiseID]*Promise{}
		}
		never := Moment{Cursor: Never}
		t.byID[detail.ID] = &Promise{ID: detail.ID, Via: e.Via, Name: e.Name, Pos: e.Pos, Made: now, Adopted: never, Settled: never}
	}
	switch p := t.byID[detail.ID]; {
	case p == nil:
	case e.Kind == trace.Adopt:
		p.Adopted, p.Follows = now, detail.Follows
	case detail.State != trace.PromisePending:
		p.Settled, p.Outcome, p.Result, p.SettledIn = now, detail.State, detail.Result, e.Cause
		if e.Kind == trace.Settle || e.Via != "" && e.Via != trace.ViaAsync { // an async function's has only the line of its call
			p.SettledAt = e.Pos
		}
		// In setTimeout(resolve, 100) no statement calls resolve, so the line that passed it on stands in.
		if job := thread.Innermost(trace.Task, trace.Microtask, trace.Tick, trace.AnimationFrame); p.SettledAt.Line == 0 && e.Kind == trace.Settle && job != nil {
			p.SettledAt = job.Pos
		}
		t.settled = append(t.settled, p)
	}
}

func (t *promiseTable) name(look trace.Look) {
	for _, contents := range look.Changes {
		for _, field := range contents.Fields {
			if p := t.byID[field.Value.Promise]; p != nil && p.Variable == "" && (contents.TopLevel || contents.Outer != 0) {
				p.Variable = field.Name
			}
		}
	}
}

func (t *promiseTable) dropBefore(c Cursor) {
	count := 0
	for ; count < len(t.settled) && t.settled[count].Settled.Cursor < c; count++ {
		delete(t.byID, t.settled[count].ID)
	}
	t.settled = dropFront(t.settled, count)
}

// Promise returns the promise with the given ID, or nil if it is unknown or dropped.
func (h *History) Promise(id trace.PromiseID) *Promise { return h.promises.byID[id] }

// settledShown is how many settled promises of each thread stay in a state. Whether a script still holds one cannot be told.
const settledShown = 12

// unsettled holds the pending promises and the paused functions, in trees that copy on write. A key is a thread and an ID.
type unsettled struct {
	promises *btree.Map[uint64, trace.PromiseID]
	pauses   *btree.Map[uint64, *Waiter]
}

func keyOf[ID ~uint32](thread int32, id ID) uint64 { return uint64(thread)<<32 | uint64(id) }

func newUnsettled() unsettled {
	return unsettled{btree.NewMap[uint64, trace.PromiseID](treeDegree), btree.NewMap[uint64, *Waiter](treeDegree)}
}

func (u unsettled) clone() unsettled { return unsettled{u.promises.Copy(), u.pauses.Copy()} }

func (s *State) applyPromise(e trace.Event, p trace.Promise) {
	if p.State == trace.PromisePending {
		s.unsettled.promises.Set(keyOf(e.Thread, p.ID), p.ID)
		return
	}
	s.unsettled.promises.Delete(keyOf(e.Thread, p.ID))
	settled := &s.Threads[e.Thread].settled
	copy(settled[1:], settled[:])
	settled[0] = p.ID
}

func (s *State) applyPause(e trace.Event, r trace.Reaction) {
	switch {
	case e.Kind == trace.Pause:
		s.unsettled.pauses.Set(keyOf(e.Thread, r.Pause), &Waiter{r, e.Via, e.Name, e.Pos, Moment{s.Cursor, e.Time}})
	case r.Pause != 0 && (e.Kind == trace.Resume || e.Kind == trace.Start): // the start of its microtask is the step that says so
		s.unsettled.pauses.Delete(keyOf(e.Thread, r.Pause))
	}
}

func newestFirst[V any](tree *btree.Map[uint64, V], thread int32) iter.Seq[V] {
	return func(yield func(V) bool) {
		tree.Descend(keyOf(thread, ^uint32(0)), func(key uint64, v V) bool { return key>>32 == uint64(thread) && yield(v) })
	}
}

// Pending yields a thread's pending promises, newest first.
func (s *State) Pending(thread int32) iter.Seq[trace.PromiseID] {
	return newestFirst(s.unsettled.promises, thread)
}

// Paused yields a thread's paused functions, newest first.
func (s *State) Paused(thread int32) iter.Seq[*Waiter] {
	return newestFirst(s.unsettled.pauses, thread)
}

// Settled returns the promises that settled last, newest first.
func (t *Thread) Settled() []trace.PromiseID {
	if n := slices.Index(t.settled[:], 0); n >= 0 {
		return t.settled[:n]
	}
	return t.settled[:]
}
