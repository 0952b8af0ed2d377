package streams

import "github.com/frameloop/frameloop/internal/js/idl"

// A transform is a TransformStream, or the inside of another pair of streams.
//
// https://streams.spec.whatwg.org/#ts-class
type transform struct {
	*Streams
	readable *defaultController
	writable *writable
	// Each of these is the transformer's. A nil cancel does nothing, at once.
	transform, flush, cancel algorithm

	backpressure bool
	changed      *deferred // settles when backpressure next changes
	finished     *deferred // set by the first of closing, aborting and canceling
}

// setUp makes the two sides, which wait for started.
//
// https://streams.spec.whatwg.org/#initialize-transform-stream
func (t *transform) setUp(started promise, writes, reads strategy) {
	t.backpressure, t.changed = true, t.newDeferred()
	k := t.newSink(writes, t.write, t.close, t.abort)
	t.writable = k.stream
	k.startAfter(t.engine.Resolved(started))
	t.readable = t.newDefaultController(reads, t.pull, t.cancelReadable)
	t.readable.startAfter(t.engine.Resolved(started))
}

// https://streams.spec.whatwg.org/#ts-constructor
func (s *Streams) constructTransform(c idl.Call) *transform {
	this, dict := c.Arg(0).Value, underlying(c.Arg(0))
	writesOr, _ := readStrategy(c.Arg(1))
	readsOr, _ := readStrategy(c.Arg(2))
	t := &transform{Streams: s}
	controller := s.realm.Wrap("TransformStreamDefaultController", t)
	if cancel := optionalFunction(dict.Get("cancel")); s.node { // Chromium never calls it
		t.cancel = s.method(cancel, this, alone)
	}
	t.flush = s.method(optionalFunction(dict.Get("flush")), this, func(idl.Value) []idl.Value { return alone(controller) })
	readableType, start := dict.Get("readableType"), optionalFunction(dict.Get("start"))
	t.transform = s.immediate(t.enqueue)
	if given := optionalFunction(dict.Get("transform")); given != nil {
		t.transform = s.method(given, this, func(chunk idl.Value) []idl.Value { return []idl.Value{chunk, controller} })
	}
	if writableType := dict.Get("writableType"); !readableType.Missing() || !writableType.Missing() {
		panic(c.Arg(0).RangeError("Invalid readableType or writableType was specified"))
	}
	reads, started := readsOr(0), s.engine.NewPromise()
	t.setUp(started.Object, writesOr(1), reads)
	var result idl.Value
	if start != nil {
		result = s.engine.Invoke(start, this, controller)
	}
	started.Resolve(result)
	return t
}

// immediate makes an algorithm of steps that end at once, and may throw.
func (s *Streams) immediate(steps func(idl.Value)) algorithm {
	return func(v idl.Value) promise {
		if err := s.engine.Try(func() { steps(v) }); err != nil {
			return s.engine.Rejected(err.Value)
		}
		return s.resolved()
	}
}

func (s *Streams) describeTransform(i *idl.Interface) {
	idl.On[*transform](i).Constructor(0, s.constructTransform)
	describePair(i)
}

func (t *transform) sides() *transform { return t }

type pair interface{ sides() *transform }

// https://streams.spec.whatwg.org/#generictransformstream
func describePair(i *idl.Interface) {
	m := idl.On[pair](i)
	m.Attribute("readable", func(p pair) idl.Value { return p.sides().readable.stream.Value() }, nil)
	m.Attribute("writable", func(p pair) idl.Value { return p.sides().writable.value() }, nil)
}

func describeTransformController(i *idl.Interface) {
	m := idl.On[*transform](i)
	m.Attribute("desiredSize", func(t *transform) idl.Value { return t.readable.stream.desiredSize(t.readable.room()) }, nil)
	m.Action("enqueue", 0, func(t *transform, c idl.Call) {
		t.readable.requireActive(c, "enqueue a chunk into")
		t.enqueue(c.Arg(0).Value)
	})
	m.Action("error", 0, func(t *transform, c idl.Call) { t.fail(c.Arg(0).Value) })
	m.Action("terminate", 0, func(t *transform, _ idl.Call) {
		t.readable.close()
		t.failWritable(t.realm.TypeError("The transform stream has been terminated"))
	})
}

