package pane

import (
	"fmt"
	"sort"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	consoleRowHeight = 18
	// mostLines is how many of the latest lines can be scrolled through.
	mostLines = 1000
	// mostLetters is how much of one line is shown. The terminal gets all of it.
	mostLetters = 4000
	placeWidth  = 40
)

// Console shows the output up to the cursor.
type Console struct {
	of      *history.History
	width   float64
	wrapped map[history.Cursor][]string
	starts  []int // the first row of each line
}

// Draw draws the console in r.
func (c *Console) Draw(s *Scene, r ui.Rect) {
	lines := s.State.Console
	hidden := s.State.ConsoleDropped + max(0, len(lines)-mostLines)
	lines = lines[max(0, len(lines)-mostLines):]
	if s.Failure != "" {
		lines = append(lines[:len(lines):len(lines)], history.Line{Cursor: history.Never, Kind: trace.Error, Text: s.Failure})
	}
	if len(lines) == 0 {
		s.Hint(r, "What the program prints with console.log appears here.")
		return
	}
	r.CutTop(3)
	if hidden > 0 {
		s.Hint(r.CutTop(consoleRowHeight), words.Count(hidden, "earlier line")+" are in the terminal only.")
	}
	if c.of != s.History || c.width != r.W || len(c.wrapped) > 4*mostLines {
		c.of, c.width, c.wrapped = s.History, r.W, map[history.Cursor][]string{}
	}
	rows := 0
	c.starts = c.starts[:0]
	for _, line := range lines {
		c.starts, rows = append(c.starts, rows), rows+len(c.wrap(s, line))
	}
	s.List(r, ui.List{Name: "console", Rows: rows, RowHeight: consoleRowHeight, Follow: true, Row: func(row int, cell ui.Rect) {
		i := sort.SearchInts(c.starts, row+1) - 1
		drawLine(s, cell, lines[i], c.wrap(s, lines[i])[row-c.starts[i]], row == c.starts[i])
	}})
}

func (c *Console) wrap(s *Scene, line history.Line) []string {
	rows, known := c.wrapped[line.Cursor]
	if !known || line.Cursor == history.Never {
		text := strings.TrimSuffix(line.Text, "\n")
		// An error's report ends with its line and a caret, which the editor shows better.
		if excerpt := strings.LastIndex(text, "\n\n"); line.Kind == trace.Error && excerpt > 0 && strings.HasSuffix(strings.TrimSpace(text), "^") {
			text = text[:excerpt]
		}
		rows = s.Wrap(words.Shorten(text, mostLetters), ui.Code, c.width-placeWidth-42)
		c.wrapped[line.Cursor] = rows
	}
	return rows
}

func drawLine(s *Scene, r ui.Rect, line history.Line, text string, first bool) {
	ink := s.Theme.Text
	switch {
	case line.Kind == trace.Error, line.Level == "error":
		ink = s.Theme.Danger
	case line.Kind == trace.Hint, line.Level == "warn", line.Level == "stderr":
		ink = s.Theme.Warning
	}
	hovered := line.Cursor >= s.History.First() && s.Add(ui.Region{
		Name: fmt.Sprint("console ", line.Cursor), Rect: r, Cursor: ui.Hand,
		Tip: "Printed at " + words.Duration(line.Time) + ". Click to go there.", Click: func() { s.Seek(line.Cursor) },
	})
	if ink != s.Theme.Text {
		s.Fill(r, 0, s.Theme.Tint(ink))
	} else if hovered || line.Cursor == s.State.Cursor {
		s.Fill(r, 0, s.Theme.Tint(s.Theme.Accent))
	}
	sign := r.CutLeft(26)
	r.CutRight(6)
	if first {
		if ink != s.Theme.Text {
			s.Icon(sign, ui.Alert, ink)
		} else {
			s.Icon(sign, ui.Chevron, s.Theme.Muted)
		}
		if line.Pos.Line > 0 {
			place := r
			s.Trail(&place, fmt.Sprint(":", line.Pos.Line), ui.Small, s.Theme.Muted, 0)
		}
	}
	s.Text(text, ui.Point{X: r.X, Y: r.Center().Y}, ui.Code, ink)
}
