package conformance

import (
	"slices"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/trace"
)

// A claim is what a sentence asserts of the run, beyond the fields of its own event.
type claim func(m moment) bool

func allOf(claims ...claim) claim {
	return func(m moment) bool { return !slices.ContainsFunc(claims, func(c claim) bool { return !c(m) }) }
}

func not(c claim) claim { return func(m moment) bool { return !c(m) } }

func inside(works ...trace.Work) claim {
	return func(m moment) bool { return m.within(works...) != nil }
}

func justAfter(works ...trace.Work) claim {
	return func(m moment) bool { return m.before().Kind == trace.End && slices.Contains(works, m.before().Work) }
}

func stackEmpty(m moment) bool   { return m.calls == 0 }
func noMicrotasks(m moment) bool { return len(m.microtasks()) == 0 }
func noTasks(m moment) bool      { return len(m.tasks()) == 0 }
func busy(m moment) bool         { return m.task() != nil }
func neverRuns(m moment) bool    { return m.life().started < 0 }
func exiting(m moment) bool      { return m.task() != nil && m.task().Via == "exit" }

func countsMicrotasks(m moment) bool { return m.args["count"] == strconv.Itoa(len(m.microtasks())) }

func oldestOfItsKind(m moment) bool {
	return !slices.ContainsFunc(m.waiting(m.Work), func(l *life) bool { return l.ready < m.life().ready })
}

func hasOlderTask(m moment) bool {
	return slices.ContainsFunc(m.tasks(), func(l *life) bool { return l.ready < m.life().ready })
}

func beforeNextTask(m moment) bool {
	return !exiting(m) && !m.between(m.at, m.life().started, func(e trace.Event) bool { return starts(trace.Task, trace.Rendering)(e) && e.Via != "exit" })
}

func inThisFrame(m moment) bool    { return m.runsIn(m.within(trace.Rendering), true) }
func notInThisFrame(m moment) bool { return !m.runsIn(m.within(trace.Rendering), false) }

// paintFollows holds if the frame that is being made has yet to paint.
func paintFollows(m moment) bool {
	frame := m.within(trace.Rendering)
	return frame != nil && !m.between(frame.started, m.at, starts(trace.Paint))
}

// callbackFollows holds if the running task has yet to call what it exists to call.
func callbackFollows(m moment) bool { return m.between(m.at, m.task().ended, starts(trace.Callback)) }

func noEarlierTask(m moment) bool { return !m.between(-1, m.at, starts(trace.Task)) }
func runsAScript(m moment) bool   { return m.between(m.at, m.life().ended, starts(trace.Script)) }

// wasBusy allows for the moments that the loop takes between tasks.
func wasBusy(m moment) bool { return m.freeSince(m.life().delay.Due) < 500*time.Microsecond }

func isOn(state trace.PromiseState) claim {
	return func(m moment) bool { return m.stateOf(m.reaction().On).State == state }
}

func becomes(state trace.PromiseState) claim {
	return func(m moment) bool { return m.promise().State == state }
}

func givesItsResult(m moment) bool { return m.args["result"] == m.stateOf(m.reaction().On).Result }

// runningFor returns what the running microtask waited on, if it is one for this event's promise.
func runningFor(m moment) (job *life, source trace.Promise) {
	if job = m.within(trace.Microtask); job != nil {
		if r, _ := job.Detail.(trace.Reaction); r.For == m.promise().ID {
			return job, m.stateOf(r.On)
		}
	}
	return nil, source
}

func copiesItsSource(m moment) bool {
	job, source := runningFor(m)
	return job != nil && source.State == m.promise().State
}

func inItsOwnJob(m moment) bool {
	job, _ := runningFor(m)
	return job != nil
}

// settlesLast holds if every promise that this one waits on has settled.
func settlesLast(m moment) bool {
	return !m.between(-1, m.at, func(e trace.Event) bool {
		r, _ := e.Detail.(trace.Reaction)
		return e.Kind == trace.Subscribe && r.For == m.promise().ID && m.stateOf(r.On).State == trace.PromisePending
	})
}

