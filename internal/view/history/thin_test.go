package history

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/trace"
)

// stacks returns the call stack, as names, at each line of output.
func stacks(events []trace.Event) (all []string) {
	var stack []string
	for _, e := range events {
		switch e.Kind {
		case trace.Call:
			stack = append(stack, e.Name)
		case trace.Return:
			stack = stack[:len(stack)-1]
		case trace.Console:
			all = append(all, strings.Join(stack, " "))
		}
	}
	return all
}

func TestThinningKeepsTheStackTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		events, depth := []trace.Event{{Kind: trace.Start, Work: trace.Task}}, 0
		moves := rapid.SliceOfN(rapid.SampledFrom([]trace.Kind{trace.Call, trace.Return, trace.Statement, trace.Console}), 1, 60).Draw(t, "moves")
		idle := slices.Repeat([]trace.Kind{trace.Statement}, 200)
		for i, kind := range slices.Concat(idle, moves, idle, moves, idle) {
			if change := map[trace.Kind]int{trace.Call: 1, trace.Return: -1}[kind]; depth+change >= 0 {
				depth += change
				events = append(events, trace.Event{Kind: kind, Name: string(rune('a' + i%26)), Time: time.Duration(i) * time.Microsecond})
			}
		}
		var sent []trace.Event
		thin := newThinner(func(e trace.Event) { sent = append(sent, e) }, 220)
		for _, e := range events {
			thin.add(e)
		}
		if !slices.Equal(stacks(sent), stacks(events)) {
			t.Errorf("the stacks are %q, want %q", stacks(sent), stacks(events))
		}
		if len(sent) > len(events)-300 || !slices.IsSortedFunc(sent, func(a, b trace.Event) int { return int(a.Time - b.Time) }) {
			t.Errorf("%d of %d events were sent, or their times go back", len(sent), len(events))
		}
	})
}
