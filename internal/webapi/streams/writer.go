package streams

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// https://streams.spec.whatwg.org/#default-writer-class
type writer struct {
	stream        *writable // nil once released
	ready, closed *deferred
}

const writerReleased = "This writable stream writer has been released and cannot be used"

// https://streams.spec.whatwg.org/#set-up-writable-stream-default-writer
func (ws *writable) newWriter() *writer {
	w := &writer{stream: ws, ready: ws.newDeferred(), closed: ws.newDeferred()}
	switch {
	case ws.state == erroring || ws.state == errored:
		w.ready.rejectQuietly(ws.storedError)
	case !ws.takesWrites() || !ws.backpressure:
		w.ready.resolve(nil)
	}
	switch ws.state {
	case closed:
		w.closed.resolve(nil)
	case errored:
		w.closed.rejectQuietly(ws.storedError)
	}
	ws.writer = w
	return w
}

func (s *Streams) describeWriter(i *idl.Interface) {
	m := idl.On[*writer](i)
	m.Constructor(1, func(c idl.Call) *writer {
		ws := idl.As[*writable](c.Arg(0), "WritableStream")
		ws.requireUnlocked(c, "get a writer for")
		return ws.newWriter()
	})
	streamOf := func(w *writer) *writable {
		if w.stream == nil {
			panic(s.realm.TypeError(writerReleased))
		}
		return w.stream
	}
	m.Attribute("closed", func(w *writer) idl.Value { return w.closed.Object }, nil)
	m.Attribute("desiredSize", func(w *writer) idl.Value {
		switch streamOf(w).state {
		case open:
			return s.realm.Float(w.stream.sink.room())
		case closed:
			return s.realm.Int(0)
		}
		return nil
	}, nil)
	m.Attribute("ready", func(w *writer) idl.Value { return w.ready.Object }, nil)
	m.Async("abort", 0, func(w *writer, c idl.Call) idl.Value { return streamOf(w).abort(c.Arg(0).Value) })
	m.Async("close", 0, func(w *writer, _ idl.Call) idl.Value { return streamOf(w).close() })
	m.Action("releaseLock", 0, func(w *writer, _ idl.Call) {
		if w.stream != nil {
			w.release()
		}
	})
	m.Async("write", 0, func(w *writer, c idl.Call) idl.Value { return streamOf(w).write(w, c.Arg(0).Value) })
}

// https://streams.spec.whatwg.org/#writable-stream-default-writer-release
func (w *writer) release() {
	ws := w.stream
	reason := ws.realm.TypeError(writerReleased)
	w.ready = ws.failed(w.ready, reason)
	w.closed = ws.failed(w.closed, reason)
	ws.writer, w.stream = nil, nil
}

// https://streams.spec.whatwg.org/#writable-stream-default-writer-write
func (ws *writable) write(by *writer, chunk idl.Value) promise {
	k := ws.sink
	size, err := ws.sizeOf(k.strategy, chunk)
	if err != nil {
		ws.startErroring(err.Value)
	}
	switch {
	case by.stream != ws: // the size function released it
		return ws.engine.Rejected(ws.realm.TypeError(writerReleased))
	case ws.state != errored && (ws.closing() || ws.state == closed):
		return ws.engine.Rejected(ws.realm.TypeError("Cannot write to a closing or closed writable stream"))
	case ws.state != open:
		return ws.engine.Rejected(ws.storedError)
	}
	request := ws.newDeferred()
	ws.writes.Push(request)
	if k.queue.enqueue(chunk, size) {
		ws.updateBackpressure()
		k.advance()
	} else {
		ws.startErroring(ws.realm.RangeError(badSize))
	}
	return request.Object
}

// A sink is a writable stream's controller. A nil chunk in its queue stands for closing.
//
// https://streams.spec.whatwg.org/#ws-default-controller-class
type sink struct {
	idl.Wrapper
	stream              *writable
	write, close, abort algorithm
	strategy            strategy
	queue               queue
	started             bool
	signal              *events.Signal // made on first use
}

// newSink returns the controller of a new stream, which has yet to be started.
func (s *Streams) newSink(by strategy, write, finish, abort algorithm) *sink {
	k := &sink{write: write, close: finish, strategy: by}
	k.abort = func(reason idl.Value) promise {
		k.strategy.size = nil
		return abort(reason)
	}
	k.stream = &writable{Streams: s, sink: k, backpressure: k.room() <= 0}
	return k
}

func (k *sink) value() *idl.Object { return k.stream.realm.Wrap("WritableStreamDefaultController", k) }

func (k *sink) room() float64 { return k.strategy.highWaterMark - k.queue.total }

func (k *sink) abortSignal() *events.Signal {
	if k.signal == nil {
		k.signal = k.stream.events.NewSignal("AbortSignal")
	}
	return k.signal
}

func (s *Streams) describeSinkController(i *idl.Interface) {
	m := idl.On[*sink](i)
	m.Attribute("signal", func(k *sink) idl.Value { return k.abortSignal().Object() }, nil)
	m.Action("error", 0, func(k *sink, c idl.Call) { k.stream.startErroring(c.Arg(0).Value) })
}

func (k *sink) startAfter(p promise) {
	k.stream.upon(p, func(idl.Value) {
		k.started = true
		k.advance()
	}, func(reason idl.Value) {
		k.started = true
		k.stream.dealWithRejection(reason)
	})
}

// https://streams.spec.whatwg.org/#writable-stream-default-controller-advance-queue-if-needed
func (k *sink) advance() {
	switch ws := k.stream; {
	case !k.started || ws.inFlightWrite != nil:
	case ws.state == erroring:
		ws.finishErroring()
	case k.queue.Len() == 0:
	case k.queue.Items()[0].chunk == nil:
		ws.inFlightClose, ws.closeRequest, k.strategy.size = ws.closeRequest, nil, nil
		k.queue.dequeue()
		ws.upon(k.close(nil), ws.closeSucceeded, ws.closeFailed)
	default:
		k.processWrite()
	}
}

// https://streams.spec.whatwg.org/#writable-stream-default-controller-process-write
func (k *sink) processWrite() {
	ws := k.stream
	ws.inFlightWrite = ws.writes.Pop()
	ws.upon(k.write(k.queue.Items()[0].chunk), func(idl.Value) {
		ws.inFlightWrite.resolve(nil)
		ws.inFlightWrite = nil
		k.queue.dequeue()
		ws.updateBackpressure()
		k.advance()
	}, func(reason idl.Value) {
		ws.inFlightWrite.reject(reason)
		ws.inFlightWrite = nil
		ws.dealWithRejection(reason)
	})
}
