package editor

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

// Note is a message shown beneath a line.
type Note struct {
	Line int
	Text string
}

// Marks is what the simulation adds to the text. Lines count from 1, and 0 is none.
type Marks struct {
	Running      int
	RunningColor ui.Color
	// Origin is the line that the selected item was queued from.
	Origin int
	Error  Note
}

// View shows a Buffer and edits it.
type View struct {
	// Name tells views apart. Each keeps its own scroll position.
	Name      string
	Buffer    *Buffer
	Language  Language
	Clipboard ui.Clipboard
	// Focus is called when the text is clicked.
	Focus func()

	ui      *ui.UI
	text    ui.Rect // where the text was last drawn
	column  float64
	rows    []row
	classes []class
	laidOut layoutKey
	note    Note
	shown   Marks

	composing string
	caret     ui.Rect // as last drawn, in caretRow
	caretRow  int
	showCaret bool
	goalX     float64
	goalAt    int
}

// CaretRect is where the caret is, for an input method to put its candidates. It follows edits that
// are still to be drawn, and is empty until the caret has been drawn once.
func (v *View) CaretRect() ui.Rect {
	caret := v.caret
	if !caret.Empty() {
		v.layOut()
		row := v.rowOf(v.Buffer.caret)
		caret.X = v.text.X + v.xOf(v.rows[row], v.Buffer.caret)
		caret.Y += float64(row-v.caretRow) * caret.H
	}
	return caret
}

// Draw draws the view in r.
func (v *View) Draw(u *ui.UI, r ui.Rect, marks Marks, focused bool) {
	r.CutTop(2)
	gutter := u.Width(strconv.Itoa(max(10, len(v.Buffer.starts))), ui.Compact) + 26
	if v.Language == Plain {
		gutter = 6
	}
	v.ui, v.note = u, marks.Error
	if text := (ui.Rect{X: r.X + gutter, Y: r.Y, W: max(40, r.W-gutter-12), H: r.H}); text != v.text {
		v.text, v.shown.Running = text, 0 // so that the running line stays in view
	}
	v.layOut()
	v.reveal(marks)

	height := ui.Code.LineHeight()
	u.Add(ui.Region{Name: "editor", Rect: r, Cursor: ui.Beam, Press: v.press, Drag: v.drag})
	u.List(r, ui.List{Name: v.Name, Rows: len(v.rows), RowHeight: height, Row: func(i int, cell ui.Rect) {
		u.Add(ui.Region{Name: "editor row", Rect: cell, Cursor: ui.Beam, Press: v.press, Drag: v.drag})
		v.drawBackground(v.rows[i], cell, marks)
		if note := v.rows[i].note; note != "" {
			u.Text(note, ui.Point{X: v.text.X, Y: cell.Center().Y}, ui.Small.Strong(), u.Theme.Danger)
			return
		}
		v.drawGutter(v.rows[i], ui.Rect{X: cell.X, Y: cell.Y, W: gutter - 4, H: cell.H}, marks)
		v.drawText(v.rows[i], cell)
		if focused && i == v.rowOf(v.Buffer.caret) {
			v.caretRow = i
			v.drawCaret(v.rows[i], cell)
		}
	}})
}

// reveal scrolls to whatever has just moved.
func (v *View) reveal(marks Marks) {
	toLine := func(line, before int) {
		if line != before && line > 0 {
			_, end := v.Buffer.Line(line)
			v.ui.Reveal(v.Name, v.text, v.rowOf(end), ui.Code.LineHeight())
		}
	}
	toLine(marks.Running, v.shown.Running)
	toLine(marks.Origin, v.shown.Origin)
	toLine(marks.Error.Line, v.shown.Error.Line)
	if v.showCaret {
		v.ui.Reveal(v.Name, v.text, v.rowOf(v.Buffer.caret), ui.Code.LineHeight())
	}
	v.shown, v.showCaret = marks, false
}

