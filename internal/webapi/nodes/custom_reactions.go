package nodes

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/trace"
)

// A customElement is the state of an element that has a definition, or is about to.
type customElement struct {
	definition  *definition // set once its upgrade begins
	is          string      // from the option of createElement, or the class
	failed      bool
	reactions   []func()
	internals   *Internals
	earlyShadow bool // it had a shadow root before its upgrade, which its internals do not show

	// What a form-associated element was last told, and whether it is among the registry's namingForms.
	form                *dom.Node
	disabled, namesForm bool
}

// Is is for [host.IsValue].
func (state *customElement) Is() string { return state.is }

const customSlot = host.Slot[*customElement](host.CustomSlot)

// withReactions runs a DOM operation, and then the custom element callbacks that it has caused.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#cereactions
func (b *Bindings) withReactions(operation func()) {
	if b.custom == nil {
		operation()
	} else {
		b.custom.react(operation)
	}
}

func (g *registry) react(operation func()) {
	start := len(g.queue)
	g.operations++
	defer func() {
		g.operations--
		g.queueBackup() // for what an exception left behind
	}()
	operation()
	g.invokeFrom(start)
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#invoke-custom-element-reactions
func (g *registry) invokeFrom(start int) {
	for i := start; i < len(g.queue); i++ {
		invokeReactions(g.queue[i])
	}
	g.queue = slices.Delete(g.queue, start, len(g.queue))
}

func invokeReactions(element *dom.Node) {
	for state := customSlot.Get(element); len(state.reactions) > 0; {
		reaction := state.reactions[0]
		state.reactions = state.reactions[1:]
		reaction()
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#enqueue-an-element-on-the-appropriate-element-queue
func (g *registry) enqueue(element *dom.Node, reaction func()) {
	state := customSlot.Get(element)
	state.reactions = append(state.reactions, reaction)
	g.queue = append(g.queue, element)
	g.queueBackup()
}

// queueBackup leaves to a microtask the reactions that no running operation will see to.
func (g *registry) queueBackup() {
	if g.operations > 0 || g.backupQueued || len(g.queue) == 0 {
		return
	}
	g.backupQueued = true
	g.b.realm.Engine.QueueMicrotask(js.Label{Via: trace.ViaCustomElement}, func() {
		// A checkpoint inside one of the parser's operations leaves the queue to that operation.
		if g.operations == 0 {
			g.invokeFrom(0)
		}
		g.backupQueued = false
	})
}

func (g *registry) enqueueCallback(element *dom.Node, d *definition, name string, args ...idl.Value) {
	if callback := d.callbacks[name]; callback != nil {
		g.enqueue(element, func() { g.b.realm.Callback(name, callback, g.b.wrap(element), args...) })
	}
}

func (g *registry) addAttributeReaction(d *definition, c host.AttributeChange) {
	if !slices.Contains(d.observed, c.Name) {
		return
	}
	r, state := g.b.realm, customSlot.Get(c.Element)
	state.reactions = append(state.reactions, func() {
		r.Callback(attributeChangedCallback, d.callbacks[attributeChangedCallback], g.b.wrap(c.Element), r.String(c.Name),
			r.StringOrNull(c.Old, !c.Added), r.StringOrNull(c.New, !c.Removed), g.b.nullIfEmpty(c.Namespace))
	})
}

// upgradedAs returns the definition of an element whose upgrade is over, and otherwise nil.
func upgradedAs(n *dom.Node) *definition {
	if !host.HasState(n, host.Upgraded) {
		return nil
	}
	return customSlot.Get(n).definition
}

func (g *registry) watch() {
	r := g.b.realm
	host.Watch(g.b.page.Document, host.Watcher{
		Related: true,
		Inserted: func(root *dom.Node) {
			for n := root; n != nil && root.IsConnected(); n = n.FollowingComposed(root) {
				if d := upgradedAs(n); d != nil {
					g.enqueueCallback(n, d, connectedCallback)
				} else {
					g.tryUpgrade(n)
				}
			}
		},
		Removed: func(root, oldParent *dom.Node) {
			for n := root; n != nil && oldParent.IsConnected(); n = n.FollowingComposed(root) {
				if d := upgradedAs(n); d != nil {
					g.enqueueCallback(n, d, disconnectedCallback)
				}
			}
		},
		// Setting an attribute is a whole operation, whichever interface does it, so its callback
		// needs no queue. Only the parser sets several first.
		Attribute: func(c host.AttributeChange) {
			if d := upgradedAs(c.Element); d != nil {
				g.addAttributeReaction(d, c)
			}
		},
		Settled: func(element *dom.Node) {
			if upgradedAs(element) != nil && !g.parsing {
				invokeReactions(element)
			}
		},
		Adopted: func(n, oldDocument *dom.Node) {
			if d := upgradedAs(n); d != nil {
				g.enqueueCallback(n, d, adoptedCallback, r.Node(oldDocument), r.Node(n.Document().Node))
			}
		},
		Cloned: func(original, clone *dom.Node) {
			if state := customSlot.Get(original); state != nil && state.is != "" {
				customSlot.Set(clone, &customElement{is: state.is})
			}
			g.tryUpgrade(clone)
		},
	})
}

func (g *registry) upgradeTree(root *dom.Node) {
	for n := root; n != nil; n = n.FollowingComposed(root) {
		g.tryUpgrade(n)
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#concept-try-upgrade
func (g *registry) tryUpgrade(element *dom.Node) {
	d := g.definitionFor(element)
	if d == nil || host.HasState(element, host.Upgraded) {
		return
	}
	if customSlot.Get(element) == nil {
		customSlot.Set(element, &customElement{})
	}
	g.enqueue(element, func() { g.upgrade(element, d) })
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element
func (g *registry) upgrade(element *dom.Node, d *definition) {
	state := customSlot.Get(element)
	if state.definition != nil || state.failed {
		return
	}
	state.definition, state.earlyShadow = d, element.ShadowRoot() != nil
	for _, a := range element.Attributes() {
		g.addAttributeReaction(d, host.AttributeChange{Element: element, Namespace: a.Namespace, Name: a.Name, New: a.Value, Added: true})
	}
	if element.IsConnected() {
		g.enqueueCallback(element, d, connectedCallback)
	}
	g.associate(element, d)
	d.constructing = append(d.constructing, element)
	upgraded := g.construct(d, func(result *dom.Node) {
		if result != element {
			panic(g.b.realm.TypeError("The constructor of <%s> must call super() first, and not return another object.", d.name))
		}
		host.SetState(element, host.Upgraded, true)
	})
	d.constructing = d.constructing[:len(d.constructing)-1]
	if !upgraded {
		*state = customElement{failed: true, is: state.is}
	}
}
