package nodes

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// childrenTagged returns the children that are any of the given HTML elements. parent may be nil.
func childrenTagged(parent *dom.Node, tags ...string) (found []*dom.Node) {
	if parent == nil {
		return nil
	}
	for c := range parent.Children() {
		if slices.Contains(tags, c.Tag()) {
			found = append(found, c)
		}
	}
	return found
}

func firstTagged(parent *dom.Node, tags ...string) *dom.Node {
	n := parent.FirstChild()
	for n != nil && !slices.Contains(tags, n.Tag()) {
		n = n.NextSibling()
	}
	return n
}

func cellsOf(row *dom.Node) []*dom.Node { return childrenTagged(row, "td", "th") }

// rowHolders returns a table's sections and loose rows, heads first and feet last.
func rowHolders(table *dom.Node) []*dom.Node {
	return slices.Concat(childrenTagged(table, "thead"), childrenTagged(table, "tbody", "tr"), childrenTagged(table, "tfoot"))
}

// rowsOf returns the rows of a table or a section.
func rowsOf(n *dom.Node) (rows []*dom.Node) {
	if n.Tag() != "table" {
		return childrenTagged(n, "tr")
	}
	for _, part := range rowHolders(n) {
		if part.Tag() == "tr" {
			rows = append(rows, part)
		} else {
			rows = append(rows, rowsOf(part)...)
		}
	}
	return rows
}

func (m members) collection(name string, collect func(*dom.Node) []*dom.Node) {
	m.Attribute(name, SameObject(name, func(n *dom.Node) idl.Value {
		return m.b.realm.Wrap("HTMLCollection", &liveList{
			collect: func() []*dom.Node { return collect(n) },
			version: func() uint64 { return m.b.elementChanges },
		})
	}), nil)
}

// editable defines insertRow and deleteRow, or insertCell and deleteCell. An index of -1 is the end.
func (m members) editable(noun, tag string, items func(*dom.Node) []*dom.Node, lastParent func(*dom.Node) *dom.Node) {
	checkIndex := func(c idl.Call, index, greatest int) {
		if index < -1 || index > greatest {
			c.Check(refusal("IndexSizeError", "The index %d is outside the range [-1, %d].", index, greatest))
		}
	}
	m.mutator("insert"+noun, 0, func(n *dom.Node, c idl.Call) idl.Value {
		index, item := c.Arg(0).IntOr(-1), n.Document().CreateElement(tag)
		if index != -1 {
			list := items(n)
			if checkIndex(c, index, len(list)); index < len(list) {
				c.Check(list[index].Parent().InsertBefore(item, list[index]))
				return c.Node(item)
			}
		}
		c.Check(lastParent(n).AppendChild(item))
		return c.Node(item)
	})
	m.command("delete"+noun, 1, func(n *dom.Node, c idl.Call) error {
		index, list := c.Arg(0).Int(), items(n)
		if checkIndex(c, index, len(list)-1); len(list) > 0 {
			list[(index+len(list))%len(list)].Remove()
		}
		return nil
	})
}

func itself(n *dom.Node) *dom.Node { return n }

// https://html.spec.whatwg.org/multipage/tables.html#htmltableelement
func (b *Bindings) describeTable(m members) {
	m.collection("rows", rowsOf)
	m.collection("tBodies", func(table *dom.Node) []*dom.Node { return childrenTagged(table, "tbody") })
	m.mutator("createTBody", 0, func(table *dom.Node, c idl.Call) idl.Value { return c.Node(b.addBody(table)) })
	m.editable("Row", "tr", rowsOf, func(table *dom.Node) *dom.Node {
		for _, part := range slices.Backward(rowHolders(table)) {
			if part.Tag() == "tr" {
				return table
			} else if firstTagged(part, "tr") != nil {
				return part
			}
		}
		if bodies := childrenTagged(table, "tbody"); len(bodies) > 0 {
			return bodies[len(bodies)-1]
		}
		return b.addBody(table)
	})
	m.tablePart("caption", (*dom.Node).FirstChild)
	m.tablePart("tHead", func(table *dom.Node) *dom.Node { return firstTagged(table, "tbody", "tr", "tfoot") })
	m.tablePart("tFoot", func(*dom.Node) *dom.Node { return nil })
}

func (b *Bindings) addBody(table *dom.Node) *dom.Node {
	var next *dom.Node
	for _, other := range childrenTagged(table, "tbody") {
		next = other.NextSibling()
	}
	body := table.Document().CreateElement("tbody")
	b.realm.Check(table.InsertBefore(body, next))
	return body
}

// tablePart defines a part that a table has one of, which goes before the node that place returns.
func (m members) tablePart(name string, place func(table *dom.Node) *dom.Node) {
	tag, title := webtext.Lower(name), webtext.Upper(name[:1])+name[1:]
	m.Node(name, func(table *dom.Node) *dom.Node { return firstTagged(table, tag) })
	m.mutator("create"+title, 0, func(table *dom.Node, c idl.Call) idl.Value {
		if firstTagged(table, tag) == nil {
			c.Check(table.InsertBefore(table.Document().CreateElement(tag), place(table)))
		}
		return c.Node(firstTagged(table, tag))
	})
	m.command("delete"+title, 0, func(table *dom.Node, _ idl.Call) error {
		if part := firstTagged(table, tag); part != nil {
			part.Remove()
		}
		return nil
	})
}

func (b *Bindings) describeTableSection(m members) {
	m.collection("rows", rowsOf)
	m.editable("Row", "tr", rowsOf, itself)
}

// https://html.spec.whatwg.org/multipage/tables.html#htmltablerowelement
func (b *Bindings) describeTableRow(m members) {
	m.collection("cells", cellsOf)
	m.editable("Cell", "td", cellsOf, itself)
	m.Int("sectionRowIndex", func(row *dom.Node) int { return slices.Index(rowsOf(row.Parent()), row) }, nil)
	m.Int("rowIndex", func(row *dom.Node) int {
		table := row.Parent()
		if table != nil && table.Tag() != "table" {
			table = table.Parent()
		}
		return slices.Index(rowsOf(table), row)
	}, nil)
}
