package desktop

import (
	"slices"

	"github.com/frameloop/frameloop/internal/desktop/dialog"
	"github.com/frameloop/frameloop/internal/desktop/player"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
)

// progress is how far the student has got with the document's question.
type progress struct {
	revealed bool
	verdict  *panes.Verdict
}

// lesson returns the document's question, if it has one. An example loses its own at the first edit.
func (a *App) lesson() *gallery.Lesson {
	if lesson := a.reading.Lesson; lesson != nil && (lesson.Example == "" || !a.stale()) {
		return lesson
	}
	return nil
}

func (a *App) toggleAnswer() { a.progress = progress{revealed: !a.progress.revealed} }

// predict goes back to before any output, and asks for the lines to be put in order.
func (a *App) predict() {
	a.setFocus(focusControls)
	config := a.prepare()
	a.launch(config, true)
	if lesson := a.lesson(); lesson != nil && len(config.Actions) == 0 {
		config.Actions = lesson.Do
	}
	quiz := &dialog.Quiz{Close: a.closeDialog}
	ask := func(guess []string) {
		request := session.Request{Op: session.Predict, Statements: true, Guess: guess, Lang: a.ui.Language}
		a.errands = append(a.errands, errand{player.Ask(config, request), quiz, func(reply session.Reply) {
			if reply.Error != nil {
				a.closeDialog()
				a.report(words.Say("window.problem.predict"), reply.Error)
				return
			}
			if quiz.Model = reply.Quiz; guess == nil {
				return
			}
			verdict := reply.Quiz.Verdict
			if verdict.Schedule != "" {
				config.Schedule = verdict.Schedule
			}
			if a.launch(config, true); verdict.Right {
				quiz.Close = func() { a.closeDialog(); a.player.Play() }
			} else {
				a.player.Reach(verdict.Step)
			}
			a.progress = progress{!a.compact, verdict}
		}})
	}
	a.dialog, a.progress, a.maximized, quiz.Check = quiz, progress{}, "", ask
	ask(nil)
}

func (a *App) playOrder(schedule string) { a.usePlayer(a.player.InOrder(schedule)) }

func (a *App) showOrders() { a.showDetail(panes.OrdersDetail) }

func (a *App) nextOrder() {
	outcomes := a.player.History().Races().Outcomes
	if len(outcomes) < 2 {
		a.say(words.Say("window.notice.one-order"))
		return
	}
	own := slices.IndexFunc(outcomes, func(o history.Outcome) bool { return o.Own })
	a.playOrder(outcomes[(own+1)%len(outcomes)].Schedule)
	a.showOrders()
}

// drawLesson cuts the title, the question, and the answer once it is asked for, off area.
func (a *App) drawLesson(area *ui.Rect) {
	u, lesson, verdict := &a.ui, a.lesson(), a.progress.verdict
	if lesson == nil && verdict == nil {
		return
	}
	if lesson == nil {
		lesson = &gallery.Lesson{}
	}
	buttons := []ui.Button{a.button("predict", u.Say("window.lesson.predict"), ui.NoIcon)}
	buttons[0].On = a.player.Held() && verdict == nil
	if lesson.Answer != "" {
		answer := a.button("answer", u.Say("window.lesson.answer"), ui.NoIcon)
		answer.On = a.progress.revealed
		buttons = append(buttons, answer)
	}
	title, titleWidth := ui.Font{Size: 16, Bold: true}, 0.0
	if lesson.Title != "" && !a.compact {
		titleWidth = min(u.Width(lesson.Title, title), area.W/4) + 20
	}
	width := area.W - titleWidth - u.GroupWidth(buttons...) - 14
	paragraphs := a.lessonText(lesson)
	height := 0.0
	for _, p := range paragraphs {
		height += float64(len(u.Wrap(p.text, p.font, width))) * p.font.LineHeight()
	}
	area.CutTop(4)
	r := area.CutTop(ui.Clamp(height+2, 30, area.H/4))
	u.Add(ui.Region{Name: "lesson", Rect: r})
	right := r.CutRight(u.GroupWidth(buttons...))
	u.Group(right.Centered(right.W, buttonHeight), buttons...)
	if r.CutLeft(2); titleWidth > 0 {
		left := r.CutLeft(titleWidth)
		u.Label(left.CutLeft(titleWidth-19), lesson.Title, title, u.Theme.Text)
	}
	u.Clipped(r, func() {
		r.CutTop(max(0, r.H-height) / 2)
		for _, p := range paragraphs {
			lines := u.Wrap(p.text, p.font, width)
			u.Lines(r.CutTop(float64(len(lines))*p.font.LineHeight()), lines, p.font, p.ink)
		}
	})
	area.H += gap - 2
	area.Y -= gap - 2
}

type paragraph struct {
	text string
	font ui.Font
	ink  ui.Color
}

// lessonText is the question, the verdict and the answer. A short window has the latest of them alone.
func (a *App) lessonText(lesson *gallery.Lesson) (all []paragraph) {
	u := &a.ui
	if lesson.Question != "" {
		all = append(all, paragraph{lesson.Question, ui.Font{Size: 14}, u.Theme.Text})
	}
	if a.progress.revealed && lesson.Answer != "" {
		all = append(all, paragraph{words.Say("window.lesson.watch").Text("watch", lesson.Answer).In(u.Language), ui.Body, u.Theme.Muted})
	}
	if verdict := a.progress.verdict; verdict != nil {
		all = append(all, paragraph{verdict.Text, ui.Body, u.Theme.Of(verdict.Role)})
	}
	if a.compact {
		return all[max(0, len(all)-1):]
	}
	return all
}
