package pane

import (
	"fmt"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/panes"
)

// mostFindings bounds the text that is wrapped for one drawing.
const mostFindings = 100

// Causes shows where the selected job was queued, and the chain of work behind it.
func (s *Scene) Causes(r ui.Rect) {
	causes := s.Model.Causes(panes.Range{})
	if causes.Total == 0 {
		s.Hint(r, causes.Hint)
		return
	}
	r.CutTop(4)
	s.List(r, ui.List{
		Name: "causes", Rows: causes.Total, RowHeight: 40,
		InView: func(top, count int) { causes = s.Model.Causes(panes.Range{From: top, Count: count}) },
		Row:    func(i int, cell ui.Rect) { s.cause(cell, fmt.Sprint("cause ", i), causes.At(i)) },
	})
}

func (s *Scene) cause(r ui.Rect, name string, cause panes.Cause) {
	if s.Add(ui.Region{Name: name, Rect: r, Cursor: ui.Hand, Tip: cause.Tip, Click: func() { s.Seek(cause.Step) }}) {
		s.Fill(r, 0, s.Theme.Well)
	}
	r = r.Inset(padding, 2)
	title := r.CutTop(18)
	s.Trail(&title, cause.When, ui.Small, s.Theme.Muted, 6)
	s.Lead(&title, cause.Lead, ui.Small, s.Theme.Muted, 5)
	s.Tag(&title, cause.Tag, s.Theme.Of(cause.Role))
	s.Label(title, cause.Label, ui.Small.Strong(), s.Theme.Text)
	s.Label(r, cause.Hint, ui.Small, s.Theme.Muted)
	s.Lead(&r, cause.Place, ui.Small, s.Theme.Muted, 6)
	s.Label(r, cause.Code, ui.Compact, s.Theme.Text)
}

// Findings lists what the check command would report of the run so far.
func (s *Scene) Findings(r ui.Rect) {
	findings := s.Model.Findings(panes.Range{Count: mostFindings})
	if findings.Total == 0 {
		s.Hint(r, findings.Hint)
		return
	}
	type row struct {
		finding int
		text    string // none on a finding's first row
		color   ui.Color
	}
	var rows []row
	for i, finding := range findings.Rows {
		rows = append(rows, row{finding: i})
		for _, part := range []row{{i, finding.Text, s.Theme.Text}, {i, finding.Advice + "\n", s.Theme.Muted}} {
			for _, text := range s.Wrap(part.text, ui.Small, r.W-2*padding-10) {
				rows = append(rows, row{i, text + " ", part.color})
			}
		}
	}
	r.CutTop(6)
	s.List(r, ui.List{Name: "findings", Rows: len(rows) - 1, RowHeight: 17, Row: func(i int, cell ui.Rect) {
		finding := findings.Rows[rows[i].finding]
		s.Add(ui.Region{
			Name: fmt.Sprint("finding ", rows[i].finding), Rect: cell, Cursor: ui.Hand, Tip: finding.Tip, Click: func() { s.Seek(finding.Step) },
		})
		if cell.CutLeft(padding); rows[i].text != "" {
			s.Label(cell, rows[i].text, ui.Small, rows[i].color)
			return
		}
		s.Tag(&cell, string(finding.Kind), s.Theme.Of(finding.Role))
		s.Lead(&cell, finding.Place, ui.Small.Strong(), s.Theme.Text, 8)
		s.Label(cell, finding.Count, ui.Small, s.Theme.Muted)
	}})
}
