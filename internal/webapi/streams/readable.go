package streams

import (
	"github.com/frameloop/frameloop/internal/js/idl"
)

// A Readable is a ReadableStream.
//
// https://streams.spec.whatwg.org/#rs-class
type Readable struct {
	idl.Wrapper
	*Streams
	state       state
	storedError idl.Value
	disturbed   bool
	reader      *reader
	controller  readableController
}

// A readableController is a default controller or a byte stream's.
type readableController interface {
	cancelSteps(reason idl.Value) promise
	pullSteps(readRequest)
	releaseSteps()
	fail(reason idl.Value)
}

// A source is where a readable stream gets its chunks. The controller does the asking.
type source struct {
	stream       *Readable
	pull, cancel algorithm
	// wanted reports whether the queue or a reader has room for more.
	wanted func() bool

	started, closeRequested bool
	pulling, pullAgain      bool
}

func (src *source) startAfter(p promise) {
	src.stream.upon(p, func(idl.Value) {
		src.started = true
		src.pullIfNeeded()
	}, src.stream.controller.fail)
}

// active reports whether the source may still enqueue and close.
func (src *source) active() bool { return !src.closeRequested && src.stream.state == open }

// https://streams.spec.whatwg.org/#readable-stream-default-controller-should-call-pull
func (src *source) shouldPull() bool { return src.active() && src.started && src.wanted() }

// https://streams.spec.whatwg.org/#readable-stream-default-controller-call-pull-if-needed
func (src *source) pullIfNeeded() {
	if !src.shouldPull() {
		return
	}
	if src.pulling {
		src.pullAgain = true
		return
	}
	src.pulling = true
	src.stream.upon(src.pull(nil), func(idl.Value) {
		if src.pulling = false; src.pullAgain {
			src.pullAgain = false
			src.pullIfNeeded()
		}
	}, src.stream.controller.fail)
}

// requireActive throws, in Chromium's words, unless the source is active. what is "close" or the like.
func (src *source) requireActive(c idl.Call, what string) {
	switch {
	case src.stream.state == errored:
		panic(c.TypeError("Cannot %s an errored readable stream", what))
	case !src.active():
		panic(c.TypeError("Cannot %s a readable stream that is closed or has been requested to be closed", what))
	}
}

// desiredSize returns what a controller's property of that name does, given the room in its queue.
func (rs *Readable) desiredSize(room float64) idl.Value {
	switch rs.state {
	case errored:
		return idl.Null()
	case closed:
		room = 0
	}
	return rs.realm.Float(room)
}

// Value returns the stream as scripts see it.
func (rs *Readable) Value() *idl.Object { return rs.realm.Wrap("ReadableStream", rs) }

// Locked reports whether the stream has a reader.
func (rs *Readable) Locked() bool { return rs.reader != nil }

// Disturbed reports whether the stream has ever been read or canceled.
func (rs *Readable) Disturbed() bool { return rs.disturbed }

// https://streams.spec.whatwg.org/#rs-constructor
func (s *Streams) constructReadable(c idl.Call) *Readable {
	this, dict := c.Arg(0).Value, underlying(c.Arg(0))
	strategyOr, sized := readStrategy(c.Arg(1))
	autoAllocate := -1
	if size := dict.Get("autoAllocateChunkSize"); !size.Missing() {
		autoAllocate = int(size.Count())
	}
	cancel := s.method(optionalFunction(dict.Get("cancel")), this, alone)
	var controller func() *idl.Object
	pull := s.method(optionalFunction(dict.Get("pull")), this, func(idl.Value) []idl.Value { return []idl.Value{controller()} })
	start, kind := optionalFunction(dict.Get("start")), dict.Get("type")
	var src *source
	if kind.Missing() {
		values := s.newDefaultController(strategyOr(1), pull, cancel)
		src, controller = &values.source, values.value
	} else {
		kind.Enum("ReadableStreamType", "bytes")
		if sized {
			panic(c.Arg(1).RangeError("Cannot create byte stream with size() defined on the strategy"))
		}
		bytes := s.newByteController(strategyOr(0).highWaterMark, pull, cancel)
		if bytes.autoAllocate = max(autoAllocate, 0); autoAllocate == 0 {
			panic(c.TypeError("autoAllocateChunkSize cannot be 0"))
		}
		src, controller = &bytes.source, bytes.value
	}
	src.startAfter(s.start(start, this, controller))
	return src.stream
}

