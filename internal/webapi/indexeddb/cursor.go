package indexeddb

import "github.com/frameloop/frameloop/internal/js/idl"

// https://w3c.github.io/IndexedDB/#cursor-interface
type cursor struct {
	idl.Wrapper
	source    *handle
	request   *request
	keys      keyRange
	direction string
	withValue bool

	at      *record // nil before the first
	current recordValues
	resting bool // it is at a record, and has not been asked to move
}

func (h *handle) openCursor(c idl.Call, withValue bool) idl.Value {
	direction := directionOf(c.Arg(1))
	h.requireReadable(c)
	k := &cursor{source: h, request: h.newRequest(c.This), keys: rangeOf(c, c.Arg(0), false), direction: direction, withValue: withValue}
	if withValue {
		c.Wrap("IDBCursorWithValue", k)
	} else {
		c.Wrap("IDBCursor", k)
	}
	k.move(h.via("openCursor"), nil, 1)
	return k.request.Object()
}

// beyond reports whether a record lies further on than the cursor.
func (k *cursor) beyond(other record) bool {
	if k.at == nil {
		return true
	}
	order := other.compare(*k.at)
	if isUnique(k.direction) {
		order = other.key.compare(k.at.key)
	}
	return order != 0 && order < 0 == isBackwards(k.direction)
}

// move asks for the count'th record beyond the cursor, looking from target if there is one.
//
// https://w3c.github.io/IndexedDB/#iterate-a-cursor
func (k *cursor) move(via string, target *record, count int64) {
	t := k.source.t
	if k.resting, k.request.done = false, false; target == nil {
		target = k.at
	}
	t.enqueue(k.request, via, func() (idl.Value, *idl.Object) {
		k.current = recordValues{idl.Undefined(), idl.Undefined(), idl.Undefined()}
		for found := range k.source.walk(target, k.keys, k.direction) {
			if k.beyond(found) {
				count--
			}
			if count > 0 {
				continue
			}
			k.at, k.resting = &found, true
			if k.current.key, k.current.primaryKey = found.key.value(t.realm), found.primary.value(t.realm); k.withValue {
				k.current.value = t.deserialize(found.value)
			}
			return k.Object(), nil
		}
		return idl.Null(), nil
	})
}

func (k *cursor) requireResting(c idl.Call) {
	k.source.t.requireActive(c)
	if k.source.requirePresent(c); !k.resting {
		panic(c.Exception("InvalidStateError", "The cursor is being iterated or has iterated past its end."))
	}
}

func (k *cursor) requireWritable(c idl.Call) {
	k.source.requireWritable(c)
	if k.requireResting(c); !k.withValue {
		panic(c.Exception("InvalidStateError", "The cursor is a key cursor."))
	}
}

func (f *factory) describeCursor(i *idl.Interface) {
	m := idl.On[*cursor](i)
	m.Attribute("source", func(k *cursor) idl.Value { return k.source.Object() }, nil)
	m.String("direction", func(k *cursor) string { return k.direction }, nil)
	m.Attribute("key", func(k *cursor) idl.Value { return k.current.key }, nil)
	m.Attribute("primaryKey", func(k *cursor) idl.Value { return k.current.primaryKey }, nil)
	m.Attribute("request", func(k *cursor) idl.Value { return k.request.Object() }, nil)
	m.Action("advance", 1, func(k *cursor, c idl.Call) {
		count := c.Arg(0).Count()
		if count == 0 {
			panic(c.TypeError("A count argument with value 0 (zero) was supplied, must be greater than 0."))
		}
		k.requireResting(c)
		k.move("cursor.advance", nil, count)
	})
	m.Action("continue", 0, (*cursor).continueToKey)
	m.Action("continuePrimaryKey", 2, func(k *cursor, c idl.Call) {
		if k.requireResting(c); k.source.index == nil || isUnique(k.direction) {
			panic(c.Exception("InvalidAccessError", "The cursor's source is not an index, or its direction is not 'next' or 'prev'."))
		}
		target := record{key: keyArgument(c, 0), primary: keyArgument(c, 1)}
		k.continueTo(c, target)
	})
	m.Method("update", 1, func(k *cursor, c idl.Call) idl.Value {
		k.requireWritable(c)
		h := k.source
		value := h.cloneArgument(c)
		if path := h.store.keyPath; path.inline() && keyOf(c.Realm, path.find(c.Realm, value)).compare(k.at.primary) != 0 {
			panic(c.Exception("DataError", "The effective object store of this cursor uses in-line keys and evaluating "+
				"the key path of the value parameter results in a different value than the cursor's effective key."))
		}
		return h.askToStore(c, "put", k.at.primary, value)
	})
	m.Method("delete", 0, func(k *cursor, c idl.Call) idl.Value {
		k.requireWritable(c)
		return k.source.askToDelete(c, "delete", only(k.at.primary))
	})
}

func (k *cursor) continueToKey(c idl.Call) {
	if k.requireResting(c); c.Arg(0).Missing() {
		k.move("cursor.continue", nil, 1)
		return
	}
	target := record{key: keyArgument(c, 0)}
	if isBackwards(k.direction) {
		target.primary.kind = lastKey
	}
	k.continueTo(c, target)
}

func (k *cursor) continueTo(c idl.Call, target record) {
	if !k.beyond(target) {
		panic(c.Exception("DataError", "The parameter is not beyond this cursor's position."))
	}
	k.move("cursor.continue", &target, 1)
}

func describeCursorWithValue(i *idl.Interface) {
	idl.On[*cursor](i).Attribute("value", func(k *cursor) idl.Value { return k.current.value }, nil)
}
