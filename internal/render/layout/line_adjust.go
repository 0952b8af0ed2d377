package layout

import "strings"

// justification is the room added after each space, or after each cluster of a line that has no spaces.
type justification struct{ word, letter float64 }

// https://drafts.csswg.org/css-text/#justify-algos
func justify(atoms []atom, room float64) justification {
	var used ruler
	var spaces, alone float64
	for i := range atoms {
		a := &atoms[i]
		if a.kind == atomFloat {
			continue
		}
		used.add(a, a.width)
		if a.kind == atomWord {
			shown := a.box.text.shown[a.start:a.end]
			spaces += float64(strings.Count(shown, " "))
			if strings.ContainsFunc(shown, standsAlone) {
				alone++
			}
		}
	}
	spare := room - used.width()
	switch {
	case spare <= 0:
	case spaces > 0 && spaces >= alone:
		return justification{word: spare / spaces}
	case alone > 1:
		clusters := 0.0
		for _, a := range atoms {
			if a.kind == atomWord {
				clusters += a.box.text.countClusters(a.box.text.shown[a.start:a.end])
			}
		}
		return justification{letter: spare / clusters}
	}
	return justification{}
}

// of returns how much wider the justification makes a piece of text.
func (j justification) of(x *text, shown string) float64 {
	switch {
	case j.word != 0:
		return j.word * float64(strings.Count(shown, " "))
	case j.letter != 0:
		return j.letter * x.countClusters(shown)
	}
	return 0
}

func (x *text) countClusters(s string) (n float64) {
	for range x.face.Clusters(s) {
		n++
	}
	return n
}

func (b *Box) wantsEllipsis() bool {
	if b.is(anonymous) && b.Parent.Kind == Block {
		b = b.Parent
	}
	clips, _ := b.Clips()
	return clips && b.Style.Box.Ellipsis && !b.Style.Text.RightToLeft
}

// addEllipsis ends the line's text with an ellipsis within room. It changes what is
// drawn and no rectangle, so scrollWidth still tells a script that the text was cut.
//
// https://drafts.csswg.org/css-overflow/#text-overflow
func (f *flow) addEllipsis(room float64) {
	room -= snapUp(f.line.open[0].face.Width("…"))
	var last *Fragment
	for _, p := range f.line.pieces {
		if p.box.Kind != Text {
			continue
		}
		fragment := &p.box.Fragments[p.fragment]
		if fragment.Right() > room {
			end, width := p.box.text.fitting(fragment.Text, fragment.LetterSpacing, room-fragment.X)
			if last != nil && fragment.X+width > room {
				fragment.Text = ""
				continue
			}
			fragment.Text = fragment.Text[:end]
		}
		last = fragment
	}
	if last != nil {
		last.Text += "…"
	}
}
