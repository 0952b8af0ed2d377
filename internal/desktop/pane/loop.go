package pane

import (
	"fmt"
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/panes"
)

const (
	// readableTimers is how many timers get a row each, however short the pane is.
	readableTimers               = 5
	wideLaneName, narrowLaneName = 88, 52
)

// Loop draws the stages of the loop with the current one lit, the call stack and the queues.
func (s *Scene) Loop(r ui.Rect) {
	r.CutTop(padding)
	s.Stages(r.CutTop(26).Inset(padding, 0))
	r.CutTop(4)
	s.Queues(r)
}

// Queues draws the call stack, and all that waits for it.
func (s *Scene) Queues(r ui.Rect) {
	r = r.Inset(padding, 0)
	r.CutBottom(4)
	if r.W > 1.5*r.H {
		s.queuesSideBySide(r)
		return
	}
	// Each part gets a whole number of rows.
	rows := math.Floor((r.H - 3*(headingHeight+6)) / rowHeight)
	timers := max(math.Round(rows*0.26), min(float64(s.Model.Waiting(0).Total), readableTimers, rows-4))
	stack, microtasks := columns(r.CutTop(heightOf(min(math.Round(rows*0.38), rows-timers-2))), 0.45)
	s.callStack(stack)
	s.queue(microtasks, s.Model.Microtasks(roomIn(microtasks)))
	r.CutTop(2)
	waiting := r.CutBottom(heightOf(timers))
	r.CutBottom(2)
	if s.Model.Node {
		s.queue(r, s.Model.Ticks(roomIn(r)))
	} else {
		s.taskQueues(r)
	}
	if s.Model.NeedsCallbacks() {
		var callbacks ui.Rect
		waiting, callbacks = columns(waiting, 0.6)
		s.queue(callbacks, s.Model.Callbacks(roomIn(callbacks)))
	}
	s.queue(waiting, s.Model.Waiting(roomIn(waiting)))
}

// queuesSideBySide is for a pane too short to stack them. The task queues and the timers share their rows by need.
func (s *Scene) queuesSideBySide(r ui.Rect) {
	left, right := columns(r, 0.42)
	if s.Model.NeedsCallbacks() {
		callbacks := left.CutBottom(heightOf(1))
		s.queue(callbacks, s.Model.Callbacks(roomIn(callbacks)))
	}
	s.callStack(left.CutTop(heightOf(math.Floor(rowsOfTwo(left) / 2))))
	s.queue(left, s.Model.Microtasks(roomIn(left)))

	rows := rowsOfTwo(right)
	timers := ui.Clamp(float64(s.Model.Waiting(0).Total), math.Floor(rows/2), rows-2)
	if ready := s.Model.Tasks(0).Total; ready > s.Model.Waiting(0).Total {
		timers = ui.Clamp(rows-float64(ready)-1, 1, timers)
	}
	waiting := right.CutBottom(heightOf(timers))
	s.queue(waiting, s.Model.Waiting(roomIn(waiting)))
	if s.Model.Node {
		s.queue(right, s.Model.Ticks(roomIn(right)))
	} else {
		s.taskQueues(right)
	}
}

// heightOf is that of a queue with room for some rows.
func heightOf(rows float64) float64 { return max(1, rows)*rowHeight + headingHeight + 4 }

// rowsOfTwo is how many rows two queues have between them, one above the other in r.
func rowsOfTwo(r ui.Rect) float64 { return math.Floor((r.H - 2*(headingHeight+4)) / rowHeight) }

// Stages draws the stages of the loop, with the current one lit.
func (s *Scene) Stages(r ui.Rect) {
	stages := s.Model.Stages()
	font, arrow := ui.Small.Strong(), 10.0
	spare := r.W - arrow*float64(len(stages)-1)
	for _, stage := range stages {
		spare -= s.Width(stage.Label, font)
	}
	if spare < 0 {
		spare, arrow = spare+(arrow-1)*float64(len(stages)-1), 1
	}
	if spare < 2*float64(len(stages)) && arrow == 1 { // only the current one has room for its name
		for i, stage := range stages {
			if !stage.Current {
				spare, stages[i].Label = spare+s.Width(stage.Label, font), ""
			}
		}
	}
	for i, stage := range stages {
		if gap := r.CutLeft(arrow * float64(min(i, 1))); gap.W > 1 {
			s.Icon(gap, ui.Chevron, s.Theme.Muted)
		}
		cell, color := r.CutLeft(s.Width(stage.Label, font)+spare/float64(len(stages))), s.Theme.Of(stage.Role)
		if stage.Current {
			s.Fill(cell, 6, color)
			s.Centered(cell, stage.Label, font, s.Theme.Panel)
			s.Add(ui.Region{Name: "stage " + stage.ID, Rect: cell, Tip: stage.Tip})
		} else {
			s.Stroke(cell, 6, 1, s.Theme.Border)
			s.Centered(cell, stage.Label, ui.Small, color)
		}
	}
}

