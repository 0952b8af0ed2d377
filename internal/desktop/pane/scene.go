// Package pane lays out the models of view/panes. It works out nothing about the loop; what it keeps
// between drawings is only caches and the user's own choices, such as zoom.
package pane

import (
	"fmt"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	rowHeight     = 22
	headingHeight = 22
	padding       = 8
	// The least widths of a job, and of one with no function or line to show.
	jobWidth, narrowJobWidth = 230, 90
)

// Scene is one moment of a run, and what the panes can do about it.
type Scene struct {
	*ui.UI
	Model *panes.Scene

	Select func(trace.ID)
	Seek   func(history.Cursor)
	// Show brings a tab to the front, and Choose picks the call whose variables are shown.
	Show   func(panes.Detail)
	Choose func(frame int)
}

// job draws a job as a chip that can be selected, with the time that it has left as a number and as a bar.
func (s *Scene) job(cell ui.Rect, job panes.Job) {
	color, r := s.Theme.Of(job.Role), cell.Inset(0, 1)
	hovered := s.Add(ui.Region{Name: fmt.Sprint("job ", job.ID), Rect: r, Cursor: ui.Hand, Tip: job.Tip, Click: func() { s.Select(job.ID) }})
	s.Fill(r, 4, s.Theme.Tint(color))
	if job.Selected {
		s.Stroke(r, 4, 2, color)
	} else if hovered {
		s.Stroke(r, 4, 1, color)
	}
	r.CutLeft(2)
	r.CutRight(5)
	s.Trail(&r, job.Countdown, ui.Small.Strong(), color, 6)
	s.Trail(&r, job.Place, ui.Small, s.Theme.Muted, 4)
	s.Tag(&r, job.Tag, color)
	switch {
	case r.W < 24:
	case job.Name != "":
		s.Label(r, job.Name, ui.Small, s.Theme.Text)
	default:
		s.Label(r, job.Code, ui.Small, s.Theme.Muted)
	}
	if job.Left > 0 {
		s.Fill(ui.Rect{X: cell.X + 3, Y: cell.Bottom() - 2, W: (cell.W - 6) * job.Left, H: 2}, 0, color)
	}
}

// heading draws the title of a part of a pane, and cuts it off r.
func (s *Scene) heading(r *ui.Rect, h panes.Heading) {
	line := r.CutTop(headingHeight)
	s.Lead(&line, h.Title, ui.Small.Strong(), s.Theme.Of(h.Role), 6)
	s.Label(line, h.Count, ui.Small, s.Theme.Muted)
}

// well draws the hollow that a queue's jobs sit in, and returns its inside.
func (s *Scene) well(r ui.Rect) ui.Rect {
	s.Fill(r, 6, s.Theme.Well)
	return r.Inset(3, 2)
}

// queue draws a queue under its heading.
func (s *Scene) queue(r ui.Rect, queue panes.Queue) {
	s.heading(&r, queue.Heading)
	r = s.well(r)
	s.Hint(r, queue.Hints...)
	s.jobs(r, perRow(r.W, jobWidth), queue)
}

// jobs draws as many of a queue's jobs as fit, and says how many more there are.
func (s *Scene) jobs(r ui.Rect, columns int, queue panes.Queue) {
	room, width := columns*rowsIn(r), (r.W+3)/float64(columns)
	for i, job := range queue.Jobs {
		cell := ui.Rect{X: r.X + float64(i%columns)*width, Y: r.Y + float64(i/columns)*rowHeight, W: width - 3, H: rowHeight}
		switch {
		case queue.Total <= room || i < room-1:
			s.job(cell, job)
		case room > 1:
			s.Label(cell.Inset(4, 0), s.Model.More(queue.Total-i), ui.Small, s.Theme.Muted)
			return
		default:
			s.Trail(&cell, "+"+words.Number(queue.Total-1), ui.Small, s.Theme.Muted, 4)
			s.job(cell, job)
			return
		}
	}
}

// roomIn is the most jobs that fit in r, and so the most that are worth asking for.
func roomIn(r ui.Rect) int { return rowsIn(r) * perRow(r.W, jobWidth) }

func rowsIn(r ui.Rect) int { return max(1, int((r.H+0.5)/rowHeight)) }

func perRow(width, each float64) int { return max(1, int(width/each)) }

// columns splits r in two, with a gap between and the given share on the left.
func columns(r ui.Rect, share float64) (left, right ui.Rect) {
	left = r.CutLeft((r.W - padding) * share)
	r.CutLeft(padding)
	return left, r
}
