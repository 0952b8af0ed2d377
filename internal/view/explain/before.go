package explain

import (
	"strings"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Before says why the line that is printed at one step comes before that of a later one,
// and returns the step that shows it best.
func Before(h *history.History, earlier, later history.Cursor) (words.Message, history.Cursor) {
	if earlier < h.First() {
		return words.Message{}, history.Never
	}
	id, step := "lesson.why.picked", earlier
	if first, second := workAt(h, earlier), workAt(h, later); first != nil && second != nil {
		id, step = rule(first, second, earlier)
	}
	why := words.Say(id).Text("first", words.Quote(firstLine(h.Event(earlier).Text))).Text("second", words.Quote(firstLine(h.Event(later).Text)))
	return why.Printable(), h.Clamp(step)
}

// workAt returns the callback or script that is running at a step.
func workAt(h *history.History, c history.Cursor) *history.Job {
	state := h.State(c)
	return state.Thread(state.Current).Innermost(
		trace.Task, trace.Microtask, trace.Tick, trace.AnimationFrame, trace.IdleCallback, trace.Script, trace.Listener)
}

// rule names what put first, which prints at the step printed, ahead of second.
func rule(first, second *history.Job, printed history.Cursor) (id string, step history.Cursor) {
	urgent := func(job *history.Job) bool { return job.Work == trace.Microtask || job.Work == trace.Tick }
	began := first.Started.Cursor
	switch {
	case first.Thread != second.Thread:
		return "lesson.why.threads", printed
	case second.Started.Cursor < printed:
		return "lesson.why.code-order", printed
	case urgent(first) && !urgent(second):
		return when(first.Work == trace.Tick, "lesson.why.ticks-first", "lesson.why.microtasks-first"), began
	case second.Asked.Cursor > printed:
		return "lesson.why.not-asked", second.Asked.Cursor
	case second.Asked.Cursor > began:
		return "lesson.why.runs-to-completion", when(second.Ready.Happened() && second.Ready.Cursor < printed, second.Ready.Cursor, second.Asked.Cursor)
	case second.Ready.Cursor > began:
		return "lesson.why.waiting", began
	case first.Queue == second.Queue && first.Ready.Cursor < second.Ready.Cursor:
		return "lesson.why.in-line", began
	case first.Work == trace.Tick && second.Work == trace.Microtask:
		return "lesson.why.ticks-before-promises", began
	case first.Work == trace.Microtask && second.Work == trace.Tick:
		return "lesson.why.queue-drains", began
	case urgent(second):
		return "lesson.why.stack-not-empty", began
	}
	return "lesson.why.picked", began
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
