package ui

const (
	notch    = 48 // how far one notch of the wheel scrolls
	barWidth = 10
)

type scroll struct {
	top float64 // in rows; a touchpad moves by less than one at a time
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
	// InView, if set, is told which rows there is room for, before any is drawn.
	InView func(top, count int)
	// Row draws one row. Only those in view are asked for.
	Row func(i int, r Rect)
}

// List draws l in r. It shows whole rows only, so no text is ever cut through.
func (u *UI) List(r Rect, l List) {
	s, shown := u.scroll(l.Name), rowsIn(r, l.RowHeight)
	end := float64(max(0, l.Rows-shown))
	if l.Follow && !s.away {
		s.top = end
	}
	s.top = Clamp(s.top, 0, end)
	moveTo := func(top float64) { s.top, s.away = Clamp(top, 0, end), top < end }
	u.Clipped(r, func() {
		if end > 0 {
			u.Add(Region{Name: l.Name, Rect: r, Wheel: func(e Event) { moveTo(s.top + e.Scroll.Y*notch/l.RowHeight) }})
			u.scrollBar(l.Name, r.CutRight(barWidth), s.top/end, float64(shown)/float64(l.Rows), func(share float64) { moveTo(share * end) })
		}
		top := u.TopRow(l.Name)
		if l.InView != nil {
			l.InView(top, shown)
		}
		for i := top; i < min(l.Rows, top+shown); i++ {
			l.Row(i, Rect{r.X, r.Y + float64(i-top)*l.RowHeight, r.W, l.RowHeight})
		}
	})
}

// Reveal scrolls the named list, which is drawn in r, just far enough to show a row and its neighbours.
func (u *UI) Reveal(name string, r Rect, row int, rowHeight float64) {
	s, shown := u.scroll(name), rowsIn(r, rowHeight)
	margin := min(1, (shown-1)/2)
	s.top = Clamp(s.top, float64(row+margin+1-shown), float64(row-margin))
}

// TopRow is the first row in view of the named list.
func (u *UI) TopRow(name string) int { return int(u.scroll(name).top + 0.5) }

func rowsIn(r Rect, rowHeight float64) int { return max(1, int((r.H+1)/rowHeight)) }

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
