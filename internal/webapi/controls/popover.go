package controls

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/input"
)

// https://html.spec.whatwg.org/multipage/popover.html#dom-showpopover
func (b *bindings) describePopover(m members) {
	m.Attribute("popover", func(n *dom.Node) idl.Value {
		return b.realm.StringOrNull(input.PopoverKind(n), n.HasAttr("popover"))
	}, func(n *dom.Node, v idl.Input) {
		if v.Nullish() {
			n.RemoveAttr("popover")
		} else {
			n.SetAttr("popover", v.String())
		}
	})
	m.Action("showPopover", 0, func(n *dom.Node, c idl.Call) {
		c.Check(b.input.SetPopover(n, true, c.Arg(0).Dict().Get("source").NodeOrNil()))
	})
	m.Action("hidePopover", 0, func(n *dom.Node, c idl.Call) { c.Check(b.input.SetPopover(n, false, nil)) })
	m.Method("togglePopover", 0, func(n *dom.Node, c idl.Call) idl.Value {
		var source *dom.Node
		force := c.Arg(0)
		if force.Object() != nil {
			force, source = force.Dict().Get("force"), force.Dict().Get("source").NodeOrNil()
		}
		c.Check(b.input.SetPopover(n, force.BoolOr(!forms.PopoverOpen(n)), source))
		return c.Bool(forms.PopoverOpen(n))
	})
}

func (b *bindings) describePopoverButton(m members) {
	m.Attribute("popoverTargetElement", func(n *dom.Node) idl.Value { return b.realm.Node(input.PopoverTarget(n)) }, func(n *dom.Node, v idl.Input) {
		if forms.SetPopoverTarget(n, v.NodeOrNil()); v.Nullish() {
			n.RemoveAttr("popovertarget")
		} else {
			n.SetAttr("popovertarget", "")
		}
	})
	m.String("popoverTargetAction", func(n *dom.Node) string {
		if action := n.Attr("popovertargetaction"); action == "show" || action == "hide" {
			return action
		}
		return "toggle"
	}, attributeSetter("popovertargetaction"))
}
