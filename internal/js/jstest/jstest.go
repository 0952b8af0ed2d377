// Package jstest has the least host that runs a script, for the engine's tests.
package jstest

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/esm"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// A Host gives scripts log, queueMicrotask and now.
type Host struct {
	*js.Engine
	// Lines is what has been logged.
	Lines  []string
	Events []trace.Event
}

// New returns a host that records at a level.
func New(t testing.TB, level trace.Level, limits limit.Limits) *Host {
	t.Helper()
	return NewWith(t, level, js.Config{Clock: clock.NewClock(1), Limits: limits})
}

// NewWith is New for a whole configuration, less its tracer.
func NewWith(t testing.TB, level trace.Level, config js.Config) *Host {
	t.Helper()
	h := &Host{}
	config.Tracer = tracer.New(config.Clock, level, func(e trace.Event) { h.Events = append(h.Events, e) })
	var err error
	if h.Engine, err = js.New(config); err != nil {
		t.Fatal(err)
	}
	for name, fn := range map[string]func(goja.FunctionCall) goja.Value{
		"log": func(call goja.FunctionCall) goja.Value {
			h.Lines = append(h.Lines, call.Argument(0).String())
			return nil
		},
		"queueMicrotask": func(call goja.FunctionCall) goja.Value { h.QueueCallback(call.Argument(0)); return nil },
		"now":            func(goja.FunctionCall) goja.Value { return h.Runtime().ToValue(h.ReadClock().Seconds() * 1000) },
	} {
		js.Define(h.Runtime().GlobalObject(), name, h.Function(name, 1, fn))
	}
	return h
}

// RunFile runs a classic script, and then its microtasks.
func (h *Host) RunFile(name, text string) error {
	return h.Enter(func() {
		if _, err := h.RunScript(js.Source{Text: text, Pos: trace.Position{File: name}}); err != nil {
			err.Throw()
		}
		h.Checkpoint()
	})
}

// Script runs text as the file a.js.
func (h *Host) Script(text string) error { return h.RunFile("a.js", text) }

// Prints runs a script at each level of tracing, which must change neither the output nor the time.
// want has a bar between lines.
func Prints(t *testing.T, text, want string) {
	t.Helper()
	var times []time.Duration
	for _, level := range []trace.Level{trace.OutputOnly, trace.NoStatements, trace.Everything, trace.WithVariables} {
		h := New(t, level, limit.Limits{})
		if err := h.Script(text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if got := strings.Join(h.Lines, "|"); got != want {
			t.Fatalf("%s\nlevel %d printed %s\nwant %s", text, level, got, want)
		}
		times = append(times, h.Clock().Now())
	}
	if slices.Min(times) != slices.Max(times) {
		t.Errorf("%s: tracing changed the time: %v", text, times)
	}
}

// RunModules runs the file "main", and logs its errors. Each fetch takes a task.
func (h *Host) RunModules(files map[string]string) error {
	var tasks []func()
	later := func(task func()) { tasks = append(tasks, task) }
	modules := esm.Install(h.Engine, esm.Host{
		Resolve: func(specifier, _ string) (string, error) { return specifier, nil },
		Later:   later,
		Fetch: func(url string, done func(js.Source, error)) {
			later(func() {
				if text, ok := files[url]; ok {
					done(js.Source{Text: text, Pos: trace.Position{File: url}}, nil)
				} else {
					done(js.Source{}, errors.New("no file "+url))
				}
			})
		},
	})
	return h.Enter(func() {
		m := modules.At("main")
		m.Load(func(err error) {
			if err != nil {
				h.Lines = append(h.Lines, err.Error())
				return
			}
			m.Run(func(err *js.Error) { h.Lines = append(h.Lines, err.Error()) })
		})
		for ; len(tasks) > 0; tasks = tasks[1:] {
			tasks[0]()
			h.Checkpoint()
		}
	})
}
