package desktop

import (
	"cmp"
	"fmt"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/pane"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Draw draws the whole window.
func (a *App) Draw(c ui.Canvas, bounds ui.Rect) {
	u := &a.ui
	u.Begin(c, bounds)
	s := a.scene()
	area := bounds.Inset(gap, gap)
	a.drawToolbar(&area)
	a.drawLesson(&area)
	area.CutTop(gap)
	a.drawSentence(s, area.CutBottom(sentenceHeight))
	area.CutBottom(gap)

	top, timeline := a.split("timeline", area, false, 1-ui.Clamp(area.H/5, 100, 170)/area.H)
	a.drawTimeline(s, timeline)
	panes := map[string]func(*pane.Scene, ui.Rect){
		"source": a.drawSource, "console": a.drawConsole, "page": a.drawPage, "details": a.drawDetails, "loop": a.drawLoop,
	}
	if draw := panes[a.maximized]; draw != nil {
		draw(s, top)
	} else {
		left, rest := a.split("left", top, true, 0.345)
		middle, loop := a.split("right", rest, true, 0.505)
		source, console := a.split("console", left, false, 0.62)
		page, details := a.split("page", middle, false, ui.Clamp((middle.W*0.6+32)/middle.H, 0.4, 0.61))
		a.drawSource(s, source)
		a.drawConsole(s, console)
		a.drawPage(s, page)
		a.drawDetails(s, details)
		a.drawLoop(s, loop)
	}
	if a.dialog != nil {
		a.dialog.Draw(u)
	}
	a.drawNotice(top)
	u.End()
}

func (a *App) scene() *pane.Scene {
	failure, _ := a.player.Failure()
	state := a.player.State()
	if int(a.thread) >= len(state.Threads) {
		a.thread = 0
	}
	return &pane.Scene{
		UI: &a.ui, History: a.player.History(), State: state, Time: a.player.Time(),
		Thread: a.thread, Selected: a.selected, Failure: failure, Seek: a.player.Seek,
		Select: func(id trace.ID) { a.selected, a.tab = id, "Causes" },
	}
}

func (a *App) drawConsole(s *pane.Scene, r ui.Rect) {
	header, body := a.panel("console", r)
	a.title(&header, "Console")
	b := a.button("copy command", "Copy as command", ui.NoIcon)
	header.W += 6
	a.ui.Button(header.CutRight(a.ui.ButtonWidth(b)).Inset(0, 3), b)
	s.Clipped(body, func() { a.console.Draw(s, body) })
}

func (a *App) drawPage(s *pane.Scene, r ui.Rect) {
	u := &a.ui
	header, body := a.panel("page", r)
	if a.config.IsNode() {
		a.title(&header, "Phases")
		u.Label(header, "the loop goes round them in turn", ui.Small, u.Theme.Muted)
		s.Clipped(body, func() { s.Phases(body) })
		return
	}
	s.Clipped(body, func() { a.page.Draw(s, body, a.focus == focusPage) })
	a.title(&header, "Page")
	keys := a.button("page keys", "Keys", ui.NoIcon)
	if keys.On = a.focus == focusPage; keys.On {
		// The click itself has taken the focus from the page by the time that this runs.
		keys.Tip, keys.Click = "The keyboard goes to the page. Esc gives it back.", func() {}
	}
	header.W += 6
	u.Button(header.CutRight(u.ButtonWidth(keys)).Inset(0, 3), keys)
	header.CutRight(4)
	zoom := a.button("page zoom", fmt.Sprintf("%.0f%%", 100*cmp.Or(a.page.Zoom(), 1)), ui.NoIcon)
	zoom.On, zoom.Tip = !a.page.Fitted(), zoom.Tip+". Ctrl and the wheel zoom at the pointer."
	u.Button(header.CutRight(u.ButtonWidth(zoom)).Inset(0, 3), zoom)
	header.CutRight(6)
	switch blocked := a.blockedFor(); {
	case blocked > 0:
		u.Label(header, "frozen for "+words.Duration(blocked), ui.Small.Strong(), u.Theme.Danger)
	case a.focus == focusPage:
		u.Label(header, "has the keys, until Esc", ui.Small, u.Theme.Accent)
	case s.State.Picture != nil && s.State.DOM.Dirty() && !a.player.Flowing():
		u.Label(header, "behind the DOM", ui.Small.Strong(), u.Theme.Warning)
	case s.State.Picture != nil:
		u.Label(header, "as last painted", ui.Small, u.Theme.Muted)
	}
}

// blockedFor is how long the running task has held up the loop, or 0 if it is not a long task yet.
func (a *App) blockedFor() time.Duration {
	if task := a.player.State().Main().Task(); task != nil && a.player.Time()-task.Started.Time > trace.LongTaskTime {
		return a.player.Time() - task.Started.Time
	}
	return 0
}

func (a *App) tabs() []string {
	if a.config.IsNode() {
		return []string{"Thread pool", "Causes", "Findings"}
	}
	return []string{"DOM", "Causes", "Findings"}
}

func (a *App) drawDetails(s *pane.Scene, r ui.Rect) {
	header, body := a.panel("details", r)
	chosen := cmp.Or(a.tab, a.tabs()[0])
	for _, tab := range a.tabs() {
		label := tab
		if n := len(s.History.Findings()); tab == "Findings" && n > 0 {
			label += fmt.Sprintf(" (%d)", n)
		}
		a.drawTab(&header, tab, label, tab == chosen, func() { a.tab = tab })
	}
	s.Clipped(body, func() {
		switch chosen {
		case "DOM":
			a.tree.Draw(s, body)
		case "Thread pool":
			s.Pool(body)
		case "Causes":
			s.Causes(body)
		case "Findings":
			s.Findings(body)
		}
	})
}

func (a *App) drawLoop(s *pane.Scene, r ui.Rect) {
	header, body := a.panel("loop", r)
	if threads := s.State.Threads; len(threads) > 1 {
		for i := int32(0); int(i) < len(threads) && header.W > 60; i++ {
			label := fmt.Sprint("Worker ", i)
			if i == 0 {
				label = "Event loop"
			}
			a.drawTab(&header, label, label, i == a.thread, func() { a.thread = i })
		}
	} else {
		a.title(&header, "Event loop")
		if a.config.Schedule != "" {
			a.ui.Label(header, "replaying schedule "+a.config.Schedule, ui.Small, a.ui.Theme.Accent)
		}
	}
	s.Clipped(body, func() { s.Loop(body, a.config.IsNode()) })
}

func (a *App) drawTimeline(s *pane.Scene, r ui.Rect) {
	u := &a.ui
	header, body := u.Panel(r)
	u.Add(ui.Region{Name: "timeline pane", Rect: r})
	a.title(&header, "Timeline")
	u.Label(header.CutLeft(210), a.clock(), ui.Body, u.Theme.Text)
	fit := a.button("fit", "auto", ui.NoIcon)
	fit.On = a.timeline.Automatic()
	zoom := []ui.Button{a.button("zoom out", "", ui.Minus), a.button("zoom in", "", ui.Plus), fit}
	header.W += 6
	u.Group(header.CutRight(u.GroupWidth(zoom...)).Inset(0, 2), zoom...)
	header.CutRight(12)
	a.timeline.Overview(s, header, a.player.End())
	a.timeline.Draw(s, body.Inset(6, 0))
}

func (a *App) drawNotice(over ui.Rect) {
	u := &a.ui
	if a.notice.text == "" {
		return
	}
	lines := u.Wrap(words.Shorten(a.notice.text, 600), ui.Body, min(over.W-60, 760))
	width := 0.0
	for _, line := range lines {
		width = max(width, u.Width(line, ui.Body))
	}
	height := float64(len(lines))*ui.Body.LineHeight() + 16
	over.CutBottom(10)
	box := over.CutBottom(height).Centered(width+28, height)
	color := u.Theme.Text
	if a.notice.problem {
		color = u.Theme.Danger
	}
	u.Fill(box, 8, color)
	u.Lines(box.Inset(14, 8), lines, ui.Body, u.Theme.Panel)
	u.Add(ui.Region{Name: "notice", Rect: box, Cursor: ui.Hand, Click: func() { a.notice = notice{} }})
}
