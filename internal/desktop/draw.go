package desktop

import (
	"cmp"
	"fmt"

	"github.com/frameloop/frameloop/internal/desktop/dialog"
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
	a.compact = bounds.H < compactHeight
	s := a.scene()
	area := bounds.Inset(gap, gap)
	a.drawToolbar(s, &area)
	a.drawLesson(&area)
	area.CutTop(gap)
	s.Sentence(area.CutBottom(sentenceHeight), ui.Button{Name: "orders", Label: u.Say("window.sentence.orders"), Tip: a.tips["next order"], Click: a.showOrders})
	area.CutBottom(gap)

	if tiles := a.arrange(s); tiles != nil {
		tiles(area)
	} else {
		u.Hint(area, u.Say("window.panes.none"))
	}
	if quiz, ok := a.dialog.(*dialog.Quiz); ok {
		quiz.Area = area
		if source, shown := u.Find("source pane"); shown {
			quiz.Area.CutLeft(min(source.W+gap, area.W/2+gap))
		}
		if timeline, shown := u.Find("timeline pane"); shown && timeline.Y > area.Center().Y {
			quiz.Area.CutBottom(timeline.H + gap)
		}
	}
	if a.dialog != nil {
		a.dialog.Draw(u)
	}
	a.drawNotice(area)
	u.End()
}

// model is the moment at the player's cursor, as the user has chosen to see it.
func (a *App) model() *panes.Scene {
	p := a.player
	playback := panes.Playback{
		Node: a.config.IsNode(), Held: p.Held(), Finished: p.Finished(),
		Replaying: p.Replaying(), Stalled: p.Stalled(), Flowing: p.Flowing(), Hurrying: p.Hurrying(),
	}
	// Until the run has a file to tell by, the panes stay where they were.
	playback.HasPage = a.reading.Page || len(p.History().Files()) == 0 && a.hadPage
	if failure, pos := p.Failure(); !failure.IsZero() {
		playback.Failure, playback.FailedAt = failure, panes.Position(pos)
	}
	return panes.Open(p.History(), panes.Viewpoint{
		Cursor: p.State().Cursor, Time: p.Time(), Language: a.ui.Language, Thread: a.thread, Selected: a.selected, Playback: playback,
		Frame: a.variables.Frame(p.State().Cursor),
	})
}

func (a *App) scene() *pane.Scene {
	if h := a.player.History(); h != a.drawn {
		a.drawn, a.console = h, pane.Console{}
	}
	model := a.model()
	a.hadPage = model.HasPage
	a.thread = model.Thread // a step back may have gone to before the worker began
	return &pane.Scene{
		UI: &a.ui, Model: model, Seek: a.player.Seek, Select: func(id trace.ID) { a.selected, a.tab = id, panes.CausesDetail },
		Show: func(tab panes.Detail) { a.tab = tab }, Choose: func(frame int) { a.variables.Choose(frame, model.Cursor) },
	}
}

func (a *App) drawConsole(s *pane.Scene, r ui.Rect) {
	header, body := a.panel(panes.ConsolePane, r)
	var console panes.Console
	s.Clipped(body, func() { console = a.console.Draw(s, body) })
	a.title(&header, console.Title)
	b := a.button("copy command", a.ui.Say("window.console.copy"), ui.NoIcon)
	header.W += 6
	a.ui.Button(header.CutRight(a.ui.ButtonWidth(b)).Inset(0, 3), b)
}

func (a *App) drawPage(s *pane.Scene, r ui.Rect) {
	u := &a.ui
	header, body := a.panel(panes.PagePane, r)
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
	header, body := a.panel(panes.DetailsPane, r)
	tabs, chosen := a.details(s.Model)
	a.drawDetailTabs(header, tabs, chosen)
	s.Clipped(body, func() {
		switch tabs[chosen].ID {
		case consoleDetail:
			a.console.Draw(s, body)
		case panes.OrdersDetail:
			s.Orders(body, a.playOrder)
		case panes.GapsDetail:
			s.Gaps(body)
		case panes.TreeDetail:
			a.tree.Draw(s, body)
		case panes.PoolDetail:
			s.Pool(body)
		case panes.VariablesDetail:
			a.variables.Draw(s, body, a.button("over", s.Say("variables.button.over"), ui.NoIcon), a.button("out", s.Say("variables.button.out"), ui.NoIcon))
		case panes.PromisesDetail:
			a.promises.Draw(s, body)
		case panes.TrafficDetail:
			s.Traffic(body)
		case panes.CausesDetail:
			s.Causes(body)
		case panes.FindingsDetail:
			s.Findings(body)
		}
	})
}

func (a *App) drawLoop(s *pane.Scene, r ui.Rect) {
	header, body := a.panel(panes.LoopPane, r)
	if threads := s.Model.Threads(); len(threads) > 1 {
		for i, thread := range threads {
			// The tabs before the chosen one's neighbour give way, so that each of many can be reached.
			if header.W > 60 && (i == 0 || len(threads) <= 4 || i >= int(s.Model.Thread)-1) {
				a.drawTab(&header, fmt.Sprint("thread ", thread.ID), thread.Label, thread.Chosen, func() { a.thread = thread.ID })
			}
		}
	} else if a.compact {
		s.Stages(header.Inset(0, 3))
		s.Clipped(body, func() { s.Queues(body) })
		return
	} else {
		a.title(&header, threads[0].Label)
		if schedule := a.player.Config().Schedule; schedule != "" {
			s.Label(header, words.Say("window.loop.schedule").Text("schedule", schedule).In(s.Language), ui.Small, s.Theme.Accent)
		}
	}
	s.Clipped(body, func() { s.Loop(body) })
}

func (a *App) drawTimeline(s *pane.Scene, r ui.Rect) {
	u := &a.ui
	header, body := a.panel(panes.TimelinePane, r)
	a.title(&header, s.Model.TimelineTitle())
	u.Label(header.CutLeft(210), s.Model.Clock(), ui.Body, u.Theme.Text)
	fit := a.button("fit", u.Say("window.timeline.auto"), ui.NoIcon)
	fit.On = a.timeline.Automatic()
	zoom := []ui.Button{a.button("zoom out", "", ui.Minus), a.button("zoom in", "", ui.Plus), fit}
	header.W += 6
	u.Group(header.CutRight(u.GroupWidth(zoom...)).Inset(0, 2), zoom...)
	header.CutRight(12)
	if !s.Model.Held { // what is to come would give the answer away
		a.timeline.Overview(s, header)
		a.timeline.Draw(s, body.Inset(6, 0))
	}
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
