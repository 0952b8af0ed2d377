package layout

import (
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A line is the scratch state of the line being placed. One is enough for a
// whole tree, since the boxes on a line are laid out before it is begun.
type line struct {
	open   []level // the container, then the inline boxes that the pen is in
	pieces []piece
	groups []group
	x      float64
	solid  bool // it has something that gives it a height
}

// A level is an inline box, or the container, while its content is being placed.
type level struct {
	box      *Box
	face     *face
	fragment int
	anchor
}

// An anchor says where something is, up and down, before the line's height is known.
type anchor struct {
	group int
	drop  float64    // from the group's baseline down to its own
	shift geom.Point // by the relative positioning of the inline boxes around it
}

// A piece is a fragment or an atomic box on the line.
type piece struct {
	box      *Box
	fragment int // or -1
	anchor
}

// A group is what is aligned to one baseline: the line's, or that of a box aligned to its top or bottom.
type group struct {
	extent
	align    style.VerticalAlign
	baseline float64
}

type lineEnd struct{ wrapped, clamped bool }

func (l *line) top() *level { return &l.open[len(l.open)-1] }

func (l *line) include(at anchor, e extent) {
	g := &l.groups[at.group]
	g.ascent, g.descent = max(g.ascent, e.ascent-at.drop), max(g.descent, e.descent+at.drop)
}

func (l *line) newGroup(align style.VerticalAlign) int {
	l.groups = append(l.groups, group{extent: extent{-unbounded, -unbounded}, align: align})
	return len(l.groups) - 1
}

// addFragment takes a fragment whose y is measured from its baseline.
func (l *line) addFragment(b *Box, f Fragment, at anchor) {
	b.Fragments = append(b.Fragments, f)
	l.pieces = append(l.pieces, piece{b, len(b.Fragments) - 1, at})
}

// placeLine makes the fragments of one line, and moves the flow down past it.
func (f *flow) placeLine(atoms []atom, free band, indent float64, end lineEnd) {
	l, text := &f.line, f.box.Style.Text
	l.pieces, l.groups, l.x, l.solid = l.pieces[:0], l.groups[:0], 0, false
	l.newGroup(style.VerticalAlignBaseline)
	carried := l.open
	l.open = append(l.open[:0], level{box: f.box, face: f.face(f.box.Style)})
	if !f.doc.Quirks || f.box.Style.Box.Display == style.DisplayListItem {
		f.includeStrut()
	}
	for i := 1; i < len(carried); i++ {
		f.openInline(carried[i].box, false)
	}

	hanging := trimEnd(atoms, end.wrapped)
	room, stretch := free.width()-indent, justification{}
	if text.Align == style.TextAlignJustify && end.wrapped {
		stretch = justify(atoms, room)
	}
	for i := 0; i < len(atoms); {
		i += f.placeAtoms(atoms[i:], stretch)
	}
	for _, open := range l.open[1:] {
		fragment := &open.box.Fragments[open.fragment]
		fragment.Width = max(0, l.x-fragment.X)
	}

	x, spare := free.left, room-l.x+hanging
	if !text.RightToLeft {
		x += indent
	}
	if spare > 0 {
		x += snap(spare * alignShare(text))
	} else if text.RightToLeft {
		x += spare
	}
	if end.clamped || spare < 0 && f.box.wantsEllipsis() {
		f.addEllipsis(room)
	}
	f.settle(x)
	clear(l.pieces)
}

// trimEnd removes the collapsible spaces at the end of a line, and returns the width of those that hang.
//
// https://drafts.csswg.org/css-text/#white-space-phase-2
func trimEnd(atoms []atom, wrapped bool) (hanging float64) {
	for i := range slices.Backward(atoms) {
		a := &atoms[i]
		if !a.isContent() || a.kind == atomBreak {
			continue
		}
		if a.kind != atomWord {
			break
		}
		if collapses(a.box.Style.Text.WhiteSpace) {
			a.end, a.space = a.ink, 0
		} else if wrapped {
			hanging += a.space
		}
		if a.ink > a.start {
			break
		}
	}
	return hanging
}

func (f *flow) includeStrut() {
	top := f.line.top()
	f.line.include(top.anchor, top.face.extent(top.box.Style))
}

// placeAtoms places the first atom, with those that share its fragment, and returns how many that is.
func (f *flow) placeAtoms(atoms []atom, stretch justification) int {
	l, a := &f.line, &atoms[0]
	top, b := l.top(), a.box
	switch a.kind {
	case atomWord:
		return f.placeWords(atoms, stretch)
	case atomOpen:
		f.openInline(b, true)
	case atomClose:
		l.x += a.width
		fragment := &b.Fragments[top.fragment]
		fragment.Width, fragment.Last = max(0, l.x-b.Margin.Right-fragment.X), true
		l.open, l.solid = l.open[:len(l.open)-1], l.solid || a.width != 0
	case atomTab, atomBreak:
		// In quirks mode a break gives height only to a line that has no other.
		if a.kind == atomTab || !l.solid {
			f.includeStrut()
		}
		f.addText(b, Fragment{Rect: geom.Rect{Width: snap(a.width)}}, top.face)
	case atomMarker:
		shape, _ := f.markerShape(b)
		shape.X += l.x
		l.addFragment(b, shape, top.anchor)
		l.x, l.solid = l.x+a.width, true
	case atomBox:
		e := b.extentOnLine()
		at := f.anchorFor(b, e)
		l.include(at, e)
		b.place(f.box, l.x+b.Margin.Left, b.Margin.Top-e.ascent, f.inner)
		l.pieces = append(l.pieces, piece{b, -1, at})
		l.x, l.solid = l.x+a.width, true
	case atomOutOfFlow:
		// A block would have gone below what is already on the line.
		share := geom.Point{}
		if l.solid && !b.wasInline() {
			share.Y = 1
		}
		b.setStatic(f.box, geom.Rect{X: l.x}, share)
		l.pieces = append(l.pieces, piece{b, -1, top.anchor})
	}
	return 1
}

func (f *flow) placeWords(atoms []atom, stretch justification) (count int) {
	b, width := atoms[0].box, 0.0
	for ; count < len(atoms) && atoms[count].kind == atomWord && atoms[count].box == b; count++ {
		width += atoms[count].width + atoms[count].space
	}
	x, s := b.text, b.Style.Text
	shown := x.shown[atoms[0].start:atoms[count-1].end]
	if shown == "" {
		return count
	}
	fragment := Fragment{Text: shown, LetterSpacing: s.LetterSpacing + stretch.letter, WordSpacing: s.WordSpacing + stretch.word}
	fragment.Width = snapUp(max(0, width+stretch.of(x, shown)))
	at := f.line.top().anchor
	f.line.include(at, x.face.extent(b.Style))
	if s.LineHeight.IsAuto() {
		if ascent, descent := x.face.FallbackExtent(shown); ascent > 0 {
			f.line.include(at, extent{ascent, descent})
		}
	}
	f.addText(b, fragment, x.face)
	return count
}

func (f *flow) addText(b *Box, fragment Fragment, face *face) {
	l := &f.line
	fragment.X, fragment.Y, fragment.Height = l.x, -face.Ascent, face.Ascent+face.Descent
	l.addFragment(b, fragment, l.top().anchor)
	l.x, l.solid = l.x+fragment.Width, true
}

// openInline starts a fragment of an inline box. first says that the box itself starts here.
func (f *flow) openInline(b *Box, first bool) {
	l, face, frame := &f.line, f.face(b.Style), b.frame()
	at := f.anchorFor(b, face.extent(b.Style))
	at.shift = at.shift.Add(b.shift)
	fragment := Fragment{First: first}
	fragment.Rect = geom.Rect{X: l.x, Y: -face.Ascent - frame.Top, Height: face.Ascent + face.Descent + frame.Vertical()}
	if first {
		fragment.X += b.Margin.Left
		l.x += b.Margin.Left + frame.Left
		l.solid = l.solid || b.Margin.Left != 0 || frame.Left != 0
	}
	l.addFragment(b, fragment, at)
	l.open = append(l.open, level{b, face, len(b.Fragments) - 1, at})
	// https://quirks.spec.whatwg.org/#the-line-height-calculation-quirk
	if !f.doc.Quirks || frame.Horizontal() != 0 {
		f.includeStrut()
	}
}

// anchorFor applies vertical-align to a box with the given extent.
//
// https://drafts.csswg.org/css2/#propdef-vertical-align
func (f *flow) anchorFor(b *Box, e extent) anchor {
	parent := f.line.top()
	at, face := parent.anchor, parent.face
	switch align := b.Style.Box.VerticalAlign; align {
	case style.VerticalAlignSub:
		at.drop += snap(face.Size/5) + 1
	case style.VerticalAlignSuper:
		at.drop -= snap(face.Size/3) + 1
	case style.VerticalAlignLength:
		at.drop -= resolve(b.Style.Box.VerticalShift, f.face(b.Style).extent(b.Style).height())
	case style.VerticalAlignMiddle:
		at.drop += snap((e.ascent-e.descent)/2) - snapNearest(face.XHeight/2)
	case style.VerticalAlignTextTop:
		at.drop += e.ascent - face.Ascent
	case style.VerticalAlignTextBottom:
		at.drop += face.Descent - e.descent
	case style.VerticalAlignTop, style.VerticalAlignBottom:
		at.group, at.drop = f.line.newGroup(align), 0
	}
	return at
}

// extentOnLine returns how far an atomic inline's margin box reaches from its baseline.
func (b *Box) extentOnLine() extent {
	baseline, button := b.Height+b.Margin.Bottom, b.tag() == "button"
	switch {
	case b.baseline.known && b.Kind != Block:
		baseline = b.baseline.first
	case b.baseline.known && (button || !b.Scrolls()):
		baseline = b.baseline.last
	case button:
		baseline = b.ContentRect().Bottom()
	}
	return extent{b.Margin.Top + baseline, b.Height + b.Margin.Bottom - baseline}
}

// settle finds the line's height, and moves its pieces to their places.
//
// https://drafts.csswg.org/css2/#line-height
func (f *flow) settle(x float64) {
	l := &f.line
	for i := range l.groups {
		if g := &l.groups[i]; !l.solid || g.ascent == -unbounded {
			g.extent = extent{}
		}
	}
	root := &l.groups[0]
	for _, g := range l.groups[1:] {
		if excess := g.height() - root.height(); excess > 0 && g.align == style.VerticalAlignTop {
			root.descent += excess
		} else if excess > 0 {
			root.ascent += excess
		}
	}
	height := root.height()
	for i := range l.groups {
		g := &l.groups[i]
		g.baseline = f.y + g.ascent
		if g.align == style.VerticalAlignBottom {
			g.baseline = f.y + height - g.descent
		}
	}
	for _, p := range l.pieces {
		by := geom.Point{X: x, Y: l.groups[p.group].baseline + p.drop}
		switch {
		case p.box.placement == outOfFlow:
			f.settleStatic(p, x, height)
		case p.fragment < 0:
			p.box.at, p.box.shift = p.box.at.Add(by), p.box.shift.Add(p.shift)
		default:
			fragment := &p.box.Fragments[p.fragment]
			if !l.solid {
				fragment.Y, fragment.Height, by.Y = 0, 0, f.y
			}
			by = by.Add(p.shift)
			fragment.Rect, fragment.Baseline = fragment.Translate(by), by.Y
		}
	}
	if l.solid {
		f.box.baseline.add(root.baseline)
		f.y, f.atTop = f.y+height, false
	}
}

func (f *flow) settleStatic(p piece, x, height float64) {
	static := p.box.rare.static
	area, share := geom.Rect{X: x + static.area.X, Y: f.y + static.share.Y*height}, geom.Point{X: f.staticShare()}
	if !p.box.wasInline() {
		area.X, area.Width = f.left, f.inner.Width
	}
	p.box.setStatic(f.box, area.Translate(p.shift), share)
}
