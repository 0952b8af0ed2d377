package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Sentence says what happened at a cursor, and which rule made it so.
func Sentence(h *history.History, c history.Cursor) words.Message {
	if h.Len() == 0 {
		return words.Message{}
	}
	return stepAt(h, c).sentence().Printable()
}

// A step is one event, with all that is known around it.
type step struct {
	trace.Event
	history *history.History
	cursor  history.Cursor
	job     *history.Job
	state   *history.State // after the event
	thread  *history.Thread
}

func stepAt(h *history.History, c history.Cursor) step {
	c = h.Clamp(c)
	e, state := h.Event(c), h.State(c)
	return step{e, h, c, h.JobAt(c), state, state.Thread(e.Thread)}
}

func (s step) onNode() bool   { return strings.HasPrefix(s.state.Main().Name, "node") }
func (s step) onNode10() bool { return s.state.Main().Name == "node10" }

// hasHTML reports whether the program is a page, and not a bare script.
func (s step) hasHTML() bool { return slices.ContainsFunc(s.history.Files(), files.IsHTML) }

func (s step) queue(name trace.Queue) history.Queue { return s.state.Queue(s.Thread, name) }

// outer returns what is running around the job that this step starts, or nil.
func (s step) outer() *history.Job {
	for job := range s.thread.Running() {
		if job != s.job {
			return job
		}
	}
	return nil
}

// justEnded returns the job or span that ended right before this step, or nil.
func (s step) justEnded() *history.Job {
	const reach = 16
	for c := s.cursor - 1; c >= max(s.history.First(), s.cursor-reach); c-- {
		switch e := s.history.Event(c); {
		case e.Thread != s.Thread:
		case e.Kind == trace.End:
			return s.history.JobAt(c)
		case e.Kind == trace.Start:
			return nil
		}
	}
	return nil
}

// readyTasks counts the tasks that could run if the thread were free.
func (s step) readyTasks() int {
	count := 0
	for _, q := range s.state.Queues(s.Thread) {
		switch q.Name {
		case trace.Microtasks, trace.NextTicks, trace.AnimationFrames, trace.IdleCallbacks, trace.Pool:
		default:
			count += q.Len
		}
	}
	return count
}

func (s step) sentence() words.Message {
	if arrival := s.arrival(); !arrival.IsZero() {
		return arrival
	}
	switch s.Kind {
	case trace.Begin:
		return s.begins()
	case trace.Source:
		return words.Say("step.source").Text("file", baseName(s.Pos.File))
	case trace.Wait:
		return s.waits()
	case trace.Enqueue:
		return s.joins()
	case trace.Cancel:
		return words.Say("step.cancelled").Phrase("job", placed(s.job))
	case trace.Start:
		return s.starts()
	case trace.End:
		return s.ends()
	case trace.Call:
		return words.Say("step.call").Phrase("function", callName(history.Call{Name: s.Name, Via: s.Via}))
	case trace.Return:
		return words.Say("step.return").Phrase("function", functionName(s.Name))
	case trace.Statement:
		return s.statement()
	case trace.Mutation:
		return s.mutates()
	case trace.Console:
		return words.Say("step.console").Text("text", words.Quote(s.Text))
	case trace.Error:
		return s.fails()
	case trace.Input:
		return s.userActs()
	case trace.Vsync:
		return s.vsync()
	case trace.Connection:
		return s.connects()
	case trace.Buffer:
		return s.buffers()
	case trace.Painted:
		if s.Name == trace.ByCompositor {
			return words.Say("step.composited")
		}
		return words.Say("step.painted")
	case trace.Choice:
		return s.chooses()
	case trace.Promised:
		return s.promised()
	case trace.Subscribe:
		return s.subscribes()
	case trace.Adopt:
		return s.adopts()
	case trace.Settle:
		return s.settles()
	case trace.Pause:
		return s.pauses()
	case trace.Resume:
		return s.resumes(s.Via, s.Name, s.Pos)
	case trace.Looked:
		return words.Say("variables.changed")
	}
	return s.Message()
}

func (s step) begins() words.Message {
	switch {
	case s.Via == trace.ViaProcess:
		return words.Say("processes.step.begins").Text("file", baseName(s.Name))
	case s.Thread > 0:
		return words.Say("step.worker-begins").Text("file", baseName(s.Name))
	case s.onNode():
		return words.Say("step.node-begins")
	}
	return words.Say("step.page-begins")
}

func (s step) statement() words.Message {
	line := words.Say("step.line-at-top").Int("line", int(s.Pos.Line))
	for call := range s.thread.Stack() {
		if span := s.thread.Innermost(); span == nil || span.Work != trace.Script || s.thread.StackDepth() > 1 {
			line = words.Say("step.line-in-function").Int("line", int(s.Pos.Line)).Phrase("function", callName(call))
		}
		break
	}
	if waiting := s.queue(trace.Microtasks).Len + s.queue(trace.NextTicks).Len + s.readyTasks(); waiting > 0 {
		return line.Then(words.Say("step.runs-to-completion"))
	}
	return line
}

func (s step) byScript() bool {
	return s.thread.Innermost(trace.Script, trace.Callback, trace.Listener, trace.Microtask) != nil
}

func (s step) mutates() words.Message {
	if s.thread.Innermost() == nil {
		return words.Say("step.empty-document")
	}
	if !s.byScript() && s.thread.Task() != nil && s.thread.Task().Queue == trace.Parser {
		return words.Say("step.parser-builds").Phrase("change", s.change())
	}
	if s.beforePaint() {
		return words.Say("step.dom-changes-in-frame").Phrase("change", s.change())
	}
	return words.Say("step.dom-changes").Phrase("change", s.change())
}

