package streams

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
)

// A reader is a default reader, or one that brings its own buffer.
//
// https://streams.spec.whatwg.org/#generic-reader-mixin
type reader struct {
	stream   *Readable // nil once released
	byob     bool
	closed   *deferred
	requests clock.Queue[readRequest]
}

// A readRequest is a read that waits. Only a read into a buffer may get a value as it closes.
//
// https://streams.spec.whatwg.org/#read-request
type readRequest struct{ chunk, close, fail func(idl.Value) }

func ignore(idl.Value) {}

// newReader locks a stream that has no reader.
//
// https://streams.spec.whatwg.org/#readable-stream-reader-generic-initialize
func (rs *Readable) newReader(byob bool) *reader {
	rs.reader = &reader{stream: rs, byob: byob, closed: rs.newDeferred()}
	switch rs.state {
	case closed:
		rs.reader.closed.resolve(nil)
	case errored:
		rs.reader.closed.rejectQuietly(rs.storedError)
	}
	return rs.reader
}

// readerFor is newReader for a script, which may ask for what cannot be.
func (rs *Readable) readerFor(c idl.Call, byob bool) *reader {
	if rs.Locked() {
		panic(c.TypeError("ReadableStreamDefaultReader constructor can only accept readable streams that are not yet locked to a reader"))
	}
	if _, bytes := rs.controller.(*byteController); byob && !bytes {
		panic(c.TypeError("Cannot use a BYOB reader with a non-byte stream"))
	}
	return rs.newReader(byob)
}

func (r *reader) endRequests(end func(readRequest)) {
	requests := r.requests
	r.requests = clock.Queue[readRequest]{}
	for requests.Len() > 0 {
		end(requests.Pop())
	}
}

// https://streams.spec.whatwg.org/#readable-stream-default-reader-read
func (r *reader) read(request readRequest) {
	rs := r.stream
	rs.disturbed = true
	switch rs.state {
	case closed:
		request.close(nil)
	case errored:
		request.fail(rs.storedError)
	default:
		rs.controller.pullSteps(request)
	}
}

// https://streams.spec.whatwg.org/#readable-stream-byob-reader-read
func (r *reader) readInto(into view, least int, request readRequest) {
	rs := r.stream
	if rs.disturbed = true; rs.state == errored {
		request.fail(rs.storedError)
		return
	}
	rs.controller.(*byteController).pullInto(into, least, request)
}

// https://streams.spec.whatwg.org/#abstract-opdef-readablestreamdefaultreaderrelease
func (r *reader) release() {
	rs := r.stream
	r.closed = rs.failed(r.closed, rs.realm.TypeError("This readable stream reader has been released and cannot be used to monitor the stream's state"))
	rs.controller.releaseSteps()
	rs.reader, r.stream = nil, nil
	reason := rs.realm.TypeError("Releasing Default reader")
	r.endRequests(func(request readRequest) { request.fail(reason) })
}

func (r *reader) requireStream(c idl.Call, verb string) {
	if r.stream == nil {
		panic(c.TypeError("This readable stream reader has been released and cannot be used to %s its previous owner stream", verb))
	}
}

// promised returns a request that settles a promise, as reader.read does.
func (s *Streams) promised() (readRequest, promise) {
	p := s.engine.NewPromise()
	return readRequest{
		chunk: func(chunk idl.Value) { p.Resolve(s.result(chunk, false)) },
		close: func(chunk idl.Value) { p.Resolve(s.result(chunk, true)) },
		fail:  p.Reject,
	}, p.Object
}

func describeReader(i *idl.Interface, byob bool) idl.Members[*reader] {
	m := idl.On[*reader](i)
	m.Constructor(1, func(c idl.Call) *reader { return idl.As[*Readable](c.Arg(0), "ReadableStream").readerFor(c, byob) })
	m.Attribute("closed", func(r *reader) idl.Value { return r.closed.Object }, nil)
	m.Async("cancel", 0, func(r *reader, c idl.Call) idl.Value {
		r.requireStream(c, "cancel")
		return r.stream.Cancel(c.Arg(0).Value)
	})
	m.Action("releaseLock", 0, func(r *reader, _ idl.Call) {
		if r.stream != nil {
			r.release()
		}
	})
	return m
}

func (s *Streams) describeDefaultReader(i *idl.Interface) {
	describeReader(i, false).Async("read", 0, func(r *reader, c idl.Call) idl.Value {
		r.requireStream(c, "read from")
		request, result := s.promised()
		r.read(request)
		return result
	})
}

func (s *Streams) describeBYOBReader(i *idl.Interface) {
	describeReader(i, true).Async("read", 1, func(r *reader, c idl.Call) idl.Value {
		into, least := s.viewArgument(c), 1
		if given := c.Arg(1).Dict().Get("min"); !given.Missing() {
			least = int(given.Count())
		}
		switch {
		case into.length == 0:
			panic(c.TypeError("This readable stream reader cannot be used to read as the view has byte length equal to 0"))
		case least == 0:
			panic(c.TypeError("options.min cannot be 0"))
		case least > into.length/into.elementSize:
			panic(c.Arg(1).RangeError("options.min cannot be larger than view's length"))
		}
		r.requireStream(c, "read from")
		request, result := s.promised()
		r.readInto(into, least, request)
		return s.promiseOf(result)
	})
}
