package seam

// A Watcher hears of changes to a document's nodes, connected or not. Any field may be nil.
// Each is called after the change, unless it says otherwise. Only Leaving, ChildrenChanged,
// Connected and Settled may change the tree or run a script.
type Watcher[N any] struct {
	// Related extends the watcher to the nodes of related documents.
	Related bool

	// Inserted is called for each node that gets a parent, but not for that node's descendants.
	Inserted func(n N)
	// Leaving is called before an operation that removes or moves n, if the focus is within n.
	// The operation is checked again afterwards.
	Leaving func(n N)
	// Removing is called just before n leaves its parent.
	Removing func(n N)
	// Removed is called for each node that loses its parent, but not for that node's descendants.
	Removed func(n, oldParent N)
	// ChildList gives the same changes as Inserted and Removed, grouped as mutation records are.
	ChildList func(ChildListChange[N])
	// ChildrenChanged is called when parent has gained or lost children, or a child's data changed.
	ChildrenChanged func(parent N)
	// Connected is called for each element that an insertion connected, once all are in place:
	// the standard's post-connection steps.
	Connected func(element N)

	// Attribute is called when an attribute is added, removed or set, be it to the same value.
	Attribute func(AttributeChange[N])
	// Settled is called once every watcher has heard of a change to one of the element's attributes.
	Settled func(element N)
	// Data is called when the data of text, a comment or a processing instruction is set.
	Data func(DataChange[N])
	// State is called with the states that were turned on or off.
	State func(element N, changed State)
	// Distribution is called when host gets a shadow root, or its slots may have other nodes assigned.
	Distribution func(host N)

	// Adopted is called for each node that has come from another document.
	Adopted func(n, oldDocument N)
	// Cloned is called for each element that is copied, before the copy gets its children.
	Cloned func(original, clone N)
}

// A ChildListChange is one step in which Parent gained or lost neighbouring children.
// The slices are only valid during the call.
type ChildListChange[N any] struct {
	Parent         N
	Added, Removed []N
	Previous, Next N // the siblings on either side
}

// An AttributeChange describes a change to one attribute.
type AttributeChange[N any] struct {
	Element         N
	Namespace, Name string
	Old, New        string
	Added, Removed  bool
}

// A DataChange says that Count UTF-16 code units at Offset were replaced by Inserted.
type DataChange[N any] struct {
	Node          N
	Old           string // all of the data, before the change
	Offset, Count int
	Inserted      string
}

// Watchers keeps each kind of call in its own list, so that a change costs only those who want it.
type Watchers[N any] struct {
	Inserted, Leaving, Removing, ChildrenChanged, Connected, Settled, Distribution Hooks[N]

	Removed, Adopted, Cloned PairHooks[N, N]
	ChildList                Hooks[ChildListChange[N]]
	Attribute                Hooks[AttributeChange[N]]
	Data                     Hooks[DataChange[N]]
	State                    PairHooks[N, State]
}

// Add puts w after the watchers already there.
func (ws *Watchers[N]) Add(w Watcher[N]) {
	ws.Inserted.add(w.Inserted)
	ws.Leaving.add(w.Leaving)
	ws.Removing.add(w.Removing)
	ws.Removed.add(w.Removed)
	ws.ChildList.add(w.ChildList)
	ws.ChildrenChanged.add(w.ChildrenChanged)
	ws.Connected.add(w.Connected)
	ws.Attribute.add(w.Attribute)
	ws.Settled.add(w.Settled)
	ws.Data.add(w.Data)
	ws.State.add(w.State)
	ws.Distribution.add(w.Distribution)
	ws.Adopted.add(w.Adopted)
	ws.Cloned.add(w.Cloned)
}

// Hooks is the watchers of one kind of change.
type Hooks[T any] []func(T)

func (hs *Hooks[T]) add(hook func(T)) {
	if hook != nil {
		*hs = append(*hs, hook)
	}
}

// Notify calls each in turn.
func (hs Hooks[T]) Notify(change T) {
	for _, hook := range hs {
		hook(change)
	}
}

// PairHooks is [Hooks] with two arguments.
type PairHooks[A, B any] []func(A, B)

func (hs *PairHooks[A, B]) add(hook func(A, B)) {
	if hook != nil {
		*hs = append(*hs, hook)
	}
}

// Notify calls each in turn.
func (hs PairHooks[A, B]) Notify(a A, b B) {
	for _, hook := range hs {
		hook(a, b)
	}
}
