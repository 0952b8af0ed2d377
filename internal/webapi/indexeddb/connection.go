package indexeddb

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// A connection is an IDBDatabase.
//
// https://w3c.github.io/IndexedDB/#database-interface
type connection struct {
	events.Target
	*factory
	db        *database
	version   int64
	stores    map[string]*store
	upgrading *transaction
	closing   bool
}

const (
	noSuchStore  = "The specified object store was not found."
	notUpgrading = "The database is not running a version change transaction."
)

func (f *factory) describeConnection(i *idl.Interface) {
	m := idl.On[*connection](i)
	m.String("name", func(c *connection) string { return c.db.name }, nil)
	m.Float("version", func(c *connection) float64 { return float64(c.version) }, nil)
	m.Attribute("objectStoreNames", func(c *connection) idl.Value { return namesOf(f.realm, c.stores) }, nil)
	m.Method("transaction", 1, (*connection).transaction)
	m.Action("close", 0, func(c *connection, _ idl.Call) { c.close() })
	m.Method("createObjectStore", 1, (*connection).createStore)
	m.Action("deleteObjectStore", 1, func(c *connection, call idl.Call) {
		t, s := c.requireUpgrade(call), c.stores[call.Arg(0).String()]
		if s == nil {
			panic(call.Exception("NotFoundError", noSuchStore))
		}
		list(t, c.stores, s, &s.table, false)
	})
	f.events.Handlers(i, "abort", "close", "error", "versionchange")
}

func (c *connection) close() {
	c.closing = true
	c.db.dropClosed()
}

func (c *connection) requireUpgrade(call idl.Call) *transaction {
	if c.upgrading == nil {
		panic(call.Exception("InvalidStateError", notUpgrading))
	}
	c.upgrading.requireActive(call)
	return c.upgrading
}

// list adds a store or an index to the others of its kind, or takes it away, until t aborts.
func list[V any](t *transaction, all map[string]V, item V, of *table, present bool) {
	set := func(present bool) {
		if of.deleted = !present; present {
			all[of.name] = item
		} else {
			delete(all, of.name)
		}
	}
	set(present)
	t.undo = append(t.undo, func() { set(!present) })
}

// rename gives a store or an index another name, until t aborts.
func rename[V any](t *transaction, all map[string]V, of *table, name string) {
	if _, taken := all[name]; taken && name != of.name {
		panic(t.realm.Exception("ConstraintError", "The name is already in use."))
	}
	old, item := of.name, all[of.name]
	set := func(name string) {
		delete(all, of.name)
		of.name, all[name] = name, item
	}
	set(name)
	t.undo = append(t.undo, func() { set(old) })
}

// https://w3c.github.io/IndexedDB/#dom-idbdatabase-createobjectstore
func (c *connection) createStore(call idl.Call) idl.Value {
	name, options := call.Arg(0).String(), call.Arg(1).Dict()
	autoIncrement, given := options.Get("autoIncrement").Bool(), options.Get("keyPath")
	t, path := c.requireUpgrade(call), keyPath{}
	if !given.Nullish() {
		path = keyPathOf(call, given)
	}
	switch {
	case c.stores[name] != nil:
		panic(call.Exception("ConstraintError", "An object store with the specified name already exists."))
	case autoIncrement && path.inline() && (path.compound || path.paths[0] == ""):
		panic(call.Exception("InvalidAccessError", "The autoIncrement option was set but the keyPath option was empty or an array."))
	}
	s := &store{table: newTable(name, path), autoIncrement: autoIncrement, indexes: map[string]*index{}}
	list(t, c.stores, s, &s.table, true)
	return t.handle(s, nil).Object()
}

// https://w3c.github.io/IndexedDB/#dom-idbdatabase-transaction
func (c *connection) transaction(call idl.Call) idl.Value {
	var names []string
	if call.Arg(0).Iterable() {
		names = idl.Sequence(call.Arg(0), idl.Input.String)
	} else {
		names = []string{call.Arg(0).String()}
	}
	mode := call.Arg(1).Enum("IDBTransactionMode", readOnly, readWrite)
	durability := call.Arg(2).Dict().Get("durability").Enum("IDBTransactionDurability", "default", "strict", "relaxed")
	switch {
	case c.upgrading != nil:
		panic(call.Exception("InvalidStateError", "A version change transaction is running."))
	case c.closing:
		panic(call.Exception("InvalidStateError", "The database connection is closing."))
	case len(names) == 0:
		panic(call.Exception("InvalidAccessError", "The storeNames parameter was empty."))
	}
	scope := map[string]*store{}
	for _, name := range names {
		if scope[name] = c.stores[name]; scope[name] == nil {
			panic(call.Exception("NotFoundError", "One of the specified object stores was not found."))
		}
	}
	t := c.newTransaction(mode, scope)
	t.durability, c.fresh = durability, append(c.fresh, t)
	return t.Object()
}
