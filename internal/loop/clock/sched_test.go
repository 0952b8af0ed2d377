package clock

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/trace"
)

func TestAlarmsRingAtTheirOwnTimeInsideLongWork(t *testing.T) {
	clock := NewClock(2)
	var rung []string
	set := func(name string, at time.Duration) *Alarm {
		return clock.At(at, func() { rung = append(rung, fmt.Sprint(name, "@", clock.Now())) })
	}
	set("late", 9*time.Millisecond)
	set("first", time.Millisecond)
	set("stopped", time.Millisecond).Stop()
	set("second", time.Millisecond)
	beyond := set("beyond", 11*time.Millisecond)
	clock.Spend(5 * time.Millisecond)

	if want := []string{"first@1ms", "second@1ms", "late@9ms"}; !slices.Equal(rung, want) {
		t.Errorf("rang %v, want %v", rung, want)
	}
	if clock.Now() != 10*time.Millisecond || clock.Next() != beyond.Time() {
		t.Errorf("now %v with the next alarm at %v, want 10ms and 11ms", clock.Now(), clock.Next())
	}
}

func TestHeapAgreesWithASortedList(t *testing.T) {
	type item struct {
		key    int
		ticket Ticket
	}
	rapid.Check(t, func(t *rapid.T) {
		var heap Heap[*item]
		var model []*item
		for _, key := range rapid.SliceOf(rapid.IntRange(-20, 50)).Draw(t, "keys") {
			if key < 0 && len(model) > 0 {
				i := -key % len(model)
				heap.Remove(model[i].ticket)
				model = slices.Delete(model, i, i+1)
			} else {
				added := &item{key: key}
				model = append(model, added)
				added.ticket = heap.Push(added, Rank{Key: int64(key)})
			}
		}
		slices.SortFunc(model, func(a, b *item) int { return a.key - b.key })
		for _, want := range model {
			if got := heap.First(); got.key != want.key {
				t.Fatalf("got %d, want %d", got.key, want.key)
			}
			heap.Remove(heap.First().ticket)
		}
	})
}

func TestQueueKeepsOrderAsItReusesItsSpace(t *testing.T) {
	var q Queue[int]
	next := 0
	for i := range 1000 {
		q.Push(i)
		if i%3 != 0 {
			if got := q.Pop(); got != next {
				t.Fatalf("got %d, want %d", got, next)
			}
			next++
		}
	}
	if q.Len() != 1000-next || q.Items()[0] != next {
		t.Errorf("%d left from %d, want %d from %d", q.Len(), q.Items()[0], 1000-next, next)
	}
}

func TestChooserFollowsItsSchedule(t *testing.T) {
	chooser := NewChooser(Schedule{Turns: []Turn{{At: 1, Option: 2}, {At: 2, Option: 5}}}, func(trace.Event) {})
	ways := func(n int) []Way { return make([]Way, n) }
	got := []int{chooser.Choose(ways(2)...), chooser.Choose(ways(1)...), chooser.Choose(ways(3)...)}
	if !slices.Equal(got, []int{0, 0, 2}) || chooser.Err() != nil {
		t.Errorf("chose %v with error %v", got, chooser.Err())
	}
	if chooser.Choose(ways(2)...); chooser.Err() == nil {
		t.Error("no error for an option that does not exist")
	}
}

func FuzzParseSchedule(f *testing.F) {
	for _, id := range []string{"10ms", "v2-10ms", "v2-10ms-0.1-3.2", "v2-500us-7.1", "-", "v2-10ms-1.0", "v2-1s-2.1-2.1"} {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		schedule, err := ParseSchedule(id)
		if err != nil {
			return
		}
		if again, err := ParseSchedule(schedule.String()); err != nil || !reflect.DeepEqual(again, schedule) {
			t.Errorf("%q gave %v, and that gave %v, %v", id, schedule, again, err)
		}
	})
}

func TestAChainCountsOnlyTasksThatQueueAnother(t *testing.T) {
	var chain Chain
	run := func(queues int) (cause string) {
		chain.Begin()
		for range queues {
			cause += chain.Link("postMessage", 2, 1, false).String()
		}
		return cause
	}
	if cause := run(100) + run(0) + run(0) + run(1); cause != "" {
		t.Errorf("stopped a backlog: %s", cause)
	}
	chain.Break()
	if cause := run(1) + run(1); cause != "" || run(1) == "" {
		t.Errorf("after a pause, got %q at the limit and nothing past it", cause)
	}
}
