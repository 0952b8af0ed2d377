package streams

import (
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/trace"
)

// Via is what the trace puts a stream's own microtasks down to.
const Via = trace.ViaStream

// A promise is one that is settled, or that somebody else settles.
type promise = *idl.Object

// An algorithm is a step of a source, a sink or a transformer. It takes a chunk or a reason, if anything.
type algorithm func(idl.Value) promise

// A deferred is a promise that a stream settles.
type deferred struct {
	*js.Promise
	engine  *js.Engine
	settled bool
}

func (s *Streams) newDeferred() *deferred {
	return &deferred{Promise: s.engine.NewPromise(), engine: s.engine}
}

func (d *deferred) resolve(v idl.Value) {
	d.settled = true
	d.Resolve(v)
}

func (d *deferred) reject(reason idl.Value) {
	d.settled = true
	d.Reject(reason)
}

// rejectQuietly rejects a promise, such as reader.closed, that nobody has to listen to.
func (d *deferred) rejectQuietly(reason idl.Value) {
	d.reject(reason)
	d.engine.MarkHandled(d.Object)
}

// failed rejects d quietly if it is pending, and otherwise a new promise to take its place.
func (s *Streams) failed(d *deferred, reason idl.Value) *deferred {
	if d.settled {
		d = s.newDeferred()
	}
	d.rejectQuietly(reason)
	return d
}

func (s *Streams) resolved() promise { return s.engine.Resolved(nil) }

// nothing is the algorithm of a step that was left out.
func (s *Streams) nothing(idl.Value) promise { return s.resolved() }

// upon runs steps when p settles. The trace shows the microtask as the stream's own.
func (s *Streams) upon(p promise, fulfilled, rejected func(idl.Value)) {
	s.engine.React(p, Via, fulfilled, rejected)
}

func (s *Streams) queueMicrotask(steps func()) {
	s.engine.QueueMicrotask(js.Label{Via: Via}, steps)
}

// then is p.then. A nil function passes the outcome on, and a nil result is undefined.
func (s *Streams) then(p promise, fulfilled, rejected func(idl.Value) idl.Value) promise {
	result := s.engine.NewPromise()
	settle := func(steps func(idl.Value) idl.Value, passOn func(idl.Value)) func(idl.Value) {
		if steps == nil {
			return passOn
		}
		return func(v idl.Value) {
			if err := s.engine.Try(func() { result.Resolve(steps(v)) }); err != nil {
				result.Reject(err.Value)
			}
		}
	}
	s.upon(p, settle(fulfilled, result.Resolve), settle(rejected, result.Reject))
	return result.Object
}

func discard(idl.Value) idl.Value { return nil }

// promiseOf makes a promise of what a script's callback returned. Node wraps even a promise in a
// new one, which takes two more microtasks to follow it.
func (s *Streams) promiseOf(result idl.Value) promise {
	if s.node {
		return s.engine.Resolved(result)
	}
	return s.engine.AsPromise(result)
}

// method returns the algorithm that calls a method of an underlying source, sink or transformer.
// arguments makes the method's from the algorithm's one.
func (s *Streams) method(fn *idl.Object, this idl.Value, arguments func(idl.Value) []idl.Value) algorithm {
	if fn == nil {
		return s.nothing
	}
	return func(v idl.Value) promise {
		result, err := s.engine.Call(fn, this, arguments(v)...)
		if err != nil {
			return s.engine.Rejected(err.Value)
		}
		return s.promiseOf(result)
	}
}

func alone(v idl.Value) []idl.Value { return []idl.Value{v} }

// start calls a start method, if there is one. What it throws, the constructor throws.
func (s *Streams) start(fn *idl.Object, this idl.Value, controller func() *idl.Object) promise {
	if fn == nil {
		return s.resolved()
	}
	return s.promiseOf(s.engine.Invoke(fn, this, controller()))
}

// result returns what a read gives. A nil value is undefined.
func (s *Streams) result(value idl.Value, done bool) idl.Value {
	if value == nil {
		value = idl.Undefined()
	}
	first, second := idl.Field{Name: "done", Value: s.realm.Bool(done)}, idl.Field{Name: "value", Value: value}
	if s.node {
		first, second = second, first
	}
	return s.realm.Record(first, second)
}
