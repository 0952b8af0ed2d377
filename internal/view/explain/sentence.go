package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Sentence says what happened at a cursor, and which rule made it so.
func Sentence(h *history.History, c history.Cursor) string {
	if h.Len() == 0 {
		return ""
	}
	return words.Printable(capital(stepAt(h, c).sentence()))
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

func (s step) sentence() string {
	switch s.Kind {
	case trace.Begin:
		return s.begins()
	case trace.Source:
		return fmt.Sprintf("%s is loaded.", baseName(s.Pos.File))
	case trace.Wait:
		return s.waits()
	case trace.Enqueue:
		return s.joins()
	case trace.Cancel:
		return fmt.Sprintf("%s is cancelled, so it will never run.", placed(s.job))
	case trace.Start:
		return s.starts()
	case trace.End:
		return s.ends()
	case trace.Call:
		return fmt.Sprintf("%s goes on top of the call stack.", functionName(s.Name))
	case trace.Return:
		return fmt.Sprintf("%s leaves the call stack.", functionName(s.Name))
	case trace.Statement:
		return s.statement()
	case trace.Mutation:
		return s.mutates()
	case trace.Console:
		return fmt.Sprintf("The console prints %s at once: printing waits for no queue.", words.Quote(s.Text))
	case trace.Error:
		return s.fails()
	case trace.Input:
		return s.userActs()
	case trace.Vsync:
		return s.vsync()
	case trace.Painted:
		return "The new picture reaches the screen. Only now can the user see what changed since the last frame."
	case trace.Choice:
		return s.chooses()
	}
	return s.Text
}

func functionName(name string) string {
	if name == "" {
		return "An anonymous function"
	}
	return name + "()"
}

func (s step) begins() string {
	switch {
	case s.Thread > 0:
		return fmt.Sprintf("The worker %s starts on a thread of its own, with its own event loop.", baseName(s.Name))
	case s.onNode():
		return "Node starts. It runs the whole main script first, and only then enters its loop."
	}
	return "The page starts to load. From here on, its one thread runs one task at a time."
}

func (s step) statement() string {
	where := "at the top level"
	for call := range s.thread.Stack() {
		if span := s.thread.Innermost(); span == nil || span.Work != trace.Script || s.thread.StackDepth() > 1 {
			where = "in " + strings.Replace(functionName(call.Name), "An ", "an ", 1)
		}
		break
	}
	if waiting := s.queue(trace.Microtasks).Len + s.queue(trace.NextTicks).Len + s.readyTasks(); waiting > 0 {
		return fmt.Sprintf("Line %d runs %s. Nothing interrupts running code, so what is queued has to wait.", s.Pos.Line, where)
	}
	return fmt.Sprintf("Line %d runs %s.", s.Pos.Line, where)
}

func (s step) byScript() bool {
	return s.thread.Innermost(trace.Script, trace.Callback, trace.Listener, trace.Microtask) != nil
}

func (s step) mutates() string {
	if s.thread.Innermost() == nil {
		return "The document starts out empty."
	}
	if !s.byScript() && s.thread.Task() != nil && s.thread.Task().Queue == trace.Parser {
		return fmt.Sprintf("The parser builds the document: %s.", s.change())
	}
	return fmt.Sprintf("The DOM changes at once (%s), but the screen will not until the next frame.", s.change())
}

// change describes a Mutation event.
func (s step) change() string {
	c, _ := s.Detail.(trace.Change)
	doc := &s.state.DOM
	node, parent := doc.Node(c.Node), NodeLabel(doc.Node(c.Parent))
	switch c.Type {
	case trace.NodeInserted:
		if c.Parent == 0 {
			return "an empty document is made"
		}
		if node != nil && node.Name == "#text" {
			return fmt.Sprintf("%s gains the text %s", parent, words.Quote(node.Data))
		}
		return fmt.Sprintf("%s gains %s", parent, NodeLabel(node))
	case trace.NodeRemoved:
		return parent + " loses a child"
	case trace.AttributeSet:
		return fmt.Sprintf("%s gets %s=%s", NodeLabel(node), c.Name, words.Quote(c.Value))
	case trace.AttributeRemoved:
		return fmt.Sprintf("%s loses its %s attribute", NodeLabel(node), c.Name)
	}
	return "a text becomes " + words.Quote(c.Value)
}

func (s step) fails() string {
	first, _, _ := strings.Cut(s.Text, "\n")
	return strings.TrimSuffix(words.Shorten(first, 160), ".") + ". " + s.consequence()
}

// consequence says what an Error event means for the run.
func (s step) consequence() string {
	switch {
	case s.Via == "unhandledrejection":
		return "The promise still had no handler once the microtasks had run, so it is reported."
	case s.onNode():
		return "Nothing catches it, and on Node that ends the process."
	}
	return "Nothing catches it, so this code stops here, but the loop goes on."
}

func (s step) userActs() string {
	input, _ := s.Detail.(trace.UserInput)
	return fmt.Sprintf("The user %s. %s", inputLabel(input), s.inputRule())
}

func (s step) inputRule() string {
	if s.state.Main().Task() != nil {
		return "The thread is busy, so the page cannot answer yet."
	}
	return "Real input reaches the page as a task."
}

func (s step) vsync() string {
	frame, _ := s.Detail.(trace.Frame)
	busy := s.thread.Innermost(trace.Checkpoint, trace.Task, trace.IdleCallback, trace.Rendering)
	switch {
	case frame.Dropped && busy != nil && busy.Work == trace.Checkpoint:
		return "A frame is dropped: microtasks keep coming, and rendering has to wait until there are none."
	case frame.Dropped && busy != nil && busy.Work == trace.Rendering:
		return "A frame is dropped: the last one is still being made, so the screen keeps its old picture."
	case frame.Dropped && busy != nil:
		return "A frame is dropped: a task still holds the thread, so the screen keeps its old picture."
	case frame.Dropped:
		return "A frame is dropped: other tasks kept the page from making the last one in time."
	case busy != nil:
		return "The display is ready for a frame, but rendering cannot interrupt the running task."
	}
	return "The display is ready for a frame, and the page has asked for one."
}

func (s step) chooses() string {
	decision, _ := s.Detail.(trace.Decision)
	if decision.Taken >= len(decision.Options) {
		return "A real engine may go more than one way here."
	}
	return fmt.Sprintf("A real engine may go %d ways here. In this run, %s.", len(decision.Options), decision.Options[decision.Taken])
}
