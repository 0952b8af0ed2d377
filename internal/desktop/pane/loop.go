package pane

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const laneNameWidth = 88

// Loop draws the stages of the loop with the current one lit, the call stack and the queues.
func (s *Scene) Loop(r ui.Rect, node bool) {
	r = r.Inset(padding, 0)
	r.CutTop(padding)
	r.CutBottom(4)
	s.stages(r.CutTop(26), node)
	r.CutTop(4)
	// Each part gets a whole number of rows.
	rows := math.Floor((r.H - 3*(headingHeight+6)) / rowHeight)
	part := func(share float64) float64 { return max(1, math.Round(rows*share))*rowHeight + headingHeight + 4 }

	stack, microtasks := columns(r.CutTop(part(0.38)), 0.45)
	s.callStack(stack)
	s.queue(microtasks, "Microtasks", ui.Microtask, "Promises, await and observers wait here for the stack to empty.", trace.Microtasks)
	r.CutTop(2)
	bottom := r.CutBottom(part(0.26))
	r.CutBottom(2)
	if node {
		s.queue(r, "nextTick queue", ui.Tick, "process.nextTick callbacks wait here, and run ahead of the microtasks.", trace.NextTicks)
		s.waiting(bottom)
		return
	}
	s.taskQueues(r)
	waiting, callbacks := columns(bottom, 0.6)
	s.waiting(waiting)
	s.queue(callbacks, "rAF and idle", ui.AnimationFrame, "Callbacks for the next frame, or for spare time.", trace.AnimationFrames, trace.IdleCallbacks)
}

type stage struct {
	history.Stage
	name string
	work ui.Work
}

func (s *Scene) stages(r ui.Rect, node bool) {
	stages := []stage{
		{history.StageIdle, "idle", ui.Idle}, {history.StageTask, "task", ui.Task},
		{history.StageMicrotasks, "microtasks", ui.Microtask}, {history.StageAnimationFrames, "rAF", ui.AnimationFrame},
		{history.StageStyle, "style", ui.Rendering}, {history.StageLayout, "layout", ui.Rendering}, {history.StagePaint, "paint", ui.Rendering},
	}
	if node {
		stages = []stage{stages[0], {history.StageTask, "callback", ui.Task}, {history.StageTicks, "ticks", ui.Tick}, stages[2]}
	}
	font, arrow := ui.Small.Strong(), 10.0
	spare := r.W - arrow*float64(len(stages)-1)
	for _, stage := range stages {
		spare -= s.Width(stage.name, font)
	}
	if spare < 0 {
		spare, arrow = spare+(arrow-1)*float64(len(stages)-1), 1
	}
	current := s.State.Thread(s.Thread).Stage()
	for i, stage := range stages {
		if gap := r.CutLeft(arrow * float64(min(i, 1))); gap.W > 1 {
			s.Icon(gap, ui.Chevron, s.Theme.Muted)
		}
		cell, color := r.CutLeft(s.Width(stage.name, font)+spare/float64(len(stages))), s.Theme.Work[stage.work]
		if stage.Stage == current {
			s.Fill(cell, 6, color)
			s.Centered(cell, stage.name, font, s.Theme.Panel)
			s.Add(ui.Region{Name: "stage " + stage.name, Rect: cell, Tip: "The loop is here now."})
		} else {
			s.Stroke(cell, 6, 1, s.Theme.Border)
			s.Centered(cell, stage.name, ui.Small, color)
		}
	}
}

func (s *Scene) callStack(r ui.Rect) {
	thread := s.State.Thread(s.Thread)
	s.heading(&r, "Call stack", thread.StackDepth(), s.Theme.Text)
	r = s.well(r)
	// The job that everything on the stack is part of lies at the bottom.
	job := s.RunningJob()
	if job != nil && r.H >= 2*rowHeight {
		s.job(r.CutBottom(rowHeight), job, "")
	}
	if thread.StackDepth() == 0 {
		s.Hint(r, "Empty: no script is running.", "empty")
		return
	}
	room := max(1, int((r.H+0.5)/rowHeight))
	r.CutTop(r.H - rowHeight*float64(min(room, thread.StackDepth())))
	i := 0
	for call := range thread.Stack() {
		row := r.CutTop(rowHeight).Inset(0, 1)
		if left := thread.StackDepth() - i; i > 0 && i == room-1 && left > 1 {
			s.Label(row.Inset(4, 0), "and "+words.Number(left)+" more", ui.Small, s.Theme.Muted)
		} else {
			s.Fill(row, 4, s.Theme.Panel)
			s.Stroke(row, 4, 1, s.Color(job))
			row = row.Inset(6, 0)
			s.Trail(&row, s.place(call.Pos), ui.Small, s.Theme.Muted, 4)
			s.Label(row, cmp.Or(call.Name, "(anonymous)"), ui.Font{Size: 12, Bold: i == 0}, s.Theme.Text)
		}
		if i++; i == room {
			return
		}
	}
}

