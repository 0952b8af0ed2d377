package dom

// A Watcher hears of changes to a document's nodes, connected or not. Any field may be nil.
// Each is called after the change, unless it says otherwise. Only Leaving, ChildrenChanged,
// Connected and Settled may change the tree or run a script.
type Watcher struct {
	// Related extends the watcher to the nodes of related documents; see [Document.NewRelated].
	Related bool

	// Inserted is called for each node that gets a parent, but not for that node's descendants.
	Inserted func(n *Node)
	// Leaving is called before an operation that removes or moves n, if the focus is within n.
	// The operation is checked again afterwards.
	Leaving func(n *Node)
	// Removing is called just before n leaves its parent.
	Removing func(n *Node)
	// Removed is called for each node that loses its parent, but not for that node's descendants.
	Removed func(n, oldParent *Node)
	// ChildList gives the same changes as Inserted and Removed, grouped as mutation records are.
	ChildList func(ChildListChange)
	// ChildrenChanged is called when parent has gained or lost children, or a child's data changed.
	ChildrenChanged func(parent *Node)
	// Connected is called for each element that an insertion connected, once all are in place:
	// the standard's post-connection steps.
	Connected func(element *Node)

	// Attribute is called when an attribute is added, removed or set, be it to the same value.
	Attribute func(AttributeChange)
	// Settled is called once every watcher has heard of a change to one of the element's attributes.
	Settled func(element *Node)
	// Data is called when the data of text, a comment or a processing instruction is set.
	Data func(DataChange)
	// State is called with the states that were turned on or off.
	State func(element *Node, changed State)
	// Distribution is called when host gets a shadow root, or its slots may have other nodes assigned.
	Distribution func(host *Node)

	// Adopted is called for each node that has come from another document.
	Adopted func(n *Node, old *Document)
	// Cloned is called for each element that is copied, before the copy gets its children.
	Cloned func(original, clone *Node)
}

// A ChildListChange is one step in which Parent gained or lost neighbouring children.
// The slices are only valid during the call.
type ChildListChange struct {
	Parent         *Node
	Added, Removed []*Node
	Previous, Next *Node // the siblings on either side
}

// An AttributeChange describes a change to one attribute.
type AttributeChange struct {
	Element         *Node
	Namespace, Name string
	Old, New        string
	Added, Removed  bool
}

// A DataChange says that Count UTF-16 code units at Offset were replaced by Inserted.
type DataChange struct {
	Node          *Node
	Old           string // all of the data, before the change
	Offset, Count int
	Inserted      string
}

// watchers keeps each kind of call in its own list, so that a change costs only those who want it.
type watchers struct {
	inserted, leaving, removing, childrenChanged, connected, settled, distribution []func(*Node)

	removed, cloned []func(a, b *Node)
	childList       []func(ChildListChange)
	attribute       []func(AttributeChange)
	data            []func(DataChange)
	state           []func(*Node, State)
	adopted         []func(*Node, *Document)
}

// Watch adds a watcher for the life of the document. Watchers are called in the order added.
// All the documents made by [Document.NewRelated] share their watchers.
func (d *Document) Watch(w Watcher) {
	if w.Related {
		d.family.first.add(w)
		d.family.related.add(w)
	} else {
		d.watchers.add(w)
	}
}

func (ws *watchers) add(w Watcher) {
	addHook(&ws.inserted, w.Inserted, w.Inserted != nil)
	addHook(&ws.leaving, w.Leaving, w.Leaving != nil)
	addHook(&ws.removing, w.Removing, w.Removing != nil)
	addHook(&ws.removed, w.Removed, w.Removed != nil)
	addHook(&ws.childList, w.ChildList, w.ChildList != nil)
	addHook(&ws.childrenChanged, w.ChildrenChanged, w.ChildrenChanged != nil)
	addHook(&ws.connected, w.Connected, w.Connected != nil)
	addHook(&ws.attribute, w.Attribute, w.Attribute != nil)
	addHook(&ws.settled, w.Settled, w.Settled != nil)
	addHook(&ws.data, w.Data, w.Data != nil)
	addHook(&ws.state, w.State, w.State != nil)
	addHook(&ws.distribution, w.Distribution, w.Distribution != nil)
	addHook(&ws.adopted, w.Adopted, w.Adopted != nil)
	addHook(&ws.cloned, w.Cloned, w.Cloned != nil)
}

func addHook[F any](hooks *[]F, hook F, wanted bool) {
	if wanted {
		*hooks = append(*hooks, hook)
	}
}

func notify[T any](hooks []func(T), change T) {
	for _, hook := range hooks {
		hook(change)
	}
}

func notifyPair[A, B any](hooks []func(A, B), a A, b B) {
	for _, hook := range hooks {
		hook(a, b)
	}
}

func (d *Document) notifyState(n *Node, changed State) { notifyPair(d.watchers.state, n, changed) }
