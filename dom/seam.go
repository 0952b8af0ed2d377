package dom

import "github.com/frameloop/frameloop/internal/document/host/seam"

// The engine's part of the tree. Lower-case names keep the embedded fields out of the API.
//
//nolint:unused // package seam calls their promoted methods
type (
	nodeSeam     = seam.InNode
	documentSeam = seam.InDocument[*Node]
)

type (
	watchers        = seam.Watchers[*Node]
	childListChange = seam.ChildListChange[*Node]
	attributeChange = seam.AttributeChange[*Node]
	dataChange      = seam.DataChange[*Node]
)

func (d *Document) watchers() *watchers { return seam.OfDocument(d).Watchers }

func (n *Node) hasFocusWithin() bool { return seam.OfNode(n).State&seam.FocusWithin != 0 }