func (v *View) drawBackground(r row, cell ui.Rect, marks Marks) {
	u := v.ui
	switch r.line {
	case marks.Error.Line:
		u.Fill(cell, 0, u.Theme.Tint(u.Theme.Danger))
	case marks.Running:
		u.Fill(cell, 0, ui.Mix(u.Theme.Panel, marks.RunningColor, 0.2))
	case marks.Origin:
		u.Fill(cell, 0, u.Theme.Tint(u.Theme.Accent))
	}
	from, to := v.Buffer.Selection()
	if r.note == "" && from < to && from <= r.to && to > r.from {
		left, right := v.xOf(r, from), v.xOf(r, to)
		if to > r.to {
			right += v.column / 2
		}
		u.Fill(ui.Rect{X: v.text.X + left, Y: cell.Y, W: right - left, H: cell.H}, 0, ui.Fade(u.Theme.Accent, 0.28))
	}
}

func (v *View) drawGutter(r row, cell ui.Rect, marks Marks) {
	u := v.ui
	if !r.first || v.Language == Plain {
		return
	}
	number := strconv.Itoa(r.line)
	hovered := u.Add(ui.Region{
		Name: "line " + number, Rect: cell, Cursor: ui.Hand, Tip: u.Say("window.source.breakpoint-tip"),
		Click: func() { v.Buffer.ToggleBreakpoint(r.line) },
	})
	sign := cell.CutRight(13)
	switch r.line {
	case marks.Running:
		c := sign.Center()
		u.Polygon(marks.RunningColor, ui.Point{X: c.X - 3, Y: c.Y - 5}, ui.Point{X: c.X + 5, Y: c.Y}, ui.Point{X: c.X - 3, Y: c.Y + 5})
	case marks.Origin:
		u.Icon(sign, ui.Chevron, u.Theme.Accent)
	}
	ink := u.Theme.Muted
	if v.Buffer.Breakpoint(r.line) {
		u.Fill(ui.Rect{X: cell.X + 3, Y: cell.Y + 1, W: cell.W - 2, H: cell.H - 2}, 8, u.Theme.Danger)
		ink = u.Theme.Panel
	} else if hovered {
		ink = u.Theme.Danger
	}
	cell.CutRight(2)
	u.Trail(&cell, number, ui.Compact, ink, 0)
}

// drawText draws runs of ASCII in one colour at a time, and other characters one by one, so that
// each lands exactly where it was measured to be.
func (v *View) drawText(r row, cell ui.Rect) {
	text := v.Buffer.text
	at := ui.Point{X: v.text.X + r.indent, Y: cell.Center().Y}
	for from := r.from; from < r.to; {
		to, width := v.character(from)
		for printable(text[from]) && to < r.to && printable(text[to]) && v.classes[to] == v.classes[from] {
			next, advance := v.character(to)
			to, width = next, width+advance
		}
		if text[from] >= ' ' {
			v.ui.Text(text[from:to], at, ui.Code, v.classes[from].color(&v.ui.Theme))
		}
		from, at.X = to, at.X+width
	}
}

func printable(c byte) bool { return c >= ' ' && c < 0x7f }

func (v *View) drawCaret(r row, cell ui.Rect) {
	u := v.ui
	v.caret = ui.Rect{X: v.text.X + v.xOf(r, v.Buffer.caret), Y: cell.Y, W: 2, H: cell.H}
	if v.composing == "" {
		u.Fill(v.caret, 0, u.Theme.Accent)
		return
	}
	box := v.caret
	box.W = u.Width(v.composing, ui.Code) + 2
	box.X = max(v.text.X, min(box.X, v.text.Right()-box.W))
	u.Fill(box, 0, u.Theme.Tint(u.Theme.Accent))
	u.Label(box, v.composing, ui.Code, u.Theme.Text)
	u.Fill(box.CutBottom(1), 0, u.Theme.Accent)
}

func (v *View) offsetAt(p ui.Point) int {
	v.layOut()
	row := math.Floor((p.Y - v.text.Y) / ui.Code.LineHeight())
	return v.offsetIn(v.ui.TopRow(v.Name)+int(row), p.X-v.text.X)
}

func (v *View) press(e ui.Event) {
	v.Focus()
	b, offset := v.Buffer, v.offsetAt(e.At)
	switch e.Clicks {
	case 1:
		b.MoveTo(offset, e.Holds(ui.Shift))
	case 2:
		b.selectWord(offset)
	default:
		from, to := b.Line(b.LineOf(offset))
		b.Select(from, to+1)
	}
}

func (v *View) drag(e ui.Event) {
	v.Buffer.MoveTo(v.offsetAt(e.At), true)
	v.showCaret = !v.text.Contains(e.At)
}
