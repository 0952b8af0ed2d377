package pane

import (
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/trace"
)

const treeRowHeight = 19

// Tree shows the DOM as it is now, with unpainted changes and the path of the current event marked.
type Tree struct {
	outline panes.Outline
	shown   trace.NodeID // the node that was last scrolled to
}

// Draw draws the tree in r.
func (t *Tree) Draw(s *Scene, r ui.Rect) {
	tree := s.Model.Tree(&t.outline, panes.Range{})
	if tree.Total == 0 {
		s.Hint(r, tree.Hint)
		return
	}
	var routeColor ui.Color
	if route := tree.Route; route != nil {
		line := r.CutBottom(rowHeight).Inset(padding, 0)
		routeColor = s.Theme.Of(route.Role)
		s.Tag(&line, route.Event, routeColor)
		s.Label(line, route.Text, ui.Small.Strong(), routeColor)
	}
	r.CutTop(3)
	if tree.Focus != t.shown && tree.FocusRow >= 0 {
		s.Reveal("tree", r, tree.FocusRow, treeRowHeight)
	}
	t.shown = tree.Focus
	rows := tree.Total
	if tree.Hint != "" {
		rows++
	}
	s.List(r, ui.List{
		Name: "tree", Rows: rows, RowHeight: treeRowHeight,
		InView: func(top, count int) { tree = s.Model.Tree(&t.outline, panes.Range{From: top, Count: count}) },
		Row: func(i int, cell ui.Rect) {
			if i == tree.Total {
				s.Hint(cell, tree.Hint)
			} else {
				drawNode(s, cell, tree.At(i), routeColor)
			}
		},
	})
}

func drawNode(s *Scene, r ui.Rect, node panes.Node, routeColor ui.Color) {
	if node.Current {
		s.Fill(r, 0, s.Theme.Tint(routeColor))
	}
	if gutter := r.CutLeft(16); node.OnPath {
		s.Stroke(gutter.Centered(8, 8), 4, 1.5, routeColor)
		if node.Current {
			s.Fill(gutter.Centered(10, 10), 5, routeColor)
		}
	}
	r.CutLeft(min(10*float64(node.Depth), r.W/2))
	r.CutRight(6)
	s.Trail(&r, node.Note.Text, ui.Font{Size: 11, Bold: true}, s.Theme.Of(node.Note.Role), 6)
	var whole strings.Builder
	for _, piece := range node.Pieces {
		whole.WriteString(piece.Text)
	}
	if s.Width(whole.String(), ui.Compact) > r.W {
		s.Add(ui.Region{Name: "node " + whole.String(), Rect: r, Tip: whole.String()})
	}
	for _, piece := range node.Pieces {
		fits := s.Width(piece.Text, ui.Compact) <= r.W
		if s.Lead(&r, piece.Text, ui.Compact, s.Theme.Of(piece.Role), 0); !fits {
			return
		}
	}
}
