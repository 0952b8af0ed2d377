package desktop

import (
	"cmp"

	"github.com/frameloop/frameloop/internal/desktop/pane"
	"github.com/frameloop/frameloop/internal/desktop/player"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
)

const (
	buttonHeight = 28
	toolbarGap   = 10
)

// tool is a row of joined buttons, with a word before it if there is room.
type tool struct {
	caption string
	buttons []ui.Button
}

func (a *App) tools(model *panes.Scene) []tool {
	u, p := &a.ui, a.player
	play, stop := a.button("play", "", ui.Play), a.button("stop", u.Say("window.toolbar.stop"), ui.Stop)
	if play.On = !p.Playing(); p.Playing() {
		play.Icon = ui.Pause
	}
	stop.Disabled, stop.Color = !p.Running(), u.Theme.Danger
	stop.On = p.Running() && (model.Blocked() > 0 || p.Stalled())

	var grains []ui.Button
	for _, grain := range panes.Grains(u.Language) {
		b := a.button(grain.ID, grain.Label, ui.NoIcon)
		b.On = p.Grain == grain.Grain
		grains = append(grains, b)
	}
	speed := func(name, label string, does words.Message, s player.Speed) ui.Button {
		tip := words.Say("window.speed.tip").Phrase("does", does).In(u.Language)
		return ui.Button{Name: name, Label: label, Tip: tip, On: p.Speed == s, Click: func() { p.Speed = s }}
	}
	host := func(label string, h program.Host) ui.Button {
		return ui.Button{
			Name: string(h), Label: label, Tip: words.Say("window.host.tip").Text("host", label).In(u.Language),
			On: cmp.Or(a.config.Host, program.Browser) == h, Click: func() { a.setHost(h) },
		}
	}
	return []tool{
		{"", []ui.Button{a.button("examples", u.Say("window.toolbar.examples"), ui.NoIcon), a.button("open", u.Say("window.toolbar.open"), ui.NoIcon)}},
		{"", []ui.Button{a.button("restart", "", ui.Restart), a.button("back", "", ui.StepBack), play, a.button("forward", "", ui.StepForward), stop}},
		{u.Say("window.toolbar.step-by"), grains},
		{u.Say("window.toolbar.speed"), []ui.Button{
			speed("guided", u.Say("window.speed.guided"), words.Say("window.speed.guided-tip"), player.Guided),
			speed("1/100", "1/100", words.Say("window.speed.hundredth-tip"), player.Hundredth),
			speed("1/10", "1/10", words.Say("window.speed.tenth-tip"), player.Tenth),
			speed("real", u.Say("window.speed.real"), words.Say("window.speed.real-tip"), player.RealTime),
		}},
		{u.Say("window.toolbar.host"), []ui.Button{host(u.Say("window.host.browser"), program.Browser), host("Node", program.Node), host("Node 10", program.Node10)}},
		{"", []ui.Button{a.languageButton(), a.button("theme", "", ui.Contrast), a.button("help", "?", ui.NoIcon)}},
	}
}

// drawToolbar cuts the toolbar off area. In a narrow window it drops its captions, and then wraps.
func (a *App) drawToolbar(s *pane.Scene, area *ui.Rect) {
	u, tools := &a.ui, a.tools(s.Model)
	bare, captions := -float64(toolbarGap), 0.0
	for _, t := range tools {
		if bare += u.GroupWidth(t.buttons...) + toolbarGap; t.caption != "" {
			captions += u.Width(t.caption, ui.Small) + 5
		}
	}
	captioned := bare+captions <= area.W || bare > area.W
	row := area.CutTop(buttonHeight)
	for i, t := range tools {
		width := u.GroupWidth(t.buttons...)
		if !captioned {
			t.caption = ""
		}
		if width+u.Width(t.caption, ui.Small)+min(5, float64(len(t.caption))) > row.W+0.01 {
			area.CutTop(4)
			row = area.CutTop(buttonHeight)
		}
		if i == len(tools)-1 {
			row = row.CutRight(width)
		}
		u.Lead(&row, t.caption, ui.Small, u.Theme.Muted, 5)
		u.Group(row.CutLeft(width), t.buttons...)
		row.CutLeft(toolbarGap)
	}
}

// drawLesson cuts the example's title, question and hint off area.
func (a *App) drawLesson(area *ui.Rect) {
	u, example := &a.ui, a.doc.Example
	if example.Title.IsZero() {
		return
	}
	area.CutTop(4)
	name, title := example.Title.In(u.Language), ui.Font{Size: 16, Bold: true}
	width := min(u.Width(name, title), area.W/3) + 20
	question := u.Wrap(example.Question.In(u.Language), ui.Font{Size: 14}, area.W-width-4)
	watch := u.Wrap(words.Say("window.lesson.watch").Phrase("watch", example.Watch).In(u.Language), ui.Body, area.W-width-4)
	r := area.CutTop(max(42, 19*float64(len(question))+18*float64(len(watch)))).Inset(2, 0)
	if left := r.CutLeft(width); u.Width(name, title) < width {
		u.Label(left, name, title, u.Theme.Text)
	} else {
		u.Paragraph(left.CutLeft(width-10), name, ui.Large.Strong(), u.Theme.Text)
	}
	r.CutTop(3)
	u.Lines(r.CutTop(19*float64(len(question))), question, ui.Font{Size: 14}, u.Theme.Text)
	u.Lines(r, watch, ui.Body, u.Theme.Muted)
	area.H += gap - 2
	area.Y -= gap - 2
}
