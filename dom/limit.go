package dom

import (
	"fmt"

	"github.com/frameloop/frameloop/limit"
)

// SetLimits bounds every tree made of nodes of this or a related document, connected or not.
// Zero means no bound. An insertion that would pass one fails with a *[limit.Error].
func (d *Document) SetLimits(nodes, depth int) { d.family.maxNodes, d.family.maxDepth = nodes, depth }

// checkLimits is for putting node at the given depth in the tree whose root is top.
func (f *family) checkLimits(top *Node, depth int, node *Node) error {
	if f.maxNodes > 0 && int(top.weight+node.weight) > f.maxNodes && node.top() != top {
		return &limit.Error{Cause: fmt.Sprintf("endless DOM growth: a tree of more than %d nodes", f.maxNodes), Flag: limit.NodesFlag}
	}
	// A subtree is no higher than it is heavy, which nearly always saves measuring it.
	if f.maxDepth > 0 && depth+int(node.weight) > f.maxDepth && depth+node.height() > f.maxDepth {
		return &limit.Error{Cause: fmt.Sprintf("endless DOM nesting: a tree more than %d levels deep", f.maxDepth), Flag: limit.DepthFlag}
	}
	return nil
}

func (n *Node) gainWeight(delta int32) {
	for ; n != nil; n = n.container() {
		n.weight += delta
	}
}

func (n *Node) top() *Node {
	for n.container() != nil {
		n = n.container()
	}
	return n
}

func (n *Node) height() int {
	below := 0
	for c := n.first; c != nil; c = c.next {
		below = max(below, c.height())
	}
	for _, inner := range [...]*Node{n.ShadowRoot(), n.TemplateContent()} {
		if inner != nil {
			below = max(below, inner.height())
		}
	}
	return below + 1
}
