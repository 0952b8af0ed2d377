package desktop

import (
	"cmp"
	"fmt"

	"github.com/frameloop/frameloop/internal/desktop/pane"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Draw draws the whole window.
func (a *App) Draw(c ui.Canvas, bounds ui.Rect) {
	u := &a.ui
	u.Begin(c, bounds)
	s := a.scene()
	area := bounds.Inset(gap, gap)
	a.drawToolbar(s, &area)
	a.drawLesson(&area)
	area.CutTop(gap)
	s.Sentence(area.CutBottom(sentenceHeight))
	area.CutBottom(gap)

	top, timeline := a.split("timeline", area, false, 1-ui.Clamp(area.H/5, 100, 170)/area.H)
	a.drawTimeline(s, timeline)
	drawings := map[string]func(*pane.Scene, ui.Rect){
		"source": a.drawSource, "console": a.drawConsole, "page": a.drawPage, "details": a.drawDetails, "loop": a.drawLoop,
	}
	if draw := drawings[a.maximized]; draw != nil {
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

// model is the moment at the player's cursor, as the user has chosen to see it.
func (a *App) model() *panes.Scene {
	p := a.player
	playback := panes.Playback{
		Node: a.config.IsNode(), Finished: p.Finished(), Replaying: p.Replaying(), Stalled: p.Stalled(), Flowing: p.Flowing(), Hurrying: p.Hurrying(),
	}
	if failure, pos := p.Failure(); !failure.IsZero() {
		playback.Failure, playback.FailedAt = failure, panes.Position(pos)
	}
	return panes.Open(p.History(), panes.Viewpoint{
		Cursor: p.State().Cursor, Time: p.Time(), Language: a.ui.Language, Thread: a.thread, Selected: a.selected, Playback: playback,
	})
}

func (a *App) scene() *pane.Scene {
	if h := a.player.History(); h != a.drawn {
		a.drawn, a.console = h, pane.Console{}
	}
	model := a.model()
	a.thread = model.Thread // a step back may have gone to before the worker began
	return &pane.Scene{UI: &a.ui, Model: model, Seek: a.player.Seek, Select: func(id trace.ID) { a.selected, a.tab = id, panes.CausesDetail }}
}

func (a *App) drawConsole(s *pane.Scene, r ui.Rect) {
	header, body := a.panel("console", r)
	var console panes.Console
	s.Clipped(body, func() { console = a.console.Draw(s, body) })
	a.title(&header, console.Title)
	b := a.button("copy command", a.ui.Say("window.console.copy"), ui.NoIcon)
	header.W += 6
	a.ui.Button(header.CutRight(a.ui.ButtonWidth(b)).Inset(0, 3), b)
}

func (a *App) drawPage(s *pane.Scene, r ui.Rect) {
	u := &a.ui
	header, body := a.panel("page", r)
	if s.Model.Node {
		var phases panes.Phases
		s.Clipped(body, func() { phases = s.Phases(body) })
		a.title(&header, phases.Title)
		u.Label(header, phases.Subtitle, ui.Small, u.Theme.Muted)
		return
	}
	page := s.Model.Page()
	s.Clipped(body, func() { a.page.Draw(s, body, page, a.focus == focusPage) })
	a.title(&header, page.Title)
	keys := a.button("page keys", u.Say("window.page.keys"), ui.NoIcon)
	if keys.On = a.focus == focusPage; keys.On {
		// The click itself has taken the focus from the page by the time that this runs.
		keys.Tip, keys.Click = u.Say("window.page.keys-tip"), func() {}
	}
	header.W += 6
	u.Button(header.CutRight(u.ButtonWidth(keys)).Inset(0, 3), keys)
	header.CutRight(4)
	zoom := a.button("page zoom", fmt.Sprintf("%.0f%%", 100*cmp.Or(a.page.Zoom(), 1)), ui.NoIcon)
	zoom.On, zoom.Tip = !a.page.Fitted(), words.Say("window.page.zoom-tip").Text("tip", zoom.Tip).In(u.Language)
	u.Button(header.CutRight(u.ButtonWidth(zoom)).Inset(0, 3), zoom)
	header.CutRight(6)
	switch status := page.Status; {
	case keys.On && status.Role != colors.Danger:
		u.Label(header, u.Say("window.page.has-keys"), ui.Small, u.Theme.Accent)
	case status.Role == colors.Muted:
		u.Label(header, status.Text, ui.Small, u.Theme.Muted)
	default:
		u.Label(header, status.Text, ui.Small.Strong(), u.Theme.Of(status.Role))
	}
}

func (a *App) drawDetails(s *pane.Scene, r ui.Rect) {
	header, body := a.panel("details", r)
	tabs := s.Model.Details()
	chosen := cmp.Or(a.tab, tabs[0].ID)
	for _, tab := range tabs {
		a.drawTab(&header, string(tab.ID)+" tab", tab.Label, tab.ID == chosen, func() { a.tab = tab.ID })
	}
	s.Clipped(body, func() {
		switch chosen {
		case panes.TreeDetail:
			a.tree.Draw(s, body)
		case panes.PoolDetail:
			s.Pool(body)
		case panes.CausesDetail:
			s.Causes(body)
		case panes.FindingsDetail:
			s.Findings(body)
		}
	})
}

func (a *App) drawLoop(s *pane.Scene, r ui.Rect) {
	header, body := a.panel("loop", r)
	if threads := s.Model.Threads(); len(threads) > 1 {
		for _, thread := range threads {
			if header.W > 60 {
				a.drawTab(&header, fmt.Sprint("thread ", thread.ID), thread.Label, thread.Chosen, func() { a.thread = thread.ID })
			}
		}
	} else {
		a.title(&header, threads[0].Label)
		if a.config.Schedule != "" {
			s.Label(header, words.Say("window.loop.schedule").Text("schedule", a.config.Schedule).In(s.Language), ui.Small, s.Theme.Accent)
		}
	}
	s.Clipped(body, func() { s.Loop(body) })
}

func (a *App) drawTimeline(s *pane.Scene, r ui.Rect) {
	u := &a.ui
	header, body := u.Panel(r)
	u.Add(ui.Region{Name: "timeline pane", Rect: r})
	a.title(&header, s.Model.TimelineTitle())
	u.Label(header.CutLeft(210), s.Model.Clock(), ui.Body, u.Theme.Text)
	fit := a.button("fit", u.Say("window.timeline.auto"), ui.NoIcon)
	fit.On = a.timeline.Automatic()
	zoom := []ui.Button{a.button("zoom out", "", ui.Minus), a.button("zoom in", "", ui.Plus), fit}
	header.W += 6
	u.Group(header.CutRight(u.GroupWidth(zoom...)).Inset(0, 2), zoom...)
	header.CutRight(12)
	a.timeline.Overview(s, header)
	a.timeline.Draw(s, body.Inset(6, 0))
}

func (a *App) drawNotice(over ui.Rect) {
	u := &a.ui
	if a.notice.text.IsZero() {
		return
	}
	lines := u.Wrap(words.Shorten(a.notice.text.In(u.Language), 600), ui.Body, min(over.W-60, 760))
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
