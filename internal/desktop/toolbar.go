package desktop

import (
	"cmp"
	"fmt"

	"github.com/frameloop/frameloop/internal/desktop/player"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/history"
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

func (a *App) tools() []tool {
	p := a.player
	play, stop := a.button("play", "", ui.Play), a.button("stop", "Stop", ui.Stop)
	if play.On = !p.Playing(); p.Playing() {
		play.Icon = ui.Pause
	}
	stop.Disabled, stop.Color = !p.Running(), a.ui.Theme.Danger
	stop.On = p.Running() && (a.blockedFor() > 0 || p.Stalled())

	grain := func(name string, g history.Grain) ui.Button {
		b := a.button(name, name, ui.NoIcon)
		b.On = p.Grain == g
		return b
	}
	speed := func(label, tip string, s player.Speed) ui.Button {
		return ui.Button{Name: label, Label: label, Tip: tip + " ([ and ])", On: p.Speed == s, Click: func() { p.Speed = s }}
	}
	host := func(label string, h program.Host) ui.Button {
		return ui.Button{
			Name: string(h), Label: label, Tip: "Run on the event loop of: " + label + " (H)",
			On: cmp.Or(a.config.Host, program.Browser) == h, Click: func() { a.setHost(h) },
		}
	}
	return []tool{
		{"", []ui.Button{a.button("examples", "Examples", ui.NoIcon), a.button("open", "Open", ui.NoIcon)}},
		{"", []ui.Button{a.button("restart", "", ui.Restart), a.button("back", "", ui.StepBack), play, a.button("forward", "", ui.StepForward), stop}},
		{"Step by", []ui.Button{
			grain("statement", history.ByStatement), grain("callback", history.ByCallback), grain("task", history.ByTask), grain("frame", history.ByFrame),
		}},
		{"Speed", []ui.Button{
			speed("guided", "Linger on each new step; waiting and repeats pass in real time", player.Guided),
			speed("1/100", "A hundredth of real time", player.Hundredth), speed("1/10", "A tenth of real time", player.Tenth),
			speed("real", "Real time", player.RealTime),
		}},
		{"Host", []ui.Button{host("browser", program.Browser), host("Node", program.Node), host("Node 10", program.Node10)}},
		{"", []ui.Button{a.button("theme", "", ui.Contrast), a.button("help", "?", ui.NoIcon)}},
	}
}

// drawToolbar cuts the toolbar off area. In a narrow window it drops its captions, and then wraps.
func (a *App) drawToolbar(area *ui.Rect) {
	u, tools := &a.ui, a.tools()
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
	title := ui.Font{Size: 16, Bold: true}
	width := min(u.Width(example.Title.String(), title), area.W/3) + 20
	question := u.Wrap(example.Question.String(), ui.Font{Size: 14}, area.W-width-4)
	watch := u.Wrap("Watch: "+example.Watch.String(), ui.Body, area.W-width-4)
	r := area.CutTop(max(42, 19*float64(len(question))+18*float64(len(watch)))).Inset(2, 0)
	if left := r.CutLeft(width); u.Width(example.Title.String(), title) < width {
		u.Label(left, example.Title.String(), title, u.Theme.Text)
	} else {
		u.Paragraph(left.CutLeft(width-10), example.Title.String(), ui.Large.Strong(), u.Theme.Text)
	}
	r.CutTop(3)
	u.Lines(r.CutTop(19*float64(len(question))), question, ui.Font{Size: 14}, u.Theme.Text)
	u.Lines(r, watch, ui.Body, u.Theme.Muted)
	area.H += gap - 2
	area.Y -= gap - 2
}

// clock is the time and frame at the cursor.
func (a *App) clock() string {
	text := fmt.Sprintf("%.3f ms", float64(a.player.Time())/1e6)
	if device := a.player.State().Device; device.Hz > 0 && a.player.Time() >= device.Phase {
		text += fmt.Sprintf(" · frame %d", int((a.player.Time()-device.Phase+1).Seconds()*device.Hz))
	}
	return text
}
