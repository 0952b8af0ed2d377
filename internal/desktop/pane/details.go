package pane

import (
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
)

const (
	mostCauses   = 50
	mostFindings = 100
)

// Causes shows where the selected job was queued, and the chain of work behind it.
func (s *Scene) Causes(r ui.Rect) {
	job := s.History.Job(s.Selected)
	if job == nil {
		s.Hint(r, "Click an item in a queue, or a bar of the timeline, to see where it came from.")
		return
	}
	chain := append([]*history.Job{job}, s.History.Causes(job.ID, mostCauses)...)
	r.CutTop(4)
	s.List(r, ui.List{Name: "causes", Rows: len(chain), RowHeight: 40, Row: func(i int, cell ui.Rect) {
		link := chain[i]
		if s.Add(ui.Region{
			Name: fmt.Sprint("cause ", i), Rect: cell, Cursor: ui.Hand,
			Tip: "Click to go to that moment.", Click: func() { s.Seek(link.Asked.Cursor) },
		}) {
			s.Fill(cell, 0, s.Theme.Well)
		}
		cell = cell.Inset(padding, 2)
		title := cell.CutTop(18)
		s.Trail(&title, "at "+words.Duration(link.Asked.Time), ui.Small, s.Theme.Muted, 6)
		if i > 0 {
			s.Lead(&title, "from", ui.Small, s.Theme.Muted, 5)
		}
		s.Tag(&title, string(explain.KindOf(link)), s.Color(link))
		s.Label(title, explain.Label(link).String(), ui.Small.Strong(), s.Theme.Text)
		if link.Pos.Line == 0 {
			s.Label(cell, "The host started this, not a line of the program.", ui.Small, s.Theme.Muted)
			return
		}
		s.Lead(&cell, s.place(link.Pos), ui.Small, s.Theme.Muted, 6)
		s.Label(cell, strings.TrimSpace(s.History.SourceLine(link.Pos)), ui.Compact, s.Theme.Text)
	}})
}

// Findings lists what the check command would report of the run so far.
func (s *Scene) Findings(r ui.Rect) {
	findings := s.History.Findings()
	if len(findings) == 0 {
		s.Hint(r, "Nothing so far. Long tasks, dropped frames, forced layouts and the like are listed here.")
		return
	}
	type row struct {
		finding int
		text    string // none on a finding's first row
		color   ui.Color
	}
	var rows []row
	for i, finding := range findings[:min(len(findings), mostFindings)] {
		rows = append(rows, row{finding: i})
		for _, part := range []row{{i, finding.Message, s.Theme.Text}, {i, finding.Kind.Advice() + "\n", s.Theme.Muted}} {
			for _, text := range s.Wrap(part.text, ui.Small, r.W-2*padding-10) {
				rows = append(rows, row{i, text + " ", part.color})
			}
		}
	}
	r.CutTop(6)
	s.List(r, ui.List{Name: "findings", Rows: len(rows) - 1, RowHeight: 17, Row: func(i int, cell ui.Rect) {
		finding := findings[rows[i].finding]
		s.Add(ui.Region{
			Name: fmt.Sprint("finding ", rows[i].finding), Rect: cell, Cursor: ui.Hand,
			Tip: "Click to go to the worst case.", Click: func() { s.Seek(history.Cursor(finding.Step)) },
		})
		if cell.CutLeft(padding); rows[i].text != "" {
			s.Label(cell, rows[i].text, ui.Small, rows[i].color)
			return
		}
		s.Tag(&cell, string(finding.Kind), s.Theme.Danger)
		if finding.Pos.Line > 0 {
			s.Lead(&cell, strings.Replace(" "+s.place(finding.Pos), " :", "line ", 1), ui.Small.Strong(), s.Theme.Text, 8)
		}
		s.Label(cell, words.Count(finding.Count, "time"), ui.Small, s.Theme.Muted)
	}})
}
