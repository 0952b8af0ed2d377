package conformance

import (
	"fmt"
	"slices"
	"time"

	"github.com/frameloop/frameloop/trace"
)

// rules checks a trace against what holds for every run, under every schedule.
type rules struct {
	isNode  bool
	now     time.Duration
	due     map[trace.ID]time.Duration
	queued  map[trace.ID]bool
	threads map[int32]*threadRules
	broken  []string
}

type threadRules struct {
	open  []trace.Event
	calls int
	// lines holds the queues that are strictly first in, first out.
	lines map[trace.Queue][]trace.ID
}

func newRules(isNode bool) *rules {
	return &rules{isNode: isNode, due: map[trace.ID]time.Duration{}, queued: map[trace.ID]bool{}, threads: map[int32]*threadRules{}}
}

func (r *rules) require(holds bool, rule string, e trace.Event) {
	if !holds && len(r.broken) < 5 {
		r.broken = append(r.broken, fmt.Sprintf("%s: broken by %+v", rule, e))
	}
}

func (r *rules) check(e trace.Event) {
	r.require(e.Time >= r.now, "time never goes back", e)
	r.now = e.Time
	t := r.threads[e.Thread]
	if t == nil {
		t = &threadRules{lines: map[trace.Queue][]trace.ID{
			trace.Microtasks: {}, trace.NextTicks: {}, trace.AnimationFrames: {}, trace.UserInteraction: {},
		}}
		if r.threads[e.Thread] = t; !r.isNode {
			t.lines[trace.Timers] = nil
		}
	}
	switch e.Kind {
	case trace.Wait:
		r.due[e.ID] = e.Detail.(trace.Delay).Due
	case trace.Enqueue:
		r.require(r.isNode || e.Time >= r.due[e.ID], "nothing is queued before it is due", e)
		r.queued[e.ID] = true
		if _, strict := t.lines[e.Queue]; strict {
			t.leave(e)
			t.lines[e.Queue] = append(t.lines[e.Queue], e.ID)
		}
	case trace.Cancel:
		delete(r.queued, e.ID)
		t.leave(e)
	case trace.Start:
		r.start(t, e)
	case trace.End:
		last := len(t.open) - 1
		r.require(last >= 0 && t.open[last].ID == e.ID, "spans nest", e)
		t.open = t.open[:max(last, 0)]
	case trace.Call:
		t.calls++
	case trace.Return:
		t.calls--
	}
}

func (r *rules) start(t *threadRules, e trace.Event) {
	if due, waited := r.due[e.ID]; e.Work == trace.PoolWork {
		r.require(waited && e.Time >= due, "the pool's work ends when it is due", e)
	} else if e.Queue != "" {
		r.require(r.queued[e.ID], "a job is queued before it starts", e)
		delete(r.queued, e.ID)
	}
	if line, strict := t.lines[e.Queue]; strict && e.Via != "eval" {
		r.require(len(line) > 0 && line[0] == e.ID, "a queue is first in, first out", e)
	}
	t.leave(e)
	switch e.Work {
	case trace.Task, trace.Rendering, trace.IdleCallback:
		r.require(r.isNode || len(t.open) == 0, "one task runs at a time", e)
		fallthrough
	case trace.AnimationFrame:
		r.require(r.isNode || len(t.lines[trace.Microtasks]) == 0, "microtasks go before the next task or frame callback", e)
	case trace.Microtask:
		r.require(t.calls == 0, "a microtask starts on an empty stack", e)
	}
	t.open = append(t.open, e)
}

func (t *threadRules) leave(e trace.Event) {
	if i := slices.Index(t.lines[e.Queue], e.ID); i >= 0 {
		t.lines[e.Queue] = slices.Delete(t.lines[e.Queue], i, i+1)
	}
}

func (r *rules) finish() []string {
	for _, t := range r.threads {
		for _, e := range t.open {
			r.require(false, "whatever starts, ends", e)
		}
	}
	return r.broken
}