// https://streams.spec.whatwg.org/#transform-stream-default-controller-enqueue
func (t *transform) enqueue(chunk idl.Value) {
	if !t.readable.active() {
		panic(t.realm.TypeError("Cannot enqueue a chunk into a readable stream that is closed"))
	}
	if thrown := t.readable.enqueue(chunk); thrown != nil {
		t.failWritable(thrown)
		panic(t.readable.stream.storedError)
	}
	if !t.readable.shouldPull() && !t.backpressure {
		t.setBackpressure(true)
	}
}

func (t *transform) setBackpressure(on bool) {
	t.changed.resolve(nil)
	t.changed, t.backpressure = t.newDeferred(), on
}

func (t *transform) fail(reason idl.Value) {
	t.readable.fail(reason)
	t.failWritable(reason)
}

// https://streams.spec.whatwg.org/#transform-stream-error-writable-and-unblock-write
func (t *transform) failWritable(reason idl.Value) {
	if t.cancel != nil {
		t.cancel = t.nothing
	}
	t.writable.startErroring(reason)
	if t.backpressure {
		t.setBackpressure(false)
	}
}

func (t *transform) pull(idl.Value) promise {
	t.setBackpressure(false)
	return t.changed.Object
}

// https://streams.spec.whatwg.org/#transform-stream-default-sink-write-algorithm
func (t *transform) write(chunk idl.Value) promise {
	perform := func() promise {
		return t.then(t.transform(chunk), nil, func(reason idl.Value) idl.Value {
			t.fail(reason)
			panic(reason)
		})
	}
	if !t.backpressure {
		return perform()
	}
	return t.then(t.changed.Object, func(idl.Value) idl.Value {
		if t.writable.state == erroring {
			panic(t.writable.storedError)
		}
		return perform()
	}, nil)
}

// finish runs the transformer's last step, once. Then, unless the other side has failed, it ends that side.
func (t *transform) finish(step algorithm, reason idl.Value, failure func() idl.Value, end func(), fail func(idl.Value)) promise {
	if t.finished == nil {
		t.finished = t.newDeferred()
		t.upon(step(reason), func(idl.Value) {
			if stored := failure(); stored != nil {
				t.finished.reject(stored)
				return
			}
			end()
			t.finished.resolve(nil)
		}, func(thrown idl.Value) {
			fail(thrown)
			t.finished.reject(thrown)
		})
	}
	return t.finished.Object
}

func (t *transform) readableFailure() idl.Value { return t.readable.stream.storedError }

// https://streams.spec.whatwg.org/#transform-stream-default-sink-close-algorithm
func (t *transform) close(idl.Value) promise {
	return t.finish(t.flush, nil, t.readableFailure, t.readable.close, t.readable.fail)
}

// https://streams.spec.whatwg.org/#transform-stream-default-sink-abort-algorithm
func (t *transform) abort(reason idl.Value) promise {
	if t.cancel == nil {
		t.fail(reason)
		return t.resolved()
	}
	return t.finish(t.cancel, reason, t.readableFailure, func() { t.readable.fail(reason) }, t.readable.fail)
}

// https://streams.spec.whatwg.org/#transform-stream-default-source-cancel
func (t *transform) cancelReadable(reason idl.Value) promise {
	if t.cancel == nil {
		t.failWritable(reason)
		return t.resolved()
	}
	return t.finish(t.cancel, reason, func() idl.Value {
		if t.writable.state == errored {
			return t.writable.storedError
		}
		return nil
	}, func() { t.failWritable(reason) }, t.failWritable)
}
