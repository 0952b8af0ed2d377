// Package explain puts a run into words: a label for each job, a sentence for
// each step, and the account that the explain command prints.
package explain

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A Kind is a family of work, which has one colour wherever it is shown.
type Kind string

// The kinds of work.
const (
	KindTask           Kind = "task"
	KindInput          Kind = "input"
	KindScript         Kind = "script"
	KindMicrotask      Kind = "microtask"
	KindTick           Kind = "tick"
	KindAnimationFrame Kind = "raf"
	KindIdle           Kind = "idle"
	KindRendering      Kind = "rendering"
	KindPhase          Kind = "phase"
)

// KindOf returns the family that a job belongs to.
func KindOf(job *history.Job) Kind {
	switch job.Work {
	case trace.Microtask, trace.Checkpoint:
		return KindMicrotask
	case trace.Tick:
		return KindTick
	case trace.AnimationFrame:
		return KindAnimationFrame
	case trace.IdleCallback:
		return KindIdle
	case trace.Script, trace.Callback, trace.Listener:
		return KindScript
	case trace.Dispatch:
		return KindInput
	case trace.Rendering, trace.RenderingStep, trace.Style, trace.Layout, trace.Paint:
		return KindRendering
	case trace.Phase:
		return KindPhase
	}
	if job.Queue == trace.UserInteraction {
		return KindInput
	}
	return KindTask
}

// Label names a job or span in a few words, without its line: "then · onLoad".
func Label(job *history.Job) string {
	switch job.Work {
	case trace.Checkpoint:
		return "microtask checkpoint"
	case trace.Script:
		return "script " + baseName(job.Name)
	case trace.Dispatch:
		return fmt.Sprintf("%s event on %s", job.Via, targetOf(job))
	case trace.Listener:
		return dotted(job.Via+" listener", job.Name)
	case trace.Callback:
		return dotted(spaced(job.Via, "callback"), job.Name)
	case trace.Rendering:
		return "update the rendering"
	case trace.RenderingStep:
		return job.Name
	case trace.Style, trace.Layout:
		if job.Forced() {
			return "forced " + job.Work.String()
		}
		return job.Work.String()
	case trace.Paint:
		return "paint"
	case trace.Phase:
		return job.Name + " phase"
	}
	via := cmp.Or(job.Via, job.Work.String())
	if job.Waited && job.Queue == trace.Timers {
		via += " " + words.Duration(job.Delay.Asked)
	}
	return dotted(via, job.Name)
}

