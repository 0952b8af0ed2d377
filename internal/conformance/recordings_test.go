package conformance

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/trace"
)

func TestRunPrintsARecordedOrder(t *testing.T) {
	eachCase(t, func(t *testing.T, c recordedCase) {
		if strings.HasPrefix(c.name, "late/") {
			t.Skip("recorded on a busy machine, so only explore is held to it")
		}
		if got, stderr := printed(t, c.config); !contains(c.usual, got) {
			t.Errorf("(-recorded +got)\n%s%s", cmp.Diff(c.usual[0], got), stderr)
		}
	})
}

func TestEveryRunHasTheSameTrace(t *testing.T) {
	const runs = 8
	eachQuickCase(t, func(t *testing.T, c recordedCase) {
		first := traceOf(t, c.config)
		for range runs - 1 {
			if again := traceOf(t, c.config); !bytes.Equal(first, again) {
				t.Fatalf("(-first +again)\n%s", cmp.Diff(string(first), string(again)))
			}
		}
	})
}

func traceOf(t *testing.T, config program.Config) []byte {
	t.Helper()
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	record(t, config, trace.Everything, func(e trace.Event) {
		if err := encoder.Encode(e); err != nil {
			t.Error(err)
		}
	})
	return lines.Bytes()
}

func record(t *testing.T, config program.Config, level trace.Level, sink func(trace.Event)) program.Result {
	t.Helper()
	result, err := program.Run(config, program.Output{Trace: sink, Level: level})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRecordingDoesNotChangeARun(t *testing.T) {
	eachQuickCase(t, func(t *testing.T, c recordedCase) {
		observe := func(level trace.Level) (output []string, result program.Result) {
			result = record(t, c.config, level, func(e trace.Event) {
				if e.Kind == trace.Console {
					output = append(output, e.Text)
				}
			})
			return output, result
		}
		quietOutput, quiet := observe(trace.OutputOnly)
		if fullOutput, full := observe(trace.WithVariables); !reflect.DeepEqual(full, quiet) || !slices.Equal(fullOutput, quietOutput) {
			t.Errorf("traced, it ended %+v; untraced, %+v\n%s", full, quiet, cmp.Diff(quietOutput, fullOutput))
		}
	})
}

func TestEveryTraceKeepsTheRules(t *testing.T) {
	eachQuickCase(t, func(t *testing.T, c recordedCase) {
		rules := newRules(c.config.IsNode())
		record(t, c.config, trace.Everything, rules.check)
		if broken := rules.finish(); len(broken) > 0 {
			t.Error(strings.Join(broken, "\n"))
		}
	})
}

func TestExploreFindsEveryRecordedOrder(t *testing.T) {
	eachCase(t, func(t *testing.T, c recordedCase) {
		found := ordersOf(t, c.config, explore.Options{})
		for _, lines := range c.all {
			if !contains(found, lines) {
				t.Errorf("%q is not among the %d orders found", lines, len(found))
			}
		}
	}, "races", "classics", "late")
}
