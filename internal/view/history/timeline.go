package history

import (
	"sort"
	"time"

	"github.com/frameloop/frameloop/trace"
)

// MaxDepth is the number of levels of nesting that the timeline keeps.
const MaxDepth = 24

// timeline indexes spans by time. Those of one thread and depth never overlap, so each lane is sorted.
type timeline struct {
	lanes  [][MaxDepth]lane // for each thread
	vsyncs []Vsync
}

type lane struct {
	spans  []*Job
	forced []*Job
}

// A Span is a bar of the timeline: one job, or a run of them that are too thin to tell apart.
type Span struct {
	// Job is the first, with the bar's thread and depth. Count is 1 unless the bar is a run.
	Job   *Job
	Count int
	// To is the time of the last event so far if the span has not ended.
	From, To time.Duration
	// Long marks a long task, and Forced a bar that holds a forced style calculation or layout.
	Long, Forced bool
}

// A Vsync is a frame that the page wanted.
type Vsync struct {
	Moment
	trace.Frame
}

func (t *timeline) note(at Cursor, e trace.Event, job *Job) {
	if frame, ok := e.Detail.(trace.Frame); ok && e.Kind == trace.Vsync {
		t.vsyncs = append(t.vsyncs, Vsync{Moment{at, e.Time}, frame})
	}
	if job == nil || job.Depth >= MaxDepth || e.Kind != trace.Start && e.Kind != trace.End {
		return
	}
	for int(e.Thread) >= len(t.lanes) {
		t.lanes = append(t.lanes, [MaxDepth]lane{})
	}
	lane := &t.lanes[e.Thread][job.Depth]
	if e.Kind == trace.Start {
		lane.spans = append(lane.spans, job)
	} else if job.Forced() {
		lane.forced = append(lane.forced, job)
	}
}

func (t *timeline) dropBefore(c Cursor) {
	drop := func(jobs []*Job) []*Job {
		return dropFront(jobs, sort.Search(len(jobs), func(i int) bool {
			return !jobs[i].Ended.Happened() || jobs[i].Ended.Cursor >= c
		}))
	}
	for thread := range t.lanes {
		for depth := range MaxDepth {
			lane := &t.lanes[thread][depth]
			lane.spans, lane.forced = drop(lane.spans), drop(lane.forced)
		}
	}
	t.vsyncs = dropFront(t.vsyncs, sort.Search(len(t.vsyncs), func(i int) bool { return t.vsyncs[i].Cursor >= c }))
}

// Spans returns the bars that touch the time from..to, by thread, depth and time.
// Neighbours thinner than grain are merged, so the cost depends on (to-from)/grain and not on the trace.
func (h *History) Spans(from, to, grain time.Duration) []Span {
	var spans []Span
	for thread := range h.timeline.lanes {
		for depth := range MaxDepth {
			spans = h.appendSpans(spans, &h.timeline.lanes[thread][depth], from, to, grain)
		}
	}
	return spans
}

func (h *History) appendSpans(spans []Span, l *lane, from, to, grain time.Duration) []Span {
	jobs := l.spans[sort.Search(len(l.spans), func(i int) bool { return h.end(l.spans[i]) >= from }):]
	for len(jobs) > 0 && jobs[0].Started.Time <= to {
		first := jobs[0]
		count := max(1, sort.Search(len(jobs), func(i int) bool { return h.end(jobs[i])-first.Started.Time >= grain }))
		last := jobs[count-1]
		span := Span{Job: first, Count: count, From: first.Started.Time, To: h.end(last)}
		span.Long = count == 1 && first.Thread == 0 && first.IsTask() && span.To-span.From > trace.LongTaskTime
		i := sort.Search(len(l.forced), func(i int) bool { return l.forced[i].Started.Cursor >= first.Started.Cursor })
		span.Forced = i < len(l.forced) && l.forced[i].Started.Cursor <= last.Started.Cursor
		spans, jobs = append(spans, span), jobs[count:]
	}
	return spans
}

// IsTask reports whether j holds the loop for a whole turn.
func (j *Job) IsTask() bool {
	return j.Work == trace.Task || j.Work == trace.IdleCallback || j.Work == trace.Rendering ||
		j.Depth == 0 && j.Work != trace.Phase && j.Work != trace.PoolWork && j.Started.Happened()
}

func (h *History) end(job *Job) time.Duration {
	if job.Ended.Happened() {
		return job.Ended.Time
	}
	return h.head.Time
}

// Vsyncs returns the vsyncs from..to that the page wanted, dropped ones included.
// The result is shared, and is good until the next Append.
func (h *History) Vsyncs(from, to time.Duration) []Vsync {
	all := h.timeline.vsyncs
	all = all[sort.Search(len(all), func(i int) bool { return all[i].Time >= from }):]
	return all[:sort.Search(len(all), func(i int) bool { return all[i].Time > to })]
}
