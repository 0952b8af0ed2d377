package ui

const (
	notch    = 48 // how far one notch of the wheel scrolls
	barWidth = 10
)

type scroll struct {
	offset float64
	// away records that the user has scrolled up from the end of a list that follows its end.
	away bool
}

// List describes a scrolling list of rows of one height.
type List struct {
	Name      string
	Rows      int
	RowHeight float64
	// Follow keeps the last row in view, until the user scrolls up.
	Follow bool
	// Row draws one row. Only those in view are asked for.
	Row func(i int, r Rect)
}

// List draws l in r.
func (u *UI) List(r Rect, l List) {
	s := u.scroll(l.Name)
	height := float64(l.Rows) * l.RowHeight
	end := max(0, height-r.H)
	if l.Follow && !s.away {
		s.offset = end
	}
	s.offset = Clamp(s.offset, 0, end)
	moveTo := func(offset float64) { s.offset, s.away = Clamp(offset, 0, end), offset < end }
	u.Clipped(r, func() {
		if end > 0 {
			u.Add(Region{Name: l.Name, Rect: r, Wheel: func(e Event) { moveTo(s.offset + e.Scroll.Y*notch) }})
			u.scrollBar(l.Name, r.CutRight(barWidth), s.offset/end, r.H/height, func(share float64) { moveTo(share * end) })
		}
		for i := int(s.offset / l.RowHeight); i < l.Rows && float64(i)*l.RowHeight < s.offset+r.H; i++ {
			l.Row(i, Rect{r.X, r.Y + float64(i)*l.RowHeight - s.offset, r.W, l.RowHeight})
		}
	})
}

// Reveal scrolls the named list, which is drawn in r, just far enough to show a row.
func (u *UI) Reveal(name string, r Rect, row int, rowHeight float64) {
	s := u.scroll(name)
	top := float64(row) * rowHeight
	margin := Clamp((r.H-rowHeight)/2, 0, rowHeight)
	s.offset = Clamp(s.offset, top+rowHeight+margin-r.H, top-margin)
}

// Offset is how far the named list has been scrolled.
func (u *UI) Offset(name string) float64 { return u.scroll(name).offset }

func (u *UI) scroll(name string) *scroll {
	if u.scrolls[name] == nil {
		if u.scrolls == nil {
			u.scrolls = map[string]*scroll{}
		}
		u.scrolls[name] = &scroll{}
	}
	return u.scrolls[name]
}

func (u *UI) scrollBar(name string, track Rect, position, shown float64, moveTo func(share float64)) {
	length := Clamp(track.H*shown, min(20, track.H/2), track.H-1)
	drag := func(e Event) { moveTo((e.At.Y - track.Y - length/2) / (track.H - length)) }
	strength := 0.4
	if u.Add(Region{Name: name + " bar", Rect: track, Press: drag, Drag: drag}) {
		strength = 0.8
	}
	thumb := Rect{track.X, track.Y + position*(track.H-length), track.W, length}
	u.Fill(thumb.Inset(3, 1), 2, Mix(u.Theme.Panel, u.Theme.Muted, strength))
}
