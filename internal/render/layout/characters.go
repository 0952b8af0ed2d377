package layout

import (
	"iter"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/geom"
)

// A character is a cluster of a text box: its offsets in the node's data, in UTF-16 units, and its place.
type character struct {
	start, end, fragment int
	geom.Rect
}

// characters matches what is drawn against the data, from which white space may have been dropped.
func (b *Box) characters() iter.Seq[character] {
	return func(yield func(character) bool) {
		data, font, at, offset := []rune(b.Node.Data()), FontOf(b.Style), 0, 0
		take := func() {
			if at < len(data) {
				at, offset = at+1, offset+max(1, utf16.RuneLen(data[at]))
			}
		}
		for i, f := range b.Fragments {
			spacing := 0.0
			for cluster := range font.Clusters(f.Text) {
				text, extra := f.Text[cluster.Start:cluster.End], f.LetterSpacing
				if strings.TrimSpace(text) == "" {
					extra += f.WordSpacing
				} else {
					for at < len(data) && unicode.IsSpace(data[at]) {
						take()
					}
				}
				start := offset
				for range text {
					take()
				}
				if !yield(character{start, offset, i, geom.Rect{X: f.X + cluster.X + spacing, Y: f.Y, Width: cluster.Advance + extra, Height: f.Height}}) {
					return
				}
				spacing += extra
			}
		}
	}
}

// TextRects returns where a stretch of a text node is in the viewport, line by line. An empty one has a caret's.
func (b *Box) TextRects(from, to int) (rects []geom.Rect) {
	var caret []geom.Rect
	last := -1
	for c := range b.characters() {
		switch {
		case c.end <= from:
			caret = append(caret[:0], geom.Rect{X: c.Right(), Y: c.Y, Height: c.Height})
		case c.start >= to:
			if caret == nil {
				caret = append(caret, geom.Rect{X: c.X, Y: c.Y, Height: c.Height})
			}
		case c.fragment == last:
			rects[len(rects)-1] = rects[len(rects)-1].Union(c.Rect)
		default:
			rects, last = append(rects, c.Rect), c.fragment
		}
	}
	if rects == nil {
		rects = caret
	}
	m := b.ToViewport()
	for i, r := range rects {
		rects[i] = m.Bounds(r)
	}
	return rects
}

// CaretIn returns the place in an element's text that is nearest to a point of the viewport, on the nearest line.
// An element that shows no text gives its own start.
func CaretIn(element *dom.Node, point geom.Point) (node *dom.Node, offset int) {
	node = element
	nearestY, nearestX := math.Inf(1), math.Inf(1)
	consider := func(n *dom.Node, at int, x float64, line geom.Rect) {
		dy, dx := max(0, line.Y-point.Y, point.Y-line.Bottom()), math.Abs(x-point.X)
		if dy < nearestY || dy == nearestY && dx < nearestX {
			node, offset, nearestY, nearestX = n, at, dy, dx
		}
	}
	for n := range element.Descendants() {
		switch b := Of(n); {
		case b == nil:
		case b.Kind == Text:
			m := b.ToViewport()
			for c := range b.characters() {
				r := m.Bounds(c.Rect)
				consider(n, c.start, r.X, r)
				consider(n, c.end, r.Right(), r)
			}
		case b.Kind == LineBreak:
			r := b.ClientBounds()
			consider(n.Parent(), n.Index(), r.X, r)
		}
	}
	return node, offset
}
