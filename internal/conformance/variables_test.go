package conformance

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/trace"
)

func TestLookingAtVariablesChangesNoEvent(t *testing.T) {
	type outline struct {
		Kind trace.Kind
		Time int64
		Pos  trace.Position
		Text string
	}
	eachCase(t, func(t *testing.T, c recordedCase) {
		observe := func(level trace.Level) (events []outline) {
			record(t, c.config, level, func(e trace.Event) {
				if e.Kind != trace.Looked && len(events) < longestAccount {
					events = append(events, outline{e.Kind, int64(e.Time), e.Pos, e.Text})
				}
			})
			return events
		}
		if plain, looked := observe(trace.Everything), observe(trace.WithVariables); !slices.Equal(plain, looked) {
			t.Error(cmp.Diff(plain, looked))
		}
	}, "microtasks", "modules", "classics", "node")
}
