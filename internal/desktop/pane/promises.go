package pane

import (
	"fmt"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
)

const (
	promiseRowHeight = 38
	indentWidth      = 12
)

// Promises shows the paused functions, and the promises as chains.
type Promises struct {
	shown history.Cursor // the step that was last scrolled to
}

// Draw draws the list in r.
func (p *Promises) Draw(s *Scene, r ui.Rect) {
	promises := s.Model.Promises(panes.Range{})
	if promises.Total == 0 {
		s.Hint(r, promises.Hint)
		return
	}
	if promises.Hint != "" {
		s.Label(r.CutBottom(rowHeight).Inset(padding, 0), promises.Hint, ui.Small, s.Theme.Muted)
	}
	r.CutTop(3)
	if promises.Focus >= 0 && p.shown != s.Model.Cursor {
		s.Reveal("promises", r, promises.Focus, promiseRowHeight)
	}
	p.shown = s.Model.Cursor
	s.List(r, ui.List{
		Name: "promises", Rows: promises.Total, RowHeight: promiseRowHeight,
		InView: func(top, count int) { promises = s.Model.Promises(panes.Range{From: top, Count: count}) },
		Row: func(i int, cell ui.Rect) {
			s.promise(cell, fmt.Sprint("promise ", i), promises.At(i), i == promises.Focus)
		},
	})
}

func (s *Scene) promise(r ui.Rect, name string, p panes.Promise, focus bool) {
	hovered := s.Add(ui.Region{Name: name, Rect: r, Cursor: ui.Hand, Tip: p.Tip, Click: func() { s.Seek(p.Step) }})
	if focus {
		s.Fill(r, 0, s.Theme.Tint(s.Theme.Accent))
	} else if hovered {
		s.Fill(r, 0, s.Theme.Well)
	}
	r = r.Inset(padding, 1)
	if r.CutLeft(min(indentWidth*float64(p.Depth), r.W/4)); p.Depth > 0 { // an elbow, from the promise that it is chained to
		s.Fill(ui.Rect{X: r.X - 8, Y: r.Y - 1, W: 1, H: 11}, 0, s.Theme.Muted)
		s.Fill(ui.Rect{X: r.X - 8, Y: r.Y + 9, W: 6, H: 1}, 0, s.Theme.Muted)
	}
	title := r.CutTop(19)
	s.Trail(&title, p.Place, ui.Small, s.Theme.Muted, 6)
	s.Tag(&title, p.Tag, s.Theme.Of(p.Role))
	s.Lead(&title, p.Name, ui.Small.Strong(), s.Theme.Text, 6)
	s.Label(title, p.Maker, ui.Small, s.Theme.Muted)
	r.CutLeft(indentWidth - 2)
	if p.Value != "" {
		s.Lead(&r, s.Fit(p.Value, ui.Compact, max(r.W/2, r.W-s.Width(p.Note, ui.Small)-8)), ui.Compact, s.Theme.Of(p.Role), 8)
	}
	if s.Width(p.Note, ui.Small) > r.W {
		s.Add(ui.Region{Name: name + " note", Rect: r, Cursor: ui.Hand, Tip: p.Note, Click: func() { s.Seek(p.Step) }})
	}
	s.Label(r, p.Note, ui.Small, s.Theme.Muted)
}

// paused draws the functions that have left the call stack for now, in the room above it.
func (s *Scene) paused(r ui.Rect, paused []panes.Promise) {
	for i, p := range paused {
		if r.H < rowHeight-0.5 {
			return
		}
		row := r.CutTop(rowHeight).Inset(2, 1)
		s.Add(ui.Region{Name: fmt.Sprint("paused ", i), Rect: row, Cursor: ui.Hand, Tip: p.Note, Click: func() { s.Show(panes.PromisesDetail) }})
		s.Trail(&row, p.Place, ui.Small, s.Theme.Muted, 4)
		s.Tag(&row, p.Tag, s.Theme.Of(p.Role))
		s.Label(row, p.Name, ui.Small, s.Theme.Muted)
	}
}
