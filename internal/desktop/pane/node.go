package pane

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

const (
	// poolThreads is the size of libuv's thread pool.
	poolThreads = 4
	// mostRequests bounds the work of looking through a flood of them.
	mostRequests = 10_000
)

type phase struct {
	name  string
	queue trace.Queue
	holds string
}

// Phases draws Node's loop as a ring, with the current phase lit and each phase's queue beside it.
func (s *Scene) Phases(r ui.Rect) {
	phases := []phase{
		{"timers", trace.Timers, "setTimeout and setInterval"},
		{"pending", trace.Pending, "callbacks put off from the last turn"},
		{"idle, prepare", "", "libuv's own work"},
		{"poll", trace.Poll, "finished I/O; the loop waits here"},
		{"check", trace.Check, "setImmediate"},
		{"close", trace.Closing, "close callbacks"},
	}
	r = r.Inset(padding, 6)
	step := min(r.H/float64(len(phases)), 2*rowHeight+10)
	r = r.Centered(r.W, step*float64(len(phases)))

	ring := ui.Rect{X: r.X + 5, Y: r.Y + step/2 - 1, W: 64, H: r.H - step + 2}
	s.Stroke(ring, 14, 2, s.Theme.Muted)
	tip := ui.Point{X: ring.X + 1, Y: ring.Center().Y - 6}
	s.Polygon(s.Theme.Muted, tip, ui.Point{X: tip.X + 6, Y: tip.Y + 11}, ui.Point{X: tip.X - 6, Y: tip.Y + 11})

	current := s.State.Main().Phase()
	for _, phase := range phases {
		row := r.CutTop(step)
		row.CutLeft(22)
		box := row.CutLeft(92)
		box = box.Centered(box.W, min(24, step-3))
		if color := s.Theme.Work[ui.Task]; current != "" && strings.Contains(phase.name, current) {
			s.Fill(box, 12, color)
			s.Centered(box, phase.name, ui.Small.Strong(), s.Theme.Panel)
			s.Add(ui.Region{Name: "phase " + phase.name, Rect: box, Tip: "The loop is in this phase now."})
		} else {
			s.Fill(box, 12, s.Theme.Panel)
			s.Stroke(box, 12, 1, s.Theme.Muted)
			s.Centered(box, phase.name, ui.Small, s.Theme.Text)
		}
		row.CutLeft(padding)
		lane := s.well(row.Centered(row.W, min(step-1, rowHeight*max(1, float64(int((step-5)/rowHeight)))+4)))
		if queue := s.State.Queue(0, phase.queue); queue.Len > 0 {
			s.jobs(lane, s.plainJob, queue)
		} else {
			s.Label(lane.Inset(4, 0), phase.holds, ui.Small, s.Theme.Muted)
		}
	}
}

// Pool draws the threads that do Node's file work, and the requests that wait for one.
func (s *Scene) Pool(r ui.Rect) {
	r = r.Inset(padding, 6)
	working, queued := s.poolWork()
	left, right := columns(r.CutTop(2*(rowHeight+6)), 0.5)
	for i := range poolThreads {
		column := []*ui.Rect{&left, &right}[i%2]
		cell := column.CutTop(rowHeight + 6)
		cell = s.well(cell.CutTop(rowHeight + 4))
		if i < len(working) {
			s.countdown(cell, working[i])
		} else {
			s.Label(cell.Inset(4, 0), fmt.Sprintf("thread %d: free", i+1), ui.Small, s.Theme.Muted)
		}
	}
	if r.H < headingHeight+rowHeight {
		return
	}
	s.heading(&r, "Waiting for a thread", len(queued), s.Theme.Text)
	if r = s.well(r); len(queued) == 0 {
		s.Hint(r, "File requests wait here while all four threads are busy.", "empty")
	}
	s.grid(r, perRow(r.W, trace.Pool), len(queued), slices.Values(queued), s.plainJob)
}

// poolWork returns the requests that have a thread, and those that do not yet. A request's delay
// asks for its running time, and falls due when it ends.
func (s *Scene) poolWork() (working, queued []*history.Job) {
	for _, job := range s.State.Queue(0, history.Waiting).First(mostRequests) {
		switch {
		case job.Work != trace.PoolWork:
		case job.Delay.Due-s.Time <= job.Delay.Asked && len(working) < poolThreads:
			working = append(working, job)
		default:
			queued = append(queued, job)
		}
	}
	return working, queued
}
