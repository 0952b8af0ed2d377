package history_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

// describe writes down all that a state shows of the main thread.
func describe(s *history.State) string {
	var b strings.Builder
	for job := range s.Main().Running() {
		fmt.Fprint(&b, "running ", job.ID, "\n")
	}
	for _, name := range modelQueues {
		q := s.Queue(0, name)
		fmt.Fprint(&b, name, " ", q.Len)
		for job := range q.All() {
			fmt.Fprint(&b, " ", job.ID)
		}
		b.WriteString("\n")
	}
	for depth, n := range s.DOM.All() {
		fmt.Fprintln(&b, depth, n.ID, n.Attributes)
	}
	fmt.Fprintln(&b, s.DOM.Len(), "nodes", len(s.Console)+s.ConsoleDropped, "lines", s.Time)
	return b.String()
}

func TestStateIsTheSameHoweverItIsReached(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newModel(rapid.Uint64().Draw(t, "seed"))
		h := history.New(rapid.SampledFrom([]int{0, 400 << 10}).Draw(t, "budget"))
		length := rapid.IntRange(1, 3500).Draw(t, "length")
		// States are sampled in runs, so that both steps and jumps cross the segments' ends.
		from := rapid.IntRange(0, length-1).Draw(t, "from")
		want, live := map[history.Cursor]string{}, map[history.Cursor]*history.State{}
		var cursors []history.Cursor
		for i := range length {
			h.Append(m.next())
			if c := h.Last(); i >= from && i < from+40 || i%97 == 0 {
				want[c], live[c], cursors = m.describe(), h.State(c), append(cursors, c)
			}
		}
		backwards := slices.Clone(cursors)
		slices.Reverse(backwards)
		for _, c := range slices.Concat(cursors, backwards, rapid.Permutation(cursors).Draw(t, "jumps")) {
			if got := describe(live[c]); got != want[c] {
				t.Fatalf("the state taken at %d has since changed to\n%s\nfrom\n%s", c, got, want[c])
			}
			if got := describe(h.State(c)); c >= h.First() && got != want[c] {
				t.Fatalf("the state at %d is\n%s\nwant\n%s", c, got, want[c])
			}
		}
	})
}

func TestStepsAgreeInBothDirections(t *testing.T) {
	h, m := history.New(0), newModel(1)
	for range 6000 {
		h.Append(m.next())
	}
	for grain := history.ByEvent; grain <= history.ByFrame; grain++ {
		var want, forwards, backwards []history.Cursor
		for c := h.First(); c <= h.Last(); c++ {
			if h.Grain(c) >= grain {
				want = append(want, c)
			}
		}
		for c, ok := h.Next(-1, grain); ok; c, ok = h.Next(c, grain) {
			forwards = append(forwards, c)
		}
		for c, ok := h.Prev(h.Last()+1, grain); ok; c, ok = h.Prev(c, grain) {
			backwards = append(backwards, c)
		}
		slices.Reverse(backwards)
		if !slices.Equal(forwards, want) || !slices.Equal(backwards, want) {
			t.Errorf("grain %d: %d stops forwards and %d backwards, want %d", grain, len(forwards), len(backwards), len(want))
		}
	}
}

func TestCursorAtFindsTheLastEventOfATime(t *testing.T) {
	h, m := history.New(0), newModel(2)
	for range 3000 {
		h.Append(m.next())
	}
	for c := range h.Last() {
		got := h.CursorAt(h.Time(c))
		if h.Time(got) != h.Time(c) || got < h.Last() && h.Time(got+1) == h.Time(c) {
			t.Fatalf("CursorAt(%v) = %d, at %v", h.Time(c), got, h.Time(got))
		}
	}
}

