package nodes

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
)

// The callbacks that only a form-associated element has.
const (
	formAssociatedCallback   = "formAssociatedCallback"
	formResetCallback        = "formResetCallback"
	formDisabledCallback     = "formDisabledCallback"
	formStateRestoreCallback = "formStateRestoreCallback"
)

// associate makes a control of an element that is being constructed, if its class asks for that.
func (g *registry) associate(element *dom.Node, d *definition) {
	if !d.formAssociated || d.name != d.localName {
		return
	}
	forms.MakeCustom(element, func() { g.react(func() { g.enqueueCallback(element, d, formResetCallback) }) })
	if !g.watchesForms {
		g.watchesForms = true
		g.watchForms()
	}
	g.refreshControl(element)
}

// refreshControl tells a custom control if its form, or whether it is disabled, has changed.
func (g *registry) refreshControl(element *dom.Node) {
	if forms.Type(element) != forms.CustomType {
		return
	}
	state, r := customSlot.Get(element), g.b.realm
	if state.definition == nil { // its upgrade failed
		return
	}
	if form := forms.Owner(element); form != state.form {
		state.form = form
		g.enqueueCallback(element, state.definition, formAssociatedCallback, r.Node(form))
	}
	if disabled := forms.Disabled(element); disabled != state.disabled {
		state.disabled = disabled
		g.enqueueCallback(element, state.definition, formDisabledCallback, r.Bool(disabled))
	}
	if element.HasAttr("form") && !state.namesForm {
		state.namesForm, g.namingForms = true, append(g.namingForms, element)
	}
}

func (g *registry) watchForms() {
	refreshNaming := func() {
		for _, element := range g.namingForms {
			g.refreshControl(element)
		}
	}
	refresh := func(root *dom.Node) {
		hasID := false
		for n := root; n != nil; n = n.FollowingComposed(root) {
			g.refreshControl(n)
			hasID = hasID || n.IsElement() && n.ID() != ""
		}
		if hasID {
			refreshNaming()
		}
	}
	moved := func(root, parent *dom.Node) {
		if refresh(root); root.Tag() == "legend" && parent.Tag() == "fieldset" {
			refresh(parent)
		}
	}
	var changed string // the attribute that is settling
	host.Watch(g.b.page.Document, host.Watcher{
		Related:   true,
		Inserted:  func(root *dom.Node) { moved(root, root.Parent()) },
		Removed:   moved,
		Attribute: func(c host.AttributeChange) { changed = c.Name },
		Settled: func(element *dom.Node) {
			switch {
			case g.parsing:
			case changed == "id":
				g.react(refreshNaming)
			case slices.Contains([]string{"form", "disabled"}, changed):
				g.react(func() { refresh(element) })
			}
		},
	})
}