// takesTwoMicrotasks counts those that run for an adopting promise until it settles. They must be blamed on its own line.
func takesTwoMicrotasks(m moment) bool {
	if _, settles := m.promises[m.promise().ID]; !settles {
		return true
	}
	ticks := m.later(func(e trace.Event) bool {
		r, _ := e.Detail.(trace.Reaction)
		return starts(trace.Microtask)(e) && r.For == m.promise().ID && r.On == m.promise().Follows && e.Pos == m.Pos
	})
	return len(ticks) == 2
}

func queuesAWaiter(m moment) bool {
	return len(m.later(func(e trace.Event) bool {
		r, _ := e.Detail.(trace.Reaction)
		return e.Kind == trace.Enqueue && r.On == m.promise().ID
	})) > 0
}

func forIsPending(m moment) bool { return m.stateOf(m.reaction().For).State == trace.PromisePending }

func callsNoCode(m moment) bool {
	return !m.between(m.at, m.life().ended, func(e trace.Event) bool { return e.Kind == trace.Statement })
}

// claims has each sentence that gives a reason or makes a forecast, by its ID.
func claims() map[string]claim {
	checkpoint := allOf(stackEmpty, countsMicrotasks)
	pending, fulfilled, rejected := trace.PromisePending, trace.PromiseFulfilled, trace.PromiseRejected
	return map[string]claim{
		"step.runs-to-completion":   func(m moment) bool { return len(m.queued) > 0 },
		"step.dom-changes":          not(paintFollows),
		"step.dom-changes-in-frame": paintFollows,
		"step.input-waits":          busy,
		"step.vsync-busy":           inside(trace.Task, trace.IdleCallback, trace.Rendering, trace.Checkpoint),
		"step.vsync":                not(busy),
		"step.dropped-by-task":      inside(trace.Task, trace.IdleCallback),
		"step.loop-survives":        func(m moment) bool { return !m.isNode },
		"step.node-dies": func(m moment) bool {
			return len(m.later(func(e trace.Event) bool { return starts(trace.Task)(e) && e.Via != "exit" })) == 0
		},

		"step.interval-again":      not(callbackFollows),
		"step.interval-set-first":  callbackFollows,
		"step.timer-set":           allOf(not(exiting), func(m moment) bool { return m.life().ready < 0 || m.events[m.life().ready].Time > m.Time }),
		"step.timer-joins-at-once": func(m moment) bool { return m.life().delay.Due <= m.Time && !m.runsIn(m.task(), false) },
		"step.timer-joins-busy":    busy,
		"step.timer-joins":         not(busy),
		"step.timer-joins-behind":  wasBusy,
		"step.timer-late":          wasBusy,
		"step.timer-slipped":       not(wasBusy),
		"step.too-late":            allOf(exiting, neverRuns),
		"step.tick-queued":         not(exiting),
		"step.tick-in-microtask":   func(m moment) bool { return !m.runsIn(m.within(trace.Checkpoint), false) },
		"step.immediate-in-check":  func(m moment) bool { return m.within(trace.Phase) != nil && !m.runsIn(m.within(trace.Phase), false) },
		"step.immediate-queued":    not(exiting),
		"step.joins-busy":          busy,
		"step.input-joins-busy":    busy,

		"step.raf-listed":     notInThisFrame,
		"step.raf-in-frame":   allOf(inside(trace.Rendering), notInThisFrame),
		"step.raf-this-frame": inThisFrame,
		"step.raf-runs":       paintFollows,
		"step.frame":          func(m moment) bool { return len(m.open) == 1 },

		"step.microtask-turn":               beforeNextTask,
		"step.microtask-turn-in-checkpoint": func(m moment) bool { return m.runsIn(m.within(trace.Checkpoint), true) },
		"step.oldest-microtask":             oldestOfItsKind,
		"step.microtask-overtakes":          not(noTasks),
		"step.pass-through-runs":            callsNoCode,
		"step.oldest-tick":                  oldestOfItsKind,
		"step.tick-overtakes":               not(noMicrotasks),
		"step.checkpoint-ends":              noMicrotasks,
		"step.checkpoint-first":             checkpoint,
		"step.checkpoint-before-task":       checkpoint,
		"step.checkpoint-after-ticks":       allOf(checkpoint, func(m moment) bool { return len(m.waiting(trace.Tick)) == 0 }),
		"step.checkpoint-after-script":      allOf(checkpoint, justAfter(trace.Script)),
		"step.checkpoint-after-listener":    allOf(checkpoint, justAfter(trace.Listener), inside(trace.Dispatch)),
		"step.checkpoint-after-callback":    allOf(checkpoint, justAfter(trace.Callback, trace.Task)),
		"step.checkpoint-in-frame":          allOf(checkpoint, inside(trace.Rendering)),

		"step.bare-script":            allOf(noEarlierTask, runsAScript),
		"step.bare-module":            allOf(not(noEarlierTask), runsAScript),
		"step.continuation-overtakes": hasOlderTask,
		"step.empty-page-loads":       not(runsAScript),
		"step.only-task":              allOf(noTasks, noMicrotasks, stackEmpty),
		"step.oldest-task":            allOf(noMicrotasks, not(hasOlderTask)),
		"step.task-overtakes":         hasOlderTask,
		"step.idle-runs":              noTasks,
		"step.node10-batch":           func(m moment) bool { return len(m.waiting(trace.Microtask, trace.Tick)) > 0 },
		"step.input-late":             func(m moment) bool { return m.freeSince(m.events[m.life().ready].Time) < time.Millisecond },
		"step.exit":                   func(m moment) bool { return len(m.later(starts(trace.Task, trace.Tick))) == 0 },
		"step.next-task":              func(m moment) bool { return m.args["count"] == strconv.Itoa(len(m.tasks())) },
		"step.next-due":               noTasks,
		"step.next-nothing":           noTasks,
		"step.long-task-ends":         func(m moment) bool { return m.Time-m.events[m.life().started].Time > trace.LongTaskTime },

		"step.script-nested":         func(m moment) bool { return m.calls > 1 },
		"step.script-dispatches":     not(stackEmpty),
		"step.microtasks-still-wait": allOf(not(stackEmpty), not(noMicrotasks)),
		"step.called":                stackEmpty,
		"step.called-at-once":        not(stackEmpty),
		"step.returns":               stackEmpty,
		"step.returns-to-caller":     not(stackEmpty),
		"step.browser-fires": func(m moment) bool {
			route, _ := m.Detail.(trace.Route)
			return route.Trusted && !m.isNode
		},

		"promise.callback-waits":       isOn(pending),
		"promise.callback-ready":       not(isOn(pending)),
		"promise.reaction-queued":      not(isOn(pending)),
		"promise.second-tick-queued":   allOf(not(isOn(pending)), forIsPending),
		"promise.first-tick":           forIsPending,
		"promise.second-tick":          allOf(forIsPending, callsNoCode),
		"promise.combinator-hears":     callsNoCode,
		"promise.two-ticks":            takesTwoMicrotasks,
		"promise.adopts-returned":      inItsOwnJob,
		"promise.fulfilled-as":         allOf(becomes(fulfilled), copiesItsSource),
		"promise.rejected-as":          allOf(becomes(rejected), copiesItsSource),
		"promise.fulfilled-by-first":   allOf(becomes(fulfilled), copiesItsSource),
		"promise.rejected-by-first":    allOf(becomes(rejected), copiesItsSource),
		"promise.fulfilled-by-last":    allOf(becomes(fulfilled), settlesLast),
		"promise.fulfilled-by-resolve": becomes(fulfilled),
		"promise.fulfilled-by-return":  becomes(fulfilled),
		"promise.rejected-by-throw":    becomes(rejected),
		"promise.waiters-queue":        queuesAWaiter,
		"promise.pauses":               isOn(pending),
		"promise.pauses-anyway":        not(isOn(pending)),
		"promise.resumes-with":         allOf(isOn(fulfilled), givesItsResult, inside(trace.Microtask)),
		"promise.resumes-throwing":     allOf(isOn(rejected), givesItsResult, inside(trace.Microtask)),
	}
}
