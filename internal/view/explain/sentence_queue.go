package explain

import (
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// waits tells of a job that is asked for and is not ready.
func (s step) waits() string {
	delay, _ := s.Detail.(trace.Delay)
	left := words.Duration(delay.Due - s.Time)
	switch {
	case s.Queue == trace.Timers:
		return s.setsTimer(delay)
	case s.Work == trace.PoolWork && delay.Due-s.Time > delay.Asked:
		return fmt.Sprintf("All four threads of the pool are busy, so %s waits for one, while JavaScript goes on.", subject(s.job))
	case s.Work == trace.PoolWork:
		return fmt.Sprintf("A thread of the pool takes up %s for %s, while JavaScript goes on.", subject(s.job), left)
	case s.Via == "Worker" && s.Queue == trace.Parser:
		return fmt.Sprintf("A new thread takes %s to get ready, and the page does not wait for it.", left)
	case strings.HasPrefix(s.Via, "body."):
		return "Reading the body takes a task of its own, even though the response has come."
	case s.Queue == trace.Networking:
		return fmt.Sprintf("A request goes out. The thread does not wait for it: %s becomes a task in %s.", subject(s.job), left)
	case s.Queue == trace.Messages:
		return "A message is on its way. It becomes a task when it arrives."
	case s.onNode():
		return fmt.Sprintf("%s is handed to the system, and JavaScript goes on without waiting for it.", s.Via)
	}
	return fmt.Sprintf("%s waits for %s before it can join the %s queue.", subject(s.job), left, sourceName(s.Queue))
}

func (s step) setsTimer(delay trace.Delay) string {
	asked, left := words.Duration(delay.Asked), words.Duration(delay.Due-s.Time)
	switch running := s.thread.Task(); {
	case delay.Clamped && s.onNode():
		return fmt.Sprintf("%s asks for %s, but Node makes that 1 ms, its shortest delay.", s.Via, asked)
	case delay.Clamped:
		return fmt.Sprintf("%s asks for %s but gets %s: timers nested more than five deep are clamped.", s.Via, asked, left)
	case s.Via == "setInterval" && running != nil && running.Via == s.Via && running.Pos == s.Pos:
		return fmt.Sprintf("The interval's callback has returned, so the timer is set again, due in %s.", left)
	case delay.Due <= s.Time:
		return fmt.Sprintf("%s sets a timer with no delay. That means as soon as possible, and never now.", s.Via)
	}
	return fmt.Sprintf("%s sets a timer for %s. It waits outside the queues until it is due.", s.Via, asked)
}

// joins tells of a job that joins a queue.
func (s step) joins() string {
	switch s.Work {
	case trace.Microtask:
		return s.joinsMicrotasks()
	case trace.Tick:
		if s.thread.Innermost(trace.Microtask) != nil {
			return "process.nextTick queues a tick, but microtasks are running, and Node finishes all of those first."
		}
		return "process.nextTick queues a tick. Ticks have their own queue, which Node empties before the microtasks."
	case trace.AnimationFrame:
		if s.thread.Innermost(trace.AnimationFrame) != nil {
			return "requestAnimationFrame is called during a frame, so its callback waits for the next one."
		}
		return "requestAnimationFrame lists a callback for the next frame. It is neither a task nor a microtask."
	case trace.IdleCallback:
		return "requestIdleCallback lists a callback for when the loop has nothing else to do."
	case trace.Rendering:
		return "Updating the rendering is queued, and takes its turn like any task."
	case trace.PoolWork:
		return fmt.Sprintf("%s is queued for the thread pool, which does four things at a time.", subject(s.job))
	}
	return s.joinsTasks()
}

func (s step) joinsMicrotasks() string {
	when := "It runs once the call stack is empty, before the next task."
	switch task := s.thread.Task(); {
	case s.thread.Innermost(trace.Checkpoint) != nil:
		when = "The checkpoint is under way, so it will run in this same one."
	case s.onNode10() && task != nil && (task.Queue == trace.Timers || task.Queue == trace.Check):
		when = "On Node 10 it waits for the end of this whole batch of callbacks."
	case s.onNode():
		when = "It runs once the call stack and the tick queue are empty."
	}
	switch s.job.Via {
	case "await":
		return fmt.Sprintf("What was awaited is ready, so %s is queued as a microtask. %s", subject(s.job), when)
	case "thenable":
		return "A promise is resolved with another promise. Following that one takes a microtask of its own."
	case "MutationObserver":
		return "The change queues one microtask for all mutation observers. Further changes before it runs only add records."
	case "pass-through", "resolve":
		return "A promise is settled. Passing that on to the next promise takes a microtask, though it calls none of your code."
	case "queueMicrotask":
		return "queueMicrotask queues its callback. " + when
	case "then", "catch", "finally":
		return fmt.Sprintf("The promise is settled, so %s is queued as a microtask. %s", subject(s.job), when)
	}
	return fmt.Sprintf("%s is queued as a microtask. %s", subject(s.job), when)
}

func (s step) joinsTasks() string {
	queue := "the " + sourceName(s.Queue) + " queue"
	turn := "."
	if s.thread.Task() != nil {
		turn = ", and waits for the running task to end."
	}
	switch {
	case s.Queue == trace.Timers && s.job.Waited && s.job.Delay.Due <= s.job.Asked.Time:
		return fmt.Sprintf("With no delay, the callback joins %s at once, but it cannot run until this task is over.", queue)
	case s.Queue == trace.Timers && s.job.Waited && s.Time > s.job.Delay.Due && !s.onNode():
		return fmt.Sprintf("%s fell due during the last task, so it goes behind the 0 ms timers that the task set.", placed(s.job))
	case s.Queue == trace.Timers:
		return fmt.Sprintf("A timer is due, so %s joins %s%s", placed(s.job), queue, turn)
	case s.Queue == trace.Check:
		if s.thread.Phase() == "check" {
			return "setImmediate is called during the check phase, so its callback waits for the loop's next turn."
		}
		return "setImmediate queues its callback for the check phase, which comes right after poll."
	case s.Queue == trace.Poll:
		return fmt.Sprintf("The I/O is done, so %s waits for the poll phase.", placed(s.job))
	case s.Queue == trace.Closing || s.Queue == trace.Pending:
		return fmt.Sprintf("%s waits for the %s phase.", placed(s.job), s.Queue)
	case s.Queue == trace.UserInteraction:
		return fmt.Sprintf("The input joins %s, which goes before all others%s", queue, turn)
	case isParsing(s.job):
		return "Parsing the HTML is a task too, so it is queued."
	case s.Queue == trace.Networking:
		return fmt.Sprintf("%s has arrived, so a task joins %s%s", subject(s.job), queue, turn)
	case s.Queue == trace.Messages:
		return fmt.Sprintf("A message joins %s as a task. Unlike a timer, it is never clamped.", queue)
	}
	return fmt.Sprintf("%s joins %s%s", subject(s.job), queue, turn)
}