func TestOldHistoryIsDroppedToTheBudget(t *testing.T) {
	const budget = 1 << 20
	h := history.New(budget)
	h.Append(trace.Event{Kind: trace.Console, Text: "first"})
	h.Append(trace.Event{Kind: trace.Wait, Work: trace.Task, ID: 1, Detail: trace.Delay{Due: time.Hour}})
	for id := trace.ID(2); id < 50_000; id++ {
		h.Append(trace.Event{Kind: trace.Start, Work: trace.Task, ID: id, Time: time.Duration(id)})
		h.Append(trace.Event{Kind: trace.End, Work: trace.Task, ID: id, Time: time.Duration(id)})
	}
	if !h.Dropped() || h.Bytes() > budget || h.Job(2) != nil {
		t.Errorf("dropped %v, %d bytes, job 2 is %v", h.Dropped(), h.Bytes(), h.Job(2))
	}
	state := h.State(0)
	if state.Cursor != h.First() || state.Queue(0, history.Waiting).Len != 1 || h.Job(1) == nil || state.Console[0].Text != "first" {
		t.Errorf("the oldest state has lost the waiting timer or the first line: %+v", state)
	}
	if spans := h.Spans(0, time.Hour, 0); spans[0].Job.Ended.Cursor < h.First() {
		t.Errorf("the timeline starts at %d, before %d", spans[0].Job.Ended.Cursor, h.First())
	}
}

func TestThinSpansMergeAndMarksSurvive(t *testing.T) {
	h := history.New(0)
	now, id := time.Duration(0), trace.ID(0)
	span := func(work trace.Work, length time.Duration, detail trace.Detail) {
		id++
		h.Append(trace.Event{Kind: trace.Start, Work: work, ID: id, Time: now})
		now += length
		h.Append(trace.Event{Kind: trace.End, Work: work, ID: id, Time: now, Detail: detail})
	}
	span(trace.Task, 60*time.Millisecond, nil)
	for i := range 100 {
		span(trace.Layout, time.Microsecond, trace.Effort{Forced: i == 50})
	}
	spans := h.Spans(0, now, time.Millisecond)
	if len(spans) != 2 || !spans[0].Long || spans[0].Forced || spans[1].Count != 100 || !spans[1].Forced || spans[1].To != now {
		t.Errorf("spans = %+v", spans)
	}
	if got := len(h.Spans(now-time.Microsecond/2, now, 0)); got != 1 {
		t.Errorf("%d spans touch the end, want 1", got)
	}
}

func TestEmptyHistoryAnswers(t *testing.T) {
	h := history.New(0)
	_, ok := h.Next(0, history.ByTask)
	if ok || h.State(5).Main().Stage() != history.StageIdle || h.Event(0).Kind != 0 || h.CursorAt(1) != history.Never {
		t.Error("an empty history has something in it")
	}
}

func BenchmarkJump(b *testing.B) {
	const events = 1_000_000
	for _, load := range []struct {
		name          string
		timers, nodes int
	}{{"plain", 0, 0}, {"100k-timers", 100_000, 0}, {"200k-nodes", 0, 200_000}} {
		b.Run(load.name, func(b *testing.B) {
			h, random := history.New(0), rand.New(rand.NewPCG(1, 2))
			root := trace.Node{ID: 1, Children: make([]trace.Node, load.nodes)}
			for i := range root.Children {
				root.Children[i].ID = trace.NodeID(i + 2)
			}
			h.Append(trace.Event{Kind: trace.Mutation, Detail: trace.Change{Type: trace.NodeInserted, Node: 1, Tree: &root}})
			id := trace.ID(0)
			for range load.timers {
				id++
				h.Append(trace.Event{Kind: trace.Wait, Work: trace.Task, ID: id, Detail: trace.Delay{Due: time.Duration(random.Int64())}})
			}
			for h.Len() < events {
				id++
				job := trace.Event{Work: trace.Task, ID: id, Queue: trace.Timers, Detail: trace.Delay{Due: time.Duration(random.Int64())}}
				for _, job.Kind = range []trace.Kind{trace.Wait, trace.Enqueue, trace.Start} {
					h.Append(job)
				}
				h.Append(trace.Event{Kind: trace.Mutation, Detail: trace.Change{
					Type: trace.AttributeSet, Node: trace.NodeID(1 + random.IntN(load.nodes+1)), Name: "class",
				}})
				h.Append(trace.Event{Kind: trace.End, Work: trace.Task, ID: id})
			}
			var slowest time.Duration
			for b.Loop() {
				// The cursor before a segment's start is the dearest, and random ones come close to it.
				start := time.Now()
				h.State(history.Cursor(random.IntN(events)))
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(float64(slowest.Microseconds())/1000, "slowest-ms")
		})
	}
}
