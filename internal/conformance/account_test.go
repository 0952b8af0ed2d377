package conformance

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/trace"
)

// An account is a whole trace, indexed by means of its own, so that package history is no witness in its own case.
type account struct {
	events  []trace.Event
	moments []moment
	lives   map[trace.ID]*life
	isNode  bool
}

// A life has the index of each of a job's events, or -1.
type life struct {
	trace.Event                  // the first
	asked, ready, started, ended int
	delay                        trace.Delay
}

// A moment is just after one event, on that event's thread.
type moment struct {
	trace.Event
	*account
	at       int
	open     []*life // outermost first
	queued   []*life // oldest first
	calls    int     // functions on the stack, and scripts' top levels
	promises map[trace.PromiseID]int
	// args are those of the sentence that is being tried.
	args map[string]string
}

func newAccount(events []trace.Event, isNode bool) *account {
	a := &account{events: events, lives: map[trace.ID]*life{}, isNode: isNode}
	threads, settled := map[int32]moment{}, map[trace.PromiseID]int{}
	for i, e := range events {
		m := threads[e.Thread]
		m.Event, m.account, m.at, m.promises = e, a, i, settled
		if e.ID != 0 && a.lives[e.ID] == nil {
			a.lives[e.ID] = &life{Event: e, asked: i, ready: -1, started: -1, ended: -1}
		}
		if p, ok := e.Detail.(trace.Promise); ok && p.State != trace.PromisePending {
			settled[p.ID] = i
		}
		m.follow(a.lives[e.ID])
		threads[e.Thread], a.moments = m, append(a.moments, m)
	}
	return a
}

func (m *moment) follow(l *life) {
	others := func() []*life { return slices.DeleteFunc(slices.Clone(m.queued), func(q *life) bool { return q == l }) }
	scripts := 0
	if m.Work == trace.Script {
		scripts = 1
	}
	switch m.Kind {
	case trace.Wait:
		l.delay = m.Detail.(trace.Delay)
	case trace.Enqueue:
		l.ready, l.Queue, m.queued = m.at, m.Queue, append(others(), l)
	case trace.Cancel:
		m.queued = others()
	case trace.Start:
		l.started, m.queued, m.open, m.calls = m.at, others(), append(slices.Clip(m.open), l), m.calls+scripts
	case trace.End:
		l.ended, m.open, m.calls = m.at, m.open[:len(m.open)-1], m.calls-scripts
	case trace.Call:
		m.calls++
	case trace.Return:
		m.calls--
	}
}

func (m moment) life() *life { return m.lives[m.ID] }

// within returns the innermost open span of one of some kinds, or nil.
func (m moment) within(works ...trace.Work) *life {
	for _, l := range slices.Backward(m.open) {
		if slices.Contains(works, l.Work) {
			return l
		}
	}
	return nil
}

func (m moment) task() *life { return m.within(trace.Task, trace.IdleCallback, trace.Rendering) }

func (m moment) waiting(works ...trace.Work) []*life {
	return slices.DeleteFunc(slices.Clone(m.queued), func(l *life) bool { return !slices.Contains(works, l.Work) })
}

func (m moment) tasks() []*life      { return m.waiting(trace.Task, trace.Rendering) }
func (m moment) microtasks() []*life { return m.waiting(trace.Microtask) }

// between reports whether the thread has a matching event after one index and before another.
func (m moment) between(from, to int, matches func(trace.Event) bool) bool {
	return to > from && slices.ContainsFunc(m.events[from+1:to], func(e trace.Event) bool { return e.Thread == m.Thread && matches(e) })
}

func starts(works ...trace.Work) func(trace.Event) bool {
	return func(e trace.Event) bool { return e.Kind == trace.Start && slices.Contains(works, e.Work) }
}

// runsIn reports whether this event's job starts inside a span. One that never runs breaks no claim, so it gives unrun.
func (m moment) runsIn(span *life, unrun bool) bool {
	if l := m.life(); l.started >= 0 {
		return span != nil && span.started < l.started && l.started < span.ended
	}
	return unrun
}

// before returns the thread's last Start or End before this event.
func (m moment) before() trace.Event {
	for _, e := range slices.Backward(m.events[:m.at]) {
		if e.Thread == m.Thread && (e.Kind == trace.Start || e.Kind == trace.End) {
			return e
		}
	}
	return trace.Event{}
}

// freeSince returns how long the thread has had no task, from a time until this event.
func (m moment) freeSince(since time.Duration) (free time.Duration) {
	until := m.Time
	for _, earlier := range slices.Backward(m.moments[:m.at]) {
		if earlier.Thread != m.Thread || until <= since {
			continue
		}
		if earlier.within(trace.Task, trace.IdleCallback, trace.Rendering, trace.Checkpoint, trace.Tick) == nil {
			free += until - max(earlier.Time, since)
		}
		until = earlier.Time
	}
	return free
}

func (m moment) reaction() trace.Reaction {
	r, _ := m.Detail.(trace.Reaction)
	return r
}

func (m moment) promise() trace.Promise {
	p, _ := m.Detail.(trace.Promise)
	return p
}

// stateOf returns a promise as it stands.
func (m moment) stateOf(id trace.PromiseID) trace.Promise {
	if at, ok := m.promises[id]; ok && at <= m.at {
		return m.events[at].Detail.(trace.Promise)
	}
	return trace.Promise{ID: id, State: trace.PromisePending}
}

// later returns the thread's events after this one that match.
func (m moment) later(matches func(trace.Event) bool) (found []trace.Event) {
	for _, e := range m.events[m.at+1:] {
		if e.Thread == m.Thread && matches(e) {
			found = append(found, e)
		}
	}
	return found
}
