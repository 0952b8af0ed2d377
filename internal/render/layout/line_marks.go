package layout

import "slices"

// lineMarks are the starts of some lines of a long paragraph. Its next layout
// goes on from a mark before the first change, and leaves the lines above alone.
type lineMarks struct {
	frame  lineFrame
	floats []exclusion // from outside
	marks  []lineMark
}

// lineFrame is what lines depend on, besides floats, their content and their container's style.
type lineFrame struct {
	stackState
	indent float64
}

type lineMark struct {
	box       *Box  // of the line's first atom
	start     int32 // in its text
	fragments []int // how many the lines above gave box, and each inline box around it
	y         float64
	atTop     bool
	baseline  baselines
}

// markLine notes the start of a line with the given atoms. It fails if the line depends on more than a mark holds.
func (f *flow) markLine(atoms []atom) bool {
	if f.floats.added > 0 || f.box.Style.Box.LineClamp > 0 || !startsCleanly(atoms) {
		return false
	}
	m := lineMark{box: atoms[0].box, start: atoms[0].start, y: f.y, atTop: f.atTop, baseline: f.box.baseline}
	for b := m.box; b != f.box; b = b.Parent {
		m.fragments = append(m.fragments, len(b.Fragments))
	}
	lines := &f.box.long().lines
	lines.marks = append(lines.marks, m)
	return true
}

// startsCleanly reports whether flattening from the first of these atoms would give the same ones, whatever came before.
func startsCleanly(atoms []atom) bool {
	i := slices.IndexFunc(atoms, func(a atom) bool { return a.kind != atomOpen })
	a := &atoms[i]
	mayCollapse := a.kind == atomWord && a.ink == a.start && collapses(a.box.Style.Text.WhiteSpace)
	return a.isContent() && !mayCollapse
}

// lastGoodMark drops the marks that changes have spoilt, and returns the last one left, or nil.
func (f *flow) lastGoodMark(frame lineFrame) *lineMark {
	if !f.box.isLong() {
		return nil
	}
	lines := &f.box.long().lines
	good := len(lines.marks)
	if lines.frame != frame || !slices.Equal(lines.floats, f.floats.all) {
		good = 0
	}
	for good > 0 && !lines.marks[good-1].precedesChanges(f.box) {
		good--
	}
	// Where a line starts depends on its first word, which is sure to end by the next mark.
	good = max(0, good-1)
	lines.marks = slices.Delete(lines.marks, good, len(lines.marks))
	if good == 0 {
		return nil
	}
	return &lines.marks[good-1]
}

// precedesChanges reports whether the marked atom, and all before it in container, are as they were.
func (m *lineMark) precedesChanges(container *Box) bool {
	b := m.box
	onlyLater := b.Kind == Text && m.start < b.changedFrom
	if !b.isAdopted() || b.index == b.Parent.changedFrom && !onlyLater {
		return false
	}
	for ; b.isAdopted() && b.index <= b.Parent.changedFrom; b = b.Parent {
		if b.Parent.Kind != Inline {
			return b.Parent == container
		}
	}
	return false
}

// rewindTo takes the flow back to a mark, and returns the atoms from there on.
func (f *flow) rewindTo(m *lineMark) []atom {
	f.y, f.atTop, f.box.baseline = m.y, m.atTop, m.baseline
	for i, b := 0, m.box; b != f.box; i, b = i+1, b.Parent {
		b.Fragments = b.Fragments[:m.fragments[i]]
	}
	atoms := f.flattenFrom(f.box, f.inner, m.box, m.start)
	f.line.open = f.line.open[:0]
	for b := m.box; b != f.box; b = b.Parent {
		f.line.open = append(f.line.open, level{box: b.Parent})
	}
	slices.Reverse(f.line.open)
	return atoms
}
