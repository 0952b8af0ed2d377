package ui

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/view/words"
)

// narrowest is less than the width of any visible letter, as a share of the font size. It bounds
// how much of a huge string has to be measured.
const narrowest = 0.2

// Label draws one line at the left of r, shortened with "…" if need be, and returns its width.
func (u *UI) Label(r Rect, s string, f Font, c Color) float64 {
	s = u.Fit(s, f, r.W)
	u.Text(s, Point{r.X, r.Center().Y}, f, c)
	return u.Width(s, f)
}

// Lead draws a label at the left of r, and cuts it and a gap off r.
func (u *UI) Lead(r *Rect, s string, f Font, c Color, gap float64) {
	if s != "" {
		r.CutLeft(u.Label(*r, s, f, c) + gap)
	}
}

// Trail draws a label at the right of r, and cuts it and a gap off r.
func (u *UI) Trail(r *Rect, s string, f Font, c Color, gap float64) {
	if s = u.Fit(s, f, r.W); s != "" {
		u.Text(s, Point{r.Right() - u.Width(s, f), r.Center().Y}, f, c)
		r.CutRight(u.Width(s, f) + gap)
	}
}

// Centered draws a label in the middle of r.
func (u *UI) Centered(r Rect, s string, f Font, c Color) {
	s = u.Fit(s, f, r.W)
	u.Text(s, Point{r.X + (r.W-u.Width(s, f))/2, r.Center().Y}, f, c)
}

// Lines draws lines from the top of r down.
func (u *UI) Lines(r Rect, lines []string, f Font, c Color) {
	for i, line := range lines {
		u.Text(line, Point{r.X, r.Y + (float64(i)+0.5)*f.LineHeight()}, f, c)
	}
}

// Paragraph wraps s into r, centred from top to bottom, and reports whether all of it fits.
func (u *UI) Paragraph(r Rect, s string, f Font, c Color) bool {
	lines, whole := u.wrapInto(r, s, f)
	u.Lines(r.Centered(r.W, float64(len(lines))*f.LineHeight()), lines, f, c)
	return whole
}

// Hint says, in the middle of an empty pane, what would appear there. It uses the first wording that fits.
func (u *UI) Hint(r Rect, wordings ...string) {
	r = r.Inset(6, 0)
	var lines []string
	for i, whole := 0, false; i < len(wordings) && !whole; i++ {
		lines, whole = u.wrapInto(r, wordings[i], Small)
	}
	r = r.Centered(r.W, float64(len(lines))*Small.LineHeight())
	for _, line := range lines {
		u.Centered(r.CutTop(Small.LineHeight()), line, Small, u.Theme.Muted)
	}
}

func (u *UI) wrapInto(r Rect, s string, f Font) (lines []string, whole bool) {
	lines = u.Wrap(s, f, r.W)
	room := max(1, int(r.H/f.LineHeight()))
	if len(lines) <= room {
		return lines, true
	}
	lines[room-1] = u.Fit(lines[room-1]+" "+lines[room]+"…", f, r.W)
	return lines[:room], false
}

// Fit makes s one line no wider than width, ending in "…" if it had to be shortened.
func (u *UI) Fit(s string, f Font, width float64) string {
	head := cut(s, f, width)
	whole := len(head) == len(s)
	head = strings.Map(visible, head)
	if whole && u.Width(head, f) <= width+0.01 {
		return head
	}
	room := width - u.Width("…", f)
	if room < 0 {
		return ""
	}
	return strings.TrimRight(head[:u.fitting(head, f, room)], " ") + "…"
}

// Wrap breaks s into lines no wider than width: at line feeds and spaces, between Chinese
// characters, and within a word that is too long for a line of its own.
func (u *UI) Wrap(s string, f Font, width float64) []string {
	var lines []string
	for rest := range strings.SplitSeq(s, "\n") {
		rest = strings.Map(visible, rest)
		for {
			n := u.fitting(cut(rest, f, width), f, width)
			if n == len(rest) {
				lines = append(lines, rest)
				break
			}
			n = BreakBefore(rest, n)
			lines = append(lines, strings.TrimRight(rest[:n], " "))
			if rest = strings.TrimLeft(rest[n:], " "); rest == "" {
				break
			}
		}
	}
	return lines
}

// BreakBefore is the best place to end a line of s, given that only limit bytes fit. It is never 0.
func BreakBefore(s string, limit int) int {
	for i := limit; i > limit/3; {
		before, size := utf8.DecodeLastRuneInString(s[:i])
		after, _ := utf8.DecodeRuneInString(s[i:])
		if before == ' ' || after == ' ' || words.BreaksInChinese(s, i) {
			return i
		}
		i -= size
	}
	_, first := utf8.DecodeRuneInString(s)
	return max(limit, first)
}

// fitting is the length of the longest start of s that is no wider than width.
func (u *UI) fitting(s string, f Font, width float64) int {
	if u.Width(s, f) <= width+0.01 {
		return len(s)
	}
	tooLong := sort.Search(len(s), func(n int) bool { return u.Width(s[:runeStart(s, n)], f) > width })
	return runeStart(s, max(0, tooLong-1))
}

// cut drops the part of s that cannot possibly fit in width.
func cut(s string, f Font, width float64) string {
	most := int(max(0, width)/(f.Size*narrowest)) + utf8.UTFMax
	if len(s) <= most {
		return s
	}
	return s[:runeStart(s, most)]
}

func runeStart(s string, i int) int {
	for i > 0 && i < len(s) && !utf8.RuneStart(s[i]) {
		i--
	}
	return i
}

// visible turns control characters, which fonts draw as boxes, into spaces.
func visible(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
