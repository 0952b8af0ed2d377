package pane

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	treeRowHeight = 19
	// mostNodes bounds the work of listing a tree that changes in every frame.
	mostNodes = 5000
)

// Tree shows the DOM as it is now, with unpainted changes and the path of the current event marked.
type Tree struct {
	of      *history.History
	version history.Cursor
	rows    []treeRow
	cut     bool
	shown   trace.NodeID // the node that was last scrolled to
}

type treeRow struct {
	id    trace.NodeID
	depth int
	text  trace.NodeID // an only child that is text goes on its parent's row
}

// list flattens the tree, without blank text and without the source that scripts and styles hold.
func (t *Tree) list(s *Scene) {
	dom := &s.State.DOM
	if t.of == s.History && t.version == dom.Version() {
		return
	}
	t.of, t.version, t.rows, t.cut = s.History, dom.Version(), t.rows[:0], false
	for depth, node := range dom.All() {
		if t.cut = len(t.rows) == mostNodes; t.cut {
			return
		}
		parent := dom.Node(node.Parent)
		switch {
		case parent == nil, node.Name == "#doctype":
		case node.Name != "#text":
			t.rows = append(t.rows, treeRow{id: node.ID, depth: depth - 1})
		case parent.Name == "script", parent.Name == "style", strings.TrimSpace(node.Data) == "":
		case len(t.rows) > 0 && t.rows[len(t.rows)-1].id == parent.ID && node.Previous == 0:
			t.rows[len(t.rows)-1].text = node.ID
		default:
			t.rows = append(t.rows, treeRow{id: node.ID, depth: depth - 1})
		}
	}
}

// Draw draws the tree in r.
func (t *Tree) Draw(s *Scene, r ui.Rect) {
	if t.list(s); len(t.rows) == 0 {
		s.Hint(r, "The tree grows here as the page is parsed.")
		return
	}
	dispatch, dispatching := s.State.Main().Dispatch()
	if dispatching {
		route(s, r.CutBottom(rowHeight).Inset(padding, 0), dispatch)
	}
	r.CutTop(3)
	focus := dispatch.CurrentTarget.Node
	if change, ok := s.History.Event(s.State.Cursor).Detail.(trace.Change); ok {
		focus = change.Node
	}
	if focus != t.shown && focus != 0 {
		if i := slices.IndexFunc(t.rows, func(row treeRow) bool { return row.id == focus || row.text == focus }); i >= 0 {
			s.Reveal("tree", r, i, treeRowHeight)
		}
	}
	t.shown = focus
	rows := len(t.rows)
	if t.cut {
		rows++
	}
	s.List(r, ui.List{Name: "tree", Rows: rows, RowHeight: treeRowHeight, Row: func(i int, cell ui.Rect) {
		if i == len(t.rows) {
			s.Hint(cell, "Only the first "+words.Number(mostNodes)+" nodes are listed.")
		} else {
			drawNode(s, cell, t.rows[i], dispatch)
		}
	}})
}

// route names the event that is being dispatched, its phase and its current target.
func route(s *Scene, r ui.Rect, dispatch history.Dispatch) {
	s.Tag(&r, dispatch.Type, s.Theme.Work[ui.Input])
	text := "on its way"
	if len(dispatch.Path) > 0 {
		text += " to " + dispatch.Path[0].Label
	}
	if dispatch.Phase != 0 {
		text = explain.PhaseName(dispatch.Phase).String() + ": " + dispatch.CurrentTarget.Label
	}
	if !dispatch.Trusted {
		text += " (sent by a script)"
	}
	s.Label(r, text, ui.Small.Strong(), s.Theme.Work[ui.Input])
}

func drawNode(s *Scene, r ui.Rect, row treeRow, dispatch history.Dispatch) {
	dom, color := &s.State.DOM, s.Theme.Work[ui.Input]
	node, text := dom.Node(row.id), dom.Node(row.text)
	current := dispatch.Phase != 0 && dispatch.CurrentTarget.Node == node.ID
	if current {
		s.Fill(r, 0, s.Theme.Tint(color))
	}
	gutter := r.CutLeft(16)
	if slices.ContainsFunc(dispatch.Path, func(t trace.Target) bool { return t.Node == node.ID }) {
		s.Stroke(gutter.Centered(8, 8), 4, 1.5, color)
		if current {
			s.Fill(gutter.Centered(10, 10), 5, color)
		}
	}
	r.CutLeft(min(10*float64(row.depth), r.W/2))
	r.CutRight(6)
	if dom.Unpainted(node) || text != nil && dom.Unpainted(text) {
		s.Trail(&r, "not painted", ui.Font{Size: 11, Bold: true}, s.Theme.Warning, 6)
	}
	pieces := nodePieces(&s.Theme, node, text)
	var whole strings.Builder
	for _, piece := range pieces {
		whole.WriteString(piece.text)
	}
	if s.Width(whole.String(), ui.Compact) > r.W {
		s.Add(ui.Region{Name: "node " + whole.String(), Rect: r, Tip: whole.String()})
	}
	for _, piece := range pieces {
		fits := s.Width(piece.text, ui.Compact) <= r.W
		if s.Lead(&r, piece.text, ui.Compact, piece.color, 0); !fits {
			return
		}
	}
}

type piece struct {
	text  string
	color ui.Color
}

// nodePieces writes an element as a selector, which leaves more room for what changes than its tag would.
func nodePieces(theme *ui.Theme, node, text *history.Node) []piece {
	quote := func(text string) string {
		return `"` + strings.Join(strings.Fields(words.Shorten(text, 200)), " ") + `"`
	}
	switch node.Name {
	case "#text":
		return []piece{{quote(node.Data), theme.Text}}
	case "#comment":
		return []piece{{"<!--" + words.Shorten(node.Data, 200) + "-->", theme.Comment}}
	}
	name := node.Name
	if id := node.Attribute("id"); id != "" {
		name += "#" + id
	}
	for class := range strings.FieldsSeq(words.Shorten(node.Attribute("class"), 200)) {
		name += "." + class
	}
	pieces := []piece{{words.Shorten(name, 200), theme.Tag}}
	for _, attribute := range node.Attributes[:min(len(node.Attributes), 20)] {
		if attribute.Name != "id" && attribute.Name != "class" {
			pieces = append(pieces, piece{" " + attribute.Name + "=", theme.Attribute}, piece{quote(attribute.Value), theme.String})
		}
	}
	if text != nil {
		pieces = append(pieces, piece{" " + quote(text.Data), theme.Text})
	}
	return pieces
}
