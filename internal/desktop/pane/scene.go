// Package pane draws the window's panes. What each shows is a function of a Scene; what they keep
// between drawings is only caches and the user's own choices, such as zoom.
package pane

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	rowHeight     = 22
	headingHeight = 22
	padding       = 8
)

// Scene is one moment of a run, and what the panes can do about it.
type Scene struct {
	*ui.UI
	History *history.History
	State   *history.State
	// Time is the cursor's, which moves on between events.
	Time time.Duration
	// Thread is the event loop whose stack and queues are shown.
	Thread   int32
	Selected trace.ID
	// Failure says what ended the run, once the cursor has got there.
	Failure string

	Select func(trace.ID)
	Seek   func(history.Cursor)
}

// Color is the colour of a job's kind of work.
func (s *Scene) Color(job *history.Job) ui.Color {
	if job == nil {
		return s.Theme.Work[ui.Script]
	}
	work := ui.Script
	switch explain.KindOf(job) {
	case explain.KindTask:
		work = ui.Task
	case explain.KindInput:
		work = ui.Input
	case explain.KindMicrotask:
		work = ui.Microtask
	case explain.KindTick:
		work = ui.Tick
	case explain.KindAnimationFrame:
		work = ui.AnimationFrame
	case explain.KindIdle:
		work = ui.Idle
	case explain.KindRendering:
		work = ui.Rendering
	}
	return s.Theme.Work[work]
}

// RunningJob is the innermost job that the loop took from a queue and has not finished.
func (s *Scene) RunningJob() *history.Job {
	return s.State.Thread(s.Thread).Innermost(trace.Task, trace.Microtask, trace.Tick, trace.AnimationFrame, trace.IdleCallback, trace.Rendering)
}

// place writes a position as briefly as it can be told apart: ":12", or "util.js:12" in another file.
func (s *Scene) place(pos trace.Position) string {
	if pos.Line == 0 {
		return ""
	}
	if files := s.History.Files(); len(files) > 0 && files[0] != pos.File {
		return fmt.Sprintf("%s:%d", words.Shorten(path.Base(pos.File), 12), pos.Line)
	}
	return fmt.Sprintf(":%d", pos.Line)
}

// job draws a job as a chip that can be selected. Its note, if any, goes at the right.
func (s *Scene) job(r ui.Rect, job *history.Job, note string) {
	color := s.Color(job)
	r = r.Inset(0, 1)
	hovered := s.Add(ui.Region{
		Name: fmt.Sprint("job ", job.ID), Rect: r, Cursor: ui.Hand,
		Tip: explain.Label(job).String() + ". Click to see what caused it.", Click: func() { s.Select(job.ID) },
	})
	s.Fill(r, 4, s.Theme.Tint(color))
	if job.ID == s.Selected {
		s.Stroke(r, 4, 2, color)
	} else if hovered {
		s.Stroke(r, 4, 1, color)
	}
	r.CutLeft(2)
	r.CutRight(5)
	s.Trail(&r, note, ui.Small.Strong(), color, 6)
	s.Trail(&r, s.place(job.Pos), ui.Small, s.Theme.Muted, 4)
	s.Tag(&r, shortName(job), color)
	switch {
	case r.W < 24:
	case job.Name != "":
		s.Label(r, job.Name, ui.Small, s.Theme.Text)
	default:
		s.Label(r, s.arguments(job.Pos), ui.Small, s.Theme.Muted)
	}
}

// arguments is the code that the call at pos was given, which stands in for a function with no name.
func (s *Scene) arguments(pos trace.Position) string {
	line := s.History.SourceLine(pos)
	for range pos.Column - 1 {
		_, size := utf8.DecodeRuneInString(line)
		line = line[size:]
	}
	call, code, found := strings.Cut(line, "(")
	if !found || strings.ContainsAny(call, " =") {
		return ""
	}
	code = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(code), ";"), ")")
	return strings.TrimPrefix(code, "() => ")
}

// shortName is the API behind a job, cut down where that leaves room for the function's name.
func shortName(job *history.Job) string {
	switch job.Via {
	case "requestAnimationFrame":
		return "rAF"
	case "requestIdleCallback":
		return "idle"
	case "MutationObserver":
		return "observer"
	}
	return cmp.Or(strings.TrimPrefix(job.Via, "process."), job.Work.String())
}

// heading draws the title of a part of a pane, and cuts it off r.
func (s *Scene) heading(r *ui.Rect, title string, count int, color ui.Color) {
	line := r.CutTop(headingHeight)
	s.Lead(&line, title, ui.Small.Strong(), color, 6)
	if count > 0 {
		s.Label(line, words.Number(count), ui.Small, s.Theme.Muted)
	}
}

// well draws the hollow that a queue's jobs sit in, and returns its inside.
func (s *Scene) well(r ui.Rect) ui.Rect {
	s.Fill(r, 6, s.Theme.Well)
	return r.Inset(3, 2)
}

// jobs lists the first jobs of some queues.
func (s *Scene) jobs(r ui.Rect, draw func(ui.Rect, *history.Job), queues ...history.Queue) {
	s.grid(r, perRow(r.W, queues[0].Name), total(queues), func(yield func(*history.Job) bool) {
		for _, queue := range queues {
			for job := range queue.All() {
				if !yield(job) {
					return
				}
			}
		}
	}, draw)
}

// grid draws as many of count jobs as fit, and says how many more there are.
func (s *Scene) grid(r ui.Rect, columns, count int, jobs iter.Seq[*history.Job], draw func(ui.Rect, *history.Job)) {
	room, width := columns*max(1, int((r.H+0.5)/rowHeight)), (r.W+3)/float64(columns)
	i := 0
	for job := range jobs {
		cell := ui.Rect{X: r.X + float64(i%columns)*width, Y: r.Y + float64(i/columns)*rowHeight, W: width - 3, H: rowHeight}
		switch {
		case count <= room || i < room-1:
			draw(cell, job)
		case room > 1:
			s.Label(cell.Inset(4, 0), "and "+words.Number(count-i)+" more", ui.Small, s.Theme.Muted)
			return
		default:
			s.Trail(&cell, "+"+words.Number(count-1), ui.Small, s.Theme.Muted, 4)
			draw(cell, job)
			return
		}
		i++
	}
}

// perRow is how many of a queue's jobs go side by side. Input has no function or line to show.
func perRow(width float64, queue trace.Queue) int {
	if queue == trace.UserInteraction {
		return max(1, int(width/90))
	}
	return max(1, int(width/230))
}

func (s *Scene) plainJob(r ui.Rect, job *history.Job) { s.job(r, job, "") }

func total(queues []history.Queue) (n int) {
	for _, queue := range queues {
		n += queue.Len
	}
	return n
}

// columns splits r in two, with a gap between and the given share on the left.
func columns(r ui.Rect, share float64) (left, right ui.Rect) {
	left = r.CutLeft((r.W - padding) * share)
	r.CutLeft(padding)
	return left, r
}
