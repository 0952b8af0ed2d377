package console_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/console"
	"github.com/frameloop/frameloop/internal/js/inspect"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/trace"
)

func run(t *testing.T, text string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	clock := clock.NewClock(1)
	e, err := js.New(js.Config{Clock: clock, Tracer: tracer.New(clock, trace.OutputOnly, tracer.Output{Stdout: &out, Stderr: &errs}.Send)})
	if err != nil {
		t.Fatal(err)
	}
	console.Install(&inspect.Printer{Engine: e})
	if _, err := e.RunScript(js.Source{Text: text, Pos: trace.Position{File: "a.js"}}); err != nil {
		t.Fatal(err)
	}
	return out.String(), errs.String()
}

func TestPrintsAsNodeDoes(t *testing.T) {
	script, err := os.ReadFile("testdata/values.js")
	if err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile("testdata/values.txt")
	if err != nil {
		t.Fatal(err)
	}
	got, _ := run(t, string(script))
	if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(got, "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestTimersAndWarnings(t *testing.T) {
	stdout, stderr := run(t, `console.time(); for (let i = 0; i < 1000; i++); console.timeEnd()
		console.timeEnd(); console.assert(1); console.assert(0, '%d', 2); console.trace('here')`)
	if want := "default: 0.001ms\n"; stdout != want {
		t.Errorf("stdout is %q, want %q", stdout, want)
	}
	if want := "Warning: No such label 'default' for console.timeEnd()\nAssertion failed: 2\nTrace: here\n    at a.js:2:82\n"; stderr != want {
		t.Errorf("stderr is %q, want %q", stderr, want)
	}
}

func TestEndlessValues(t *testing.T) {
	stdout, _ := run(t, `let list = {}; for (let i = 0; i < 100000; i++) list = {list}; console.dir(list, {depth: null})`)
	if !strings.Contains(stdout, "[Object]") {
		t.Error("a list 100,000 deep was not cut short")
	}
}