func (s *Scene) queue(r ui.Rect, title string, work ui.Work, hint string, names ...trace.Queue) {
	var queues []history.Queue
	for _, name := range names {
		queues = append(queues, s.State.Queue(s.Thread, name))
	}
	s.heading(&r, title, total(queues), s.Theme.Work[work])
	if r = s.well(r); total(queues) == 0 {
		s.Hint(r, hint, "empty")
	}
	s.jobs(r, s.plainJob, queues...)
}

func (s *Scene) waiting(r ui.Rect) {
	queue := s.State.Queue(s.Thread, history.Waiting)
	s.heading(&r, "Waiting", queue.Len, s.Theme.Work[ui.Task])
	if r = s.well(r); queue.Len == 0 {
		s.Hint(r, "Timers and requests wait here until they are due.", "empty")
	}
	s.jobs(r, s.countdown, queue)
}

// countdown draws a job with the time that it has left, as a number and as a bar.
func (s *Scene) countdown(r ui.Rect, job *history.Job) {
	left, whole := max(0, job.Delay.Due-s.Time), job.Delay.Due-job.Asked.Time
	if whole <= 0 {
		s.job(r, job, "")
		return
	}
	note := words.Duration(left)
	if left >= time.Second {
		note = fmt.Sprintf("%.1f s", left.Seconds())
	}
	s.job(r, job, note)
	bar := ui.Rect{X: r.X + 3, Y: r.Bottom() - 2, W: (r.W - 6) * float64(left) / float64(whole), H: 2}
	s.Fill(bar, 0, s.Color(job))
}

// taskQueues gives a lane to input, to timers, and to each other source that has a task waiting.
func (s *Scene) taskQueues(r ui.Rect) {
	first := trace.UserInteraction
	if s.Thread > 0 {
		first = trace.Messages // which is all the input that a worker gets
	}
	lanes := []history.Queue{s.State.Queue(s.Thread, first), s.State.Queue(s.Thread, trace.Timers)}
	var empty []string
	for _, queue := range s.State.Queues(s.Thread) {
		switch queue.Name {
		case first, trace.Timers, trace.Microtasks, trace.AnimationFrames, trace.IdleCallbacks:
		default:
			if queue.Len > 0 {
				lanes = append(lanes, queue)
			} else {
				empty = append(empty, string(queue.Name))
			}
		}
	}
	s.heading(&r, "Task queues", total(lanes), s.Theme.Work[ui.Task])
	r = s.well(r)
	rows := max(1, int((r.H+0.5)/rowHeight))
	if len(lanes) > rows {
		lanes = slices.DeleteFunc(lanes, func(q history.Queue) bool { return q.Len == 0 && total(lanes) > 0 })
	}
	footer := "Also empty: " + strings.Join(empty, ", ")
	if len(lanes) > rows {
		hidden := lanes[max(1, rows-1):]
		lanes, footer = lanes[:max(1, rows-1)], fmt.Sprintf("and %s in other queues", words.Count(total(hidden), "task"))
	} else if len(empty) == 0 {
		footer = ""
	}
	heights := shareRows(lanes, rows, r.W-laneNameWidth)
	for i, queue := range lanes {
		lane := r.CutTop(float64(heights[i]) * rowHeight)
		name := lane.CutLeft(laneNameWidth)
		name = name.CutTop(rowHeight).Inset(4, 0)
		s.Add(ui.Region{Name: "queue " + string(queue.Name), Rect: name, Tip: explain.QueueName(queue.Name).String()})
		s.Label(name, string(queue.Name), ui.Font{Size: 12, Bold: queue.Len > 0}, s.Theme.Text)
		if queue.Len == 0 {
			s.Label(lane, "empty", ui.Small, s.Theme.Muted)
		}
		s.jobs(lane, s.plainJob, queue)
	}
	if r.H >= rowHeight-0.5 {
		s.Label(r.CutBottom(rowHeight).Inset(4, 0), footer, ui.Small, s.Theme.Muted)
	}
}

// shareRows gives each queue one row, and deals the rest out among those with more to show.
func shareRows(queues []history.Queue, rows int, width float64) []int {
	heights := slices.Repeat([]int{1}, len(queues))
	for spare, dealt := rows-len(queues), true; dealt; {
		dealt = false
		for i, queue := range queues {
			if spare > 0 && heights[i]*perRow(width, queue.Name) < queue.Len {
				heights[i], spare, dealt = heights[i]+1, spare-1, true
			}
		}
	}
	return heights
}
