package pane

import (
	"slices"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
)

// Variables shows what one call can see, and keeps the user's choice of that call and of the objects to open.
type Variables struct {
	opened []string
	// frame was chosen at the step chosenAt, and holds for that step only.
	frame    int
	chosenAt history.Cursor
}

// Choose shows another call's variables, until the cursor moves.
func (v *Variables) Choose(frame int, at history.Cursor) { v.frame, v.chosenAt = frame, at }

// Frame returns the call that is chosen at a cursor.
func (v *Variables) Frame(at history.Cursor) int {
	if at != v.chosenAt {
		v.frame = 0
	}
	return v.frame
}

// Draw draws the list in r, with the buttons under it.
func (v *Variables) Draw(s *Scene, r ui.Rect, buttons ...ui.Button) {
	if r.H > 6*treeRowHeight {
		bar := r.CutBottom(rowHeight+6).Inset(padding, 3)
		s.Group(bar.CutRight(s.GroupWidth(buttons...)), buttons...)
	}
	variables := s.Model.Variables(v.opened, panes.Range{})
	if variables.Total == 0 {
		s.Hint(r, variables.Hint)
		return
	}
	r.CutTop(3)
	s.List(r, ui.List{
		Name: "variables", Rows: variables.Total, RowHeight: treeRowHeight,
		InView: func(top, count int) { variables = s.Model.Variables(v.opened, panes.Range{From: top, Count: count}) },
		Row:    func(i int, cell ui.Rect) { v.drawRow(s, cell, variables.At(i)) },
	})
}

func (v *Variables) drawRow(s *Scene, r ui.Rect, row panes.Variable) {
	if row.Changed {
		s.Fill(r, 0, s.Theme.Tint(s.Theme.Accent))
		s.Fill(ui.Rect{X: r.X, Y: r.Y, W: 3, H: r.H}, 0, s.Theme.Accent)
	}
	region := ui.Region{Name: "variable " + row.Name, Rect: r}
	r = r.Inset(padding, 0)
	if r.CutLeft(min(indentWidth*float64(row.Depth), r.W/2)); row.Note != "" {
		s.Label(r, row.Note, ui.Font{Size: 12, Bold: row.Depth == 0}, s.Theme.Muted)
		return
	}
	at := r.CutLeft(indentWidth).Center()
	corner := func(x, y float64) ui.Point { return ui.Point{X: at.X + x - 1, Y: at.Y + y} }
	if row.Open {
		s.Polygon(s.Theme.Muted, corner(-4, -2), corner(4, -2), corner(0, 3))
	} else if row.Path != "" {
		s.Polygon(s.Theme.Muted, corner(-2, -4), corner(3, 0), corner(-2, 4))
	}
	s.Lead(&r, row.Name+":", ui.Compact, s.Theme.Text, 6)
	s.Label(r, row.Value, ui.Compact, s.Theme.Of(row.Role))
	if s.Width(row.Value, ui.Compact) > r.W {
		region.Tip = row.Value
	}
	if row.Path != "" {
		region.Cursor, region.Click = ui.Hand, func() { v.toggle(row.Path) }
	}
	s.Add(region)
}

func (v *Variables) toggle(path string) {
	if i := slices.Index(v.opened, path); i >= 0 {
		v.opened = slices.Delete(v.opened, i, i+1)
	} else {
		v.opened = append(v.opened, path)
	}
}