// change describes a Mutation event, in words that can stand alone, or after a colon.
func (s step) change() words.Message {
	c, _ := s.Detail.(trace.Change)
	doc := &s.state.DOM
	node, parent := doc.Node(c.Node), NodeLabel(doc.Node(c.Parent))
	switch c.Type {
	case trace.NodeInserted:
		if c.Parent == 0 {
			return words.Say("row.change.document")
		}
		if node != nil && node.Name == "#text" {
			return words.Say("row.change.text-added").Phrase("parent", parent).Text("text", words.Quote(node.Data))
		}
		return words.Say("row.change.node-added").Phrase("parent", parent).Phrase("node", NodeLabel(node))
	case trace.NodeRemoved:
		return words.Say("row.change.node-removed").Phrase("parent", parent)
	case trace.AttributeSet:
		return words.Say("row.change.attribute-set").Phrase("node", NodeLabel(node)).Text("name", c.Name).Text("value", words.Quote(c.Value))
	case trace.AttributeRemoved:
		return words.Say("row.change.attribute-removed").Phrase("node", NodeLabel(node)).Text("name", c.Name)
	}
	return words.Say("row.change.text").Text("text", words.Quote(c.Value))
}

func (s step) fails() words.Message {
	first, _, _ := strings.Cut(s.Text, "\n")
	return words.Say("step.error").Text("error", strings.TrimSuffix(words.Shorten(first, 160), ".")).Then(s.consequence())
}

// consequence says what an Error event means for the run.
func (s step) consequence() words.Message {
	switch {
	case s.Via == "unhandledrejection":
		return words.Say("step.rejection-reported")
	case s.onNode():
		return words.Say("step.node-dies")
	}
	return words.Say("step.loop-survives")
}

func (s step) userActs() words.Message {
	input, _ := s.Detail.(trace.UserInput)
	_, sentence := inputWords(input)
	return sentence.Then(s.inputRule())
}

// inputWords says what the user did, as a row and as a sentence.
func inputWords(input trace.UserInput) (label, sentence words.Message) {
	where := cmp.Or(input.Selector, fmt.Sprintf("(%.0f, %.0f)", input.X, input.Y))
	key := when(input.Key == " ", words.Say("job.space-bar"), words.Say("job.key").Text("key", input.Key))
	switch input.Type {
	case trace.PointerMove:
		return words.Say("row.input.move").Text("where", where), words.Say("step.input.move").Text("where", where)
	case trace.TouchStart:
		return words.Say("action.row.touch").Text("where", where), words.Say("action.step.touch").Text("where", where)
	case trace.TouchEnd:
		return words.Say("action.row.lift").Text("where", where), words.Say("action.step.lift").Text("where", where)
	case trace.ChooseOption:
		return words.Say("action.row.choose").Text("option", words.Quote(input.Key)), words.Say("action.step.choose").Text("option", words.Quote(input.Key))
	case trace.Resize:
		size := fmt.Sprintf("%.0f×%.0f", input.X, input.Y)
		return words.Say("action.row.resize").Text("size", size), words.Say("action.step.resize").Text("size", size)
	case trace.HideTab:
		return words.Say("action.row.hide"), words.Say("action.step.hide")
	case trace.ShowTab:
		return words.Say("action.row.show"), words.Say("action.step.show")
	case trace.GoBack:
		return words.Say("action.row.back"), words.Say("action.step.back")
	case trace.GoForward:
		return words.Say("action.row.forward"), words.Say("action.step.forward")
	case trace.PointerDown:
		if input.Button == 2 {
			return words.Say("action.row.right-press").Text("where", where), words.Say("action.step.right-press").Text("where", where)
		}
		return words.Say("row.input.press").Text("where", where), words.Say("step.input.press").Text("where", where)
	case trace.PointerUp:
		return words.Say("row.input.release").Text("where", where), words.Say("step.input.release").Text("where", where)
	case trace.Wheel:
		return words.Say("row.input.wheel").Text("where", where), words.Say("step.input.wheel").Text("where", where)
	case trace.KeyDown:
		return words.Say("row.input.key-down").Phrase("key", key), words.Say("step.input.key-down").Phrase("key", key)
	case trace.KeyUp:
		return words.Say("row.input.key-up").Phrase("key", key), words.Say("step.input.key-up").Phrase("key", key)
	}
	return words.Say("row.input.text").Text("text", words.Quote(input.Key)), words.Say("step.input.text").Text("text", words.Quote(input.Key))
}

func (s step) inputRule() words.Message {
	if s.state.Main().Task() != nil {
		return words.Say("step.input-waits")
	}
	return words.Say("step.input-is-task")
}

func (s step) vsync() words.Message {
	frame, _ := s.Detail.(trace.Frame)
	busy := s.thread.Innermost(trace.Checkpoint, trace.Task, trace.IdleCallback, trace.Rendering)
	switch {
	case frame.Composited:
		return words.Say("step.composited")
	case frame.Dropped && busy != nil && busy.Work == trace.Checkpoint:
		return words.Say("step.dropped-by-microtasks")
	case frame.Dropped && busy != nil && busy.Work == trace.Rendering:
		return words.Say("step.dropped-by-frame")
	case frame.Dropped && busy != nil:
		return words.Say("step.dropped-by-task")
	case frame.Dropped:
		return words.Say("step.dropped-by-tasks")
	case busy != nil:
		return words.Say("step.vsync-busy")
	}
	return words.Say("step.vsync")
}

func (s step) chooses() words.Message {
	decision, _ := s.Detail.(trace.Decision)
	if decision.Taken >= len(decision.Options) {
		return words.Say("step.choice")
	}
	return words.Say("step.choice-taken").Count(len(decision.Options)).Phrase("way", decision.Way(decision.Taken))
}
