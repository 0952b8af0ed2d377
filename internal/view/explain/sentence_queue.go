package explain

import (
	"strings"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// waits tells of a job that is asked for and is not ready.
func (s step) waits() words.Message {
	delay, _ := s.Detail.(trace.Delay)
	left := words.Duration(delay.Due - s.Time)
	switch {
	case s.exiting():
		return words.Say("step.too-late").Phrase("job", subject(s.job))
	case s.Queue == trace.Timers:
		return s.setsTimer(delay)
	case s.Work == trace.PoolWork && delay.Due-s.Time > delay.Asked:
		return words.Say("step.pool-full").Phrase("job", subject(s.job)).Count(delay.Threads).Time("wait", delay.Due-delay.Asked-s.Time)
	case s.Work == trace.PoolWork:
		return words.Say("step.pool-takes").Phrase("job", subject(s.job)).Text("left", left)
	case s.Via == "Worker" && s.Queue == trace.Parser:
		return words.Say("step.worker-prepares").Text("left", left)
	case strings.HasPrefix(s.Via, "body."):
		return words.Say("step.body-waits")
	case s.Queue == trace.Networking:
		return words.Say("step.request").Phrase("job", subject(s.job)).Text("left", left)
	case s.Queue == trace.Messages:
		return words.Say("step.message-sent")
	case s.onNode():
		return words.Say("step.system-takes").Text("via", s.Via)
	}
	return words.Say("step.waits").Phrase("job", subject(s.job)).Text("left", left).Phrase("queue", queuePhrase(s.Queue))
}

func (s step) setsTimer(delay trace.Delay) words.Message {
	asked, left := words.Duration(delay.Asked), words.Duration(delay.Due-s.Time)
	switch running := s.thread.Task(); {
	case delay.Clamped && s.onNode():
		return words.Say("step.timer-node-minimum").Text("via", s.Via).Text("asked", asked)
	case delay.Clamped:
		return words.Say("step.timer-clamped").Text("via", s.Via).Text("asked", asked).Text("left", left)
	case s.Via == "setInterval" && running != nil && running.Via == s.Via && running.Pos == s.Pos && (s.onNode() || s.thread.Innermost() == running):
		return when(s.onNode(), words.Say("step.interval-again").Text("left", left), words.Say("step.interval-set-first").Text("left", left))
	case delay.Due <= s.Time:
		return words.Say("step.timer-no-delay").Text("via", s.Via)
	}
	return words.Say("step.timer-set").Text("via", s.Via).Text("asked", asked)
}

// joins tells of a job that joins a queue.
func (s step) joins() words.Message {
	if s.exiting() && s.Work != trace.Microtask {
		return words.Say("step.too-late").Phrase("job", subject(s.job))
	}
	switch s.Work {
	case trace.Microtask:
		return s.joinsMicrotasks()
	case trace.Tick:
		if s.thread.Innermost(trace.Microtask) != nil {
			return words.Say("step.tick-in-microtask")
		}
		return words.Say("step.tick-queued")
	case trace.AnimationFrame:
		if s.beforeAnimationFrames() {
			return words.Say("step.raf-this-frame")
		}
		if s.thread.Innermost(trace.Rendering) != nil {
			return words.Say("step.raf-in-frame")
		}
		return words.Say("step.raf-listed")
	case trace.IdleCallback:
		return words.Say("step.idle-listed")
	case trace.Rendering:
		return words.Say("step.rendering-queued")
	case trace.PoolWork:
		return words.Say("step.pool-queued").Phrase("job", subject(s.job))
	}
	return s.joinsTasks()
}

func (s step) joinsMicrotasks() words.Message {
	turn := words.Say("step.microtask-turn")
	switch task := s.thread.Task(); {
	case s.thread.Innermost(trace.Checkpoint) != nil:
		turn = words.Say("step.microtask-turn-in-checkpoint")
	case s.exiting():
		turn = words.Say("step.microtask-turn-at-exit")
	case s.onNode10() && task != nil && (task.Queue == trace.Timers || task.Queue == trace.Check):
		turn = words.Say("step.microtask-turn-node10")
	case s.onNode():
		turn = words.Say("step.microtask-turn-node")
	}
	if why := s.reactionJoins(); !why.IsZero() {
		return why.Then(when(s.job.Via == trace.ViaThenable || s.job.Via == "resolve", words.Message{}, turn))
	}
	switch s.job.Via {
	case "await":
		return words.Say("step.await-ready").Phrase("job", subject(s.job)).Then(turn)
	case trace.ViaThenable:
		return words.Say("step.thenable-queued")
	case "MutationObserver":
		return words.Say("step.observers-queued")
	case trace.ViaPassThrough, "resolve":
		return words.Say("step.pass-through-queued")
	case "queueMicrotask":
		return words.Say("step.queue-microtask").Then(turn)
	case "then", "catch", "finally":
		return words.Say("step.promise-settled").Phrase("job", subject(s.job)).Then(turn)
	}
	return words.Say("step.microtask-queued").Phrase("job", subject(s.job)).Then(turn)
}

func (s step) joinsTasks() words.Message {
	queue, busy := queuePhrase(s.Queue), s.thread.Task() != nil
	switch {
	case s.Queue == trace.Timers && s.job.Waited && s.job.Delay.Due <= s.job.Asked.Time:
		return words.Say("step.timer-joins-at-once").Phrase("queue", queue)
	case s.Queue == trace.Timers && s.job.Waited && s.Time > s.job.Delay.Due && !s.onNode() && s.busySince(s.job.Delay.Due):
		return words.Say("step.timer-joins-behind").Phrase("job", placed(s.job))
	case s.Queue == trace.Timers:
		if busy {
			return words.Say("step.timer-joins-busy").Phrase("job", placed(s.job)).Phrase("queue", queue)
		}
		return words.Say("step.timer-joins").Phrase("job", placed(s.job)).Phrase("queue", queue)
	case s.Queue == trace.Check:
		if s.thread.Phase() == "check" {
			return words.Say("step.immediate-in-check")
		}
		return words.Say("step.immediate-queued")
	case s.Queue == trace.Poll && s.isSent():
		return words.Say("processes.step.arrives").Phrase("job", placed(s.job))
	case s.Queue == trace.Poll:
		return words.Say("step.io-done").Phrase("job", placed(s.job))
	case s.Queue == trace.Closing || s.Queue == trace.Pending:
		return words.Say("step.waits-for-phase").Phrase("job", placed(s.job)).Text("phase", string(s.Queue))
	case s.Queue == trace.UserInteraction:
		if busy {
			return words.Say("step.input-joins-busy").Phrase("queue", queue)
		}
		return words.Say("step.input-joins").Phrase("queue", queue)
	case isParsing(s.job):
		return words.Say("step.parser-queued")
	case s.Queue == trace.Networking:
		if busy {
			return words.Say("step.response-joins-busy").Phrase("job", subject(s.job)).Phrase("queue", queue)
		}
		return words.Say("step.response-joins").Phrase("job", subject(s.job)).Phrase("queue", queue)
	case s.Queue == trace.Messages:
		return words.Say("step.message-joins").Phrase("queue", queue)
	case busy:
		return words.Say("step.joins-busy").Phrase("job", subject(s.job)).Phrase("queue", queue)
	}
	return words.Say("step.joins").Phrase("job", subject(s.job)).Phrase("queue", queue)
}
