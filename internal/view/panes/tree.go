package panes

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// mostNodes bounds the work of listing a tree that changes in every frame.
const mostNodes = 5000

// Tree is the DOM as it is now, with unpainted changes and the path of the current event marked.
type Tree struct {
	List[Node]
	// Focus is the node that this step changed or gave an event to, and FocusRow its index, or else -1.
	Focus    trace.NodeID `json:"focus,omitzero"`
	FocusRow int          `json:"focusRow"`
	Route    *Route       `json:"route,omitzero"`
	// Hint goes after the last row. It says why there are no more, or none.
	Hint string `json:"hint,omitzero"`
}

// A Node is a row of the tree. An element is written as a selector, which leaves more room for what changes.
type Node struct {
	ID     trace.NodeID `json:"id"`
	Depth  int          `json:"depth"`
	Pieces []Piece      `json:"pieces"`
	// OnPath says that the current event passes through it, and Current that its listener is running.
	OnPath  bool `json:"onPath,omitzero"`
	Current bool `json:"current,omitzero"`
	// Note warns of a change that no frame has shown.
	Note Piece `json:"note,omitzero"`
}

// A Piece is text in one colour.
type Piece struct {
	Text string      `json:"text"`
	Role colors.Role `json:"role"`
}

// A Route names the event that is being dispatched, and says where it is. The marks on its path have its Role.
type Route struct {
	Event string      `json:"event"`
	Text  string      `json:"text"`
	Role  colors.Role `json:"role"`
}

// An Outline remembers which nodes have rows, so that a tree that has not changed is not walked again.
// The zero value is ready to use.
type Outline struct {
	of      *history.History
	version history.Cursor
	rows    []outlineRow
	cut     bool
}

type outlineRow struct {
	id    trace.NodeID
	depth int
	text  trace.NodeID // a first child that is text goes on its parent's row
}

// update flattens the tree, without blank text and without the source that scripts and styles hold.
func (o *Outline) update(h *history.History, dom *history.Document) {
	if o.of == h && o.version == dom.Edited() {
		return
	}
	o.of, o.version, o.rows, o.cut = h, dom.Edited(), o.rows[:0], false
	for depth, node := range dom.All() {
		if o.cut = len(o.rows) == mostNodes; o.cut {
			return
		}
		parent := dom.Node(node.Parent)
		switch {
		case parent == nil, node.Name == "#doctype":
		case node.Name != "#text":
			o.rows = append(o.rows, outlineRow{id: node.ID, depth: depth - 1})
		case parent.Name == "script", parent.Name == "style", strings.TrimSpace(node.Data) == "":
		case len(o.rows) > 0 && o.rows[len(o.rows)-1].id == parent.ID && node.Previous == 0:
			o.rows[len(o.rows)-1].text = node.ID
		default:
			o.rows = append(o.rows, outlineRow{id: node.ID, depth: depth - 1})
		}
	}
}

// Tree returns some of the DOM's rows.
func (s *Scene) Tree(o *Outline, r Range) Tree {
	o.update(s.history, &s.state.DOM)
	dispatch, dispatching := s.state.Main().Dispatch()
	tree := Tree{Focus: dispatch.CurrentTarget.Node, FocusRow: -1}
	if change, ok := s.history.Event(s.Cursor).Detail.(trace.Change); ok {
		tree.Focus = change.Node
	}
	if tree.Focus != 0 {
		tree.FocusRow = slices.IndexFunc(o.rows, func(row outlineRow) bool { return row.id == tree.Focus || row.text == tree.Focus })
	}
	tree.List = listOf(len(o.rows), r, tree.FocusRow, func(i int) Node { return s.node(o.rows[i], dispatch) })
	if dispatching {
		tree.Route = &Route{dispatch.Type, whereabouts(dispatch).In(s.Language), colors.Input}
	}
	if o.cut {
		tree.Hint = words.Say("panes.tree.cut").Count(mostNodes).In(s.Language)
	} else if tree.Total == 0 {
		tree.Hint = s.Language.Say("panes.tree.hint")
	}
	return tree
}

func whereabouts(dispatch history.Dispatch) words.Message {
	where := words.Say("panes.route.on-its-way")
	if dispatch.Phase != 0 {
		where = words.Say("panes.route.at").Phrase("phase", explain.PhaseName(dispatch.Phase)).Text("target", dispatch.CurrentTarget.Label)
	} else if past := dispatch.Past; past.Phase != 0 {
		where = words.Say("panes.route.past").Phrase("phase", explain.PhaseName(past.Phase)).Text("target", past.CurrentTarget.Label)
	} else if len(dispatch.Path) > 0 {
		where = words.Say("panes.route.on-its-way-to").Text("target", dispatch.Path[0].Label)
	}
	if !dispatch.Trusted {
		return words.Say("panes.route.by-script").Phrase("where", where)
	}
	return where
}

func (s *Scene) node(row outlineRow, dispatch history.Dispatch) Node {
	dom := &s.state.DOM
	node, text := dom.Node(row.id), dom.Node(row.text)
	n := Node{
		ID: node.ID, Depth: row.depth, Pieces: piecesOf(node, text),
		OnPath:  slices.ContainsFunc(dispatch.Path, func(t trace.Target) bool { return t.Node == node.ID }),
		Current: dispatch.Phase != 0 && dispatch.CurrentTarget.Node == node.ID,
	}
	if dom.Unpainted(node) || text != nil && dom.Unpainted(text) {
		n.Note = Piece{s.Language.Say("panes.tree.unpainted"), colors.Warning}
	}
	return n
}

func piecesOf(node, text *history.Node) []Piece {
	quote := func(text string) string {
		return `"` + strings.Join(strings.Fields(words.Shorten(text, 200)), " ") + `"`
	}
	switch node.Name {
	case "#text":
		return []Piece{{quote(node.Data), colors.Text}}
	case "#comment":
		return []Piece{{"<!--" + words.Shorten(node.Data, 200) + "-->", colors.Comment}}
	}
	name := node.Name
	if id := node.Attribute("id"); id != "" {
		name += "#" + id
	}
	for class := range strings.FieldsSeq(words.Shorten(node.Attribute("class"), 200)) {
		name += "." + class
	}
	pieces := []Piece{{words.Shorten(name, 200), colors.Tag}}
	for _, attribute := range node.Attributes[:min(len(node.Attributes), 20)] {
		if attribute.Name != "id" && attribute.Name != "class" {
			pieces = append(pieces, Piece{" " + attribute.Name + "=", colors.Attribute}, Piece{quote(attribute.Value), colors.String})
		}
	}
	if text != nil {
		pieces = append(pieces, Piece{" " + quote(text.Data), colors.Text})
	}
	return pieces
}
