package dialog

import (
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/words"
)

// An Item is one row of a menu.
type Item struct {
	Name, Label, Detail string
	// On marks a choice that is in force.
	On     bool
	Choose func()
}

// Menu is a list to choose from. It stays open unless a choice closes it.
type Menu struct {
	Title, Hint words.Message
	// Items is called for each drawing, so that the rows follow what has been chosen.
	Items func() []Item
	Close func()

	chosen int
	moved  bool
}

// Handle implements Dialog.
func (d *Menu) Handle(e ui.Event) {
	items := d.Items()
	if e.Kind == ui.KeyDown && e.Key == "Enter" && d.chosen < len(items) {
		items[d.chosen].Choose()
	} else if n := rowsMoved(e); n != 0 {
		d.chosen, d.moved = ui.Clamp(d.chosen+n, 0, len(items)-1), true
	}
}

// Draw implements Dialog.
func (d *Menu) Draw(u *ui.UI) {
	items := d.Items()
	header, body := u.Dialog(600, float64(max(1, len(items)))*rowHeight+62, d.Title.In(u.Language), d.Close)
	u.Label(header, d.Hint.In(u.Language), ui.Body, u.Theme.Muted)
	if d.moved {
		u.Reveal("menu", body, d.chosen, rowHeight)
		d.moved = false
	}
	u.List(body, ui.List{Name: "menu", Rows: len(items), RowHeight: rowHeight, Row: func(i int, r ui.Rect) {
		item := items[i]
		choice(u, ui.Region{Name: item.Name, Rect: r, Move: func(ui.Event) { d.chosen = i }, Click: item.Choose}, i == d.chosen)
		if sign := r.CutLeft(26).Centered(10, 10); item.On {
			u.Fill(sign, 5, u.Theme.Accent)
		} else {
			u.Stroke(sign, 5, 1, u.Theme.Muted)
		}
		r.CutRight(8)
		u.Trail(&r, words.Shorten(item.Detail, 36), ui.Small, u.Theme.Muted, 12)
		u.Label(r, item.Label, ui.Body, u.Theme.Text)
	}})
}
