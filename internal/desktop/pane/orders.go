package pane

import (
	"fmt"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
)

// rows is a list whose rows each draw themselves.
type rows []func(ui.Rect)

func (s *Scene) drawRows(r ui.Rect, name string, all rows) {
	r.CutTop(4)
	s.List(r, ui.List{Name: name, Rows: len(all), RowHeight: 19, Row: func(i int, cell ui.Rect) { all[i](cell.Inset(padding, 0)) }})
}

// paragraph returns the rows of a text, which lead to a step if there is one.
func (s *Scene) paragraph(name, text string, width float64, font ui.Font, ink ui.Color, step history.Cursor, tip string) (all rows) {
	for _, line := range s.Wrap(text, font, width-2*padding-10) {
		all = append(all, func(cell ui.Rect) {
			if step != history.Never {
				s.Add(ui.Region{Name: name, Rect: cell, Cursor: ui.Hand, Tip: tip, Click: func() { s.Seek(step) }})
			}
			s.Label(cell, line, font, ink)
		})
	}
	return all
}

// Orders lists the outcomes that the program may have. play is given the schedule of one that is chosen.
func (s *Scene) Orders(r ui.Rect, play func(schedule string)) {
	orders := s.Model.Orders()
	var all rows
	for i, order := range orders.Rows {
		button := ui.Button{Name: fmt.Sprint("play order ", i), Label: order.Button, On: order.Playing, Click: func() { play(order.Schedule) }}
		title := s.paragraph(fmt.Sprint("order ", i), order.Title, r.W-s.ButtonWidth(button)-6, ui.Small.Strong(), s.Theme.Text, order.Step, order.Tip)
		all = append(all, func(cell ui.Rect) {
			s.Button(cell.CutRight(s.ButtonWidth(button)), button)
			title[0](cell)
		})
		all = append(all, title[1:]...)
		for _, line := range order.Lines {
			all = append(all, func(cell ui.Rect) {
				ink := s.Theme.Muted
				if line.Differs {
					ink = s.Theme.Warning
					s.Fill(cell, 4, s.Theme.Tint(ink))
				}
				s.Label(cell.Inset(padding, 0), line.Text, ui.Compact, ink)
			})
		}
	}
	s.drawRows(r, "orders", append(all, s.paragraph("", orders.Hint, r.W, ui.Small, s.Theme.Muted, history.Never, "")...))
}

// Gaps lists what the run has left out.
func (s *Scene) Gaps(r ui.Rect) {
	var all rows
	for i, gap := range s.Model.Gaps(panes.Range{Count: mostFindings}).Rows {
		name := fmt.Sprint("gap ", i)
		all = append(all, func(cell ui.Rect) {
			s.Tag(&cell, string(gap.Kind), s.Theme.Of(gap.Role))
			s.Label(cell, gap.Place, ui.Small.Strong(), s.Theme.Text)
		})
		all = append(all, s.paragraph(name, gap.Text, r.W, ui.Small, s.Theme.Text, gap.Step, "")...)
		all = append(all, s.paragraph(name, gap.Advice, r.W, ui.Small, s.Theme.Muted, gap.Step, "")...)
	}
	s.drawRows(r, "gaps", all)
}
