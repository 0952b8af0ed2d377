package desktop

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/internal/desktop/dialog"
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
	labelled := func(name string, label words.Message) ui.Button {
		return a.button(name, label.In(u.Language), ui.NoIcon)
	}
	texts := []ui.Button{
		labelled("new", words.Say("window.toolbar.new")), labelled("examples", words.Say("window.toolbar.examples")), labelled("open", words.Say("window.toolbar.open")),
	}
	if len(a.drafts) > 0 {
		texts = append(texts, labelled("drafts", words.Say("window.toolbar.drafts")))
	}
	return []tool{
		{"", append(texts, labelled("export", words.Say("window.toolbar.export")))},
		{"", []ui.Button{a.button("restart", "", ui.Restart), a.button("back", "", ui.StepBack), play, a.button("forward", "", ui.StepForward), stop}},
		{u.Say("window.toolbar.step-by"), grains},
		{u.Say("window.toolbar.speed"), []ui.Button{
			speed("guided", u.Say("window.speed.guided"), words.Say("window.speed.guided-tip"), player.Guided),
			speed("1/100", "1/100", words.Say("window.speed.hundredth-tip"), player.Hundredth),
			speed("1/10", "1/10", words.Say("window.speed.tenth-tip"), player.Tenth),
			speed("real", u.Say("window.speed.real"), words.Say("window.speed.real-tip"), player.RealTime),
		}},
		{u.Say("window.toolbar.host"), []ui.Button{host(u.Say("window.host.browser"), program.Browser), host("Node", program.Node), host("Node 10", program.Node10)}},
		{"", []ui.Button{labelled("panes", words.Say("window.toolbar.panes")), a.languageButton(), a.button("theme", "", ui.Contrast), a.button("help", "?", ui.NoIcon)}},
	}
}

// fold returns one button for a row of choices. It shows the chosen one, and opens a menu of them all.
func (a *App) fold(t tool) ui.Button {
	folded := ui.Button{Name: "choose " + t.buttons[0].Name, Tip: t.caption}
	var items []dialog.Item
	for _, b := range t.buttons {
		if b.On {
			folded.Label = b.Label
		}
		items = append(items, dialog.Item{Name: b.Name, Label: b.Label, On: b.On, Choose: func() { a.closeDialog(); b.Click() }})
	}
	folded.Click = func() {
		a.dialog = &dialog.Menu{Title: words.Verbatim(t.caption), Items: func() []dialog.Item { return items }, Close: a.closeDialog}
	}
	return folded
}

// drawToolbar cuts the toolbar off area. In a narrow window it drops its captions, then folds
// its choices into menus, and then wraps.
func (a *App) drawToolbar(s *pane.Scene, area *ui.Rect) {
	u, tools := &a.ui, a.tools(s.Model)
	bare, captions := -float64(toolbarGap), 0.0
	for _, t := range tools {
		if bare += u.GroupWidth(t.buttons...) + toolbarGap; t.caption != "" {
			captions += u.Width(t.caption, ui.Small) + 5
		}
	}
	captioned := bare+captions <= area.W
	for i, t := range slices.Backward(tools) {
		if bare > area.W && t.caption != "" {
			tools[i].buttons = []ui.Button{a.fold(t)}
			bare -= u.GroupWidth(t.buttons...) - u.GroupWidth(tools[i].buttons...)
		}
	}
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
