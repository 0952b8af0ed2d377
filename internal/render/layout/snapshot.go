package layout

import (
	"github.com/frameloop/frameloop/internal/render/style"
)

// A Snapshot maps each box of a tree to a copy, for painting, that no later layout changes.
type Snapshot map[*Box]*Box

// NewSnapshot copies a box and all that is below it.
func NewSnapshot(root *Box) Snapshot {
	s := Snapshot{}
	s.copy(root)
	return s
}

func (s Snapshot) copy(b *Box) *Box {
	if b == nil || s[b] != nil {
		return s[b]
	}
	c := *b
	s[b] = &c
	c.Parent, c.Container, c.Fragments = s.copy(b.Parent), s.copy(b.Container), append([]Fragment(nil), b.Fragments...)
	c.Children = make([]*Box, len(b.Children))
	for i, child := range b.Children {
		c.Children[i] = s.copy(child)
	}
	if b.rare != nil {
		r := *b.rare
		r.before, r.after, r.marker, r.legend, r.long = s.copy(r.before), s.copy(r.after), s.copy(r.marker), s.copy(r.legend), nil
		c.rare = &r
	}
	return &c
}

// Restyle gives the copy of a box a style that differs only in what needs no layout.
func (s Snapshot) Restyle(b *Box, to *style.Style) {
	s[b].Style = to
	for c := s[b]; c != nil; c = c.Parent {
		c.set(hasOverflow, false)
	}
}
