package js_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

func TestConstructsDoWhatTheyDidInNode(t *testing.T) {
	for _, level := range []trace.Level{trace.OutputOnly, trace.Everything} {
		h := jstest.New(t, level, limit.Limits{})
		_ = h.Runtime().Set("runScript", func(text string) goja.Value {
			result, err := h.RunScript(js.Source{Text: text, Pos: trace.Position{File: "case.js"}})
			if err != nil {
				err.Throw()
			}
			return result
		})
		if err := h.Script(readFile(t, "testdata/language.js")); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(strings.Split(strings.TrimSpace(readFile(t, "testdata/language.txt")), "\n"), h.Lines); diff != "" {
			t.Fatalf("(-Node +got)\n%s", diff)
		}
	}
}

func TestABlockFunctionYieldsToAnEarlierScriptsLet(t *testing.T) {
	h := jstest.New(t, trace.OutputOnly, limit.Limits{})
	for _, text := range []string{`let f = 1`, `{ function f() {} function g() {} }`, `log(f + typeof g)`} {
		if err := h.Script(text); err != nil {
			t.Fatal(err)
		}
	}
	if h.Lines[0] != "1function" {
		t.Error(h.Lines)
	}
}

// Node 24 disposes more than once here, so this follows the standard and no recording.
func TestAForLoopDisposesOnce(t *testing.T) {
	jstest.Prints(t, `let n = 0; a: for (using r = { [Symbol.dispose]() { log('end') } }; n < 2;) { log(n++); continue a }`, "0|1|end")
}

func TestMisplacedUsingIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`using a = null`:                        "top level of a script",
		`function f() { await using a = null }`: "await is only valid",
		`{ using a = null, [b] = [] }`:          "Invalid destructuring",
		`{ using a }`:                           "Missing initializer",
		`for (using a in {});`:                  "for-in",
	} {
		if err := jstest.New(t, trace.OutputOnly, limit.Limits{}).Script(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestPromiseTryFollowsTheHost(t *testing.T) {
	for node, want := range map[bool]string{false: "try|tick", true: "tick|try"} {
		h := jstest.NewWith(t, trace.OutputOnly, js.Config{Clock: clock.NewClock(1), Node: node})
		err := h.Script(`Promise.try(async () => {}).then(() => log('try')); queueMicrotask(() => log('tick'))`)
		if got := strings.Join(h.Lines, "|"); err != nil || got != want {
			t.Errorf("Node %t: %s, %v", node, got, err)
		}
	}
}

func TestDecorators(t *testing.T) {
	const source = "function seen(a: any, b: any) { log(b.kind ?? b) }\nclass A {\n  @seen m() {}\n}\nlog(typeof new A().m)"
	for config, want := range map[string]string{
		``:      "method|function",
		`false`: "method|function",
		`true`:  "m|function",
	} {
		h := jstest.New(t, trace.Everything, limit.Limits{})
		h.Prepare = func(s js.Source) js.Source {
			if config != "" {
				s.Settings.CompilerOptions = map[string]json.RawMessage{"experimentalDecorators": json.RawMessage(config)}
			}
			return s
		}
		if err := h.RunFile("a.ts", source); err != nil || strings.Join(h.Lines, "|") != want {
			t.Errorf("%s: %q, %v", config, h.Lines, err)
		}
		for _, e := range h.Events {
			if e.Kind == trace.Statement && (e.Pos.Line < 1 || e.Pos.Line > 5) {
				t.Errorf("%s: a step at %v", config, e.Pos)
			}
		}
	}
}
