package layout

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

func markerText(s *style.Inherited, ordinal int) string {
	if s.ListStyleType == "" {
		return s.ListMarker
	}
	label := formatCounter(ordinal, s.ListStyleType)
	switch {
	case label == "" || isBullet(label) || isTriangle(label):
		return label
	case isChineseStyle(s.ListStyleType):
		return label + "、"
	}
	return label + ". "
}

func isBullet(label string) bool   { return label == "•" || label == "◦" || label == "▪" }
func isTriangle(label string) bool { return label == "▸" || label == "▾" }

func isChineseStyle(name string) bool {
	return name == "cjk-ideographic" || name == "simp-chinese-informal" || name == "trad-chinese-informal"
}

// formatCounter writes n in a counter style. One that it does not know is decimal.
//
// https://drafts.csswg.org/css-counter-styles/#predefined-counters
func formatCounter(n int, name string) string {
	switch name {
	case "none":
		return ""
	case "disc":
		return "•"
	case "circle":
		return "◦"
	case "square":
		return "▪"
	case "disclosure-closed":
		return "▸"
	case "disclosure-open":
		return "▾"
	case "decimal-leading-zero":
		return fmt.Sprintf("%02d", n)
	case "lower-alpha", "lower-latin":
		return alphabetic(n, "abcdefghijklmnopqrstuvwxyz")
	case "upper-alpha", "upper-latin":
		return alphabetic(n, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	case "lower-greek":
		return alphabetic(n, "αβγδεζηθικλμνξοπρστυφχψω")
	case "lower-roman":
		return strings.ToLower(roman(n))
	case "upper-roman":
		return roman(n)
	}
	if isChineseStyle(name) && n > 0 && n < 10000 {
		return chinese(n)
	}
	return strconv.Itoa(n)
}

func alphabetic(n int, alphabet string) string {
	if n < 1 {
		return strconv.Itoa(n)
	}
	letters, out := []rune(alphabet), ""
	for ; n > 0; n = (n - 1) / len(letters) {
		out = string(letters[(n-1)%len(letters)]) + out
	}
	return out
}

func roman(n int) string {
	if n < 1 || n > 3999 {
		return strconv.Itoa(n)
	}
	numerals, out := strings.Fields("M CM D CD C XC L XL X IX V IV I"), ""
	for i, value := range [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		out += strings.Repeat(numerals[i], n/value)
		n %= value
	}
	return out
}

func chinese(n int) string {
	digits, units, out := []rune("零一二三四五六七八九"), [...]string{"", "十", "百", "千"}, ""
	written := strconv.Itoa(n)
	for i, digit := range written {
		if digit != '0' {
			if i > 0 && written[i-1] == '0' {
				out += "零"
			}
			out += string(digits[digit-'0']) + units[len(written)-1-i]
		}
	}
	if n >= 10 && n < 20 {
		return strings.TrimPrefix(out, "一")
	}
	return out
}

// markerShape returns a marker's fragment, placed from its start on a baseline at zero,
// and how much room it takes.
func (t *Tree) markerShape(marker *Box) (Fragment, float64) {
	face, label := t.face(marker.Style), marker.text.source
	f := Fragment{Text: label}
	switch {
	case isBullet(label):
		offset := math.Floor(face.Ascent * 2 / 3)
		size := math.Floor((offset + 1) / 2)
		f.Rect = geom.Rect{Y: math.Floor(3*(face.Ascent-offset)/2) - face.Ascent, Width: size, Height: size}
		if marker.placement == outsideMarker {
			f.X = 1
			return f, offset + 8
		}
		return f, size + 1 + snap(face.Size)
	case isTriangle(label):
		size := snap(face.Size * 0.66)
		f.Rect = geom.Rect{Y: -size, Width: size, Height: size}
		return f, size + snap(face.Size*0.4)
	}
	f.Rect = geom.Rect{Y: -face.Ascent, Width: snapUp(face.Width(label)), Height: face.Ascent + face.Descent}
	return f, f.Width
}

// placeMarker hangs an outside marker beside the first line, and makes a line for it if there is none.
func (f *flow) placeMarker(marker *Box) {
	b := f.box
	if !b.baseline.known {
		line := f.face(b.Style).extent(b.Style)
		top := b.frame().Top
		b.baseline.add(top + line.ascent)
		if f.atTop {
			b.adjoining.top, f.pending, f.atTop = f.pending, strut{}, false
		}
		f.y = max(f.y, top+line.height())
	}
	shape, room := f.markerShape(marker)
	shape.Rect = shape.Translate(geom.Point{X: -room, Y: b.baseline.first})
	if b.Style.Text.RightToLeft {
		shape.X = f.left + f.inner.Width + b.frame().Right + room - shape.Width
	}
	shape.Baseline = b.baseline.first
	marker.Container, marker.Fragments = b, append(marker.Fragments[:0], shape)
}
