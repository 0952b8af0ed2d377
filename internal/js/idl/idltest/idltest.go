// Package idltest gives tests of bindings a realm with a minimal loop around it.
package idltest

import (
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/trace"
)

// A Realm runs scripts for one test. Its scripts have a global function, log.
type Realm struct {
	*idl.Realm
	// Log holds what scripts logged, and "Uncaught …" for each exception that was reported.
	Log []string
	// Trace holds every event so far.
	Trace []trace.Event

	t     testing.TB
	tasks []func()
}

// New returns a realm with no bindings.
func New(t testing.TB) *Realm {
	t.Helper()
	r, clock := &Realm{t: t}, clock.NewClock(1)
	tr := tracer.New(clock, trace.NoStatements, func(e trace.Event) { r.Trace = append(r.Trace, e) })
	engine, err := js.New(js.Config{Clock: clock, Tracer: tr})
	if err != nil {
		t.Fatal(err)
	}
	r.Realm = idl.NewRealm(idl.Host{
		Engine: engine, Clock: clock, Tracer: tr,
		QueueTask: func(_ trace.Queue, _ string, task func()) { r.tasks = append(r.tasks, task) },
		SetTimer: func(delay time.Duration, _ string, task func()) {
			clock.At(clock.Now()+delay, func() { r.tasks = append(r.tasks, task) })
		},
		Uncaught: func(err *js.Error) { r.Log = append(r.Log, "Uncaught "+err.Message()) },
	})
	engine.OnUncaught = r.Uncaught
	r.Global.Action("log", 1, func(c idl.Call) { r.Log = append(r.Log, c.Arg(0).String()) })
	return r
}

// Do runs a task, and then every task and timer that it leads to.
func (r *Realm) Do(task func()) {
	r.t.Helper()
	for r.tasks = append(r.tasks, task); len(r.tasks) > 0 || r.Clock.Alarms() > 0; {
		if len(r.tasks) == 0 {
			r.Clock.AdvanceTo(r.Clock.Next())
			continue
		}
		task, r.tasks = r.tasks[0], r.tasks[1:]
		if err := r.Engine.Enter(func() { task(); r.Engine.Checkpoint() }); err != nil {
			r.t.Fatal(err)
		}
	}
}

// Eval runs a script as a task. It returns the value of the last expression as
// a string, or what the script threw: "TypeError: …".
func (r *Realm) Eval(script string) (result string) {
	r.t.Helper()
	r.Do(func() {
		value, err := r.Engine.RunScript(js.Source{Text: script, Pos: trace.Position{File: "test.js"}})
		if err != nil {
			result = err.Message()
		} else {
			result = value.String()
		}
	})
	return result
}
