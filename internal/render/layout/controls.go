package layout

import (
	"math"

	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// https://html.spec.whatwg.org/multipage/rendering.html#form-controls
func (t *Tree) naturalControl(b *Box) natural {
	element, face := b.Node, t.face(b.Style)
	line := face.extent(b.Style).height()
	size := func(width, height float64, baseline replacedBaseline) natural {
		return natural{Size: geom.Size{Width: width, Height: height}, baseline: baseline}
	}
	switch element.Tag() {
	case "progress":
		return size(snap(10*face.Size), snap(face.Size), noBaseline)
	case "meter":
		return size(snap(5*face.Size), snap(face.Size), noBaseline)
	case "textarea":
		const scrollbar = 15
		columns, rows := integer(element, "cols", 20, 1, longest), integer(element, "rows", 2, 1, longest)
		average, _ := face.characterWidths()
		n := size(math.Ceil(average*float64(columns))+scrollbar, line*float64(rows), noBaseline)
		n.typed = forms.Text(element)
		return n
	case "select":
		return t.naturalSelect(b)
	}
	label := func(fallback string) natural {
		if value, ok := element.LookupAttr("value"); ok {
			fallback = value
		}
		return size(snapUp(face.Width(fallback)), line, textBaseline)
	}
	date := func(ems float64) natural { return size(math.Round(ems*face.Size), line+3, textBaseline) }
	switch forms.Type(element) {
	// Departure: the default widths of date, time, number and file fields are approximate.
	case "date", "week", "month":
		return date(9)
	case "time":
		return date(7.3)
	case "datetime-local":
		return date(15.4)
	case "checkbox", "radio":
		if b.Style.Box.NoAppearance {
			return size(0, 0, borderBaseline)
		}
		return size(13, 13, borderBaseline)
	case "range":
		return size(129, 16, borderBaseline)
	case "color":
		return size(44, 23, swatchBaseline)
	case "image":
		return t.naturalImage(b)
	case "button":
		return label("")
	case "submit":
		return label("Submit")
	case "reset":
		return label("Reset")
	case "file":
		return size(253, line+6, textBaseline)
	}
	characters := float64(integer(element, "size", 20, 1, longest))
	average, widest := face.characterWidths()
	return size(math.Ceil(average*characters+max(0, widest-average)), line, textBaseline)
}

// fieldCharacters has the average and the widest character of each family, in ems,
// as measured from the sizes of Chromium's text fields.
var fieldCharacters = [...][2]float64{
	fonts.Serif: {1163.0 / 2048, 1.18}, fonts.Sans: {1208.0 / 2048, 1.25}, fonts.Mono: {1229.0 / 2048, 0.63},
}

func (f *face) characterWidths() (average, widest float64) {
	ems, size := fieldCharacters[f.Family], snap(f.Size)
	average = ems[0] * size
	return max(average, math.Round(average)), math.Round(ems[1] * size)
}

func (t *Tree) naturalSelect(b *Box) natural {
	element, face, widest := b.Node, t.face(b.Style), 0.0
	for option := range element.Descendants() {
		if option.Tag() == "option" {
			label := forms.OptionLabel(option)
			if option.Parent() != element {
				label = "    " + label
			}
			widest = max(widest, face.Width(label))
		}
	}
	rows := 1
	if element.HasAttr("multiple") {
		rows = 4
	}
	if rows = integer(element, "size", rows, 1, longest); rows > 1 || element.HasAttr("multiple") {
		row := max(face.LineHeight, snap(1.2*face.Size+1e-4)) + 1
		return natural{Size: geom.Size{Width: snapUp(widest) + 4, Height: row * float64(rows)}}
	}
	n := natural{Size: geom.Size{Width: math.Ceil(widest), Height: face.extent(b.Style).height()}, baseline: textBaseline}
	if !b.Style.Box.NoAppearance { // room for the arrow
		n.Size = geom.Size{Width: n.Width + 20, Height: face.Ascent + face.Descent + 2}
	}
	return n
}

// typedHeight returns how tall the text in a <textarea> is, which is how far it scrolls.
func (t *Tree) typedHeight(b *Box) float64 {
	block := &Box{Style: t.inherit(b.Style, style.DisplayBlock), flags: dirty | hasLines | independent}
	// The last character keeps a line for the caret after a final line break.
	typed := &Box{Kind: Text, Parent: block, placement: inlineLevel}
	t.setText(typed, b.rare.natural.typed+"\u200b", b.Style)
	block.Children = []*Box{typed}
	return t.measure(block, max(0, b.Width-b.frame().Horizontal()))
}
