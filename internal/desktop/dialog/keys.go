package dialog

import (
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Key is one line of the list of keys.
type Key struct{ Keys, Does words.Message }

// Keys lists what each key does.
type Keys struct {
	Keys  []Key
	Close func()
}

// Handle implements Dialog.
func (d *Keys) Handle(e ui.Event) {
	if e.Kind == ui.TextInput && e.Text == "?" {
		d.Close()
	}
}

// Draw implements Dialog.
func (d *Keys) Draw(u *ui.UI) {
	rows := (len(d.Keys) + 1) / 2
	header, body := u.Dialog(860, float64(rows)*rowHeight+62, u.Say("window.keys.title"), d.Close)
	u.Label(header, u.Say("window.keys.hint"), ui.Body, u.Theme.Muted)
	u.List(body, ui.List{Name: "keys", Rows: rows, RowHeight: rowHeight, Row: func(row int, r ui.Rect) {
		width := r.W / 2
		for i := row; i < len(d.Keys); i += rows {
			cell := r.CutLeft(width)
			u.Label(cell.CutLeft(124), d.Keys[i].Keys.In(u.Language), ui.Body.Strong(), u.Theme.Accent)
			u.Label(cell, d.Keys[i].Does.In(u.Language), ui.Body, u.Theme.Text)
		}
	}})
}
