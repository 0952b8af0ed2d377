package indexeddb

import (
	"fmt"
	"maps"
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
)

const noSuchIndex = "The specified index was not found."

// https://w3c.github.io/IndexedDB/#object-store-interface
func (f *factory) describeStore(i *idl.Interface) {
	m := f.describeReading(i)
	m.Attribute("indexNames", func(h *handle) idl.Value { return namesOf(f.realm, h.store.indexes) }, nil)
	m.Attribute("transaction", func(h *handle) idl.Value { return h.t.Object() }, nil)
	m.Bool("autoIncrement", func(h *handle) bool { return h.store.autoIncrement }, nil)
	for _, method := range []string{"put", "add"} {
		m.Method(method, 1, func(h *handle, c idl.Call) idl.Value { return h.addOrPut(c, method) })
	}
	m.Method("delete", 1, func(h *handle, c idl.Call) idl.Value {
		h.requireWritable(c)
		return h.askToDelete(c, "delete", rangeOf(c, c.Arg(0), true))
	})
	m.Method("clear", 0, func(h *handle, c idl.Call) idl.Value {
		h.requireWritable(c)
		return h.askToDelete(c, "clear", keyRange{})
	})
	indexNamed := func(h *handle, c idl.Call) *index {
		x := h.store.indexes[c.Arg(0).String()]
		if x == nil {
			panic(c.Exception("NotFoundError", noSuchIndex))
		}
		return x
	}
	m.Method("index", 1, func(h *handle, c idl.Call) idl.Value {
		h.requirePresent(c)
		h.t.requireUnfinished(c)
		return h.t.handle(h.store, indexNamed(h, c)).Object()
	})
	m.Method("createIndex", 2, (*handle).createIndex)
	m.Action("deleteIndex", 1, func(h *handle, c idl.Call) {
		h.requireUpgrade(c)
		x := indexNamed(h, c)
		list(h.t, h.store.indexes, x, &x.table, false)
	})
}

// cloneArgument copies a call's first argument. Its getters cannot make requests meanwhile.
//
// https://w3c.github.io/IndexedDB/#clone
func (h *handle) cloneArgument(c idl.Call) idl.Value {
	h.t.state = inactive
	defer func() {
		if h.t.state == inactive {
			h.t.state = active
		}
	}()
	return h.t.deserialize(h.t.serialize(c, c.Args[0]))
}

// https://w3c.github.io/IndexedDB/#add-or-put
func (h *handle) addOrPut(c idl.Call, method string) idl.Value {
	h.requireWritable(c)
	refuse := func(message string) { panic(c.Exception("DataError", message)) }
	s, path, k := h.store, h.store.keyPath, key{}
	switch given := !c.Arg(1).Missing(); {
	case given && path.inline():
		refuse("The object store uses in-line keys and the key parameter was provided.")
	case given:
		k = keyArgument(c, 1)
	case !path.inline() && !s.autoIncrement:
		refuse("The object store uses out-of-line keys and has no key generator and the key parameter was not provided.")
	}
	value := h.cloneArgument(c)
	if path.inline() {
		found := path.find(c.Realm, value)
		switch k = keyOf(c.Realm, found); {
		case k.valid():
		case found != nil:
			refuse("Evaluating the object store's key path yielded a value that is not a valid key.")
		case !s.autoIncrement:
			refuse("Evaluating the object store's key path did not yield a value.")
		case !path.inject(c.Realm, value, c.Int(0)): // keeps the place for the key to come
			refuse("A generated key could not be inserted into the value.")
		}
	}
	return h.askToStore(c, method, k, value)
}

// askToStore takes a clone. With no key, the store makes one.
//
// https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store
func (h *handle) askToStore(c idl.Call, method string, k key, value idl.Value) idl.Value {
	t, s, r, q := h.t, h.store, c.Realm, h.newRequest(c.This)
	t.enqueue(q, h.via(method), func() (idl.Value, *idl.Object) {
		t.willChange(s)
		if !k.valid() {
			if s.lastNumber == largestNumber {
				return nil, r.Exception("ConstraintError", "Maximum key generator value reached.")
			}
			if k = (key{kind: numberKey, number: s.lastNumber + 1}); s.keyPath.inline() {
				s.keyPath.inject(r, value, k.value(r))
			}
		}
		if _, taken := first(s.within(only(k))); taken && method == "add" {
			return nil, r.Exception("ConstraintError", "Key already exists in the object store.")
		}
		indexes := s.filledIndexes()
		for _, x := range indexes {
			if x.unique && x.conflicts(x.keysIn(r, value), k) {
				return nil, r.Exception("ConstraintError",
					fmt.Sprintf("Unable to add key to index '%s': at least one key does not satisfy the uniqueness requirements.", x.name))
			}
		}
		s.noteKey(k)
		t.delete(s, only(k))
		stored := record{k, k, t.serialize(idl.Call{Realm: r}, value)}
		s.records.Set(stored)
		for _, x := range indexes {
			x.add(stored, x.keysIn(r, value))
		}
		return k.value(r), nil
	})
	return q.Object()
}

func (s *store) filledIndexes() (indexes []*index) {
	for _, name := range slices.Sorted(maps.Keys(s.indexes)) {
		if x := s.indexes[name]; x.filled {
			indexes = append(indexes, x)
		}
	}
	return indexes
}

func (x *index) add(stored record, keys []key) {
	for _, stored.key = range keys {
		x.records.Set(stored)
	}
}

func (h *handle) askToDelete(c idl.Call, method string, kr keyRange) idl.Value {
	return h.ask(c, method, func() idl.Value {
		h.t.willChange(h.store)
		h.t.delete(h.store, kr)
		return nil
	})
}

// https://w3c.github.io/IndexedDB/#delete-records-from-an-object-store
func (f *factory) delete(s *store, kr keyRange) {
	indexes := s.filledIndexes()
	for _, gone := range slices.Collect(s.within(kr)) {
		if s.records.Delete(gone); len(indexes) == 0 {
			continue
		}
		value := f.deserialize(gone.value)
		for _, x := range indexes {
			for _, gone.key = range x.keysIn(f.realm, value) {
				x.records.Delete(gone)
			}
		}
	}
}

// https://w3c.github.io/IndexedDB/#dom-idbobjectstore-createindex
func (h *handle) createIndex(c idl.Call) idl.Value {
	t, s, name, options := h.t, h.store, c.Arg(0).String(), c.Arg(2).Dict()
	if h.requireUpgrade(c); s.indexes[name] != nil {
		panic(c.Exception("ConstraintError", "An index with the specified name already exists."))
	}
	x := &index{table: newTable(name, keyPathOf(c, c.Arg(1))), multiEntry: options.Get("multiEntry").Bool(), unique: options.Get("unique").Bool()}
	if x.multiEntry && x.keyPath.compound {
		panic(c.Exception("InvalidAccessError", "The keyPath argument was an array and the multiEntry option is true."))
	}
	list(t, s.indexes, x, &x.table, true)
	t.enqueue(nil, h.via("createIndex"), func() (idl.Value, *idl.Object) {
		for stored := range s.within(keyRange{}) {
			keys := x.keysIn(t.realm, t.deserialize(stored.value))
			if x.conflicts(keys, stored.primary) {
				return nil, t.realm.Exception("ConstraintError", "Unable to add key to index '"+name+"': at least one key does not satisfy the uniqueness requirements.")
			}
			x.add(stored, keys)
		}
		x.filled = true
		return nil, nil
	})
	return t.handle(s, x).Object()
}
