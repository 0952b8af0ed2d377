package dom

import (
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
)

// checkLimits is for putting node at the given depth in the tree whose root is top.
func (f *family) checkLimits(top *Node, depth int, node *Node) error {
	if f.MaxNodes > 0 && int(top.weight+node.weight) > f.MaxNodes && node.top() != top {
		return limit.Stop(words.Say("runaway.nodes").Int("nodes", f.MaxNodes), limit.NodesFlag)
	}
	// A subtree is no higher than it is heavy, which nearly always saves measuring it.
	if f.MaxDepth > 0 && depth+int(node.weight) > f.MaxDepth && depth+node.height() > f.MaxDepth {
		return limit.Stop(words.Say("runaway.depth").Int("levels", f.MaxDepth), limit.DepthFlag)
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
