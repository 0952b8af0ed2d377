package pane

import (
	"fmt"
	"sort"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
)

const (
	consoleRowHeight = 18
	placeWidth       = 40
	// mostWrapped is how many lines stay wrapped for later drawings.
	mostWrapped = 4000
)

// Console shows one run's output up to the cursor.
type Console struct {
	width    float64
	language words.Language
	wrapped  map[int][]string // by the line's number in the run
	starts   []int            // the first row of each line
}

// Draw draws the console in r. It returns the model, whose title is the caller's to draw.
func (c *Console) Draw(s *Scene, r ui.Rect) panes.Console {
	console := s.Model.Console(panes.Range{})
	if console.Total == 0 {
		s.Hint(r, console.Hint)
		return console
	}
	r.CutTop(3)
	if console.Hint != "" {
		s.Hint(r.CutTop(consoleRowHeight), console.Hint)
	}
	if c.width != r.W || c.language != s.Language || len(c.wrapped) > mostWrapped {
		c.width, c.language, c.wrapped = r.W, s.Language, map[int][]string{}
	}
	rows := c.wrap(s, console)
	lineAt := func(row int) int { return sort.SearchInts(c.starts, row+1) - 1 }
	s.List(r, ui.List{
		Name: "console", Rows: rows, RowHeight: consoleRowHeight, Follow: true,
		InView: func(top, count int) { console = s.Model.Console(panes.Range{From: lineAt(top), Count: count}) },
		Row: func(row int, cell ui.Rect) {
			i := lineAt(row)
			drawLine(s, cell, console.At(i), c.wrapped[console.Earlier+i][row-c.starts[i]], row == c.starts[i])
		},
	})
	return console
}

// wrap finds where each line starts, and returns the number of rows.
func (c *Console) wrap(s *Scene, console panes.Console) (rows int) {
	c.starts = c.starts[:0]
	for i := range console.Total {
		wrapped, known := c.wrapped[console.Earlier+i]
		if !known {
			wrapped = s.Wrap(s.Model.ConsoleText(i), ui.Code, c.width-placeWidth-42)
			c.wrapped[console.Earlier+i] = wrapped
		}
		c.starts, rows = append(c.starts, rows), rows+len(wrapped)
	}
	return rows
}

func drawLine(s *Scene, r ui.Rect, line panes.Line, text string, first bool) {
	ink, plain := s.Theme.Of(line.Role), line.Role == colors.Text
	hovered := line.Step != history.Never && s.Add(ui.Region{
		Name: fmt.Sprint("console ", line.Step), Rect: r, Cursor: ui.Hand, Tip: line.Tip, Click: func() { s.Seek(line.Step) },
	})
	if !plain {
		s.Fill(r, 0, s.Theme.Tint(ink))
	} else if hovered || line.Current {
		s.Fill(r, 0, s.Theme.Tint(s.Theme.Accent))
	}
	sign := r.CutLeft(26)
	r.CutRight(6)
	if first {
		if plain {
			s.Icon(sign, ui.Chevron, s.Theme.Muted)
		} else {
			s.Icon(sign, ui.Alert, ink)
		}
		place := r
		s.Trail(&place, line.Place, ui.Small, s.Theme.Muted, 0)
	}
	s.Text(text, ui.Point{X: r.X, Y: r.Center().Y}, ui.Code, ink)
}
