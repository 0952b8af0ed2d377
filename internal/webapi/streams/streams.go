// Package streams is the Streams standard, and the text streams of the Encoding standard.
//
// The standard leaves some counts of microtasks open, and engines depart from it in others.
// Each place where Chromium and Node differ asks [Streams.node].
//
// https://streams.spec.whatwg.org/
package streams

import (
	"math"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// Streams makes the streams of one realm.
type Streams struct {
	realm    *idl.Realm
	engine   *js.Engine
	events   *events.Events
	node     bool
	nextTick func(func()) // on Node
}

// InstallForNode is Install with Node's order of steps, of which one waits for process.nextTick.
func InstallForNode(ev *events.Events, nextTick func(func())) *Streams {
	s := Install(ev)
	s.node, s.nextTick = true, nextTick
	return s
}

// Install defines the interfaces, with Chromium's order of steps.
func Install(ev *events.Events) *Streams {
	r := ev.Realm
	s := &Streams{realm: r, events: ev, engine: r.Engine}
	r.Define("ReadableStream", "", s.describeReadable)
	r.Define("ReadableStreamDefaultReader", "", s.describeDefaultReader)
	r.Define("ReadableStreamBYOBReader", "", s.describeBYOBReader)
	r.Define("ReadableStreamDefaultController", "", describeDefaultController)
	r.Define("ReadableByteStreamController", "", s.describeByteController)
	r.Define("ReadableStreamBYOBRequest", "", s.describeBYOBRequest)
	r.Define("WritableStream", "", s.describeWritable)
	r.Define("WritableStreamDefaultWriter", "", s.describeWriter)
	r.Define("WritableStreamDefaultController", "", s.describeSinkController)
	r.Define("TransformStream", "", s.describeTransform)
	r.Define("TransformStreamDefaultController", "", describeTransformController)
	r.Define("CountQueuingStrategy", "", describeCountStrategy)
	r.Define("ByteLengthQueuingStrategy", "", describeByteLengthStrategy)
	r.Define("TextEncoderStream", "", s.describeEncoderStream)
	r.Define("TextDecoderStream", "", s.describeDecoderStream)
	return s
}

// A state is that of a readable or a writable stream.
type state uint8

const (
	open state = iota
	closed
	erroring // only a writable one
	errored
)

// A strategy says when a queue is full.
//
// https://streams.spec.whatwg.org/#qs-api
type strategy struct {
	highWaterMark float64
	size          *idl.Object // nil counts each chunk as 1
}

// readStrategy converts the dictionary at once, and checks its range when the result is called.
func readStrategy(in idl.Input) (withDefault func(highWaterMark float64) strategy, sized bool) {
	dict := in.Dict()
	given := dict.Get("highWaterMark")
	mark, size := given.NumberOr(0), optionalFunction(dict.Get("size"))
	return func(usual float64) strategy {
		if given.Missing() {
			return strategy{usual, size}
		}
		if !(mark >= 0) {
			panic(in.RangeError("A queuing strategy's highWaterMark property must be a nonnegative, non-NaN number"))
		}
		return strategy{mark, size}
	}, size != nil
}

func optionalFunction(in idl.Input) *idl.Object {
	if in.Missing() {
		return nil
	}
	return in.Function()
}

// underlying converts the object that a stream's constructor takes first.
func underlying(in idl.Input) idl.Dict {
	if !in.Missing() && in.Object() == nil {
		panic(in.TypeError("parameter 1 is not of type 'object'."))
	}
	return in.Dict()
}

// sizeOf calls a strategy's size function.
func (s *Streams) sizeOf(by strategy, chunk idl.Value) (size float64, err *js.Error) {
	if by.size == nil {
		return 1, nil
	}
	err = s.engine.Try(func() { size = s.realm.Input(s.engine.Invoke(by.size, nil, chunk)).Number() })
	return size, err
}

// A queue holds chunks, and the sum of their sizes.
//
// https://streams.spec.whatwg.org/#queue-with-sizes
type queue struct {
	clock.Queue[sizedChunk]
	total float64
}

type sizedChunk struct {
	chunk idl.Value
	size  float64
}

const badSize = "The return value of a queuing strategy's size function must be a finite, non-NaN, non-negative number"

// enqueue reports false, and does nothing, if the size is not a valid one.
func (q *queue) enqueue(chunk idl.Value, size float64) bool {
	if !(size >= 0) || math.IsInf(size, 1) {
		return false
	}
	q.Push(sizedChunk{chunk, size})
	q.total += size
	return true
}

func (q *queue) dequeue() idl.Value {
	first := q.Pop()
	q.total = max(q.total-first.size, 0) // rounding can take it below
	return first.chunk
}

func describeCountStrategy(i *idl.Interface) {
	describeStrategy(i, 0, func(idl.Call) idl.Value { return i.Realm().Int(1) })
}

func describeByteLengthStrategy(i *idl.Interface) {
	describeStrategy(i, 1, func(c idl.Call) idl.Value {
		return c.Engine.Internal("chunk", "return chunk.byteLength", c.Arg(0).Value)
	})
}

func describeStrategy(i *idl.Interface, argc int, size func(idl.Call) idl.Value) {
	m, function := idl.On[strategy](i), i.Realm().NewFunction("size", argc, size)
	m.Constructor(1, func(c idl.Call) strategy {
		return strategy{highWaterMark: c.Arg(0).Dict().Require("highWaterMark").Number()}
	})
	m.Float("highWaterMark", func(s strategy) float64 { return s.highWaterMark }, nil)
	m.Attribute("size", func(strategy) idl.Value { return function }, nil)
}
