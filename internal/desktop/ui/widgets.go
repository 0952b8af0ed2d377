package ui

// Button describes a push button, or one choice in a row of them.
type Button struct {
	Name  string
	Label string
	Icon  Icon
	Tip   string
	// On marks the chosen one of a row, or the button that the eye should find first.
	On       bool
	Disabled bool
	// Color replaces the accent colour of a button that is on.
	Color Color
	Click func()
}

const iconSize = 14

// ButtonWidth is the room that b needs.
func (u *UI) ButtonWidth(b Button) float64 {
	switch {
	case b.Label == "":
		return 30
	case b.Icon == NoIcon:
		return u.Width(b.Label, Body) + 16
	}
	return u.Width(b.Label, Body) + iconSize + 22
}

// Button draws b in r.
func (u *UI) Button(r Rect, b Button) {
	u.Fill(r, 6, u.Theme.Panel)
	u.Stroke(r, 6, 1, u.Theme.Border)
	if b.On {
		u.face(r, r, 6, b)
	} else {
		u.face(r, r.Inset(1, 1), 5, b)
	}
}

// GroupWidth is the room that a row of joined buttons needs.
func (u *UI) GroupWidth(buttons ...Button) float64 {
	width := 4.0
	for _, b := range buttons {
		width += u.ButtonWidth(b)
	}
	return width
}

// Group draws a row of joined buttons at the left of r.
func (u *UI) Group(r Rect, buttons ...Button) {
	r.W = u.GroupWidth(buttons...)
	u.Fill(r, 6, u.Theme.Panel)
	u.Stroke(r, 6, 1, u.Theme.Border)
	r = r.Inset(2, 0)
	for _, b := range buttons {
		cell := r.CutLeft(u.ButtonWidth(b))
		u.face(cell, cell.Inset(0, 2), 4, b)
	}
}

func (u *UI) face(r, background Rect, radius float64, b Button) {
	region := Region{Name: b.Name, Rect: r, Tip: b.Tip}
	if !b.Disabled {
		region.Click, region.Cursor = b.Click, Hand
	}
	hovered := u.Add(region)
	if b.Color.A == 0 {
		b.Color = u.Theme.Accent
	}
	ink := u.Theme.Text
	switch {
	case b.Disabled:
		ink = Mix(u.Theme.Panel, u.Theme.Muted, 0.5)
	case b.On:
		u.Fill(background, radius, b.Color)
		ink = u.Theme.Panel
	case hovered:
		u.Fill(background, radius, u.Theme.Tint(u.Theme.Accent))
	}
	content := r.Centered(u.ButtonWidth(b)-16, r.H)
	if b.Icon != NoIcon {
		u.Icon(content.CutLeft(iconSize), b.Icon, ink)
		content.CutLeft(6)
	}
	u.Text(b.Label, Point{content.X, content.Center().Y}, Body, ink)
}

// Tag draws a short word on a solid colour at the left of r, and cuts it off r.
func (u *UI) Tag(r *Rect, word string, c Color) {
	font := Font{Size: 11, Bold: true}
	cell := r.CutLeft(u.Width(word, font) + 10)
	u.Fill(cell.Centered(cell.W, 16), 4, c)
	u.Centered(cell, word, font, u.Theme.Panel)
	r.CutLeft(5)
}

// HeaderHeight is the height of a panel's title bar.
const HeaderHeight = 28

// Panel draws a card, and returns its title bar and the area beneath.
func (u *UI) Panel(r Rect) (header, body Rect) {
	u.Fill(r, 8, u.Theme.Panel)
	u.Stroke(r, 8, 1, u.Theme.Border)
	header = r.CutTop(HeaderHeight)
	u.Fill(Rect{header.X, header.Bottom() - 1, header.W, 1}, 0, u.Theme.Border)
	r.CutBottom(4)
	return header.Inset(10, 0), r.Inset(1, 0)
}

// Splitter makes the gap r a handle that reports where it is dragged to.
func (u *UI) Splitter(name string, r Rect, moved func(Point)) {
	cursor, grip := ResizeRows, r.Centered(32, 2)
	if r.H > r.W {
		cursor, grip = ResizeColumns, r.Centered(2, 32)
	}
	ink := u.Theme.Border
	if u.Add(Region{Name: name, Rect: r, Cursor: cursor, Drag: func(e Event) { moved(e.At) }}) {
		ink = u.Theme.Accent
	}
	u.Fill(grip, 1, ink)
}

// Dialog shades the window and draws a card of at most the given size over it. A click outside
// the card calls dismiss.
func (u *UI) Dialog(w, h float64, title string, dismiss func()) (header, body Rect) {
	u.Fill(u.bounds, 0, u.Theme.Shade)
	u.Add(Region{Name: "outside", Rect: u.bounds, Solid: true, Click: dismiss})
	body = u.bounds.Centered(min(w, u.bounds.W-32), min(h, u.bounds.H-32))
	u.Add(Region{Name: "dialog", Rect: body, Solid: true})
	u.Fill(body, 10, u.Theme.Panel)
	u.Stroke(body, 10, 1, u.Theme.Border)
	body = body.Inset(16, 12)
	header = body.CutTop(28)
	u.Button(header.CutRight(30), Button{Name: "close", Icon: Cross, Tip: u.Say("window.dialog.close-tip"), Click: dismiss})
	u.Lead(&header, title, Large.Strong(), u.Theme.Text, 14)
	body.CutTop(8)
	return header, body
}
