package layout

import (
	"math"
	"sort"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// An atom is the smallest thing that goes on a line.
type atom struct {
	box             *Box
	kind            atomKind
	opens           bool    // a line may start with it
	start, ink, end int32   // of a word
	width, space    float64 // space follows width, and does not count at the end of a line
	least           float64 // the min-content width, when only widths are wanted
}

type atomKind uint8

const (
	atomWord atomKind = iota
	atomTab
	atomBreak
	atomBox // an inline-block, a replaced element or the like
	atomMarker
	// The rest are not content.
	atomOpen
	atomClose
	atomFloat
	atomOutOfFlow
)

func (a *atom) isContent() bool { return a.kind < atomOpen }

// A flattener turns the inline content of a block container into atoms.
type flattener struct {
	*Tree
	container *Box
	block     geom.Size // its width is auto when only widths are wanted, and nothing is laid out
	out       []atom

	afterSpace bool // a collapsible space here would vanish
	mayBreak   bool // a line may start here, whatever comes next
	last       rune // the character before, or 0 if lines may not break after it
}

func (t *Tree) newFlattener(container *Box, block geom.Size) flattener {
	return flattener{Tree: t, container: container, block: block, out: t.atoms.get(), afterSpace: true}
}

func (t *Tree) flatten(container *Box, block geom.Size) []atom {
	f := t.newFlattener(container, block)
	f.addChildren(container, 0)
	return f.out
}

// flattenFrom is flatten from the start of a line: a box at any depth, and an offset if it is a text.
func (t *Tree) flattenFrom(container *Box, block geom.Size, b *Box, offset int32) []atom {
	f, next := t.newFlattener(container, block), b.index
	if b.Kind == Text {
		f.addText(b, offset)
		next++
	}
	for parent := b.Parent; ; next, parent = parent.index+1, parent.Parent {
		f.addChildren(parent, int(next))
		if parent == container {
			return f.out
		}
		right := parent.Margin.Right + parent.frame().Right
		f.out = append(f.out, atom{box: parent, kind: atomClose, width: right})
	}
}

func (f *flattener) measuring() bool { return f.block.Width == auto }

func (f *flattener) addChildren(parent *Box, from int) {
	if !f.measuring() {
		parent.changedFrom = unchanged
		parent.forgetPlaces(max(0, from-1)) // the line may start inside the child before
	}
	for _, b := range parent.Children[from:] {
		if b.HasFragments() && !f.measuring() {
			b.Container, b.Fragments = f.container, b.Fragments[:0]
		}
		switch {
		case b.placement == outsideMarker:
		case b.placement == outOfFlow:
			f.out = append(f.out, atom{box: b, kind: atomOutOfFlow})
		case b.placement == floated:
			f.out = append(f.out, f.sized(b, atomFloat))
		case b.Kind == Text:
			f.addText(b, 0)
		case b.Kind == Inline:
			f.addInline(b)
		case b.Kind == LineBreak && b.tag() == "wbr":
			f.mayBreak = true
		case b.Kind == LineBreak:
			f.addBreak(atom{box: b})
		case b.Kind == Marker:
			_, room := f.markerShape(b)
			f.add(atom{box: b, kind: atomMarker, width: room, least: room}, false)
		default:
			wraps := !parent.Style.Text.NoWrap
			f.add(f.sized(b, atomBox), wraps)
			f.afterSpace, f.mayBreak = false, wraps
		}
	}
}

func (f *flattener) sized(b *Box, kind atomKind) atom {
	if f.measuring() {
		w := f.contribution(b)
		return atom{box: b, kind: kind, width: w.most, least: w.least}
	}
	f.sizeAlone(b, f.block)
	return atom{box: b, kind: kind, width: b.Width + b.Margin.Horizontal()}
}

func (f *flattener) addInline(b *Box) {
	margin, border, padding := b.edges(max(0, f.block.Width))
	if !f.measuring() {
		b.Margin, b.Border, b.Padding, b.shift = margin, border, padding, b.relativeShift(f.block)
	}
	edges := margin.Add(border).Add(padding)
	f.out = append(f.out, atom{box: b, kind: atomOpen, width: edges.Left, least: edges.Left})
	f.addChildren(b, 0)
	f.out = append(f.out, atom{box: b, kind: atomClose, width: edges.Right, least: edges.Right})
}

// add appends content. A break before it goes ahead of the inline boxes that have just opened.
func (f *flattener) add(a atom, mayBreak bool) {
	f.out = append(f.out, a)
	if mayBreak || f.mayBreak {
		i := len(f.out) - 1
		for i > 0 && f.out[i-1].kind == atomOpen {
			i--
		}
		f.out[i].opens = true
	}
	f.mayBreak, f.last = false, 0
}

func (f *flattener) addBreak(a atom) {
	a.kind, f.mayBreak = atomBreak, false
	f.add(a, false)
	f.afterSpace, f.mayBreak = true, true
}

// addText adds the words from the one that starts at an offset.
func (f *flattener) addText(b *Box, start int32) {
	x, s := f.prepare(b), b.Style.Text
	wraps, collapsible := !s.NoWrap, collapses(s.WhiteSpace)
	if !f.measuring() {
		b.changedFrom = unchanged
	}
	skipped := sort.Search(len(x.words), func(i int) bool { return x.words[i].end > start })
	for i, w := range x.words[skipped:] {
		a := atom{box: b, start: start, ink: w.ink, end: w.end, width: w.width, space: w.space, least: w.width}
		start = w.end
		switch {
		case w.ending == newline:
			f.addBreak(a)
			continue
		case w.ending == tab:
			a.kind, f.mayBreak = atomTab, false
			f.add(a, false)
		case a.ink > a.start:
			first, _ := utf8.DecodeRuneInString(x.shown[a.start:])
			if f.measuring() && s.BreakAnywhere && wraps {
				a.least = x.widestCluster(x.shown[a.start:a.ink])
			}
			f.add(a, wraps && (i > 0 || f.last != 0 && breaksBetween(0, f.last, first, s)))
		case !collapsible || !f.afterSpace:
			if collapsible {
				f.mayBreak = false // the break comes after the space
			}
			f.add(a, false)
		}
		if !collapsible && !wraps { // such spaces do not hang
			last := &f.out[len(f.out)-1]
			last.width, last.least, last.space, last.ink = last.width+last.space, last.least+last.space, 0, last.end
		}
		f.afterSpace = collapsible && a.ink < a.end
		f.mayBreak = f.mayBreak || wraps && a.ink < a.end
	}
	if wraps && x.shown != "" && !f.mayBreak {
		f.last, _ = utf8.DecodeLastRuneInString(x.shown)
	}
}

func (x *text) widestCluster(s string) float64 {
	widest := 0.0
	for cluster := range x.face.Clusters(s) {
		widest = max(widest, cluster.Advance)
	}
	return widest
}

// tabWidth returns the distance from x to the next tab stop.
func (t *Tree) tabWidth(b *Box, x float64) float64 {
	space := t.face(b.Style).Width(" ")
	stop := float64(b.Style.Text.TabSize) * (space + b.Style.Text.LetterSpacing + b.Style.Text.WordSpacing)
	if stop <= 0 {
		return 0
	}
	distance := stop - math.Mod(x, stop)
	if distance < space/2 {
		distance += stop
	}
	return distance
}

// A ruler adds up the widths on a line as Chromium does, which rounds up each run of one text.
type ruler struct {
	done     float64
	run      float64
	text     *Box
	trailing float64 // the spaces at the end, which are part of run or of done
}

func (r *ruler) add(a *atom, width float64) {
	if a.kind != atomWord || a.box != r.text {
		r.done, r.run, r.text = r.done+snapUp(r.run), 0, a.box
	}
	r.run += width + a.space
	if a.isContent() && a.kind != atomBreak {
		if a.kind != atomWord || a.ink > a.start {
			r.trailing = 0
		}
		r.trailing += a.space
	}
}

// pen returns where the next atom would go.
func (r *ruler) pen() float64 { return r.done + r.run }

// width returns how wide the line would be if it ended here.
func (r *ruler) width() float64 {
	if r.trailing > r.run {
		return snapUp(r.pen() - r.trailing - step/2)
	}
	return r.done + snapUp(r.run-r.trailing)
}

// lineWidths returns the intrinsic widths of a block container that holds lines.
func (t *Tree) lineWidths(b *Box) widths {
	atoms := t.flatten(b, geom.Size{Width: auto, Height: auto})
	defer t.atoms.put(atoms)
	var w widths
	line := ruler{done: b.indent(0)}
	unbroken, floats := line, 0.0
	for i := range atoms {
		a := &atoms[i]
		if a.opens {
			w.least, unbroken = max(w.least, unbroken.width()), ruler{}
		}
		switch a.kind {
		case atomFloat:
			w.least, floats = max(w.least, a.least), floats+a.width
			continue
		case atomBreak:
			w.most, line, floats = max(w.most, line.widthWithKeptSpaces()+floats), ruler{}, 0
			continue
		case atomTab:
			a.width = t.tabWidth(a.box, line.pen())
			a.least = a.width
		}
		line.add(a, a.width)
		unbroken.add(a, a.least)
	}
	return widths{max(w.least, unbroken.width()), max(w.most, line.widthWithKeptSpaces()+floats)}
}

// widthWithKeptSpaces is width for a line that was not wrapped, where preserved spaces count.
func (r *ruler) widthWithKeptSpaces() float64 {
	if r.text != nil && r.text.Kind == Text && r.text.Style.Text.WhiteSpace == style.WhiteSpacePreserve {
		return r.done + snapUp(r.run)
	}
	return r.width()
}

// indent returns the indent of b's first line.
func (b *Box) indent(base float64) float64 {
	if b.is(anonymous) && b.Parent.Kind == Block && b.Parent.Children[0] != b {
		return 0
	}
	return resolve(b.Style.Text.Indent, base)
}
