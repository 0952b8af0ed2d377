package recording

import (
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/trace"
)

const (
	// The first detailedSteps have mostRows of each list, the variables of mostCalls, and objects opened mostDepth deep.
	// Later ones have fewRows, the innermost call's variables with nothing opened, and no terms explained.
	detailedSteps     = 3000
	mostRows, fewRows = 300, 40
	mostCalls         = 6
	mostDepth         = 2
	mostJobs          = 12
	mostThreads       = 9
)

// A Step has a sight of each thread.
type Step struct {
	Threads []Sight `json:"threads"`
}

// A Sight is the parts of a [panes.View] that change from step to step. Its console has no rows, and its steps no moves.
// Nothing in it is selected, or marked as ahead. The threads after the first leave out what they share with it.
type Sight struct {
	Steps    panes.Steps    `json:"steps,omitzero"`
	Sentence panes.Sentence `json:"sentence,omitzero"`
	Console  panes.Console  `json:"console,omitzero"`
	Page     *panes.Page    `json:"page,omitzero"`
	Tree     *panes.Tree    `json:"tree,omitzero"`
	Phases   *panes.Phases  `json:"phases,omitzero"`
	Pool     *panes.Pool    `json:"pool,omitzero"`
	Traffic  *panes.Traffic `json:"traffic,omitzero"`

	Source   panes.Source    `json:"source"`
	Loop     panes.Loop      `json:"loop"`
	Promises *panes.Promises `json:"promises"`
	Timeline *panes.Timeline `json:"timeline"`
	// Calls has the variables of each call, innermost first, with every object open that can be.
	Calls []panes.Variables `json:"calls"`
}

// A stepper makes the steps of a history in order. It makes a costly pane again only when an event may have changed it.
type stepper struct {
	history *history.History
	before  Step
	outline panes.Outline
	// Each counts the steps for which a pane has yet to be made again. What a step marks as changed, the next unmarks.
	tree, promises, variables int
	version                   history.Cursor
	loops                     loops
	outs                      map[place]panes.Leap
}

// A place is a depth of a thread's call stack.
type place struct {
	thread int32
	depth  int
}

func (p *stepper) note(c history.Cursor, e trace.Event, job *history.Job) {
	p.loops.note(c, e, job)
	_, looked := e.Detail.(trace.Look)
	switch {
	case looked, e.Kind == trace.Call, e.Kind == trace.Return:
		p.variables = 3
	case e.Kind == trace.Mutation, e.Work == trace.Dispatch, e.Work == trace.Listener:
		p.tree = 2
	case e.Kind >= trace.Promised && e.Kind <= trace.Resume, e.Work == trace.Microtask:
		p.promises = 2
	}
}

func (p *stepper) step(s *panes.Scene, detailed bool) *Step {
	rows := panes.Range{Count: fewRows, Follow: true}
	if detailed {
		rows.Count = mostRows
	}
	state := p.history.State(s.Cursor)
	step := &Step{make([]Sight, min(len(state.Threads), mostThreads))}
	for i := range step.Threads {
		var before Sight
		if i < len(p.before.Threads) {
			before = p.before.Threads[i]
		}
		own, v := s, s.Viewpoint
		if v.Thread = int32(i); i > 0 {
			own = panes.Open(p.history, v)
		}
		step.Threads[i] = p.sight(own, before, rows, detailed)
	}
	main := &step.Threads[0]
	if main.Steps, main.Console = p.steps(s, state), s.Console(panes.Range{}); detailed {
		main.Sentence = s.Sentence()
	} else {
		main.Sentence = s.BareSentence()
	}
	switch {
	case s.Node:
		main.Phases, main.Pool, main.Traffic = new(s.Phases(mostJobs)), new(s.Pool(mostJobs)), new(s.Traffic(rows))
	case p.before.Threads == nil || p.tree > 0 || p.version != state.DOM.Version():
		main.Page, main.Tree = new(s.Page()), new(s.Tree(&p.outline, rows))
	default:
		main.Page, main.Tree = new(s.Page()), p.before.Threads[0].Tree
	}
	p.before, p.version, p.loops.changed = *step, state.DOM.Version(), 0
	p.tree, p.promises, p.variables = p.tree-1, p.promises-1, p.variables-1
	return step
}

func (p *stepper) sight(s *panes.Scene, before Sight, rows panes.Range, detailed bool) Sight {
	sight := Sight{Source: s.Source(), Promises: before.Promises, Timeline: before.Timeline, Calls: before.Calls}
	sight.Loop = p.loops.next(s, before.Loop, p.history.State(s.Cursor))
	if sight.Promises == nil || p.promises > 0 {
		sight.Promises = new(s.Promises(rows))
	}
	if stretch := s.UsualStretch(); sight.Timeline == nil || sight.Timeline.Stretch != stretch {
		sight.Timeline = new(s.Timeline(stretch, timelineWidth))
		for i := range sight.Timeline.Bars {
			sight.Timeline.Bars[i].Ahead = false
		}
	}
	if sight.Calls == nil || p.variables > 0 {
		sight.Calls = calls(*s, len(sight.Loop.Stack.Calls), rows, detailed)
	}
	return sight
}

func calls(s panes.Scene, depth int, rows panes.Range, detailed bool) (all []panes.Variables) {
	if !detailed {
		return []panes.Variables{s.Variables(nil, rows)}
	}
	for s.Frame = 0; s.Frame < min(max(1, depth), mostCalls); s.Frame++ {
		all = append(all, opened(&s, rows))
	}
	return all
}

// opened opens a level of objects at a time, for as long as all their rows fit.
func opened(s *panes.Scene, rows panes.Range) panes.Variables {
	variables := s.Variables(nil, rows)
	for range mostDepth {
		var paths []string
		for _, row := range variables.Rows {
			if row.Path != "" {
				paths = append(paths, row.Path)
			}
		}
		if paths == nil || s.Variables(paths, panes.Range{}).Total > rows.Count {
			break
		}
		variables = s.Variables(paths, rows)
	}
	return variables
}

func (p *stepper) steps(s *panes.Scene, state *history.State) panes.Steps {
	h, steps := p.history, s.Standpoint()
	steps.Over.Forward, steps.Over.Found = h.Until(s.Cursor, h.Over(s.Cursor))
	// All the steps of one call share their way out, which may be far off.
	at := place{state.Current, state.Thread(state.Current).StackDepth()}
	if steps.Out = p.outs[at]; steps.Out.Forward <= s.Cursor {
		steps.Out.Forward, steps.Out.Found = h.Until(s.Cursor, h.Out(s.Cursor))
		p.outs[at] = steps.Out
	}
	return steps
}