// baseName leaves out a file's folders, which would crowd a label.
func baseName(file string) string { return file[strings.LastIndexAny(file, `/\`)+1:] }

func dotted(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + " · " + words.Shorten(b, 60)
}

// QueueName returns a queue's heading: "Timer tasks".
func QueueName(queue trace.Queue) string {
	switch queue {
	case history.Waiting:
		return "Waiting"
	case trace.Microtasks:
		return "Microtasks"
	case trace.NextTicks:
		return "nextTick queue"
	case trace.Frames:
		return "Rendering"
	case trace.AnimationFrames:
		return "Animation-frame callbacks"
	case trace.IdleCallbacks:
		return "Idle callbacks"
	case trace.Pool:
		return "Thread pool"
	case "":
		return "Tasks"
	}
	name := sourceName(queue)
	return strings.ToUpper(name[:1]) + name[1:] + " queue"
}

// sourceName names a queue of tasks so that "queue" or "task" can follow.
func sourceName(queue trace.Queue) string {
	switch queue {
	case trace.Timers:
		return "timer"
	case trace.Messages:
		return "message"
	case trace.DOMManipulation:
		return "DOM"
	case trace.Microtasks:
		return "microtask"
	}
	return string(queue)
}

// PhaseName names a listener's place on an event's route.
func PhaseName(phase int) string {
	switch phase {
	case 1:
		return "capture"
	case 2:
		return "target"
	case 3:
		return "bubble"
	}
	return ""
}

// NodeLabel names a DOM node as a selector would: "div#inner".
func NodeLabel(n *history.Node) string {
	if n == nil {
		return "a node"
	}
	if id := n.Attribute("id"); id != "" {
		return n.Name + "#" + words.Shorten(id, 30)
	}
	if classes := strings.Fields(n.Attribute("class")); len(classes) > 0 {
		return n.Name + "." + words.Shorten(classes[0], 30)
	}
	return strings.TrimPrefix(n.Name, "#")
}

func targetOf(dispatch *history.Job) string {
	if route, _ := dispatch.Detail.(trace.Route); len(route.Path) > 0 {
		return route.Path[0].Label
	}
	return "its target"
}

// subject names a job inside a sentence: "the then callback onLoad".
func subject(job *history.Job) string {
	switch {
	case job.Via == "await" && job.Name != "":
		return "the rest of " + job.Name + "()"
	case job.Via == "await":
		return "the rest of the async function"
	case job.Via == "thenable":
		return "the job that adopts another promise's result"
	case job.Via == "MutationObserver" && job.Work == trace.Microtask:
		return "the microtask that notifies mutation observers"
	case job.Work == trace.Rendering:
		return "the frame"
	case job.Work == trace.Script:
		return "the script"
	case job.Work == trace.Listener:
		return spaced("the", job.Via, "listener", called(job.Name))
	case job.Via == "pass-through":
		return "the job that passes the result along"
	case job.Via == "resolve" || strings.HasPrefix(job.Via, "Promise."):
		return "the job that tells the waiting promise"
	case job.Via == "scheduler.yield":
		return "the continuation of scheduler.yield"
	case isParsing(job):
		return "the parser"
	case strings.HasPrefix(job.Via, "body."):
		return "the body of " + words.Shorten(job.Name, 60)
	case job.Queue == trace.Networking && job.Name != "":
		return "the response for " + words.Shorten(job.Name, 60)
	case job.Work == trace.PoolWork:
		return spaced("the", job.Via, "work")
	case job.Work == trace.Task && !callsBack(job):
		return spaced("the", job.Via, "task")
	}
	return spaced("the", job.Via, "callback", called(job.Name))
}

// called writes a function's name so that it cannot be taken for a word of the sentence.
func called(name string) string { return when(name == "", "", name+"()") }

// isParsing reports whether a job is the HTML parser's, and not another step of loading.
func isParsing(job *history.Job) bool {
	return job.Queue == trace.Parser && job.Via != "module" && job.Via != "Worker"
}

// callsBack reports whether a task exists to call one function that a script gave.
func callsBack(task *history.Job) bool {
	switch task.Queue {
	case trace.Poll: // or else it is one of the steps that an operation takes before its callback
		return task.Name != "" || !strings.HasSuffix(task.Via, ")")
	case trace.Timers, trace.Check, trace.UserBlocking, trace.UserVisible, trace.Background:
		return true
	}
	return false
}

// placed is subject with the line that asked for the job, where it has no name to go by.
func placed(job *history.Job) string {
	if job.Name != "" || job.Pos.Line == 0 || job.Queue == trace.Parser || job.Work == trace.Rendering {
		return subject(job)
	}
	return fmt.Sprintf("%s from line %d", subject(job), job.Pos.Line)
}

func spaced(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// capital starts a sentence. Its first word must be ours, and not a name from the program.
func capital(text string) string {
	if rest, ok := strings.CutPrefix(text, "the "); ok {
		return "The " + rest
	}
	return text
}

func inputLabel(input trace.UserInput) string {
	where := cmp.Or(input.Selector, fmt.Sprintf("(%.0f, %.0f)", input.X, input.Y))
	switch input.Type {
	case trace.PointerMove:
		return "moves the mouse to " + where
	case trace.PointerDown:
		return "presses the mouse button on " + where
	case trace.PointerUp:
		return "releases the mouse button on " + where
	case trace.Wheel:
		return "turns the wheel over " + where
	case trace.KeyDown:
		return "presses " + keyName(input.Key)
	case trace.KeyUp:
		return "releases " + keyName(input.Key)
	}
	return "types " + words.Quote(input.Key)
}

func keyName(key string) string {
	if key == " " {
		return "the space bar"
	}
	return "the " + key + " key"
}
