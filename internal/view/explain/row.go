package explain

import (
	"strings"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Detail is how much of a run an account shows.
type Detail uint8

// The details, least first.
const (
	// Tasks shows tasks, frames, input and output.
	Tasks Detail = iota + 1
	// Callbacks adds all that runs inside a task, and what it queues and changes.
	Callbacks
	// Statements adds each statement.
	Statements

	never
)

// A row is an event as the account shows it.
type row struct {
	text  words.Message
	color color
	pos   trace.Position
	// why and queues say whether the step's sentence, and what is queued, follow it.
	why, queues bool
}

// detailOf returns the least detail that shows the event at c. It needs no state, so hidden events are cheap.
func detailOf(h *history.History, c history.Cursor) Detail {
	if h.Chore(c) {
		return never
	}
	if isStreamChore(h, c) {
		return Statements
	}
	e, job := h.Event(c), h.JobAt(c)
	switch e.Kind {
	case trace.Console, trace.Error, trace.Hint, trace.Input:
		return Tasks
	case trace.Painted:
		return when(e.Name == trace.ByCompositor, never, Tasks)
	case trace.Note:
		return when(e.Name == history.FrameNote, Statements, Tasks)
	case trace.Begin:
		return when(e.Thread > 0, Tasks, never)
	case trace.Vsync:
		frame, _ := e.Detail.(trace.Frame)
		return when(frame.Dropped, Tasks, Statements)
	case trace.Choice:
		decision, _ := e.Detail.(trace.Decision)
		return when(decision.Taken > 0, Tasks, Statements)
	case trace.Wait:
		delay, _ := e.Detail.(trace.Delay)
		return when(delay.Due > e.Time, Callbacks, never) // one that is due at once shows as it joins its queue
	case trace.Enqueue:
		return when(e.Work == trace.Rendering || e.Queue == trace.Parser || e.Queue == trace.UserInteraction, Statements, Callbacks)
	case trace.Cancel, trace.Mutation:
		return Callbacks
	case trace.Promised, trace.Subscribe, trace.Adopt, trace.Settle, trace.Pause, trace.Resume:
		return promiseDetail(h, c, e)
	case trace.Connection, trace.Buffer:
		return trafficDetail(e)
	case trace.Statement:
		return Statements
	case trace.Start:
		return startDetail(job)
	case trace.End:
		return when(job.IsTask() && job.Duration() > trace.LongTaskTime, Tasks, never)
	}
	return never
}

func startDetail(job *history.Job) Detail {
	empty := job.Ended.Cursor == job.Started.Cursor+1
	switch {
	case job.Body, job.Chore, job.Work == trace.PoolWork:
		return never
	case job.Work == trace.Phase:
		return when(empty && job.Duration() == 0, Statements, Tasks)
	case job.Work == trace.Dispatch && empty:
		return Statements
	}
	return when(job.IsTask(), Tasks, Callbacks)
}

func when[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// row returns the step's row, whose text is zero if it has none.
func (s step) row() row {
	switch s.Kind {
	case trace.Begin:
		file := baseName(s.Name)
		return row{text: when(s.Via == trace.ViaProcess, words.Say("processes.row.begins").Text("file", file), words.Say("row.worker").Text("file", file)), why: true}
	case trace.Wait:
		text := words.Say("row.waiting").Phrase("job", Label(s.job))
		if delay, _ := s.Detail.(trace.Delay); s.Work == trace.PoolWork {
			text = words.Say("row.pool").Phrase("job", Label(s.job))
			if wait := delay.Due - delay.Asked - s.Time; wait > 0 {
				text = words.Say("pool.row.queued").Phrase("job", Label(s.job)).Time("wait", wait)
			}
		}
		return row{text: text, color: colorOf(s.job), pos: s.Pos, why: true}
	case trace.Enqueue:
		text := words.Say("row.queued").Phrase("queue", QueueLabel(s.Queue)).Phrase("job", Label(s.job))
		return row{text: text, color: colorOf(s.job), pos: s.job.Pos, why: true}
	case trace.Cancel:
		return row{text: words.Say("row.cancelled").Phrase("job", Label(s.job)), color: colorOf(s.job), pos: s.job.Pos}
	case trace.Start:
		return s.startRow()
	case trace.End:
		return row{text: words.Say("row.long-task").Time("time", s.job.Duration()), color: red, why: true, queues: true}
	case trace.Promised, trace.Subscribe, trace.Adopt, trace.Settle, trace.Pause, trace.Resume:
		return s.promiseRow()
	case trace.Statement:
		return row{text: words.Say("row.statement"), color: faint, pos: s.Pos}
	case trace.Mutation:
		if !s.byScript() {
			return row{}
		}
		return row{text: words.Say("row.mutation").Phrase("change", s.change()), pos: s.Pos, why: true}
	case trace.Console:
		warns := s.Name == "warn" || s.Name == "error" || s.Name == "stderr"
		return row{text: words.Verbatim("> " + strings.TrimSuffix(s.Text, "\n")), color: when(warns, red, bold), pos: s.Pos}
	case trace.Error:
		return row{text: words.Verbatim("! " + s.Text), color: red, pos: s.Pos, why: true}
	case trace.Hint:
		return row{text: words.Say("row.hint").Phrase("text", s.Message()), pos: s.Pos}
	case trace.Note:
		return row{text: words.Say("row.note").Phrase("text", s.Message()), pos: s.Pos}
	case trace.Input:
		input, _ := s.Detail.(trace.UserInput)
		label, _ := inputWords(input)
		return row{text: label, color: cyan, why: true}
	case trace.Vsync:
		frame, _ := s.Detail.(trace.Frame)
		return row{text: words.Say("row.vsync").Int("number", frame.Number), color: green, why: true}
	case trace.Connection, trace.Buffer:
		return s.trafficRow()
	case trace.Painted:
		return row{text: words.Say("row.painted").Int("number", s.state.Painted), color: green}
	case trace.Choice:
		return row{text: words.Say("row.choice"), why: true}
	}
	return row{}
}

func (s step) startRow() row {
	job := s.job
	r := row{text: Label(job), color: colorOf(job), pos: job.Pos, why: true, queues: true}
	if job.Function.Line > 0 {
		r.pos = job.Function
	}
	switch detail := job.Detail.(type) {
	case trace.Delivery:
		listener := when(job.Name == "", words.Say("row.listener"), words.Say("row.named-listener").Text("name", job.Name))
		r.text = words.Say("row.delivery").Phrase("listener", listener).Text("target", detail.CurrentTarget.Label).Phrase("phase", PhaseName(detail.Phase))
	case trace.Effort:
		if job.Work == trace.Layout {
			r.text = words.Say("row.layout").Phrase("job", r.text).Count(detail.Count)
		} else {
			r.text = words.Say("row.style").Phrase("job", r.text).Count(detail.Count)
		}
	case trace.Frame:
		r.text = words.Say("row.frame").Phrase("job", r.text).Int("number", detail.Number)
	}
	switch job.Work {
	case trace.Task:
		r.text = words.Say("row.task").Phrase("job", r.text)
	case trace.Microtask:
		r.text = words.Say("row.microtask").Phrase("job", r.text)
	case trace.Tick:
		r.text = words.Say("row.tick").Phrase("job", r.text)
	case trace.Checkpoint, trace.Rendering, trace.Phase:
		r.pos = trace.Position{}
	case trace.Dispatch:
		r.queues = false
	case trace.RenderingStep, trace.Style, trace.Layout, trace.Paint:
		r.pos, r.queues = when(job.Forced(), r.pos, trace.Position{}), false
	}
	return r
}

// A color is the parameter of a terminal's escape code. Each kind of work has one.
type color string

const (
	bold    color = "1"
	faint   color = "2"
	red     color = "31"
	green   color = "32"
	yellow  color = "33"
	blue    color = "34"
	magenta color = "35"
	cyan    color = "36"
)

func colorOf(job *history.Job) color {
	switch KindOf(job) {
	case KindMicrotask, KindTick:
		return magenta
	case KindRendering, KindAnimationFrame:
		return green
	case KindInput, KindPhase:
		return cyan
	case KindScript:
		return yellow
	}
	return blue
}
