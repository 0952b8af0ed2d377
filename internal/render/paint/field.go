package paint

import (
	"image/color"
	"math"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A field is the text of a control, set in lines. Offsets into it count bytes.
type field struct {
	text       string
	style      *style.Style
	font       fonts.Font
	area       geom.Rect
	lines      []line
	lineHeight float64
	corner     geom.Point // of the first line, after scrolling
}

type line struct{ start, end int }

// oneLine returns a field whose only line is halfway down area.
func oneLine(text string, area geom.Rect, s *style.Style) *field {
	f := &field{text: text, style: s, font: layout.FontOf(s), area: area, lines: []line{{0, len(text)}}}
	f.lineHeight, f.corner = area.Height, area.Origin()
	return f
}

// fieldOf sets text as a control would, scrolled so that the caret shows if it has one.
//
// Departure: Chromium remembers how far a field was scrolled.
func fieldOf(c *control, text string, s *style.Style) *field {
	f := oneLine(text, c.text, s)
	if c.Node.Tag() == "textarea" {
		if f.lineHeight = f.font.Metrics().LineHeight; !s.Text.LineHeight.IsAuto() {
			f.lineHeight = s.Text.LineHeight.Resolve(0)
		}
		f.wrap()
	}
	if host.HasState(c.Node, host.Focus) {
		_, focus := forms.SelectionOf(c.Node).Ends()
		caret := f.caret(f.offsetOf(focus))
		f.corner.X -= max(0, caret.Right()-f.area.Right())
		if len(f.lines) > 1 {
			f.corner.Y -= max(0, caret.Bottom()-f.area.Bottom())
		}
	}
	return f
}

// shownText returns the text in a field, with a dot for each code unit of a password.
func shownText(element *dom.Node) string {
	if forms.Type(element) == "password" {
		return strings.Repeat("•", webtext.Length(forms.Text(element)))
	}
	return strings.ReplaceAll(forms.Text(element), "\t", " ")
}

// offsetOf converts an offset in UTF-16 code units.
func (f *field) offsetOf(units int) int {
	return min(len(webtext.Substring(f.text, 0, min(units, webtext.Length(f.text)))), len(f.text))
}

// wrap breaks the text after spaces and around ideographs, or anywhere in a word that is too long.
func (f *field) wrap() {
	f.lines = f.lines[:0]
	base := 0
	for paragraph := range strings.SplitSeq(f.text, "\n") {
		var start, chance, previous fonts.Cluster
		for c := range f.font.Clusters(paragraph) {
			r, _ := utf8.DecodeRuneInString(paragraph[c.Start:])
			if paragraph[previous.Start] == ' ' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
				chance = c
			}
			if r != ' ' && c.Start > start.Start && c.X+c.Advance-start.X > f.area.Width && !f.style.Text.NoWrap {
				if chance.Start <= start.Start {
					chance = c
				}
				f.lines, start = append(f.lines, line{base + start.Start, base + chance.Start}), chance
			}
			previous = c
		}
		f.lines = append(f.lines, line{base + start.Start, base + len(paragraph)})
		base += len(paragraph) + 1
	}
}

// width returns how far some of the text advances.
func (f *field) width(start, end int) float64 {
	text := f.text[start:end]
	return f.font.Width(text) + f.style.Text.LetterSpacing*float64(utf8.RuneCountInString(text))
}

// rect returns the area of the text on line i, from ascent to descent.
func (f *field) rect(i int) geom.Rect {
	m := f.font.Metrics()
	r := geom.Rect{X: f.corner.X, Width: f.width(f.lines[i].start, f.lines[i].end), Height: m.Ascent + m.Descent}
	r.Y = roundUpwards(f.corner.Y + f.lineHeight*float64(i) + math.Floor((f.lineHeight-r.Height)/2))
	switch spare := max(0, f.area.Width-r.Width); f.style.Text.Align {
	case style.TextAlignCenter, style.TextAlignBlockCenter:
		r.X += spare / 2
	case style.TextAlignRight, style.TextAlignEnd, style.TextAlignBlockRight:
		r.X += spare
	}
	return r
}

