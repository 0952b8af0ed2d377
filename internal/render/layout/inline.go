package layout

import "slices"

// addLines breaks the container's inline content into lines, and stacks them.
//
// https://drafts.csswg.org/css-inline/#model
func (f *flow) addLines() {
	b := f.box
	frame, outside := lineFrame{f.state(), b.indent(f.inner.Width)}, f.floats.all
	indent := frame.indent
	var atoms []atom
	if mark := f.lastGoodMark(frame); mark != nil {
		atoms, indent = f.rewindTo(mark), 0
	} else {
		atoms = f.flatten(b, f.inner)
		f.line.open = f.line.open[:0]
	}
	defer f.atoms.put(atoms)
	strut := f.face(b.Style).extent(b.Style)
	count, clampedAt, marked := 0, auto, len(atoms)
	for rest := atoms; len(rest) > 0; indent = 0 {
		f.floats.dropAbove(f.y)
		br := breaker{atoms: rest, height: strut.height(), indent: indent}
		br.fill(f)
		var remainder atom
		if br.cut > 0 {
			remainder = br.cutWord()
		}
		content := rest[:br.count]
		rest = rest[br.count:]
		count++
		clamps := count == b.Style.Box.LineClamp && (br.cut > 0 || slices.ContainsFunc(rest, func(a atom) bool { return a.isContent() }))
		f.placeLine(content, br.free, indent, lineEnd{wrapped: !br.forced && (len(rest) > 0 || br.cut > 0), clamped: clamps})
		for _, float := range br.waiting {
			f.placeFloat(float, f.y)
		}
		if br.forced {
			f.clearAfterBreak(content)
		}
		if br.cut > 0 {
			rest = atoms[len(atoms)-len(rest)-1:]
			rest[0] = remainder
		} else if len(rest) > 0 && marked-len(rest) >= runLength && f.markLine(rest) {
			marked = len(rest)
		}
		if clamps {
			clampedAt = f.y
		}
	}
	if clampedAt != auto {
		f.y = clampedAt
	}
	if b.isLong() {
		b.long().lines.frame, b.long().lines.floats = frame, outside
	}
	clear(f.line.open[:cap(f.line.open)])
}

// clearAfterBreak honours <br clear>.
func (f *flow) clearAfterBreak(content []atom) {
	for _, a := range slices.Backward(content) {
		if a.kind == atomBreak {
			f.y = max(f.y, f.floats.clearance(a.box.Style.Box.Clear))
			return
		}
	}
}

// A breaker finds how many atoms go on one line. It is handed the flow, which would move to the heap if it held it.
type breaker struct {
	atoms          []atom
	height, indent float64

	free     band
	used     ruler
	count    int
	occupied bool    // there is content on the line
	forced   bool    // it ends in a forced break
	cut      int32   // if not 0, the line's last word is cut at this offset
	cutWidth float64 // and is this wide
	waiting  []*Box  // floats that go below the line
}

// https://drafts.csswg.org/css-text/#line-breaking
func (br *breaker) fill(f *flow) {
	br.free, br.used = f.band(f.y, br.height), ruler{done: br.indent}
	for br.count < len(br.atoms) && !br.forced {
		br.takeLeadingFloats(f)
		if br.count == len(br.atoms) {
			return
		}
		end, after := br.nextChunk(f)
		// Chromium lets a line be one step too long, to make up for rounding.
		if after.width() > br.free.width()+step {
			switch {
			case br.occupied:
				return
			case br.free.narrowed():
				f.y = br.free.next
				br.free = f.band(f.y, br.height)
				continue
			case br.cutToFit(f, end):
				return
			}
		}
		br.take(f, end, after)
	}
	// The boxes that end just after a forced break end on its line.
	for br.count < len(br.atoms) && br.atoms[br.count].kind == atomClose {
		br.count++
	}
}

func (br *breaker) takeLeadingFloats(f *flow) {
	for !br.occupied && br.count < len(br.atoms) && br.atoms[br.count].kind == atomFloat {
		br.take(f, br.count+1, br.used)
	}
}

// nextChunk returns the end of the next atoms that cannot be parted, and the ruler with them on it.
func (br *breaker) nextChunk(f *flow) (end int, after ruler) {
	after = br.used
	for end = br.count; end < len(br.atoms); {
		a := &br.atoms[end]
		if a.opens && end > br.count {
			break
		}
		end++
		if a.kind == atomTab {
			a.width = f.tabWidth(a.box, br.free.left-f.left+after.pen())
		}
		if a.kind != atomFloat {
			after.add(a, a.width)
		}
		if a.kind == atomBreak {
			break
		}
	}
	return end, after
}

func (br *breaker) take(f *flow, end int, after ruler) {
	br.used = after
	for i := br.count; i < end; i++ {
		switch a := &br.atoms[i]; {
		case a.kind == atomBreak:
			br.forced = true
		case a.isContent():
			br.occupied = true
		case a.kind != atomFloat:
		case br.waiting != nil || br.occupied && after.width()+a.width > br.free.width():
			br.waiting = append(br.waiting, a.box)
		default:
			f.placeFloat(a.box, f.y)
			br.free = f.band(f.y, br.height)
		}
	}
	br.count = end
}

// cutToFit ends the line inside a chunk that is too long for it, if overflow-wrap allows that.
func (br *breaker) cutToFit(f *flow, end int) bool {
	used := br.used
	for i := br.count; i < end; i++ {
		a := &br.atoms[i]
		room := br.free.width() - used.pen()
		if a.kind == atomWord && a.ink > a.start && a.width > room && a.box.Style.Text.BreakWord && !a.box.Style.Text.NoWrap {
			x := a.box.text
			n, width := x.fitting(x.shown[a.start:a.ink], a.box.Style.Text.LetterSpacing, room+step)
			if a.start+int32(n) < a.ink {
				br.take(f, i+1, used)
				br.cut, br.cutWidth = a.start+int32(n), width
				return true
			}
		}
		if a.kind != atomFloat {
			used.add(a, a.width)
		}
	}
	return false
}

// cutWord shortens the line's last atom, and returns what is left of it for the next line.
func (br *breaker) cutWord() atom {
	a := &br.atoms[br.count-1]
	rest := *a
	rest.start, rest.width = br.cut, a.width-br.cutWidth
	a.ink, a.end, a.width, a.space = br.cut, br.cut, br.cutWidth, 0
	return rest
}
