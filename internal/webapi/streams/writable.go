package streams

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
)

// https://streams.spec.whatwg.org/#ws-class
type writable struct {
	idl.Wrapper
	*Streams
	state        state
	storedError  idl.Value
	backpressure bool
	writer       *writer
	sink         *sink

	writes                       clock.Queue[*deferred]
	closeRequest                 *deferred
	inFlightWrite, inFlightClose *deferred
	pendingAbort                 *abortRequest
}

type abortRequest struct {
	*deferred
	reason idl.Value // nil if the stream was erroring already
}

func (ws *writable) value() *idl.Object { return ws.realm.Wrap("WritableStream", ws) }

// https://streams.spec.whatwg.org/#ws-constructor
func (s *Streams) constructWritable(c idl.Call) *writable {
	this, dict := c.Arg(0).Value, underlying(c.Arg(0))
	strategyOr, _ := readStrategy(c.Arg(1))
	abort := s.method(optionalFunction(dict.Get("abort")), this, alone)
	finish := s.method(optionalFunction(dict.Get("close")), this, func(idl.Value) []idl.Value { return nil })
	start, kind := optionalFunction(dict.Get("start")), dict.Get("type")
	var k *sink
	write := s.method(optionalFunction(dict.Get("write")), this, func(chunk idl.Value) []idl.Value { return []idl.Value{chunk, k.value()} })
	if !kind.Missing() {
		panic(c.Arg(0).RangeError("Invalid type is specified"))
	}
	k = s.newSink(strategyOr(1), write, finish, abort)
	k.startAfter(s.start(start, this, k.value))
	return k.stream
}

func (s *Streams) describeWritable(i *idl.Interface) {
	m := idl.On[*writable](i)
	m.Constructor(0, s.constructWritable)
	m.Bool("locked", func(ws *writable) bool { return ws.writer != nil }, nil)
	m.Async("abort", 0, func(ws *writable, c idl.Call) idl.Value {
		ws.requireUnlocked(c, "abort")
		return ws.abort(c.Arg(0).Value)
	})
	m.Async("close", 0, func(ws *writable, c idl.Call) idl.Value {
		ws.requireUnlocked(c, "close")
		return ws.close()
	})
	m.Method("getWriter", 0, func(ws *writable, c idl.Call) idl.Value {
		ws.requireUnlocked(c, "get a writer for")
		return c.Wrap("WritableStreamDefaultWriter", ws.newWriter())
	})
}

func (ws *writable) requireUnlocked(c idl.Call, verb string) {
	if ws.writer != nil {
		panic(c.TypeError("Cannot %s a locked stream", verb))
	}
}

func (ws *writable) closing() bool { return ws.closeRequest != nil || ws.inFlightClose != nil }

func (ws *writable) finished() bool { return ws.state == closed || ws.state == errored }

// takesWrites reports whether nothing has begun to end the stream.
func (ws *writable) takesWrites() bool { return ws.state == open && !ws.closing() }

// https://streams.spec.whatwg.org/#writable-stream-abort
func (ws *writable) abort(reason idl.Value) promise {
	if !ws.finished() {
		ws.sink.abortSignal().Abort(reason)
	}
	switch {
	case ws.finished(): // a listener may have done it
		return ws.resolved()
	case ws.pendingAbort != nil:
		return ws.pendingAbort.Object
	}
	request := &abortRequest{deferred: ws.newDeferred()}
	if ws.pendingAbort = request; ws.state == open {
		request.reason = reason
		ws.startErroring(reason)
	}
	return request.Object
}

// https://streams.spec.whatwg.org/#writable-stream-close
func (ws *writable) close() promise {
	if ws.finished() || ws.closing() {
		return ws.engine.Rejected(ws.realm.TypeError("Cannot close a writable stream that is closing, closed or errored"))
	}
	request := ws.newDeferred()
	if ws.closeRequest = request; ws.writer != nil && ws.backpressure && ws.state == open {
		ws.writer.ready.resolve(nil)
	}
	ws.sink.queue.enqueue(nil, 0)
	ws.sink.advance()
	return request.Object
}

// https://streams.spec.whatwg.org/#writable-stream-deal-with-rejection
func (ws *writable) dealWithRejection(reason idl.Value) {
	if ws.state == open {
		ws.startErroring(reason)
	} else {
		ws.finishErroring()
	}
}

// https://streams.spec.whatwg.org/#writable-stream-start-erroring
func (ws *writable) startErroring(reason idl.Value) {
	if ws.state != open {
		return
	}
	ws.state, ws.storedError = erroring, reason
	if ws.writer != nil {
		ws.writer.ready = ws.failed(ws.writer.ready, reason)
	}
	if ws.inFlightWrite == nil && ws.inFlightClose == nil && ws.sink.started {
		ws.finishErroring()
	}
}

// https://streams.spec.whatwg.org/#writable-stream-finish-erroring
func (ws *writable) finishErroring() {
	ws.state, ws.sink.queue = errored, queue{}
	for ws.writes.Len() > 0 {
		ws.writes.Pop().reject(ws.storedError)
	}
	request := ws.pendingAbort
	ws.pendingAbort = nil
	if request == nil || request.reason == nil {
		if request != nil {
			request.reject(ws.storedError)
		}
		ws.rejectClosed()
		return
	}
	ws.upon(ws.sink.abort(request.reason), func(idl.Value) {
		request.resolve(nil)
		ws.rejectClosed()
	}, func(reason idl.Value) {
		request.reject(reason)
		ws.rejectClosed()
	})
}

// https://streams.spec.whatwg.org/#writable-stream-reject-close-and-closed-promise-if-needed
func (ws *writable) rejectClosed() {
	if ws.closeRequest != nil {
		ws.closeRequest.reject(ws.storedError)
		ws.closeRequest = nil
	}
	if ws.writer != nil {
		ws.writer.closed.rejectQuietly(ws.storedError)
	}
}

// https://streams.spec.whatwg.org/#writable-stream-finish-in-flight-close
func (ws *writable) closeSucceeded(idl.Value) {
	ws.inFlightClose.resolve(nil)
	if ws.pendingAbort != nil {
		ws.pendingAbort.resolve(nil)
	}
	ws.state, ws.storedError, ws.inFlightClose, ws.pendingAbort = closed, nil, nil, nil
	if ws.writer != nil {
		ws.writer.closed.resolve(nil)
	}
}

// https://streams.spec.whatwg.org/#writable-stream-finish-in-flight-close-with-error
func (ws *writable) closeFailed(reason idl.Value) {
	ws.inFlightClose.reject(reason)
	if ws.pendingAbort != nil {
		ws.pendingAbort.reject(reason)
	}
	ws.inFlightClose, ws.pendingAbort = nil, nil
	ws.dealWithRejection(reason)
}

// https://streams.spec.whatwg.org/#writable-stream-update-backpressure
func (ws *writable) updateBackpressure() {
	full := ws.sink.room() <= 0
	if !ws.takesWrites() || full == ws.backpressure {
		return
	}
	switch ws.backpressure = full; {
	case ws.writer == nil:
	case full:
		ws.writer.ready = ws.newDeferred()
	default:
		ws.writer.ready.resolve(nil)
	}
}
