package desktop

import (
	"slices"

	"github.com/frameloop/frameloop/internal/desktop/dialog"
	"github.com/frameloop/frameloop/internal/desktop/pane"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
)

// compactHeight is the height below which the window is laid out for a projector: the source gets all
// of its column, the console is a tab of the details, and the timeline is closed unless it is asked for.
const compactHeight = 600

// A tile draws one pane or several in an area. It is nil if they are all closed.
type tile func(ui.Rect)

// divide joins two tiles at a divider. If one is closed, the other gets its room.
func (a *App) divide(name string, sideBySide bool, share func(ui.Rect) float64, first, second tile) tile {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	return func(area ui.Rect) {
		one, other := a.split(name, area, sideBySide, share(area))
		first(one)
		second(other)
	}
}

func (a *App) beside(name string, share float64, left, right tile) tile {
	return a.divide(name, true, func(ui.Rect) float64 { return share }, left, right)
}

func (a *App) above(name string, share float64, top, bottom tile) tile {
	return a.divide(name, false, func(ui.Rect) float64 { return share }, top, bottom)
}

// arrange returns the tile of all the open panes.
func (a *App) arrange(s *pane.Scene) tile {
	tileOf := func(id panes.Pane, draw func(*pane.Scene, ui.Rect)) tile {
		if !a.isOpen(s.Model, id) || a.maximized != "" && a.maximized != id && id != panes.TimelinePane {
			return nil
		}
		return func(r ui.Rect) { draw(s, r) }
	}
	if !a.isOpen(s.Model, a.maximized) {
		a.maximized = ""
	}
	source, loop, page := tileOf(panes.SourcePane, a.drawSource), tileOf(panes.LoopPane, a.drawLoop), tileOf(panes.PagePane, a.drawPage)
	console, details := tileOf(panes.ConsolePane, a.drawConsole), tileOf(panes.DetailsPane, a.drawDetails)
	if a.compact && details == nil {
		details = console
	}
	pageShare := func(r ui.Rect) float64 { return ui.Clamp((r.W*0.6+32)/r.H, 0.4, 0.61) }
	var top tile
	switch {
	case a.compact && page == nil:
		top = a.beside("compact-script-left", 0.5, source, a.above("compact-loop", 0.69, loop, details))
	case a.compact && s.Model.Node:
		top = a.beside("compact-node-left", 0.43, source, a.beside("compact-node-right", 0.5, a.above("compact-page", 0.54, page, details), loop))
	case a.compact:
		top = a.beside("compact-left", 0.38, source, a.beside("compact-right", 0.47, a.above("compact-page", 0.54, page, details), loop))
	case page == nil:
		top = a.beside("script-left", 0.36, source, a.beside("script-right", 0.52, loop, a.above("script-console", 0.42, console, details)))
	default:
		top = a.beside("left", 0.345, a.above("console", 0.62, source, console), a.beside("right", 0.505, a.divide("page", false, pageShare, page, details), loop))
	}
	timelineShare := func(r ui.Rect) float64 { return 1 - ui.Clamp(r.H/5, 100, 170)/r.H }
	return a.divide("timeline", false, timelineShare, top, tileOf(panes.TimelinePane, a.drawTimeline))
}

// opensByItself reports whether a pane is open until the user says otherwise.
func (a *App) opensByItself(model *panes.Scene, id panes.Pane) bool {
	needed := slices.ContainsFunc(model.Places(), func(p panes.Place) bool { return p.ID == id && p.Needed })
	return needed && (!a.compact || id != panes.TimelinePane)
}

func (a *App) isOpen(model *panes.Scene, id panes.Pane) bool {
	if open, chosen := a.settings.Panes[string(id)]; chosen {
		return open
	}
	return a.opensByItself(model, id)
}

func (a *App) setOpen(id panes.Pane, open bool) {
	model := a.model()
	if a.isOpen(model, id) == open {
		return
	}
	if a.settings.Panes == nil {
		a.settings.Panes = map[string]bool{}
	}
	if a.settings.Panes[string(id)], a.settingsChanged = open, true; open == a.opensByItself(model, id) {
		delete(a.settings.Panes, string(id))
	}
}

func (a *App) choosePanes() {
	a.dialog = &dialog.Menu{Title: words.Say("window.toolbar.panes"), Hint: words.Say("window.panes.hint"), Close: a.closeDialog, Items: func() (items []dialog.Item) {
		model := a.model()
		for _, place := range model.Places() {
			open := a.isOpen(model, place.ID)
			items = append(items, dialog.Item{Name: "show " + string(place.ID), Label: place.Label, On: open, Choose: func() { a.setOpen(place.ID, !open) }})
		}
		return items
	}}
}

// consoleDetail is the console's tab, while it has no pane of its own.
const consoleDetail panes.Detail = "console"

// details returns the tabs of the details pane, and the one that is on show.
func (a *App) details(model *panes.Scene) (tabs []panes.Tab, chosen int) {
	if tabs = model.Details(); a.compact && a.isOpen(model, panes.ConsolePane) {
		tabs = slices.Insert(tabs, 0, panes.Tab{ID: consoleDetail, Label: model.Console(panes.Range{}).Title})
	}
	return tabs, max(0, slices.IndexFunc(tabs, func(tab panes.Tab) bool { return tab.ID == a.tab }))
}

func (a *App) showDetail(id panes.Detail) {
	a.tab = id
	a.setOpen(panes.DetailsPane, true)
}

// drawDetailTabs draws the tabs that fit, the chosen one always, and then a button for the rest.
func (a *App) drawDetailTabs(header ui.Rect, tabs []panes.Tab, chosen int) {
	u := &a.ui
	width := func(tabs ...panes.Tab) (sum float64) {
		for _, tab := range tabs {
			sum += u.Width(tab.Label, ui.Body.Strong()) + tabGap
		}
		return sum
	}
	room := header.W + tabGap
	if width(tabs...) > room {
		more := ui.Button{Name: "more tabs", Label: "…", Tip: a.tips["tab"], Click: a.chooseDetail}
		header.W += 6
		u.Button(header.CutRight(u.ButtonWidth(more)).Inset(0, 3), more)
		room = header.W + tabGap/2
	}
	room -= width(tabs[chosen])
	for i, tab := range tabs {
		if i != chosen {
			if room -= width(tab); room < 0 {
				continue
			}
		}
		a.drawTab(&header, string(tab.ID)+" tab", tab.Label, i == chosen, func() { a.tab = tab.ID })
	}
}

func (a *App) chooseDetail() {
	a.dialog = &dialog.Menu{Title: words.Say("window.details.title"), Close: a.closeDialog, Items: func() (items []dialog.Item) {
		tabs, chosen := a.details(a.model())
		for i, tab := range tabs {
			items = append(items, dialog.Item{Name: "choose " + string(tab.ID), Label: tab.Label, On: i == chosen, Choose: func() { a.tab, a.dialog = tab.ID, nil }})
		}
		return items
	}}
}