func (s *Streams) describeReadable(i *idl.Interface) {
	m := idl.On[*Readable](i)
	m.Constructor(0, s.constructReadable)
	m.Bool("locked", (*Readable).Locked, nil)
	m.Async("cancel", 0, func(rs *Readable, c idl.Call) idl.Value {
		rs.requireUnlocked(c, "cancel")
		return rs.Cancel(c.Arg(0).Value)
	})
	m.Method("getReader", 0, func(rs *Readable, c idl.Call) idl.Value {
		if mode := c.Arg(0).Dict().Get("mode"); !mode.Missing() {
			mode.Enum("ReadableStreamReaderMode", "byob")
			return c.Wrap("ReadableStreamBYOBReader", rs.readerFor(c, true))
		}
		return c.Wrap("ReadableStreamDefaultReader", rs.readerFor(c, false))
	})
	m.Method("pipeThrough", 1, func(rs *Readable, c idl.Call) idl.Value {
		pair := c.Arg(0).Dict()
		readable := pair.Require("readable")
		idl.As[*Readable](readable, "ReadableStream")
		rs.pipeFor(c, idl.As[*writable](pair.Require("writable"), "WritableStream"), true)
		return readable.Value
	})
	m.Async("pipeTo", 1, func(rs *Readable, c idl.Call) idl.Value {
		return rs.pipeFor(c, idl.As[*writable](c.Arg(0), "WritableStream"), false)
	})
	m.Method("tee", 0, func(rs *Readable, c idl.Call) idl.Value {
		rs.requireUnlocked(c, "tee")
		first, second := rs.Tee()
		return s.engine.Array(first.Value(), second.Value())
	})
	m.AsyncIterable(func(rs *Readable, c idl.Call) idl.AsyncIterator {
		preventCancel := c.Arg(0).Dict().Get("preventCancel").Bool()
		return &iterator{Streams: s, reader: rs.readerFor(c, false), preventCancel: preventCancel}
	})
	if s.node { // Chromium has yet to add it
		i.Static().Function("from", 1, s.from)
	}
}

func (rs *Readable) requireUnlocked(c idl.Call, verb string) {
	if rs.Locked() {
		panic(c.TypeError("Cannot %s a locked stream", verb))
	}
}

// Cancel gives up on the stream, and tells its source why.
//
// https://streams.spec.whatwg.org/#readable-stream-cancel
func (rs *Readable) Cancel(reason idl.Value) *idl.Object {
	rs.disturbed = true
	switch rs.state {
	case closed:
		return rs.resolved()
	case errored:
		return rs.engine.Rejected(rs.storedError)
	}
	rs.close()
	if rs.reader != nil {
		rs.reader.endRequests(func(request readRequest) { request.close(nil) })
	}
	return rs.then(rs.controller.cancelSteps(reason), discard, nil)
}

// https://streams.spec.whatwg.org/#readable-stream-close
func (rs *Readable) close() {
	rs.state = closed
	if r := rs.reader; r != nil {
		r.closed.resolve(nil)
		if !r.byob {
			r.endRequests(func(request readRequest) { request.close(nil) })
		}
	}
}

// https://streams.spec.whatwg.org/#readable-stream-error
func (rs *Readable) fail(reason idl.Value) {
	rs.state, rs.storedError = errored, reason
	if r := rs.reader; r != nil {
		r.closed.rejectQuietly(reason)
		r.endRequests(func(request readRequest) { request.fail(reason) })
	}
}

// waiting returns the number of reads that wait for a chunk.
func (rs *Readable) waiting() int {
	if rs.reader == nil {
		return 0
	}
	return rs.reader.requests.Len()
}

// fulfill answers the oldest read.
func (rs *Readable) fulfill(chunk idl.Value, done bool) {
	if request := rs.reader.requests.Pop(); done {
		request.close(chunk)
	} else {
		request.chunk(chunk)
	}
}
