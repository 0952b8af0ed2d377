// Package timers is setTimeout, setInterval and queueMicrotask, for windows and workers.
package timers

import (
	"time"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/trace"
)

const (
	// maxNesting is how many timers in a chain may be quicker than minimumDelay.
	maxNesting   = 6
	minimumDelay = 4 * time.Millisecond
	// Chromium lets a timer of coarseDelay or more be late by leeway, to save wake-ups.
	coarseDelay = 32 * time.Millisecond
	leeway      = 8 * time.Millisecond
)

type timers struct {
	realm     *idl.Realm
	tasks     *tasks.Scheduler
	runScript func(text string)
	ids       idTable
	// nesting is the level of the timer that is running. Chromium, unlike the
	// standard, keeps it for the timer's microtasks too.
	nesting int
}

type timer struct {
	tasks.Task
	handler idl.Value // nil if the handler is text
	text    string
	args    []idl.Value
	delay   time.Duration // as the script asked
	nesting int
	repeats bool
}

// Install adds the functions to the global object. runScript runs a handler that is a string.
func Install(r *idl.Realm, scheduler *tasks.Scheduler, runScript func(text string)) {
	ts := &timers{realm: r, tasks: scheduler, runScript: runScript}
	r.Global.Scheduler("setTimeout", func(c idl.Call) idl.Value { return ts.set(c, "setTimeout", false) })
	r.Global.Scheduler("setInterval", func(c idl.Call) idl.Value { return ts.set(c, "setInterval", true) })
	r.Global.Action("clearTimeout", 0, ts.clear)
	r.Global.Action("clearInterval", 0, ts.clear)
	r.Global.Action("queueMicrotask", 1, func(c idl.Call) { r.Engine.QueueCallback(c.Arg(0).Function()) })
}

// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
func (ts *timers) set(c idl.Call, via string, repeats bool) idl.Value {
	t := &timer{Task: tasks.Task{Queue: trace.Timers, Via: via}, nesting: ts.nesting + 1, repeats: repeats}
	if js.IsFunction(c.Args[0]) {
		t.handler, t.args = c.Args[0], c.Rest(2)
	} else {
		t.text = c.Arg(0).String()
		c.Engine.HintAtTimer(via, c.Args[0])
	}
	t.delay = time.Duration(max(c.Arg(1).Int(), 0)) * time.Millisecond
	if c.Tracer.On() {
		t.Name, _ = c.Engine.Describe(t.handler)
	}
	t.Steps = func() { ts.fire(t) }
	ts.arm(t, 0)
	return c.Int(ts.ids.add(t))
}

// arm sets a timer to fire one period from now, less the part of a period by which it is behind.
func (ts *timers) arm(t *timer, behind time.Duration) {
	period := t.delay
	if t.nesting > maxNesting {
		period = max(period, minimumDelay)
	}
	delay := trace.Delay{Asked: t.delay, Due: ts.realm.Clock.Now() + period, Clamped: period != t.delay}
	if t.delay > 0 || t.nesting > maxNesting+1 {
		delay.Due -= behind % period
	}
	if t.delay >= coarseDelay {
		ts.tasks.PostTimer(&t.Task, delay, leeway)
	} else {
		ts.tasks.PostTimer(&t.Task, delay, 0)
	}
}

func (ts *timers) fire(t *timer) {
	r := ts.realm
	if r.ScriptsOff {
		return
	}
	ts.nesting = t.nesting
	if t.repeats {
		// Chromium, unlike the standard, sets the next run before this one, and keeps to the beat.
		t.nesting++
		ts.arm(t, r.Clock.Now()-t.Due())
	}
	if t.handler != nil {
		r.Callback(t.Via, t.handler, r.Global.Object(), t.args...)
	} else {
		ts.runScript(t.text)
	}
	ts.nesting = 0
	t.releaseIfOver()
}

func (ts *timers) clear(c idl.Call) {
	if t := ts.ids.find(c.Arg(0).Int()); t != nil {
		ts.tasks.Cancel(&t.Task)
		t.releaseIfOver()
	}
}

// releaseIfOver lets go of what the script gave, since the table of IDs may keep the timer for a while.
func (t *timer) releaseIfOver() {
	if !t.Pending() {
		t.handler, t.text, t.args = nil, "", nil
	}
}
