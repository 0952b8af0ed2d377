package dialog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/gallery"
)

// Examples lists the gallery, beside a preview of the chosen example.
type Examples struct {
	open    func(gallery.Example)
	dismiss func()

	all    []gallery.Example
	rows   []int // indexes into all; a chapter's heading is the complement of its first example's
	chosen int
	moved  bool
}

// NewExamples returns the dialog, with the example in the named file chosen.
func NewExamples(current string, open func(gallery.Example), dismiss func()) *Examples {
	d := &Examples{open: open, dismiss: dismiss, all: gallery.All(), moved: true}
	for i, e := range d.all {
		if i == 0 || e.Chapter.ID != d.all[i-1].Chapter.ID {
			d.rows = append(d.rows, ^i)
		}
		d.rows = append(d.rows, i)
		if e.File == current {
			d.chosen = i
		}
	}
	return d
}

// Handle implements Dialog.
func (d *Examples) Handle(e ui.Event) {
	if e.Kind == ui.KeyDown && e.Key == "Enter" {
		d.open(d.all[d.chosen])
	} else if n := rowsMoved(e); n != 0 {
		d.chosen, d.moved = ui.Clamp(d.chosen+n, 0, len(d.all)-1), true
	}
}

// Draw implements Dialog.
func (d *Examples) Draw(u *ui.UI) {
	header, body := u.Dialog(920, 900, u.Say("window.examples.title"), d.dismiss)
	u.Label(header, u.Say("window.examples.hint"), ui.Body, u.Theme.Muted)
	list := body.CutLeft(380)
	if d.moved {
		u.Reveal("examples", list, slices.Index(d.rows, d.chosen), rowHeight)
		d.moved = false
	}
	u.List(list, ui.List{Name: "examples", Rows: len(d.rows), RowHeight: rowHeight, Row: func(row int, r ui.Rect) {
		i := d.rows[row]
		if i < 0 {
			r.CutTop(4)
			u.Label(r, d.all[^i].Chapter.In(u.Language), ui.Small.Strong(), u.Theme.Muted)
			return
		}
		choice(u, ui.Region{
			Name: "example " + d.all[i].Name(), Rect: r,
			Move: func(ui.Event) { d.chosen = i }, Click: func() { d.open(d.all[i]) },
		}, i == d.chosen)
		number := r.CutLeft(26)
		u.Trail(&number, strconv.Itoa(i+1), ui.Small, u.Theme.Muted, 0)
		u.Label(r.Inset(10, 0), d.all[i].Title.In(u.Language), ui.Body, u.Theme.Text)
	}})
	body.CutLeft(14)
	preview(u, body, d.all[d.chosen])
}

func preview(u *ui.UI, r ui.Rect, e gallery.Example) {
	u.Fill(r, 8, u.Theme.Well)
	r = r.Inset(14, 12)
	write := func(text string, font ui.Font, ink ui.Color) {
		lines := u.Wrap(text, font, r.W)
		u.Lines(r.CutTop(float64(len(lines))*font.LineHeight()+8), lines, font, ink)
	}
	write(e.Title.In(u.Language), ui.Large.Strong(), u.Theme.Text)
	write(e.Question.In(u.Language), ui.Large, u.Theme.Text)
	lines := strings.Split(strings.TrimSpace(e.SourceIn(u.Language)), "\n")
	if room := max(1, int(r.H/ui.Compact.LineHeight())); len(lines) > room {
		lines = append(lines[:room-1], "…")
	}
	for _, line := range lines {
		u.Label(r.CutTop(ui.Compact.LineHeight()), line, ui.Compact, u.Theme.Muted)
	}
}
