package panes

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A Job is a piece of work that waits or runs. A click selects it.
type Job struct {
	ID       trace.ID    `json:"id"`
	Selected bool        `json:"selected,omitzero"`
	Role     colors.Role `json:"role"`
	// Tag is the API behind it.
	Tag string `json:"tag"`
	// Name is its function's. Code stands in for a function that has none.
	Name string `json:"name,omitzero"`
	Code string `json:"code,omitzero"`
	// Pos is where it was asked for, and Place the same in brief.
	Pos   Position `json:"pos,omitzero"`
	Place string   `json:"place,omitzero"`
	// Countdown is how long it has yet to wait, and Left that as a share of its whole wait.
	Countdown string  `json:"countdown,omitzero"`
	Left      float64 `json:"left,omitzero"`
	Tip       string  `json:"tip"`
}

func (s *Scene) job(job *history.Job) Job {
	row := Job{
		ID: job.ID, Selected: job.ID == s.Selected, Role: roleOf(job), Tag: shortName(job).In(s.Language), Name: job.Name,
		Pos: Position(job.Pos), Place: s.place(job.Pos), Tip: words.Say("panes.job.tip").Phrase("job", explain.Label(job)).In(s.Language),
	}
	if job.Name == "" {
		row.Code = s.arguments(job.Pos)
	}
	return row
}

// countdown is a job with the time that it has left.
func (s *Scene) countdown(job *history.Job) Job {
	row := s.job(job)
	if left, whole := max(0, job.Delay.Due-s.Time), job.Delay.Due-job.Asked.Time; whole > 0 {
		if row.Countdown, row.Left = words.Duration(left), float64(left)/float64(whole); left >= time.Second {
			row.Countdown = fmt.Sprintf("%.1f s", left.Seconds())
		}
	}
	return row
}

// mostCode is how much of a line of source goes in a row, since a bundle's line is the whole file.
const mostCode = 300

// arguments is the code that the call at pos was given.
func (s *Scene) arguments(pos trace.Position) string {
	line := s.history.SourceLine(pos)
	for range pos.Column - 1 {
		_, size := utf8.DecodeRuneInString(line)
		line = line[size:]
	}
	call, code, found := strings.Cut(words.Shorten(line, mostCode), "(")
	if !found || strings.ContainsAny(call, " =") {
		return ""
	}
	code = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(code), ";"), ")")
	if code == "" && strings.HasSuffix(strings.TrimSpace(line), "(") || strings.HasSuffix(code, "{") || strings.HasSuffix(code, "=>") {
		return s.firstLineAfter(pos)
	}
	return strings.TrimPrefix(code, "() => ")
}

// firstLineAfter stands for a callback of several lines, by the first that has code.
func (s *Scene) firstLineAfter(pos trace.Position) string {
	const reach = 5
	for range reach {
		pos.Line++
		line := strings.TrimSpace(words.Shorten(s.history.SourceLine(pos), mostCode))
		if strings.HasPrefix(line, "}") {
			break
		}
		if line != "" && !strings.HasPrefix(line, "//") && !strings.HasSuffix(line, "=> {") {
			return strings.TrimSuffix(line, ";") + " …"
		}
	}
	return ""
}

// shortName is the API behind a job, cut down where that leaves room for the function's name.
func shortName(job *history.Job) words.Message {
	switch job.Via {
	case "requestAnimationFrame":
		return words.Verbatim("rAF")
	case "requestIdleCallback":
		return explain.KindIdle.Name()
	case "MutationObserver":
		return words.Say("panes.job.observer")
	}
	if job.Via == "" {
		return kindName(job)
	}
	return trace.ViaLabel(job.Work, strings.TrimPrefix(job.Via, "process."))
}

// roleOf is the colour of a job's kind of work, whose name it has. A phase, or no job, takes a script's.
func roleOf(job *history.Job) colors.Role {
	if job == nil || job.Work == trace.Phase {
		return colors.Script
	}
	return colors.Role(explain.KindOf(job))
}

func kindName(job *history.Job) words.Message {
	if job == nil {
		return words.Say("panes.standing.loop")
	}
	return explain.KindOf(job).Name()
}
