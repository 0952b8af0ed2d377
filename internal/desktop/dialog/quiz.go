package dialog

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/panes"
)

// Quiz lets a student put the output in order. It leaves the source in view.
type Quiz struct {
	// Area is where it is drawn.
	Area ui.Rect
	// Model is nil until the program has been run.
	Model *panes.Quiz
	// Check is given a whole guess, and sets the model's verdict when it has one.
	Check func(guess []string)
	Close func()

	guess    []int // indexes of the model's lines
	chosen   int   // among those that are left
	checking bool
}

func (d *Quiz) left() (left []int) {
	for i := range d.Model.Lines {
		if !slices.Contains(d.guess, i) {
			left = append(left, i)
		}
	}
	return left
}

func (d *Quiz) place(line int) {
	if !d.checking && !slices.Contains(d.guess, line) {
		d.guess = append(d.guess, line)
		d.chosen = ui.Clamp(d.chosen, 0, len(d.left())-1)
	}
}

func (d *Quiz) takeBack(line int) {
	if !d.checking {
		d.guess = slices.DeleteFunc(d.guess, func(placed int) bool { return placed == line })
	}
}

// proceed does what the main button says.
func (d *Quiz) proceed() {
	switch {
	case d.Model.Verdict != nil || len(d.Model.Lines) == 0:
		d.Close()
	case !d.checking:
		var guess []string
		for _, line := range d.guess {
			guess = append(guess, d.Model.Lines[line])
		}
		d.checking = true
		d.Check(guess)
	}
}

// Handle implements Dialog.
func (d *Quiz) Handle(e ui.Event) {
	if d.Model == nil || e.Kind != ui.KeyDown {
		return
	}
	switch left := d.left(); {
	case e.Key == "Enter" && e.Repeat:
	case e.Key == "Enter" && len(left) > 0:
		d.place(left[d.chosen])
	case e.Key == "Enter":
		d.proceed()
	case e.Key == "Backspace" && len(d.guess) > 0:
		d.takeBack(d.guess[len(d.guess)-1])
	default:
		d.chosen = ui.Clamp(d.chosen+rowsMoved(e), 0, len(left)-1)
	}
}

// Draw implements Dialog.
func (d *Quiz) Draw(u *ui.UI) {
	u.Fill(d.Area, 0, u.Theme.Desk)
	header, body := u.Panel(d.Area)
	u.Add(ui.Region{Name: "dialog", Rect: d.Area, Solid: true})
	header.W += 6
	u.Button(header.CutRight(30).Inset(0, 3), ui.Button{Name: "close", Icon: ui.Cross, Tip: u.Say("window.dialog.close-tip"), Click: d.Close})
	u.Label(header, u.Say("window.quiz.title"), ui.Body.Strong(), u.Theme.Text)
	if body = body.Inset(12, 6); d.Model == nil {
		u.Hint(body, u.Say("window.quiz.wait"))
		return
	}
	verdict, text, ink := d.Model.Verdict, d.Model.Hint, u.Theme.Text
	next := ui.Button{Name: "check", Label: u.Say("window.quiz.check"), On: true, Disabled: d.checking || len(d.left()) > 0, Click: d.proceed}
	switch {
	case verdict != nil:
		text, ink, next.Label, next.Disabled = verdict.Text, u.Theme.Of(verdict.Role), verdict.Button, false
	case len(d.Model.Lines) == 0:
		next.Label = u.Say("window.quiz.back")
	}
	lines := u.Wrap(text, ui.Large, body.W)
	u.Lines(body.CutTop(float64(len(lines))*ui.Large.LineHeight()+6), lines, ui.Large, ink)
	footer := body.CutBottom(28)
	u.Button(footer.CutRight(u.ButtonWidth(next)+24), next)
	if verdict == nil && len(d.Model.Lines) > 0 {
		u.Label(footer, u.Say("window.quiz.keys"), ui.Small, u.Theme.Muted)
	}
	if body.CutBottom(6); len(d.Model.Lines) > 0 {
		d.drawLines(u, body)
	}
}

func (d *Quiz) drawLines(u *ui.UI, r ui.Rect) {
	verdict, first := d.Model.Verdict, r.CutLeft(r.W/2-5)
	r.CutLeft(10)
	column(u, r, "guess", u.Say("window.quiz.guess"), len(d.guess), func(i int, cell ui.Rect) {
		line, ink := d.guess[i], u.Theme.Text
		if verdict == nil {
			choice(u, ui.Region{Name: fmt.Sprint("guess ", i), Rect: cell, Click: func() { d.takeBack(line) }}, false)
		} else {
			ink = mark(u, cell, verdict, i)
		}
		numbered(u, cell, i, d.Model.Lines[line], ink)
	})
	if verdict != nil {
		column(u, first, "printed", u.Say("window.quiz.printed"), len(verdict.Printed), func(i int, cell ui.Rect) {
			numbered(u, cell, i, verdict.Printed[i], mark(u, cell, verdict, i))
		})
		return
	}
	left := d.left()
	column(u, first, "lines", u.Say("window.quiz.lines"), len(left), func(i int, cell ui.Rect) {
		text := d.Model.Lines[left[i]]
		choice(u, ui.Region{Name: fmt.Sprint("unplaced ", left[i]), Rect: cell, Move: func(ui.Event) { d.chosen = i }, Click: func() { d.place(left[i]) }}, i == d.chosen)
		u.Label(cell.Inset(8, 0), text, ui.Code, u.Theme.Text)
	})
}

func column(u *ui.UI, r ui.Rect, name, title string, rows int, row func(int, ui.Rect)) {
	u.Label(r.CutTop(20), title, ui.Small.Strong(), u.Theme.Muted)
	u.Stroke(r, 6, 1, u.Theme.Border)
	// A short window gets closer rows before it gets a scroll bar.
	height := ui.Clamp((r.H-6)/float64(max(1, rows)), ui.Code.LineHeight(), rowHeight+4)
	u.List(r.Inset(3, 3), ui.List{Name: name, Rows: rows, RowHeight: height, Row: row})
}

// mark tints the first row that differs, and returns a row's ink.
func mark(u *ui.UI, r ui.Rect, verdict *panes.Verdict, row int) ui.Color {
	switch {
	case row < verdict.Agreed:
		return u.Theme.Text
	case row > verdict.Agreed:
		return u.Theme.Muted
	}
	u.Fill(r, 5, u.Theme.Tint(u.Theme.Of(verdict.Role)))
	return u.Theme.Of(verdict.Role)
}

func numbered(u *ui.UI, r ui.Rect, row int, text string, ink ui.Color) {
	number := r.CutLeft(22)
	u.Trail(&number, strconv.Itoa(row+1), ui.Small, u.Theme.Muted, 0)
	u.Label(r.Inset(8, 0), text, ui.Code, ink)
}
