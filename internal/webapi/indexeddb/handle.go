package indexeddb

import (
	"iter"
	"strings"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// A handle is a store or an index as one transaction sees it: an IDBObjectStore or an IDBIndex.
type handle struct {
	idl.Wrapper
	*table
	t       *transaction
	store   *store
	index   *index // nil for a store's
	keyPath idl.Value
}

// handle returns the one handle for a store, or for an index of it.
func (t *transaction) handle(s *store, x *index) *handle {
	class, of := "IDBObjectStore", &s.table
	if x != nil {
		class, of = "IDBIndex", &x.table
	}
	if t.handles[of] == nil {
		t.handles[of] = &handle{table: of, t: t, store: s, index: x, keyPath: of.keyPath.value(t.realm)}
		t.realm.Wrap(class, t.handles[of])
	}
	return t.handles[of]
}

func (h *handle) requirePresent(c idl.Call) {
	switch {
	case h.store.deleted:
		panic(c.Exception("InvalidStateError", "The object store has been deleted."))
	case h.deleted:
		panic(c.Exception("InvalidStateError", "The index or its object store has been deleted."))
	}
}

func (h *handle) requireReadable(c idl.Call) {
	h.requirePresent(c)
	h.t.requireActive(c)
}

func (h *handle) requireWritable(c idl.Call) {
	if h.requireReadable(c); h.t.mode == readOnly {
		panic(c.Exception("ReadOnlyError", "The transaction is read-only."))
	}
}

func (h *handle) requireUpgrade(c idl.Call) {
	if h.t.mode != versionChange {
		panic(c.Exception("InvalidStateError", notUpgrading))
	}
	h.requireReadable(c)
}

func (h *handle) newRequest(source idl.Value) *request {
	q := &request{source: source, transaction: h.t}
	q.SetEventParent(h.t)
	h.t.realm.Wrap("IDBRequest", q)
	return q
}

// via names a method for the trace.
func (h *handle) via(method string) string {
	if h.index != nil {
		return "index." + method
	}
	return "store." + method
}

// ask returns a request, made by the receiver of a call, for an operation that cannot fail.
func (h *handle) ask(c idl.Call, method string, perform func() idl.Value) idl.Value {
	q := h.newRequest(c.This)
	h.t.enqueue(q, h.via(method), func() (idl.Value, *idl.Object) { return perform(), nil })
	return q.Object()
}

// describeReading adds what a store and an index both have.
func (f *factory) describeReading(i *idl.Interface) idl.Members[*handle] {
	r, m := f.realm, idl.On[*handle](i)
	m.String("name", func(h *handle) string { return h.name }, func(h *handle, name string) {
		if h.requireUpgrade(idl.Call{Realm: r}); h.index != nil {
			rename(h.t, h.store.indexes, h.table, name)
		} else {
			rename(h.t, h.t.scope, h.table, name)
		}
	})
	m.Attribute("keyPath", func(h *handle) idl.Value { return h.keyPath }, nil)
	value := func(found record) idl.Value { return f.deserialize(found.value) }
	primary := func(found record) idl.Value { return found.primary.value(r) }
	query := func(name string, argc int, answer func(iter.Seq[record]) idl.Value) {
		m.Method(name, argc, func(h *handle, c idl.Call) idl.Value {
			h.requireReadable(c)
			kr := rangeOf(c, c.Arg(0), argc > 0)
			return h.ask(c, name, func() idl.Value { return answer(h.within(kr)) })
		})
	}
	firstAs := func(convert func(record) idl.Value) func(iter.Seq[record]) idl.Value {
		return func(records iter.Seq[record]) idl.Value {
			if found, ok := first(records); ok {
				return convert(found)
			}
			return nil
		}
	}
	query("get", 1, firstAs(value))
	query("getKey", 1, firstAs(primary))
	query("count", 0, func(records iter.Seq[record]) idl.Value {
		n := 0
		for range records {
			n++
		}
		return r.Int(n)
	})
	describeGetAll(m, "getAll", value)
	describeGetAll(m, "getAllKeys", primary)
	describeGetAll(m, "getAllRecords", func(found record) idl.Value {
		return r.Wrap("IDBRecord", recordValues{found.key.value(r), primary(found), value(found)})
	})
	m.Method("openCursor", 0, func(h *handle, c idl.Call) idl.Value { return h.openCursor(c, true) })
	m.Method("openKeyCursor", 0, func(h *handle, c idl.Call) idl.Value { return h.openCursor(c, false) })
	return m
}

// https://w3c.github.io/IndexedDB/#create-a-request-to-retrieve-multiple-items
func describeGetAll(m idl.Members[*handle], name string, convert func(record) idl.Value) {
	m.Method(name, 0, func(h *handle, c idl.Call) idl.Value {
		h.requireReadable(c)
		query, count, direction := c.Arg(0), c.Arg(1), "next"
		if o := query.Object(); o != nil && o.ClassName() == "Object" && c.InterfaceOf(o) == "" && !keyOf(c.Realm, o).valid() {
			options := query.Dict()
			count, direction, query = options.Get("count"), directionOf(options.Get("direction")), options.Get("query")
		}
		most, kr := int64(0), rangeOf(c, query, false)
		if !count.Missing() {
			most = count.Count()
		}
		return h.ask(c, name, func() idl.Value {
			var all []idl.Value
			for found := range h.walk(nil, kr, direction) {
				if all = append(all, convert(found)); int64(len(all)) == most {
					break
				}
			}
			return c.Engine.Array(all...)
		})
	})
}

func directionOf(in idl.Input) string {
	return in.Enum("IDBCursorDirection", "next", "nextunique", "prev", "prevunique")
}

func isBackwards(direction string) bool { return strings.HasPrefix(direction, "prev") }

func isUnique(direction string) bool { return strings.HasSuffix(direction, "unique") }

// walk is [table.from] in a cursor's direction. A unique one gives each key's first record, whichever way it goes.
func (t *table) walk(start *record, kr keyRange, direction string) iter.Seq[record] {
	return func(yield func(record) bool) {
		var last key
		for found := range t.from(start, kr, isBackwards(direction)) {
			if isUnique(direction) {
				if found.key.compare(last) == 0 {
					continue
				}
				found, _ = first(t.within(only(found.key)))
			}
			if last = found.key; !yield(found) {
				return
			}
		}
	}
}

// recordValues is an IDBRecord, or what a cursor is at.
type recordValues struct{ key, primaryKey, value idl.Value }

func describeRecord(i *idl.Interface) {
	m := idl.On[recordValues](i)
	m.Attribute("key", func(v recordValues) idl.Value { return v.key }, nil)
	m.Attribute("primaryKey", func(v recordValues) idl.Value { return v.primaryKey }, nil)
	m.Attribute("value", func(v recordValues) idl.Value { return v.value }, nil)
}

// https://w3c.github.io/IndexedDB/#index-interface
func (f *factory) describeIndex(i *idl.Interface) {
	m := f.describeReading(i)
	m.Attribute("objectStore", func(h *handle) idl.Value { return h.t.handle(h.store, nil).Object() }, nil)
	m.Bool("multiEntry", func(h *handle) bool { return h.index.multiEntry }, nil)
	m.Bool("unique", func(h *handle) bool { return h.index.unique }, nil)
}
