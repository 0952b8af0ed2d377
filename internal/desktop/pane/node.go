package pane

import (
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/panes"
)

// Phases draws Node's loop as a ring, with the current phase lit and each phase's queue beside it.
// It returns the model, whose title is the caller's to draw.
func (s *Scene) Phases(r ui.Rect) panes.Phases {
	const mostRows = 2
	phases := s.Model.Phases(mostRows * perRow(r.W, jobWidth))
	r = r.Inset(padding, 6)
	step := min(r.H/float64(len(phases.Ring)), mostRows*rowHeight+10)
	r = r.Centered(r.W, step*float64(len(phases.Ring)))

	ring := ui.Rect{X: r.X + 5, Y: r.Y + step/2 - 1, W: 64, H: r.H - step + 2}
	s.Stroke(ring, 14, 2, s.Theme.Muted)
	tip := ui.Point{X: ring.X + 1, Y: ring.Center().Y - 6}
	s.Polygon(s.Theme.Muted, tip, ui.Point{X: tip.X + 6, Y: tip.Y + 11}, ui.Point{X: tip.X - 6, Y: tip.Y + 11})

	for _, phase := range phases.Ring {
		row := r.CutTop(step)
		row.CutLeft(22)
		box := row.CutLeft(92)
		box = box.Centered(box.W, min(24, step-3))
		if phase.Current {
			s.Fill(box, 12, s.Theme.Of(phase.Role))
			s.Centered(box, phase.Title, ui.Small.Strong(), s.Theme.Panel)
			s.Add(ui.Region{Name: "phase " + phase.ID, Rect: box, Tip: phase.Tip})
		} else {
			s.Fill(box, 12, s.Theme.Panel)
			s.Stroke(box, 12, 1, s.Theme.Muted)
			s.Centered(box, phase.Title, ui.Small, s.Theme.Text)
		}
		row.CutLeft(padding)
		lane := s.well(row.Centered(row.W, min(step-1, rowHeight*max(1, float64(int((step-5)/rowHeight)))+4)))
		if phase.Total == 0 {
			s.Label(lane.Inset(4, 0), phase.Hints[0], ui.Small, s.Theme.Muted)
		}
		s.jobs(lane, perRow(lane.W, jobWidth), phase.Queue)
	}
	return phases
}

// Pool draws the threads that do Node's file work, and the requests that wait for one.
func (s *Scene) Pool(r ui.Rect) {
	r = r.Inset(padding, 6)
	pool := s.Model.Pool(roomIn(r))
	left, right := columns(r.CutTop(float64((len(pool.Threads)+1)/2)*(rowHeight+6)), 0.5)
	for i, thread := range pool.Threads {
		column := []*ui.Rect{&left, &right}[i%2]
		cell := column.CutTop(rowHeight + 6)
		if cell = s.well(cell.CutTop(rowHeight + 4)); thread.Job != nil {
			s.job(cell, *thread.Job)
		} else {
			s.Label(cell.Inset(4, 0), thread.Free, ui.Small, s.Theme.Muted)
		}
	}
	if r.H >= headingHeight+rowHeight {
		s.queue(r, pool.Waiting)
	}
}
