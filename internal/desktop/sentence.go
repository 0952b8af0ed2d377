package desktop

import (
	"cmp"
	"fmt"

	"github.com/frameloop/frameloop/internal/desktop/pane"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
)

const sentenceHeight = 44

// drawSentence says what the step at the cursor was, and why.
func (a *App) drawSentence(s *pane.Scene, r ui.Rect) {
	u := &a.ui
	word, color, text := a.describe(s)
	u.Fill(r, 8, u.Theme.Tint(color))
	u.Stroke(r, 8, 1, color)
	u.Add(ui.Region{Name: "sentence", Rect: r})
	r = r.Inset(10, 1)
	tag := r.CutLeft(78)
	u.Tag(&tag, word, color)
	if font := (ui.Font{Size: 16}); u.Width(text, font) <= r.W {
		u.Label(r, text, font, u.Theme.Text)
	} else if !u.Paragraph(r, text, ui.Font{Size: 14}, u.Theme.Text) {
		u.Add(ui.Region{Name: "sentence", Rect: r, Tip: text})
	}
}

func (a *App) describe(s *pane.Scene) (word string, color ui.Color, text string) {
	p, theme := a.player, &a.ui.Theme
	switch {
	case s.Failure != "":
		return "stopped", theme.Danger, words.Shorten(s.Failure, 400) + ". Step back to see what led to it, or press R to run again."
	case p.Replaying():
		return "replay", theme.Accent, "The input came in the past, so the run is being played again up to here."
	case s.History.Len() == 0:
		return "start", theme.Accent, "The program is starting."
	case p.Finished() && a.config.IsNode():
		return "done", theme.Work[ui.Idle], "Node has exited, as it does when nothing is left to do, on an uncaught error, or on process.exit(). Step back to see how it went, or press R to run again."
	case p.Finished():
		return "idle", theme.Work[ui.Idle], "Every queue is empty, so the loop waits for input. Click the page, step back, or press R to run again."
	case p.Stalled():
		return "busy", theme.Danger, "The program is taking a great deal of real time, and hardly any virtual time. Stop ends it."
	case a.blockedFor() > 0 && p.Flowing():
		return "blocked", theme.Danger, "One task, with its microtasks, is still running. Until it ends, no input is handled, no timer runs and no frame is painted."
	case p.Hurrying():
		text = "Steps are passing too fast to tell. Pause, or step, to see why each thing happens."
		if s.State.Painted > 1 {
			text += fmt.Sprintf(" So far: %s painted, %s dropped.", words.Count(s.State.Painted, "frame"), words.Number(s.State.Dropped))
		}
		return "playing", theme.Accent, text
	case s.Time > s.State.Time && a.config.IsNode() && s.State.Main().Task() == nil:
		return "idle", theme.Work[ui.Idle], "Nothing is ready to run, so the loop sleeps in the poll phase until a timer is due or some I/O ends."
	case s.Time > s.State.Time && s.State.Thread(s.State.Current).Stage() == history.StageIdle:
		return "idle", theme.Work[ui.Idle], "Nothing is ready to run, so the loop sleeps until a timer, a frame or input is due."
	}
	c := s.State.Cursor
	if s.History.Grain(c) == history.ByEvent {
		c, _ = s.History.Prev(c, history.ByStatement)
	}
	job := cmp.Or(s.History.JobAt(c), s.RunningJob())
	if word = "loop"; job != nil {
		word = string(explain.KindOf(job))
	}
	return word, s.Color(job), explain.Sentence(s.History, c).String()
}
