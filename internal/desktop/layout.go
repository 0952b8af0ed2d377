package desktop

import (
	"cmp"
	"math"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/panes"
)

const (
	gap            = 6
	sentenceHeight = 44
	tabGap         = 14
	// smallestPane is the least width or height that dragging a divider leaves a pane.
	smallestPane = 96
)

// split divides area in two with a divider that can be dragged, and returns the two parts. Until it
// is, the first part gets the given share. The names are those of the settings file.
func (a *App) split(name string, area ui.Rect, sideBySide bool, share float64) (first, second ui.Rect) {
	whole := area
	cut, length := area.CutTop, area.H
	if sideBySide {
		cut, length = area.CutLeft, area.W
	}
	least := min(smallestPane, length/3)
	if sideBySide {
		least = min(2*smallestPane+40, length/3)
	}
	first = cut(math.Round(ui.Clamp(cmp.Or(a.settings.Splits[name], share)*length, least, length-least-gap)))
	a.ui.Splitter("divider "+name, cut(gap), func(to ui.Point) {
		at := to.Y - whole.Y
		if sideBySide {
			at = to.X - whole.X
		}
		if a.settings.Splits == nil {
			a.settings.Splits = map[string]float64{}
		}
		a.settings.Splits[name], a.settingsChanged = math.Round(1000*ui.Clamp((at-gap/2)/length, 0.01, 0.99))/1000, true
	})
	return first, area
}

// panel draws a pane's card. A double click on its title bar gives it the room of all the panes.
func (a *App) panel(id panes.Pane, r ui.Rect) (header, body ui.Rect) {
	name := string(id)
	header, body = a.ui.Panel(r)
	a.ui.Add(ui.Region{Name: name + " pane", Rect: r})
	a.ui.Add(ui.Region{Name: name + " title", Rect: header, Tip: a.ui.Say("window.pane.enlarge-tip"), Press: func(e ui.Event) {
		switch {
		case e.Clicks != 2:
		case a.maximized == id:
			a.maximized = ""
		default:
			a.maximized = id
		}
	}})
	header.W += 6
	cross, ink := header.CutRight(20), a.ui.Theme.Muted
	if a.ui.Add(ui.Region{Name: "close " + name, Rect: cross, Cursor: ui.Hand, Tip: a.ui.Say("window.pane.close-tip"), Click: func() { a.setOpen(id, false) }}) {
		ink = a.ui.Theme.Accent
	}
	a.ui.Icon(cross, ui.Cross, ink)
	header.CutRight(8)
	return header, body
}

// title draws a pane's name, and cuts it off its title bar.
func (a *App) title(header *ui.Rect, text string) {
	a.ui.Lead(header, text, ui.Body.Strong(), a.ui.Theme.Text, 8)
}

// drawTab draws one of the titles of a pane that has several, and cuts it off the title bar.
func (a *App) drawTab(header *ui.Rect, name, label string, chosen bool, choose func()) {
	u := &a.ui
	cell := header.CutLeft(u.Width(label, ui.Body.Strong()))
	header.CutLeft(tabGap)
	hovered := u.Add(ui.Region{Name: name, Rect: cell.Inset(-6, 0), Cursor: ui.Hand, Click: choose})
	switch {
	case chosen:
		u.Centered(cell, label, ui.Body.Strong(), u.Theme.Text)
		u.Fill(cell.CutBottom(2), 0, u.Theme.Accent)
	case hovered:
		u.Centered(cell, label, ui.Body, u.Theme.Accent)
	default:
		u.Centered(cell, label, ui.Body, u.Theme.Muted)
	}
}
