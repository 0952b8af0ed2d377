package panes

import (
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	// mostLines is how many of the latest lines can be scrolled through.
	mostLines = 1000
	// mostLetters is how much of one line is shown. The terminal gets all of it.
	mostLetters = 4000
)

// Console is the latest output up to the cursor, and last of all what ended the run, if it failed.
type Console struct {
	Title string `json:"title"`
	List[Line]
	// Earlier counts the lines that came before the list's first. Added to a row's index, it
	// gives a number that stays the same from step to step.
	Earlier int `json:"earlier,omitzero"`
	// Hint says why lines are missing, or why there are none.
	Hint string `json:"hint,omitzero"`
}

// A Line is one piece of output. Its Text may hold line breaks.
type Line struct {
	Text string `json:"text"`
	// Role is plain text, a warning or danger.
	Role  colors.Role `json:"role"`
	Pos   Position    `json:"pos,omitzero"`
	Place string      `json:"place,omitzero"`
	// Current marks the line that this very step printed.
	Current bool           `json:"current,omitzero"`
	Step    history.Cursor `json:"step"`
	Tip     string         `json:"tip,omitzero"`
}

// Console returns some of the console's lines.
func (s *Scene) Console(r Range) Console {
	lines := s.latestLines()
	total := len(lines)
	if !s.Failure.IsZero() {
		total++
	}
	c := Console{Title: s.Language.Say("panes.console.title"), Earlier: s.state.ConsoleDropped + len(s.state.Console) - len(lines)}
	c.List = listOf(total, r, total, func(i int) Line { return s.line(s.output(i)) })
	if total == 0 {
		c.Hint = s.Language.Say("panes.console.hint")
	} else if c.Earlier > 0 {
		c.Hint = words.Say("panes.console.earlier").Count(c.Earlier).In(s.Language)
	}
	return c
}

// ConsoleText returns only the Text of one of the console's lines, for a viewer that has to measure them all.
func (s *Scene) ConsoleText(i int) string { return s.text(s.output(i)) }

func (s *Scene) latestLines() []history.Line {
	return s.state.Console[max(0, len(s.state.Console)-mostLines):]
}

func (s *Scene) output(i int) history.Line {
	if lines := s.latestLines(); i < len(lines) {
		return lines[i]
	}
	return history.Line{Cursor: history.Never, Kind: trace.Error, Text: s.Failure.In(s.Language)}
}

func (s *Scene) text(line history.Line) string {
	text := strings.TrimSuffix(line.Message().In(s.Language), "\n")
	// An error's report ends with its line and a caret, which the source shows better.
	if excerpt := strings.LastIndex(text, "\n\n"); line.Kind == trace.Error && excerpt > 0 && strings.HasSuffix(strings.TrimSpace(text), "^") {
		text = text[:excerpt]
	}
	return words.Shorten(text, mostLetters)
}

func (s *Scene) line(line history.Line) Line {
	row := Line{Text: s.text(line), Role: colors.Text, Pos: Position(line.Pos), Step: s.reachable(line.Cursor)}
	switch {
	case line.Kind == trace.Error, line.Level == "error":
		row.Role = colors.Danger
	case line.Kind == trace.Hint, line.Level == "warn", line.Level == "stderr":
		row.Role = colors.Warning
	}
	if line.Pos.Line > 0 {
		row.Place = fmt.Sprint(":", line.Pos.Line)
	}
	if row.Step != history.Never {
		row.Current, row.Tip = row.Step == s.Cursor, words.Say("panes.console.tip").Time("time", line.Time).In(s.Language)
	}
	return row
}
