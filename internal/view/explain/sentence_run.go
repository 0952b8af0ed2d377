package explain

import (
	"cmp"
	"fmt"
	"time"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// starts tells of a job or span that begins.
func (s step) starts() string {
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
		return fmt.Sprintf("A thread of the pool finishes %s. No JavaScript ran there.", subject(s.job))
	case trace.AnimationFrame:
		return fmt.Sprintf("%s runs before style and layout, so what it changes is painted in this frame.", placed(s.job))
	case trace.IdleCallback:
		if s.readyTasks() > 0 {
			return fmt.Sprintf("%s runs as a task of its own, now that its turn has come.", placed(s.job))
		}
		return fmt.Sprintf("No task is waiting, so %s gets the spare time.", placed(s.job))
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
	return fmt.Sprintf("%s runs.", subject(s.job))
}

func (s step) startsTask() string {
	job := s.job
	switch late := s.Time - job.Delay.Due; {
	case s.onNode10() && s.queue(trace.Microtasks).Len+s.queue(trace.NextTicks).Len > 0:
		return fmt.Sprintf("%s runs although ticks or microtasks wait: Node 10 finishes the whole batch first.", placed(job))
	case job.Queue == trace.Timers && job.Waited && late >= time.Millisecond:
		return fmt.Sprintf("%s runs %s after it was due: a delay is a minimum, and the thread was not free sooner.", placed(job), words.Duration(late))
	case s.onNode():
		return s.startsNodeTask()
	case job.Via == "eval":
		return "The test's own script runs in a task, ahead of any that wait."
	case isParsing(job) && !s.hasHTML():
		return when(job.Via == "parse", "The script has an empty page to itself, and running it is the first task.", "The empty page finishes loading.")
	case job.Via == "end of parsing":
		return "The parser has read all the HTML. Deferred scripts and the DOMContentLoaded event come next."
	case job.Via == "Worker" && job.Queue == trace.Parser:
		return "The worker's thread is ready, so its script is its first task."
	case job.Via == "module":
		return "A module and all that it imports have loaded. It runs when its turn among the scripts comes."
	case isParsing(job):
		return "The parser reads the HTML in a task, and stops to run each script that it meets."
	case job.Queue == trace.UserInteraction && s.Time-job.Ready.Time >= time.Millisecond:
		return fmt.Sprintf("The thread is free at last, so the input is handled, %s after the user gave it.", words.Duration(s.Time-job.Ready.Time))
	case job.Queue == trace.UserInteraction:
		return "The loop takes the input task: input goes before any other kind."
	}
	if older := s.olderTask(); older != nil {
		return fmt.Sprintf("%s runs ahead of %s, which is older: only tasks of one queue must keep their order.", placed(job), placed(older))
	}
	if s.readyTasks() > 0 {
		return fmt.Sprintf("No microtask is left, so the loop takes the task that has waited longest: %s.", placed(job))
	}
	return fmt.Sprintf("The stack is empty and no microtask is left, so the loop takes the only task: %s.", placed(job))
}

func (s step) startsNodeTask() string {
	switch phase := s.thread.Phase(); {
	case s.Via == "main":
		return "Node runs the main script to its end before the loop takes its first turn."
	case s.Via == "beforeExit":
		return "Nothing keeps the loop alive, so Node emits beforeExit. A listener may still give it more to do."
	case s.Via == "exit":
		return "The process emits exit and ends. Nothing that is queued from here on will run."
	case phase != "":
		return fmt.Sprintf("%s is next in the %s phase's queue, so it runs.", placed(s.job), phase)
	}
	return fmt.Sprintf("%s runs.", placed(s.job))
}

// olderTask returns a task that was ready before the starting one, or nil.
func (s step) olderTask() *history.Job {
	for _, q := range s.state.Queues(s.Thread) {
		for _, first := range q.First(1) {
			waits := first.Work == trace.Task || first.Work == trace.Rendering
			if waits && q.Name != s.job.Queue && first.Ready.Cursor < s.job.Ready.Cursor {
				return first
			}
		}
	}
	return nil
}

func (s step) startsMicrotask() string {
	checkpoint := s.thread.Innermost(trace.Checkpoint)
	switch {
	case s.job.Via == "await":
		return fmt.Sprintf("%s resumes after its await on line %d, as the oldest microtask.",
			functionName(s.job.Name), s.job.Pos.Line)
	case s.job.Via == "MutationObserver":
		return "The mutation observers' microtask runs in its turn: it has no priority over promises."
	case s.job.Via == "pass-through":
		return "This link of the chain has no handler for how the promise settled, so it only passes the result along."
	case s.job.Via == "thenable":
		return "This microtask only calls then on the inner promise, so the outer one settles later still."
	case checkpoint != nil && s.job.Asked.Cursor > checkpoint.Started.Cursor && s.readyTasks() > 0:
		return fmt.Sprintf("%s runs ahead of the waiting tasks: a checkpoint lasts until no microtask is left, new ones included.", placed(s.job))
	}
	return fmt.Sprintf("%s is the oldest microtask, so it runs.", placed(s.job))
}

func (s step) startsTick() string {
	if s.queue(trace.Microtasks).Len > 0 {
		return fmt.Sprintf("%s runs ahead of the waiting microtasks: Node empties the tick queue first.", placed(s.job))
	}
	return fmt.Sprintf("%s is the oldest tick, so it runs before the loop goes on.", placed(s.job))
}

func (s step) startsCheckpoint() string {
	count := s.queue(trace.Microtasks).Len
	run := fmt.Sprintf("the %s queued microtasks run", words.Number(count))
	if count == 1 {
		run = "the queued microtask runs"
	}
	ended, outer := s.justEnded(), s.outer()
	switch {
	case s.onNode() && ended != nil && ended.Work == trace.Tick:
		return fmt.Sprintf("The tick queue is empty, so now %s.", run)
	case s.onNode10() && s.thread.Task() == nil && s.thread.Phase() != "":
		return fmt.Sprintf("The whole batch of callbacks is done, and only now %s: Node 10 does not stop between them.", run)
	case ended == nil:
		return fmt.Sprintf("The call stack is empty, so %s before anything else.", run)
	case ended.Work == trace.Listener && outer != nil && outer.Work == trace.Dispatch:
		return fmt.Sprintf("The listener returned and the stack is empty, so %s before the event goes any further.", run)
	case ended.Work == trace.Script:
		return fmt.Sprintf("The script has ended and the stack is empty, so %s before anything else.", run)
	case ended.Work == trace.AnimationFrame || outer != nil && outer.Work == trace.AnimationFrame:
		return fmt.Sprintf("The callback returned and the stack is empty, so %s before the frame goes on.", run)
	case ended.Work == trace.Callback || ended.Work == trace.Task:
		return fmt.Sprintf("The callback returned and the stack is empty, so %s before the next task.", run)
	}
	return fmt.Sprintf("The call stack is empty, so %s before the next task.", run)
}

func (s step) startsScript() string {
	switch task := s.thread.Task(); {
	case s.thread.Innermost(trace.Microtask) != nil && s.onNode() && s.thread.StackDepth() == 0:
		return fmt.Sprintf("The module %s runs inside a microtask, so here promises will come before nextTick.", baseName(s.Name))
	case s.thread.StackDepth() > 0:
		return fmt.Sprintf("The script %s runs at once, on top of the code that asked for it.", baseName(s.Name))
	case task != nil && isParsing(task) && task.Via != "end of parsing" && s.hasHTML():
		return "The script runs from top to bottom while the parser waits. Whatever it queues has to wait too."
	}
	return fmt.Sprintf("The script %s runs from top to bottom. Whatever it queues has to wait for its end.", baseName(s.Name))
}

func (s step) startsCallback() string {
	switch outer := s.outer(); {
	case s.Via == "MutationObserver" || outer != nil && outer.Via == "MutationObserver":
		return "The mutation observer's callback gets all the changes since its last call, in one list."
	case s.thread.StackDepth() > 0:
		return fmt.Sprintf("%s is called at once, on top of the running code: it goes through no queue.", subject(s.job))
	}
	return fmt.Sprintf("%s is called, on an empty stack.", subject(s.job))
}

func (s step) startsDispatch() string {
	route, _ := s.Detail.(trace.Route)
	event := fmt.Sprintf("%s at %s", s.Via, targetOf(s.job))
	switch {
	case s.thread.StackDepth() > 0 || !route.Trusted:
		return fmt.Sprintf("The script dispatches %s and stays on the stack, so no microtask can run between the listeners.", event)
	case len(route.Path) < 2:
		return fmt.Sprintf("The browser fires %s.", event)
	case route.Bubbles:
		return fmt.Sprintf("The browser fires %s. The event goes down from %s to its target, then bubbles back up.", event, route.Path[len(route.Path)-1].Label)
	}
	return fmt.Sprintf("The browser fires %s. The event goes down to its target, and does not bubble.", event)
}

func (s step) startsListener() string {
	delivery, _ := s.Detail.(trace.Delivery)
	on := delivery.CurrentTarget.Label
	var text string
	switch delivery.Phase {
	case 1:
		text = fmt.Sprintf("On its way down, the event reaches %s, so %s runs, since it captures.", on, subject(s.job))
	case 3:
		text = fmt.Sprintf("The event bubbles up to %s, so %s runs there.", on, subject(s.job))
	default:
		text = fmt.Sprintf("The event is at its target, %s, so %s runs.", cmp.Or(on, "the emitter"), subject(s.job))
	}
	if s.queue(trace.Microtasks).Len > 0 && s.thread.StackDepth() > 0 {
		text += " Microtasks still wait: the stack has not been empty."
	}
	return text
}

func (s step) startsPhase() string {
	switch s.Name {
	case "timers":
		return "The loop enters the timers phase, and runs each timer that is due by now."
	case "pending":
		return "The loop enters the pending phase, for I/O callbacks that were put off in the last turn."
	case "poll":
		if s.queue(trace.Check).Len > 0 {
			return "The loop enters the poll phase for finished I/O. It will not wait here, since an immediate is queued."
		}
		return "The loop enters the poll phase, where it runs I/O callbacks, or waits for I/O or the next timer."
	case "check":
		return "The loop enters the check phase, and runs the immediates that were queued before it began."
	case "close", "closing":
		return "The loop enters the close phase, where closed handles say so."
	}
	return fmt.Sprintf("The loop passes through the %s phase, which Node keeps for its own use.", s.Name)
}

func (s step) startsRendering() string {
	effort, _ := s.job.Detail.(trace.Effort)
	switch {
	case s.Work == trace.Rendering && s.Via == "after input":
		return "The frame goes ahead of other tasks: after input, the browser shows the result first."
	case s.Work == trace.Rendering && s.Via == "overdue":
		return "The frame goes ahead of other tasks, since there has been none for 100 ms."
	case s.Work == trace.Rendering:
		return "The browser updates the rendering. It does so between tasks, and at most once for each refresh of the display."
	case s.Work == trace.RenderingStep:
		return s.startsRenderingStep()
	case s.Work != trace.Paint && s.thread.Innermost(trace.Rendering) == nil && !s.byScript():
		return fmt.Sprintf("The browser needs to know where things are, so it brings %s up to date. Nothing is painted.", s.Work)
	case effort.Forced:
		return fmt.Sprintf("The script reads %s after a change, so %s cannot wait for the frame and is done now. Nothing is painted.",
			cmp.Or(s.job.Via, "a value"), s.Work)
	case s.Work == trace.Style:
		return "Styles are worked out once, for all the changes since the last time: values in between are never seen."
	case s.Work == trace.Layout:
		return "Layout works out the size and place of each box, because something that affects them changed."
	}
	return "The page is painted as it stands now."
}

func (s step) startsRenderingStep() string {
	switch s.Name {
	case "animation frames":
		return "The frame calls the requestAnimationFrame callbacks listed so far. New ones wait for the next frame."
	case "resize", "scroll":
		return fmt.Sprintf("The frame fires %s events: one for each target, however often it changed.", s.Name)
	case "media queries":
		return "The frame tells the media queries whose answer has changed."
	case "animations":
		return "Animations and transitions move on to this frame's time, and fire their events."
	case "resize observers":
		return "Resize observers are called after layout and before paint, so their changes make this frame."
	case "intersections":
		return "Intersections are measured now, but their observers hear of them later, in a task."
	}
	return fmt.Sprintf("The frame's %s step runs.", s.Name)
}

// ends tells of a job or span that is over.
func (s step) ends() string {
	took := s.job.Duration()
	switch s.Work {
	case trace.Task, trace.IdleCallback:
		if took > trace.LongTaskTime && s.Thread == 0 {
			return fmt.Sprintf("The task ends after %s. That is a long task: nothing else could run all that time.", words.Duration(took))
		}
		return "The task is over. " + s.whatNext()
	case trace.Rendering:
		return fmt.Sprintf("The frame is done, in %s. %s", words.Duration(took), s.whatNext())
	case trace.Checkpoint:
		return "No microtask is left, so the checkpoint is over."
	case trace.Script, trace.Listener, trace.Callback:
		return s.returns()
	case trace.Dispatch:
		return fmt.Sprintf("The %s event has reached the end of its path.", s.Via)
	case trace.Phase:
		return fmt.Sprintf("The %s phase is over.", s.Name)
	case trace.RenderingStep, trace.Style, trace.Layout, trace.Paint:
		return fmt.Sprintf("The %s step is done, in %s.", Label(s.job), words.Duration(took))
	}
	return fmt.Sprintf("%s has finished.", subject(s.job))
}

func (s step) returns() string {
	switch waiting := s.queue(trace.Microtasks).Len; {
	case s.thread.StackDepth() > 0 && waiting > 0:
		return fmt.Sprintf("%s has finished, but its caller is still on the stack, so microtasks go on waiting.", subject(s.job))
	case s.thread.StackDepth() > 0:
		return fmt.Sprintf("%s has finished, and its caller is still on the stack.", subject(s.job))
	}
	return fmt.Sprintf("%s has finished, and the call stack is empty.", subject(s.job))
}

func (s step) whatNext() string {
	if ready := s.readyTasks(); ready > 0 {
		return fmt.Sprintf("The loop turns again, with %s ready.", words.Count(ready, "task"))
	}
	if next := s.queue(history.Waiting).First(1); len(next) > 0 && next[0].Delay.Due > s.Time {
		return fmt.Sprintf("No task is ready; %s is due in %s.", placed(next[0]), words.Duration(next[0].Delay.Due-s.Time))
	}
	if s.state.FrameWanted && s.Thread == 0 {
		return "No task is ready, so the loop waits for the next frame."
	}
	return "No task is ready, so the loop waits."
}
