package panes

import (
	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Loop is one thread's event loop: where it is, what it runs, and what waits for it.
type Loop struct {
	Threads    []Thread `json:"threads"`
	Stages     []Stage  `json:"stages"`
	Stack      Stack    `json:"stack"`
	Microtasks Queue    `json:"microtasks"`
	Waiting    Queue    `json:"waiting"`
	// Ticks is Node's. Tasks and Callbacks are the browser's, and a script may have no use for Callbacks.
	Ticks     *Queue `json:"ticks,omitzero"`
	Tasks     *Tasks `json:"tasks,omitzero"`
	Callbacks *Queue `json:"callbacks,omitzero"`
}

// Loop returns the chosen thread's loop, with the first rows of each of its lists.
func (s *Scene) Loop(most int) Loop {
	loop := Loop{Threads: s.Threads(), Stages: s.Stages(), Stack: s.Stack(most), Microtasks: s.Microtasks(most), Waiting: s.Waiting(most)}
	if s.Node {
		loop.Ticks = new(s.Ticks(most))
	} else {
		loop.Tasks = new(s.Tasks(most))
	}
	if s.NeedsCallbacks() {
		loop.Callbacks = new(s.Callbacks(most))
	}
	return loop
}

// A Thread is an event loop that can be chosen.
type Thread struct {
	ID     int32  `json:"id"`
	Label  string `json:"label"`
	Chosen bool   `json:"chosen,omitzero"`
}

// Threads returns the main thread, and then each worker or process that has begun.
func (s *Scene) Threads() []Thread {
	threads := []Thread{{0, s.Language.Say("panes.thread.main"), s.Thread == 0}}
	for i := int32(1); int(i) < len(s.state.Threads); i++ {
		threads = append(threads, Thread{i, explain.ThreadLabel(s.state, i).In(s.Language), s.Thread == i})
	}
	return threads
}

// A Stage is a part of one turn of the loop.
type Stage struct {
	ID    string      `json:"id"`
	Label string      `json:"label"`
	Role  colors.Role `json:"role"`
	// Current marks the one that the loop is in, which alone has a Tip.
	Current bool   `json:"current,omitzero"`
	Tip     string `json:"tip,omitzero"`
}

// Stages returns the stages of the host's loop, in order.
func (s *Scene) Stages() []Stage {
	current := s.thread.Stage()
	stage := func(which history.Stage, id string, label words.Message, role colors.Role) Stage {
		stage := Stage{ID: id, Label: label.In(s.Language), Role: role, Current: which == current}
		if stage.Current {
			stage.Tip = s.Language.Say("panes.stage.tip")
		}
		return stage
	}
	idle := stage(history.StageIdle, "idle", words.Say("panes.stage.idle"), colors.Idle)
	microtasks := stage(history.StageMicrotasks, "microtasks", words.Say("panes.stage.microtasks"), colors.Microtask)
	if s.Node {
		return []Stage{
			idle,
			stage(history.StageTask, "callback", words.Say("panes.stage.callback"), colors.Task),
			stage(history.StageTicks, "ticks", words.Say("panes.stage.ticks"), colors.Tick),
			microtasks,
		}
	}
	return []Stage{
		idle,
		stage(history.StageTask, "task", words.Say("panes.stage.task"), colors.Task),
		microtasks,
		stage(history.StageAnimationFrames, "raf", words.Say("panes.stage.raf"), colors.AnimationFrame),
		stage(history.StageStyle, "style", words.Say("panes.stage.style"), colors.Rendering),
		stage(history.StageLayout, "layout", words.Say("panes.stage.layout"), colors.Rendering),
		stage(history.StagePaint, "paint", words.Say("panes.stage.paint"), colors.Rendering),
	}
}

// Stack is the call stack.
type Stack struct {
	Heading
	// Calls has the innermost first.
	Calls []Call `json:"calls,omitzero"`
	// Paused has the functions that have left it at an await or a yield, the latest first.
	Paused []Promise `json:"paused,omitzero"`
	// Job is what all the calls are part of.
	Job *Job `json:"job,omitzero"`
	// More and Hints are as in a [Queue].
	More  string   `json:"more,omitzero"`
	Hints []string `json:"hints,omitzero"`
}

// A Call is a function on the stack, at one of its statements.
type Call struct {
	Name  string      `json:"name"`
	Role  colors.Role `json:"role"`
	Pos   Position    `json:"pos,omitzero"`
	Place string      `json:"place,omitzero"`
	// Chosen marks the call whose variables are shown. A click makes it the [Viewpoint.Frame].
	Chosen bool   `json:"chosen,omitzero"`
	Tip    string `json:"tip"`
}

// Stack returns the innermost calls.
func (s *Scene) Stack(most int) Stack {
	stack, job := Stack{Heading: s.heading(words.Say("panes.stack.title"), colors.Text, s.thread.StackDepth())}, s.running()
	if job != nil {
		stack.Job = new(s.job(job))
	}
	for call := range s.thread.Stack() {
		if len(stack.Calls) >= most {
			break
		}
		if call.Name == "" && call.Via == trace.ViaExecutor {
			call.Name = s.Language.Say("job.executor")
		} else if call.Name == "" {
			call.Name = s.Language.Say("panes.stack.anonymous")
		}
		stack.Calls = append(stack.Calls, Call{
			call.Name, roleOf(job), Position(call.Pos), s.place(call.Pos), len(stack.Calls) == s.Frame, s.Language.Say("variables.pane.call-tip"),
		})
	}
	for w := range s.state.Paused(s.Thread) {
		if len(stack.Calls)+len(stack.Paused) >= most {
			break
		}
		row := s.paused(w)
		row.Name = words.Say("promise.pane.off-stack").Text("function", row.Name).In(s.Language)
		stack.Paused = append(stack.Paused, row)
	}
	if stack.More = s.More(stack.Total - len(stack.Calls)); stack.Total == 0 {
		stack.Hints = s.hints(words.Say("panes.stack.hint"))
	}
	return stack
}
