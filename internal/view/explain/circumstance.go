package explain

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

// This file answers the questions that decide between two sentences.

// onStack reports whether a script is on the call stack, apart from the job or span that this step starts.
func (s step) onStack() bool {
	if s.history.HasStatements() {
		return s.thread.StackDepth() > 0
	}
	if s.Via == trace.ViaAccept || s.Via == trace.ViaHTTPRequest {
		return false // Node calls these from its own code
	}
	// The spans stand in for the calls that are not recorded.
	for job := range s.thread.Running() {
		switch {
		case job == s.job:
		case job.Work == trace.Dispatch && job.Via == "error" && isTrusted(job):
			return false // the script that threw has left the stack, though its span is open
		case job.Work == trace.Script, job.Work == trace.Callback, job.Work == trace.Listener:
			return true
		case job.Work == trace.Microtask:
			return slices.Contains([]string{"then", "catch", "finally", "queueMicrotask"}, job.Via) && s.Work != trace.Callback || job.Reaction.Pause != 0
		case job.Work == trace.Tick, job.Work == trace.Task && s.onNode():
			return s.Work != trace.Callback && (s.Work != trace.Script || job.Via != trace.ViaMain)
		}
	}
	return false
}

func isTrusted(dispatch *history.Job) bool {
	route, _ := dispatch.Detail.(trace.Route)
	return route.Trusted
}

// exiting reports whether Node is emitting exit, after which only microtasks run.
func (s step) exiting() bool {
	task := s.thread.Task()
	return s.onNode() && task != nil && task.Via == "exit"
}

// beforePaint reports whether a frame is being made, and has yet to paint.
func (s step) beforePaint() bool {
	last := s.thread.LastIn(trace.Rendering)
	return s.thread.Innermost(trace.Rendering) != nil && (last == nil || last.Work != trace.Paint)
}

// beforeAnimationFrames reports whether a frame is being made, and has yet to call its requestAnimationFrame callbacks.
func (s step) beforeAnimationFrames() bool {
	frame, at := s.thread.Innermost(trace.Rendering), s.thread.Innermost(trace.RenderingStep)
	switch {
	case frame == nil:
		return false
	case frame.Ended.Happened() && !s.job.Cancelled:
		return s.job.Started.By(frame.Ended.Cursor)
	case at == nil:
		at = s.thread.LastIn(trace.Rendering)
	}
	return at == nil || slices.Contains([]string{"resize", "scroll", "media queries", "animations"}, at.Name)
}

// busySince reports whether the thread has had no rest from a time until now.
func (s step) busySince(t time.Duration) bool { return s.thread.RestedUntil(s.Time) <= t }

// leadsToScript reports whether the task that starts here soon runs a script.
func (s step) leadsToScript() bool {
	const reach = 64
	for c := s.cursor + 1; c <= min(s.history.Last(), s.cursor+reach) && c != s.job.Ended.Cursor; c++ {
		if s.history.Event(c).Work == trace.Script {
			return true
		}
	}
	return false
}
