package streams

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// An iterator reads a stream for "for await".
//
// https://streams.spec.whatwg.org/#rs-asynciterator
type iterator struct {
	*Streams
	reader        *reader // released when the iteration has finished
	preventCancel bool
	begun         bool
	ongoing       promise
}

// inTurn runs steps once the calls before it have settled.
func (it *iterator) inTurn(steps func() promise) promise {
	if it.ongoing == nil {
		it.ongoing = steps()
	} else {
		after := func(idl.Value) idl.Value { return steps() }
		it.ongoing = it.then(it.ongoing, after, after)
	}
	return it.ongoing
}

func (it *iterator) Next() *idl.Object {
	if it.node && it.ongoing == nil && !it.begun {
		it.begun, it.ongoing = true, it.resolved() // Node lets the stream start first
	}
	return it.inTurn(it.next)
}

func (it *iterator) next() promise {
	if it.reader.stream == nil {
		return it.engine.Resolved(it.record(idl.Undefined(), true))
	}
	read, done := it.engine.NewPromise(), false
	settle := func(chunk idl.Value) {
		if it.node {
			it.ongoing, chunk = nil, it.record(chunk, done)
		}
		read.Resolve(chunk)
	}
	it.reader.read(readRequest{
		chunk: settle,
		close: func(idl.Value) {
			done = true
			it.reader.release()
			settle(idl.Undefined())
		},
		fail: func(reason idl.Value) {
			it.reader.release()
			read.Reject(reason)
		},
	})
	if it.node {
		return read.Object
	}
	return it.then(read.Object, func(chunk idl.Value) idl.Value {
		it.ongoing = nil
		return it.record(chunk, done)
	}, func(reason idl.Value) idl.Value {
		it.ongoing = nil
		panic(reason)
	})
}

func (it *iterator) Return(value idl.Value) *idl.Object {
	finish := func() promise {
		r := it.reader
		if r.stream == nil {
			return it.resolved()
		}
		defer r.release()
		if it.preventCancel {
			return it.resolved()
		}
		return r.stream.Cancel(value)
	}
	finished := it.inTurn(finish)
	if !it.node {
		finished = it.then(finished, discard, nil) // Chromium takes a microtask more
	}
	return it.then(finished, func(idl.Value) idl.Value { return it.record(value, true) }, nil)
}

func (it *iterator) record(value idl.Value, done bool) idl.Value {
	return it.realm.Record(idl.Field{Name: "value", Value: value}, idl.Field{Name: "done", Value: it.realm.Bool(done)})
}

// https://streams.spec.whatwg.org/#readable-stream-from-iterable
func (s *Streams) from(c idl.Call) idl.Value {
	iterable := c.Arg(0).Value.ToObject(c.Runtime)
	method, sync := iterable.GetSymbol(goja.SymAsyncIterator), false
	if js.IsNullish(method) {
		method, sync = iterable.GetSymbol(goja.SymIterator), true
	}
	if !js.IsFunction(method) {
		panic(c.TypeError("The object must have a callable @@asyncIterator or @@iterator property."))
	}
	object := func(v idl.Value) *idl.Object {
		if o, ok := v.(*idl.Object); ok {
			return o
		}
		panic(s.realm.TypeError("An iterator and its results must be objects."))
	}
	get := func(o *idl.Object, name string) idl.Value { return s.realm.Input(o).Dict().Get(name).Value }
	source := object(s.engine.Invoke(method, iterable))
	// step calls a method of the iterator, and hands the result to use once it has come.
	step := func(fn idl.Value, use func(*idl.Object), args ...idl.Value) promise {
		var result promise
		if err := s.engine.Try(func() {
			given := s.engine.Invoke(fn, source, args...)
			if sync && get(object(given), "done").ToBoolean() {
				given = s.result(nil, true)
			} else if sync {
				given = s.then(s.engine.AsPromise(get(object(given), "value")), func(v idl.Value) idl.Value { return s.result(v, false) }, nil)
			}
			result = s.engine.AsPromise(given)
		}); err != nil {
			return s.engine.Rejected(err.Value)
		}
		return s.then(result, func(v idl.Value) idl.Value {
			use(object(v))
			return nil
		}, nil)
	}
	next := get(source, "next")
	var dc *defaultController
	dc = s.newDefaultController(strategy{}, func(idl.Value) promise {
		return step(next, func(result *idl.Object) {
			if get(result, "done").ToBoolean() {
				dc.close()
			} else {
				dc.enqueue(get(result, "value"))
			}
		})
	}, func(reason idl.Value) promise {
		var finish idl.Value
		if err := s.engine.Try(func() { finish = get(source, "return") }); err != nil {
			return s.engine.Rejected(err.Value)
		}
		if js.IsNullish(finish) {
			return s.resolved()
		}
		return step(finish, func(*idl.Object) {}, reason)
	})
	dc.startAfter(s.resolved())
	return dc.stream.Value()
}
