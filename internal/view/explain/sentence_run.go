package explain

import (
	"time"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// starts tells of a job or span that begins.
func (s step) starts() words.Message {
	switch s.Work {
	case trace.Task:
		return s.startsTask()
	case trace.Microtask:
		return s.startsMicrotask()
	case trace.Tick:
		return s.startsTick()
	case trace.Checkpoint:
		return s.startsCheckpoint()
	case trace.PoolWork:
		return words.Say("step.pool-finishes").Phrase("job", subject(s.job))
	case trace.AnimationFrame:
		return words.Say("step.raf-runs").Phrase("job", placed(s.job))
	case trace.IdleCallback:
		if s.readyTasks() > 0 {
			return words.Say("step.idle-in-turn").Phrase("job", placed(s.job))
		}
		return words.Say("step.idle-runs").Phrase("job", placed(s.job))
	case trace.Script:
		return s.startsScript()
	case trace.Callback:
		return s.startsCallback()
	case trace.Dispatch:
		return s.startsDispatch()
	case trace.Listener:
		return s.startsListener()
	case trace.Phase:
		return s.startsPhase()
	case trace.Rendering, trace.RenderingStep, trace.Style, trace.Layout, trace.Paint:
		return s.startsRendering()
	}
	return words.Say("step.runs").Phrase("job", subject(s.job))
}

func (s step) startsTask() words.Message {
	job := s.job
	switch late := s.Time - job.Delay.Due; {
	case s.onNode10() && s.queue(trace.Microtasks).Len+s.queue(trace.NextTicks).Len > 0:
		return words.Say("step.node10-batch").Phrase("job", placed(job))
	case job.Queue == trace.Timers && job.Waited && late >= time.Millisecond:
		id := when(s.onNode(), "step.timer-late-on-node", "step.timer-slipped")
		return words.Say(when(s.busySince(job.Delay.Due), "step.timer-late", id)).Phrase("job", placed(job)).Time("time", late)
	case s.onNode():
		return s.startsNodeTask()
	case job.Via == trace.ViaEval:
		return words.Say("step.eval")
	case isParsing(job) && !s.hasHTML():
		if !s.leadsToScript() {
			return words.Say("step.empty-page-loads")
		}
		return when(job.Cause == 0, words.Say("step.bare-script"), words.Say("step.bare-module"))
	case job.Via == trace.ViaEndOfParsing:
		return words.Say("step.end-of-parsing")
	case job.Via == "Worker" && job.Queue == trace.Parser:
		return words.Say("step.worker-script")
	case job.Via == trace.ViaModule:
		return words.Say("step.module-loaded")
	case isParsing(job):
		return words.Say("step.parser-runs")
	case job.Queue == trace.UserInteraction && s.Time-job.Ready.Time >= time.Millisecond:
		return words.Say("step.input-late").Time("time", s.Time-job.Ready.Time)
	case job.Queue == trace.UserInteraction:
		return words.Say("step.input-runs")
	}
	if older := s.olderTask(); older != nil && older.Queue == job.Queue && job.Via == "scheduler.yield" {
		return words.Say("step.continuation-overtakes").Phrase("job", placed(job)).Phrase("older", placed(older))
	} else if older != nil {
		return words.Say("step.task-overtakes").Phrase("job", placed(job)).Phrase("older", placed(older))
	}
	if s.readyTasks() > 0 {
		return words.Say("step.oldest-task").Phrase("job", placed(job))
	}
	return words.Say("step.only-task").Phrase("job", placed(job))
}

func (s step) startsNodeTask() words.Message {
	switch phase := s.thread.Phase(); {
	case s.Via == trace.ViaMain:
		return words.Say("step.node-main")
	case s.Via == "beforeExit":
		return words.Say("step.before-exit")
	case s.Via == "exit":
		return words.Say("step.exit")
	case phase != "":
		return words.Say("step.next-in-phase").Phrase("job", placed(s.job)).Text("phase", phase)
	}
	return words.Say("step.runs").Phrase("job", placed(s.job))
}

// olderTask returns a task that was ready before the starting one, or nil.
func (s step) olderTask() *history.Job {
	for _, q := range s.state.Queues(s.Thread) {
		for _, first := range q.First(1) {
			waits := first.Work == trace.Task || first.Work == trace.Rendering
			if waits && (q.Name != s.job.Queue || s.job.Via == "scheduler.yield") && first.Ready.Cursor < s.job.Ready.Cursor {
				return first
			}
		}
	}
	return nil
}

func (s step) startsMicrotask() words.Message {
	checkpoint := s.thread.Innermost(trace.Checkpoint)
	switch link := s.reactionStarts(); {
	case !link.IsZero():
		return link
	case s.job.Reaction.Pause != 0:
		return s.resumes("await", s.job.Name, s.job.Pos)
	case s.job.Via == "MutationObserver":
		return words.Say("step.observers-run")
	case s.job.Via == trace.ViaPassThrough:
		return words.Say("step.pass-through-runs")
	case s.job.Via == trace.ViaThenable:
		return words.Say("step.thenable-runs")
	case checkpoint != nil && s.job.Asked.Cursor > checkpoint.Started.Cursor && s.readyTasks() > 0:
		return words.Say("step.microtask-overtakes").Phrase("job", placed(s.job))
	}
	return words.Say("step.oldest-microtask").Phrase("job", placed(s.job))
}

func (s step) startsTick() words.Message {
	if s.queue(trace.Microtasks).Len > 0 {
		return words.Say("step.tick-overtakes").Phrase("job", placed(s.job))
	}
	return words.Say("step.oldest-tick").Phrase("job", placed(s.job))
}

func (s step) startsCheckpoint() words.Message {
	count := s.queue(trace.Microtasks).Len
	ended, outer := s.justEnded(), s.outer()
	switch {
	case s.onNode() && ended != nil && ended.Work == trace.Tick:
		return words.Say("step.checkpoint-after-ticks").Count(count)
	case s.onNode10() && s.thread.Task() == nil && s.thread.Phase() != "":
		return words.Say("step.checkpoint-after-batch").Count(count)
	case ended == nil:
		return words.Say("step.checkpoint-first").Count(count)
	case ended.Work == trace.Listener && outer != nil && outer.Work == trace.Dispatch:
		return words.Say("step.checkpoint-after-listener").Count(count)
	case ended.Work == trace.Script:
		return words.Say("step.checkpoint-after-script").Count(count)
	case ended.Work == trace.AnimationFrame || outer != nil && outer.Work == trace.AnimationFrame:
		return words.Say("step.checkpoint-in-frame").Count(count)
	case ended.Work == trace.Callback || ended.Work == trace.Task:
		return words.Say("step.checkpoint-after-callback").Count(count)
	}
	return words.Say("step.checkpoint-before-task").Count(count)
}

func (s step) startsScript() words.Message {
	switch task := s.thread.Task(); {
	case s.thread.Innermost(trace.Microtask) != nil && s.onNode() && !s.onStack():
		return words.Say("step.module-in-microtask").Text("file", baseName(s.Name))
	case s.onStack():
		return words.Say("step.script-nested").Text("file", baseName(s.Name))
	case task != nil && isParsing(task) && task.Via != trace.ViaEndOfParsing && s.hasHTML():
		return words.Say("step.script-blocks-parser")
	}
	return words.Say("step.script-runs").Text("file", baseName(s.Name))
}

func (s step) startsCallback() words.Message {
	switch outer := s.outer(); {
	case s.Via == "MutationObserver" || outer != nil && outer.Via == "MutationObserver":
		return words.Say("step.observer-called")
	case s.onStack():
		return words.Say("step.called-at-once").Phrase("job", subject(s.job))
	}
	return words.Say("step.called").Phrase("job", subject(s.job))
}

func (s step) startsDispatch() words.Message {
	route, _ := s.Detail.(trace.Route)
	if s.onStack() && (s.history.HasStatements() || !route.Trusted) {
		return words.Say("step.script-dispatches").Text("event", s.Via).Phrase("target", targetOf(s.job))
	}
	fires := words.Say(when(route.Trusted, when(s.onNode(), "step.node-fires", "step.browser-fires"), "step.dispatched")).Text("event", s.Via).Phrase("target", targetOf(s.job))
	switch {
	case len(route.Path) < 2:
		return fires
	case route.Bubbles:
		return fires.Then(words.Say("step.event-bubbles").Text("top", route.Path[len(route.Path)-1].Label))
	}
	return fires.Then(words.Say("step.event-does-not-bubble"))
}

func (s step) startsListener() words.Message {
	delivery, _ := s.Detail.(trace.Delivery)
	on := delivery.CurrentTarget.Label
	var text words.Message
	switch delivery.Phase {
	case 1:
		text = words.Say("step.listener-captures").Text("target", on).Phrase("job", subject(s.job))
	case 3:
		text = words.Say("step.listener-bubbles").Text("target", on).Phrase("job", subject(s.job))
	default:
		target := when(on == "", words.Say("job.emitter"), words.Verbatim(on))
		text = words.Say("step.listener-at-target").Phrase("target", target).Phrase("job", subject(s.job))
	}
	if s.queue(trace.Microtasks).Len > 0 && s.onStack() {
		return text.Then(words.Say("step.microtasks-still-wait"))
	}
	return text
}

func (s step) startsPhase() words.Message {
	switch s.Name {
	case "timers":
		return words.Say("step.phase-timers")
	case "pending":
		return words.Say("step.phase-pending")
	case "poll":
		if s.queue(trace.Check).Len > 0 {
			return words.Say("step.phase-poll-no-wait")
		}
		return words.Say("step.phase-poll")
	case "check":
		return words.Say("step.phase-check")
	case "close", "closing":
		return words.Say("step.phase-close")
	}
	return words.Say("step.phase-internal").Text("name", s.Name)
}

func (s step) startsRendering() words.Message {
	effort, _ := s.job.Detail.(trace.Effort)
	work := when(s.Work == trace.Style, words.Say("job.label.style"), words.Say("job.label.layout"))
	switch {
	case s.Work == trace.Rendering && s.Via == trace.ViaAfterInput:
		return words.Say("step.frame-after-input")
	case s.Work == trace.Rendering && s.Via == trace.ViaOverdue:
		return words.Say("step.frame-overdue")
	case s.Work == trace.Rendering:
		return words.Say("step.frame")
	case s.Work == trace.RenderingStep:
		return s.startsRenderingStep()
	case s.Work != trace.Paint && s.thread.Innermost(trace.Rendering) == nil && !s.byScript():
		return words.Say("step.browser-measures").Phrase("work", work)
	case effort.Forced:
		read := when(s.job.Via == "", words.Say("job.unknown-value"), words.Verbatim(s.job.Via))
		return words.Say("step.forced").Phrase("value", read).Phrase("work", work)
	case s.Work == trace.Style:
		return words.Say("step.style")
	case s.Work == trace.Layout:
		return words.Say("step.layout")
	}
	return words.Say("step.paint")
}

func (s step) startsRenderingStep() words.Message {
	switch s.Name {
	case "animation frames":
		return words.Say("step.frame-calls-rafs")
	case "resize", "scroll":
		return words.Say("step.frame-fires").Text("name", s.Name)
	case "media queries":
		return words.Say("step.frame-media-queries")
	case "animations":
		return words.Say("step.frame-animations")
	case "resize observers":
		return words.Say("step.frame-resize-observers")
	case "intersections":
		return words.Say("step.frame-intersections")
	}
	return words.Say("step.frame-step").Text("name", s.Name)
}

// ends tells of a job or span that is over.
func (s step) ends() words.Message {
	took := s.job.Duration()
	switch s.Work {
	case trace.Task, trace.IdleCallback:
		if took > trace.LongTaskTime && s.Thread == 0 {
			return words.Say("step.long-task-ends").Time("time", took)
		}
		return words.Say("step.task-ends").Then(s.whatNext())
	case trace.Rendering:
		return words.Say("step.frame-ends").Time("time", took).Then(s.whatNext())
	case trace.Checkpoint:
		return words.Say("step.checkpoint-ends")
	case trace.Script, trace.Listener, trace.Callback:
		return s.returns()
	case trace.Dispatch:
		return words.Say("step.dispatch-ends").Text("via", s.Via)
	case trace.Phase:
		return words.Say("step.phase-ends").Text("name", s.Name)
	case trace.RenderingStep, trace.Style, trace.Layout, trace.Paint:
		return words.Say("step.frame-step-ends").Phrase("step", Label(s.job)).Time("time", took)
	}
	return words.Say("step.finished").Phrase("job", subject(s.job))
}

func (s step) returns() words.Message {
	switch waiting := s.queue(trace.Microtasks).Len; {
	case !s.history.HasStatements():
		return words.Say("step.finished").Phrase("job", subject(s.job))
	case s.onStack() && waiting > 0:
		return words.Say("step.returns-microtasks-wait").Phrase("job", subject(s.job))
	case s.onStack():
		return words.Say("step.returns-to-caller").Phrase("job", subject(s.job))
	}
	return words.Say("step.returns").Phrase("job", subject(s.job))
}

func (s step) whatNext() words.Message {
	if ready := s.readyTasks(); ready > 0 {
		return words.Say("step.next-task").Count(ready)
	}
	if next := s.queue(history.Waiting).First(1); len(next) > 0 && next[0].Delay.Due > s.Time {
		return words.Say("step.next-due").Phrase("job", placed(next[0])).Time("time", next[0].Delay.Due-s.Time)
	}
	if s.state.FrameWanted && s.Thread == 0 {
		return words.Say("step.next-frame")
	}
	return words.Say("step.next-nothing")
}