func (s *Scene) callStack(r ui.Rect) {
	stack := s.Model.Stack(rowsIn(r))
	s.heading(&r, stack.Heading)
	r = s.well(r)
	if stack.Job != nil && r.H >= 2*rowHeight {
		s.job(r.CutBottom(rowHeight), *stack.Job)
	}
	if len(stack.Paused) == 0 {
		s.Hint(r, stack.Hints...)
	}
	calls := stack.Calls[:min(rowsIn(r), len(stack.Calls))]
	s.paused(r.CutTop(r.H-rowHeight*float64(len(calls))), stack.Paused)
	for i, call := range calls {
		row := r.CutTop(rowHeight).Inset(0, 1)
		if left := stack.Total - i; i > 0 && i == len(calls)-1 && left > 1 {
			s.Label(row.Inset(4, 0), s.Model.More(left), ui.Small, s.Theme.Muted)
			return
		}
		s.Fill(row, 4, s.Theme.Panel)
		s.Stroke(row, 4, 1, s.Theme.Of(call.Role))
		s.Add(ui.Region{Name: fmt.Sprint("call ", i), Rect: row, Cursor: ui.Hand, Tip: call.Tip, Click: func() {
			s.Choose(i)
			s.Show(panes.VariablesDetail)
		}})
		row = row.Inset(6, 0)
		s.Trail(&row, call.Place, ui.Small, s.Theme.Muted, 4)
		s.Label(row, call.Name, ui.Font{Size: 12, Bold: call.Chosen}, s.Theme.Text)
	}
}

// taskQueues gives each lane a row or more. Where there is no room for all, the empty ones go first.
func (s *Scene) taskQueues(r ui.Rect) {
	laneNameWidth := float64(wideLaneName)
	if r.W < 300 {
		laneNameWidth = narrowLaneName
	}
	tasks := s.Model.Tasks(rowsIn(r) * perRow(r.W-laneNameWidth, narrowJobWidth))
	s.heading(&r, tasks.Heading)
	r = s.well(r)
	lanes, footer, rows, width := tasks.Lanes, tasks.Footer, rowsIn(r), r.W-laneNameWidth
	if (len(lanes) > rows || tasks.Total >= rows) && tasks.Total > 0 {
		lanes = slices.DeleteFunc(lanes, func(lane panes.Lane) bool { return lane.Total == 0 })
	}
	if shown := max(1, rows-1); len(lanes) > rows {
		lanes, footer = lanes[:shown], s.Model.MoreTasks(lanes[shown:])
	}
	for i, height := range shareRows(lanes, rows, width) {
		lane, cell := lanes[i], r.CutTop(float64(height)*rowHeight)
		name := cell.CutLeft(laneNameWidth)
		name = name.CutTop(rowHeight).Inset(4, 0)
		s.Add(ui.Region{Name: "queue " + string(lane.ID), Rect: name, Tip: lane.Tip})
		s.Label(name, lane.Title, ui.Font{Size: 12, Bold: lane.Total > 0}, s.Theme.Of(lane.Role))
		if lane.Total == 0 {
			s.Label(cell, lane.Hints[0], ui.Small, s.Theme.Muted)
		}
		s.jobs(cell, columnsOf(lane, width), lane.Queue)
	}
	if r.H >= rowHeight-0.5 {
		s.Label(r.CutBottom(rowHeight).Inset(4, 0), footer, ui.Small, s.Theme.Muted)
	}
}

func columnsOf(lane panes.Lane, width float64) int {
	if lane.Narrow {
		return perRow(width, narrowJobWidth)
	}
	return perRow(width, jobWidth)
}

// shareRows gives each lane one row, and deals the rest out among those with more to show.
func shareRows(lanes []panes.Lane, rows int, width float64) []int {
	heights := slices.Repeat([]int{1}, len(lanes))
	for spare, dealt := rows-len(lanes), true; dealt; {
		dealt = false
		for i, lane := range lanes {
			if spare > 0 && heights[i]*columnsOf(lane, width) < lane.Total {
				heights[i], spare, dealt = heights[i]+1, spare-1, true
			}
		}
	}
	return heights
}
