// Package variables follows a thread's variables, and the objects that they lead to, for the trace.
//
// At each statement it compares what is in sight with its own copy, and reports the difference. It reads goja's
// memory directly, so it runs no script and takes no virtual time.
package variables

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/trace"
)

// The bounds on looking. Effort is counted in fields that are read.
const (
	// The first fields of an object and of a scope are kept.
	objectFields, scopeFields = 100, 500
	// lookEffort ends one look. The objects nearest to a variable are read first.
	lookEffort = 3000
	// taskLooks is the most looks in one task.
	taskLooks = 10_000
	// Each task adds taskEffort to what may be spent, up to savedEffort, so that a heavy animation still plays in real time.
	taskEffort, savedEffort = 60_000, 3_000_000
	// usualNodes is how many scopes and objects are remembered before those out of sight are forgotten.
	usualNodes = 20_000
)

// Config is what a watcher needs of its engine.
type Config struct {
	VM     inside.Runtime
	Global *goja.Object
	NewRef func() trace.Ref
	// Promise returns 0 for an object that is no promise of the trace's.
	Promise func(*goja.Object) trace.PromiseID
}

// A Watcher follows one engine.
type Watcher struct {
	Config
	globals
	scopes  map[*inside.Scope]*node
	objects map[*goja.Object]*node
	home    *inside.Scope

	looks     int // ever, which dates each node's last sighting
	lookLimit int
	effort    int // that may yet be spent
	last      trace.Look

	// Of the look that is under way.
	queue   []*node
	slots   []inside.Slot
	changes []trace.Contents
}

// A node is a scope or an object, as the trace has been told it.
type node struct {
	trace.Contents // with no Fields
	fields         []field
	seen           int
	told           bool

	object *goja.Object
	class  class.Class
	scope  *scope
}

type field struct {
	slot   inside.Slot
	name   string
	value  trace.Value
	target *node
}

// New returns a watcher that has seen nothing.
func New(config Config) *Watcher {
	return &Watcher{Config: config, scopes: map[*inside.Scope]*node{}, objects: map[*goja.Object]*node{}, lookLimit: taskLooks, effort: savedEffort}
}

// Look is for a probe in the user's code. topLevel says that the probe is in no function.
// It reports false if there is nothing new to tell, which fresh rules out: a function has just joined the call stack.
func (w *Watcher) Look(topLevel, fresh bool) (trace.Look, bool) {
	if w.looks >= w.lookLimit || w.effort <= 0 {
		return w.Suspend()
	}
	w.looks++
	var look trace.Look
	depth := 0
	for s := range w.VM.Scopes {
		if depth == 0 {
			look.Scope, look.Closure = w.enter(s, topLevel)
		}
		w.seeScope(s)
		if depth++; depth == 2*trace.LookDepth { // frames of the host's own code are among them
			break
		}
	}
	return w.finish(look, fresh)
}

// Suspend is Look for when the variables change unseen.
func (w *Watcher) Suspend() (trace.Look, bool) {
	news := !w.last.Suspended
	w.last = trace.Look{Suspended: true}
	return w.last, news
}

// Rest is Look for when the call stack has emptied.
func (w *Watcher) Rest() (trace.Look, bool) {
	if w.last.Scope == 0 && !w.last.Suspended {
		return trace.Look{}, false
	}
	if w.effort <= -taskEffort { // a flood of microtasks comes here again and again
		return w.Look(false, false)
	}
	w.looks++
	return w.finish(trace.Look{}, false)
}

// EndTask renews what looking may cost.
func (w *Watcher) EndTask() {
	w.lookLimit, w.effort = w.looks+taskLooks, min(w.effort+taskEffort, savedEffort)
}

func (w *Watcher) finish(look trace.Look, fresh bool) (trace.Look, bool) {
	look.Home = w.seeScope(w.home)
	spent := 0
	for i := 0; i < len(w.queue); i++ {
		if n := w.queue[i]; n.scope != nil || spent < lookEffort {
			spent += 1 + w.read(n)
		} else if !n.Unread {
			n.Contents, n.fields = trace.Contents{Ref: n.Ref, Unread: true}, nil
			w.changes = append(w.changes, n.Contents)
		}
	}
	w.effort -= spent
	news := fresh || len(w.changes) > 0 || w.last.Suspended || look.Scope != w.last.Scope || look.Home != w.last.Home
	w.last = look
	if news {
		look.Changes, look.Forgotten = w.changes, w.forget()
	}
	clear(w.queue)
	w.queue, w.changes = w.queue[:0], nil
	return look, news
}

// see has a node read, once in a look.
func (w *Watcher) see(n *node) {
	if n != nil && n.seen != w.looks {
		n.seen, w.queue = w.looks, append(w.queue, n)
	}
}

// read brings a node up to date, and returns the effort that it took.
func (w *Watcher) read(n *node) int {
	var total int
	if n.scope != nil {
		w.slots, total = w.variables(w.slots[:0], n.scope)
	} else {
		w.slots, total = w.VM.Slots(w.slots[:0], n.object, n.class, objectFields)
	}
	change := n.Contents
	change.Total, change.Kept, change.Unread = total, len(w.slots), false
	differs := !n.told || n.Unread || total != n.Total || len(w.slots) != n.Kept
	n.Contents, n.told = change, true
	n.fields = n.fields[:min(len(n.fields), len(w.slots))]
	for i, slot := range w.slots {
		if i == len(n.fields) {
			n.fields = append(n.fields, field{})
		}
		if f := &n.fields[i]; w.update(f, slot) {
			change.Fields = append(change.Fields, trace.Field{Index: i, Name: f.name, Value: f.value})
		}
		w.see(n.fields[i].target)
	}
	if differs || change.Fields != nil {
		w.changes = append(w.changes, change)
	}
	const telling = 10 // costs about so many times more than comparing
	return len(w.slots) + telling*len(change.Fields)
}

// update reports whether a field has changed.
func (w *Watcher) update(f *field, slot inside.Slot) bool {
	old := *f
	if old.value.Type != "" && old.slot.Name == slot.Name && old.slot.Index == slot.Index &&
		inside.Identical(old.slot.Key, slot.Key) && inside.Identical(old.slot.Value, slot.Value) {
		return false
	}
	*f = field{slot: slot, name: nameOf(w.VM, slot), value: describe(w.VM, slot.Value)}
	if slot.Value == nil && slot.Index == lexical {
		f.value.Type = trace.UnsetValue
	}
	if o, ok := slot.Value.(*goja.Object); ok && f.value.Type != trace.FunctionValue {
		if f.target = w.objects[o]; f.target == nil {
			f.target = &node{Contents: trace.Contents{Ref: w.NewRef()}, object: o, class: class.Of(o)}
			w.objects[o] = f.target
		}
		f.value.Object, f.value.Promise = f.target.Ref, w.Promise(o)
	}
	return f.name != old.name || f.value != old.value
}

// forget lets go of all that this look did not see, once there is much of it. Nothing in sight leads there.
func (w *Watcher) forget() (refs []trace.Ref) {
	if len(w.scopes)+len(w.objects) < usualNodes+len(w.queue) {
		return nil
	}
	refs = sweep(sweep(refs, w.scopes, w.looks), w.objects, w.looks)
	slices.Sort(refs)
	return refs
}

func sweep[K comparable](refs []trace.Ref, nodes map[K]*node, now int) []trace.Ref {
	for key, n := range nodes {
		if n.seen != now {
			refs = append(refs, n.Ref)
			delete(nodes, key)
		}
	}
	return refs
}