func (f *field) caret(offset int) geom.Rect {
	i := sort.Search(len(f.lines), func(i int) bool { return f.lines[i].start > offset }) - 1
	r := f.rect(i)
	r.X, r.Width = r.X+f.width(f.lines[i].start, min(offset, f.lines[i].end)), 1
	return r
}

func (p *painter) paintLabel(text string, area, clip geom.Rect, s *style.Style) {
	p.clipped(display.Shape{Rect: clip}, func() { p.paintLines(oneLine(text, area, s), s.Used(s.Inherited.TextFill), line{}) })
}

func (p *painter) paintLines(f *field, ink color.NRGBA, selected line) {
	for i, l := range f.lines {
		if top := f.corner.Y + f.lineHeight*float64(i); top+2*f.lineHeight < f.area.Y || top > f.area.Bottom()+f.lineHeight {
			continue
		}
		r := f.rect(i)
		run := display.Shape{Text: &display.Text{
			String: f.text[l.start:l.end], Font: f.font, LetterSpacing: f.style.Text.LetterSpacing,
			Origin: shape.Pt(r.X, r.Y+f.font.Metrics().Ascent),
		}}
		p.Fill(run, ink)
		if start, end := max(selected.start, l.start), min(selected.end, l.end); start < end {
			r.X, r.Width = r.X+f.width(l.start, start), f.width(start, end)
			p.clipped(display.Shape{Rect: snapped(r)}, func() {
				p.fillRect(snapped(r), color.NRGBA{50, 104, 208, 255})
				p.Fill(run, white)
			})
		}
	}
}

func (p *painter) paintField(c *control) {
	f := fieldOf(c, shownText(c.Node), c.Style)
	clip := c.padding
	if c.Node.Tag() != "textarea" {
		clip.X, clip.Width = c.content.X, c.content.Width
	}
	p.clipped(display.Shape{Rect: clip}, func() {
		if f.text == "" {
			p.paintPlaceholder(c)
		}
		var selected line
		focused := host.HasState(c.Node, host.Focus)
		if selection := forms.SelectionOf(c.Node); focused {
			selected = line{f.offsetOf(selection.Start), f.offsetOf(selection.End)}
		}
		p.paintLines(f, c.Style.Used(c.Style.Inherited.TextFill), selected)
		// Departure: the caret does not blink, so that an idle page needs no frames.
		if focused && selected.start == selected.end && forms.Editable(c.Node) {
			p.fillRect(snapped(f.caret(selected.end)), c.Style.Used(c.Style.Inherited.CaretColor))
		}
	})
}

func (p *painter) paintPlaceholder(c *control) {
	s, ink, text := c.Style, grey(117), c.Node.Attr("placeholder")
	if p.Placeholder != nil {
		if own := p.Placeholder(c.Node); own != nil {
			s, ink = own, faded(own.Inherited.Color, own.Effects.Opacity)
		}
	}
	// Departure: dates and times are shown as their values are written, and have no picker.
	if pattern, ok := map[string]string{
		"date": "yyyy-mm-dd", "time": "--:--", "datetime-local": "yyyy-mm-ddT--:--", "month": "yyyy-mm", "week": "yyyy-W--",
	}[forms.Type(c.Node)]; ok {
		text, ink = pattern, c.Style.Inherited.Color
	}
	if text != "" {
		p.paintLines(fieldOf(c, text, s), ink, line{})
	}
}

// CaretAt returns where in a text field's value a click at a point of the
// viewport puts the caret, in UTF-16 code units.
func CaretAt(b *layout.Box, point geom.Point) int {
	inverse, _ := b.ToViewport().Invert()
	point = inverse.Apply(point)
	f := fieldOf(&control{Box: b, text: b.ContentRect()}, shownText(b.Node), b.Style)
	i := int(min(max((point.Y-f.corner.Y)/max(f.lineHeight, 1), 0), float64(len(f.lines)-1)))
	l, x := f.lines[i], point.X-f.rect(i).X
	for c := range f.font.Clusters(f.text[l.start:l.end]) {
		if x < c.X+c.Advance/2 {
			return webtext.Length(f.text[:l.start+c.Start])
		}
		x -= f.style.Text.LetterSpacing
	}
	return webtext.Length(f.text[:l.end])
}
