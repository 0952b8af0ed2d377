// Package dialog has the cards that open over the window: the gallery, the file chooser and the list of keys.
package dialog

import "github.com/frameloop/frameloop/internal/desktop/ui"

const rowHeight = 24

// Dialog takes the keyboard while it is open. Esc closes every dialog, so none has to handle it.
type Dialog interface {
	Draw(u *ui.UI)
	Handle(e ui.Event)
}

// choice draws the background of a row that can be clicked.
func choice(u *ui.UI, region ui.Region, chosen bool) {
	region.Cursor = ui.Hand
	if hovered := u.Add(region); chosen {
		u.Fill(region.Rect, 5, u.Theme.Tint(u.Theme.Accent))
	} else if hovered {
		u.Fill(region.Rect, 5, u.Theme.Well)
	}
}

// rowsMoved is how far a key moves the choice in a list.
func rowsMoved(e ui.Event) int {
	if e.Kind != ui.KeyDown {
		return 0
	}
	return map[string]int{"ArrowUp": -1, "ArrowDown": 1, "PageUp": -10, "PageDown": 10}[e.Key]
}
