package layout

import (
	"cmp"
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
	typed    string // what a <textarea> holds
}

type replacedBaseline uint8

const (
	noBaseline     replacedBaseline = iota
	borderBaseline                  // the bottom of the border box
	swatchBaseline                  // the bottom of the colour in a colour well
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

// SVGImageSize returns the size of an SVG that is a file of its own.
func SVGImageSize(svg *dom.Node) geom.Size {
	switch n := naturalSVG(svg); {
	case n.fills:
		width := min(300, 150*n.ratio)
		return geom.Size{Width: width, Height: width / n.ratio}
	case n.Height == 0:
		return geom.Size{Width: n.Width, Height: n.Width / n.ratio}
	default:
		return n.Size
	}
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
	case swatchBaseline:
		b.baseline.add(used - frame.Bottom - 4)
	case textBaseline:
		face := t.face(b.Style)
		line := face.extent(b.Style)
		if b.tag() == "select" {
			line = extent{face.Ascent, face.Descent}
		}
		b.baseline.add(frame.Top + snap((used-frame.Vertical()-line.height())/2) + line.ascent)
	}
	if n.typed != "" {
		b.adjoining.contentEnd = frame.Top + t.typedHeight(b)
	}
	return height
}
