package layout

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/geom"
)

// natural is the size that a replaced element has when CSS gives it none.
type natural struct {
	geom.Size
	ratio    float64
	control  bool // a form control, which stretches as an ordinary box does
	fills    bool // it has a ratio but no size, and takes the room there is
	baseline replacedBaseline
}

type replacedBaseline uint8

const (
	noBaseline     replacedBaseline = iota
	borderBaseline                  // the bottom of the border box
	textBaseline                    // that of one line of text, centred
)

func isReplaced(element *dom.Node) bool {
	switch element.Tag() {
	case "img", "canvas", "video", "audio", "iframe", "embed", "input", "textarea", "select", "progress", "meter":
		return true
	case "":
		return element.LocalName() == "svg"
	}
	return false
}

func (b *Box) fillsByNature() bool { return b.Kind == Replaced && b.rare.natural.fills }

func (t *Tree) updateNatural(b *Box) {
	if n := t.naturalOf(b); n != b.extra().natural {
		b.rare.natural = n
		t.markDirty(b)
	}
}

func sized(width, height float64) natural {
	n := natural{Size: geom.Size{Width: width, Height: height}}
	if width > 0 && height > 0 {
		n.ratio = width / height
	}
	return n
}

// https://html.spec.whatwg.org/multipage/rendering.html#replaced-elements
func (t *Tree) naturalOf(b *Box) natural {
	element := b.Node
	switch element.Tag() {
	case "img":
		return t.naturalImage(b)
	case "canvas":
		return sized(float64(integer(element, "width", 300, 0, longest)), float64(integer(element, "height", 150, 0, longest)))
	case "video":
		return sized(300, 150)
	case "audio":
		return natural{Size: geom.Size{Width: 300, Height: 54}}
	case "iframe", "embed":
		return natural{Size: geom.Size{Width: 300, Height: 150}}
	case "":
		return naturalSVG(element)
	}
	n := t.naturalControl(b)
	n.control = true
	return n
}

func (t *Tree) naturalImage(b *Box) natural {
	if size, ok := t.imageSize(b.Node); ok {
		return sized(size.Width, size.Height)
	}
	// The alternative text follows the icon of a broken image.
	const icon = 16
	alt, hasAlt := b.Node.LookupAttr("alt")
	if alt != "" {
		face := t.face(b.Style)
		return natural{Size: geom.Size{Width: icon + snapUp(face.Width(alt)), Height: max(icon, face.extent(b.Style).height())}}
	}
	if !hasAlt && b.Node.Attr("src") != "" {
		return natural{Size: geom.Size{Width: icon, Height: icon}}
	}
	return natural{}
}

func naturalSVG(element *dom.Node) natural {
	number := func(text string) float64 {
		x, err := strconv.ParseFloat(strings.TrimSuffix(text, "px"), 64)
		if err != nil {
			return 0
		}
		return max(0, snap(x))
	}
	width, height := number(element.Attr("width")), number(element.Attr("height"))
	if width > 0 && height > 0 {
		return sized(width, height)
	}
	ratio := 0.0
	if box := strings.Fields(strings.ReplaceAll(element.Attr("viewBox"), ",", " ")); len(box) == 4 {
		ratio = sized(number(box[2]), number(box[3])).ratio
	}
	if ratio == 0 {
		return natural{Size: geom.Size{Width: cmp.Or(width, 300), Height: cmp.Or(height, 150)}}
	}
	return natural{Size: geom.Size{Width: cmp.Or(width, snap(height*ratio))}, ratio: ratio, fills: width == 0 && height == 0}
}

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
		return size(math.Ceil(face.averageWidth()*float64(columns))+scrollbar, line*float64(rows), noBaseline)
	case "select":
		return t.naturalSelect(b)
	}
	label := func(fallback string) natural {
		if value, ok := element.LookupAttr("value"); ok {
			fallback = value
		}
		return size(snapUp(face.Width(fallback)), line, textBaseline)
	}
	switch strings.ToLower(element.Attr("type")) {
	case "checkbox", "radio":
		if b.Style.Box.NoAppearance {
			return size(0, 0, borderBaseline)
		}
		return size(13, 13, borderBaseline)
	case "range":
		return size(129, 16, borderBaseline)
	case "color":
		return size(44, 23, textBaseline)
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
	average := face.averageWidth()
	return size(math.Ceil(average*characters+math.Round(face.MaxWidth)-average), line, textBaseline)
}

// averageWidth returns the width that Chromium allows for each character of a text field.
func (f *face) averageWidth() float64 { return max(f.AverageWidth, math.Round(f.AverageWidth)) }

func (t *Tree) naturalSelect(b *Box) natural {
	element, face, widest := b.Node, t.face(b.Style), 0.0
	for option := range element.Descendants() {
		if option.Tag() == "option" {
			label := cmp.Or(option.Attr("label"), strings.Join(strings.Fields(option.TextContent()), " "))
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
		row := max(face.LineHeight, snap(1.2*face.Size)) + 1
		return natural{Size: geom.Size{Width: snapUp(widest) + 4, Height: row * float64(rows)}}
	}
	n := natural{Size: geom.Size{Width: math.Ceil(widest), Height: face.extent(b.Style).height()}, baseline: textBaseline}
	if !b.Style.Box.NoAppearance { // room for the arrow
		n.Size = geom.Size{Width: n.Width + 20, Height: face.LineHeight + 2}
	}
	return n
}

// integer reads an attribute as HTML does. One that is missing, malformed or below least gives fallback.
func integer(element *dom.Node, name string, fallback, least, most int) int {
	text := strings.TrimSpace(element.Attr(name))
	end := 0
	for end < len(text) && (text[end] >= '0' && text[end] <= '9' || end == 0 && (text[0] == '-' || text[0] == '+')) {
		end++
	}
	if end == 0 {
		return fallback
	}
	n, err := strconv.Atoi(text[:end])
	if err != nil || n < least {
		return fallback
	}
	return min(n, most)
}

func (t *Tree) layoutReplaced(b *Box, sp space) float64 {
	n, frame := &b.rare.natural, b.frame()
	height := n.Height + frame.Vertical()
	if b.ratio() != 0 {
		height = b.across(horizontal, sp.width, frame)
	}
	switch used := sp.heightFor(height); n.baseline {
	case borderBaseline:
		b.baseline.add(used)
	case textBaseline:
		line := t.face(b.Style).extent(b.Style)
		b.baseline.add(frame.Top + snap((used-frame.Vertical()-line.height())/2) + line.ascent)
	}
	return height
}
