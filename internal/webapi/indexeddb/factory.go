package indexeddb

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// https://w3c.github.io/IndexedDB/#factory-interface
func (f *factory) describeFactory(i *idl.Interface) {
	r, m := f.realm, idl.On[*factory](i)
	m.Method("open", 1, func(_ *factory, c idl.Call) idl.Value {
		db, version := f.storage.database(c.Arg(0).String()), int64(0)
		if !c.Arg(1).Missing() {
			if version = c.Arg(1).Count(); version == 0 {
				panic(c.TypeError("The version provided must not be 0."))
			}
		}
		return f.inTurn(db, "indexedDB.open", func(o opening) { o.open(version) })
	})
	m.Method("deleteDatabase", 1, func(_ *factory, c idl.Call) idl.Value {
		return f.inTurn(f.storage.database(c.Arg(0).String()), "indexedDB.deleteDatabase", opening.delete)
	})
	m.Async("databases", 0, func(*factory, idl.Call) idl.Value {
		var found []idl.Value
		for _, name := range slices.Sorted(maps.Keys(f.storage.databases)) {
			if version := f.storage.databases[name].version; version > 0 {
				found = append(found, r.Record(idl.Field{Name: "name", Value: r.String(name)}, idl.Field{Name: "version", Value: r.Float(float64(version))}))
			}
		}
		promise := r.Engine.NewPromise()
		f.soon("indexedDB.databases", func() { promise.Resolve(r.Engine.Array(found...)) })
		return promise.Object
	})
	m.Method("cmp", 2, func(_ *factory, c idl.Call) idl.Value { return c.Int(keyArgument(c, 0).compare(keyArgument(c, 1))) })
}

// An opening is a request to open or delete a database, whose turn has come.
type opening struct {
	*factory
	db      *database
	request *request
	via     string
}

// inTurn returns a request, and begins it when those before it for the same database have ended.
//
// https://w3c.github.io/IndexedDB/#connection-queue
func (f *factory) inTurn(db *database, via string, begin func(opening)) idl.Value {
	o := opening{f, db, new(request), via}
	db.openings = append(db.openings, func() { f.post(f.realm.Clock.Now()+openDelay, via, func() { begin(o) }) })
	if len(db.openings) == 1 {
		db.openings[0]()
	}
	return f.realm.Wrap("IDBOpenDBRequest", o.request)
}

// end lets the next request begin.
func (o opening) end() {
	if o.db.openings = o.db.openings[1:]; len(o.db.openings) > 0 {
		o.db.openings[0]()
	}
}

func (o opening) fail(name, message string) {
	o.request.settle(nil, o.realm.Exception(name, message))
	o.events.Dispatch(o.request, errorEvent())
	o.end()
}

// https://w3c.github.io/IndexedDB/#open-a-database-connection
func (o opening) open(version int64) {
	db := o.db
	if version = cmp.Or(version, db.version, 1); version < db.version {
		o.fail("VersionError", fmt.Sprintf("The requested version (%d) is less than the existing version (%d).", version, db.version))
		return
	}
	if version == db.version {
		o.succeed(o.connect())
		return
	}
	o.whenAlone(version, func() { o.upgrade(o.connect(), version) })
}

func (o opening) connect() *connection {
	c := &connection{factory: o.factory, db: o.db, version: o.db.version, stores: o.db.stores}
	o.db.connections = append(o.db.connections, c)
	o.realm.Wrap("IDBDatabase", c)
	return c
}

func (o opening) succeed(c *connection) {
	o.request.settle(c.Object(), nil)
	o.events.Fire(o.request, "success")
	o.end()
}

// fireVersionChange takes a new version of 0 for a database that is being deleted.
func (f *factory) fireVersionChange(target dom.Target, eventType string, old, next int64) {
	fields := events.Fields{"oldVersion": f.realm.Float(float64(old))}
	if next > 0 {
		fields["newVersion"] = f.realm.Float(float64(next))
	}
	f.events.Dispatch(target, events.Init{Class: "IDBVersionChangeEvent", Type: eventType, Fields: fields})
}

// whenAlone asks the open connections to close, and goes on when they have.
func (o opening) whenAlone(next int64, steps func()) {
	db, old, unanswered := o.db, o.db.version, len(o.db.connections)
	if unanswered == 0 {
		steps()
		return
	}
	wait := func() {
		if slices.ContainsFunc(db.connections, func(c *connection) bool { return !c.closing }) {
			o.fireVersionChange(o.request, "blocked", old, next)
		}
		db.whenAlone = func() { o.soon(o.via, steps) }
		db.dropClosed()
	}
	for _, c := range db.connections {
		c.soon("versionchange", func() {
			if !c.closing {
				c.fireVersionChange(c, "versionchange", old, next)
			}
			if unanswered--; unanswered == 0 {
				o.soon(o.via, wait)
			}
		})
	}
}

// dropClosed forgets the connections that were closed and have no transactions left.
func (db *database) dropClosed() {
	db.connections = slices.DeleteFunc(db.connections, func(c *connection) bool {
		return c.closing && !slices.ContainsFunc(db.transactions, func(t *transaction) bool { return t.connection == c })
	})
	if steps := db.whenAlone; steps != nil && len(db.connections) == 0 {
		db.whenAlone = nil
		steps()
	}
}

// https://w3c.github.io/IndexedDB/#upgrade-a-database
func (o opening) upgrade(c *connection, version int64) {
	db, old := o.db, o.db.version
	db.stores = maps.Clone(db.stores) // connections that have closed keep the names that they knew
	c.stores, c.version, db.version = db.stores, version, version
	t := c.newTransaction(versionChange, db.stores)
	t.undo = append(t.undo, func() { c.version, db.version = old, old })
	t.afterwards = func() {
		o.request.transaction = nil
		o.post(0, o.via, func() {
			switch {
			case t.aborted:
				c.close()
				o.fail("AbortError", "Version change transaction was aborted in upgradeneeded event handler.")
			case c.closing:
				o.fail("AbortError", "The connection was closed.")
			default:
				o.succeed(c)
			}
		})
	}
	c.upgrading, o.request.transaction = t, t
	o.request.settle(c.Object(), nil)
	t.whileActive(func() { o.fireVersionChange(o.request, "upgradeneeded", old, version) })
}

// https://w3c.github.io/IndexedDB/#delete-a-database
func (o opening) delete() {
	o.whenAlone(0, func() {
		old := o.db.version
		o.db.version, o.db.stores = 0, map[string]*store{}
		o.request.settle(nil, nil)
		o.fireVersionChange(o.request, "success", old, 0)
		o.end()
	})
}
