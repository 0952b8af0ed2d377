package streams

import (
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://streams.spec.whatwg.org/#rbs-controller-class
type byteController struct {
	idl.Wrapper
	source
	highWaterMark float64
	autoAllocate  int // 0 for never
	queue         []view
	queued        int // bytes
	pending       []*pullInto
	request       *byobRequest
}

// A pullInto is a buffer that waits to be filled.
//
// https://streams.spec.whatwg.org/#pull-into-descriptor
type pullInto struct {
	view
	bufferLength  int
	filled, least int  // in bytes
	orphan        bool // its reader has been released
}

// https://streams.spec.whatwg.org/#rs-byob-request-class
type byobRequest struct {
	idl.Wrapper
	controller *byteController // nil once answered
	view       idl.Value
}

// newByteController returns the controller of a new stream, which has yet to be started.
func (s *Streams) newByteController(highWaterMark float64, pull, cancel algorithm) *byteController {
	bc := &byteController{highWaterMark: highWaterMark}
	bc.source = source{stream: &Readable{Streams: s, controller: bc}, pull: pull, cancel: cancel}
	bc.wanted = func() bool { return bc.stream.waiting() > 0 || bc.room() > 0 }
	return bc
}

func (bc *byteController) value() *idl.Object {
	return bc.stream.realm.Wrap("ReadableByteStreamController", bc)
}

func (bc *byteController) room() float64 { return bc.highWaterMark - float64(bc.queued) }

func (s *Streams) describeByteController(i *idl.Interface) {
	m := idl.On[*byteController](i)
	m.Attribute("byobRequest", func(bc *byteController) idl.Value {
		if len(bc.pending) == 0 {
			return nil
		}
		if first := bc.pending[0]; bc.request == nil {
			bc.request = &byobRequest{controller: bc, view: s.viewValue(first.rest(first.filled))}
		}
		return s.realm.Wrap("ReadableStreamBYOBRequest", bc.request)
	}, nil)
	m.Attribute("desiredSize", func(bc *byteController) idl.Value { return bc.stream.desiredSize(bc.room()) }, nil)
	m.Action("close", 0, func(bc *byteController, c idl.Call) {
		bc.requireActive(c, "close")
		if thrown := bc.close(); thrown != nil {
			panic(thrown)
		}
	})
	m.Action("enqueue", 1, func(bc *byteController, c idl.Call) {
		chunk := s.viewArgument(c)
		if chunk.length == 0 {
			panic(c.TypeError("chunk is empty"))
		}
		bc.requireActive(c, "enqueue a chunk into")
		if len(bc.pending) > 0 && bc.pending[0].buffer.Detached() {
			panic(c.TypeError("The BYOB request's buffer has been detached"))
		}
		bc.enqueue(chunk)
	})
	m.Action("error", 0, func(bc *byteController, c idl.Call) { bc.fail(c.Arg(0).Value) })
}

func (s *Streams) describeBYOBRequest(i *idl.Interface) {
	m := idl.On[*byobRequest](i)
	m.Attribute("view", func(request *byobRequest) idl.Value { return request.view }, nil)
	check := func(request *byobRequest, c idl.Call, written int, in func(*pullInto) view) *pullInto {
		if request.controller == nil {
			panic(c.TypeError("Cannot respond to an invalidated ReadableStreamBYOBRequest"))
		}
		first := request.controller.pending[0]
		switch isClosed := request.controller.stream.state == closed; {
		case in(first).buffer.Detached():
			panic(c.TypeError("ArrayBufferView is detached"))
		case isClosed != (written == 0):
			panic(c.TypeError("The number of bytes written must be 0 if, and only if, the stream is closed"))
		case first.filled+written > first.length:
			panic(c.Arg(0).RangeError("available read buffer is too small for specified number of bytes"))
		}
		return first
	}
	m.Action("respond", 1, func(request *byobRequest, c idl.Call) {
		written := int(c.Arg(0).Count())
		check(request, c, written, func(first *pullInto) view { return first.view })
		request.controller.respond(written)
	})
	m.Action("respondWithNewView", 1, func(request *byobRequest, c idl.Call) {
		given := s.viewArgument(c)
		first := check(request, c, given.length, func(*pullInto) view { return given })
		if first.offset+first.filled != given.offset || first.bufferLength != len(given.buffer.Bytes()) {
			panic(c.Arg(0).RangeError("The view does not lie where the BYOB request's does"))
		}
		request.controller.respondWith(given)
	})
}

// close returns the exception that it causes, or nil.
//
// https://streams.spec.whatwg.org/#readable-byte-stream-controller-close
func (bc *byteController) close() (thrown idl.Value) {
	switch {
	case !bc.active():
	case bc.queued > 0:
		bc.closeRequested = true
	case len(bc.pending) > 0 && bc.pending[0].filled%bc.pending[0].elementSize != 0:
		thrown = bc.stream.realm.TypeError("Cannot close while responding")
		bc.fail(thrown)
	default:
		bc.stream.close()
	}
	return thrown
}

// end closes the stream, and gives back any buffer that waits.
func (bc *byteController) end() {
	bc.close()
	if bc.stream.state == closed && len(bc.pending) > 0 {
		bc.respond(0)
	}
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-enqueue
func (bc *byteController) enqueue(chunk view) {
	rs := bc.stream
	if !bc.active() {
		return
	}
	chunk = rs.transferred(chunk).rest(0)
	if len(bc.pending) > 0 {
		if first := bc.reclaim(); first.orphan {
			bc.adopt(first)
		}
	}
	if rs.reader == nil || rs.reader.byob {
		bc.push(chunk)
		bc.commit(bc.fillPending())
	} else {
		for rs.waiting() > 0 && bc.queued > 0 {
			bc.answerFromQueue(rs.reader.requests.Pop())
		}
		if rs.waiting() == 0 {
			bc.push(chunk)
		} else {
			bc.pending = bc.pending[min(1, len(bc.pending)):]
			rs.fulfill(rs.viewValue(chunk), false)
		}
	}
	bc.pullIfNeeded()
}

func (bc *byteController) push(chunk view) {
	bc.queue = append(bc.queue, chunk)
	bc.queued += chunk.length
}

func (bc *byteController) pushCopy(data []byte) {
	if len(data) > 0 {
		bc.push(bc.stream.bytesView(slices.Clone(data)))
	}
}

// reclaim takes the first pending buffer back from the source.
func (bc *byteController) reclaim() *pullInto {
	bc.invalidateRequest()
	first := bc.pending[0]
	first.view = bc.stream.transferred(first.view)
	return first
}

// adopt keeps what was written for a reader that has gone.
func (bc *byteController) adopt(first *pullInto) {
	bc.pushCopy(first.bytes()[:first.filled])
	bc.pending = bc.pending[1:]
}

func (bc *byteController) invalidateRequest() {
	if bc.request != nil {
		bc.request.controller, bc.request.view, bc.request = nil, nil, nil
	}
}

func (bc *byteController) clear() {
	bc.invalidateRequest()
	bc.pending, bc.queue, bc.queued = nil, nil, 0
}

func (bc *byteController) fail(reason idl.Value) {
	if bc.stream.state == open {
		bc.clear()
		bc.stream.fail(reason)
	}
}

func (bc *byteController) cancelSteps(reason idl.Value) promise {
	bc.clear()
	return bc.cancel(reason)
}

func (bc *byteController) releaseSteps() {
	if len(bc.pending) > 0 {
		bc.pending = bc.pending[:1]
		bc.pending[0].orphan = true
	}
}

// https://streams.spec.whatwg.org/#rbs-controller-private-pull
func (bc *byteController) pullSteps(request readRequest) {
	rs := bc.stream
	if bc.queued > 0 {
		bc.answerFromQueue(request)
		return
	}
	if size := bc.autoAllocate; size > 0 {
		var buffer view
		// The script's own constructor refuses a size that would fill the memory.
		if err := rs.engine.Try(func() {
			buffer, _ = rs.viewOf(rs.engine.Internal("size", "return new Uint8Array(size)", rs.realm.Int(size)))
		}); err != nil {
			request.fail(err.Value)
			return
		}
		bc.pending = append(bc.pending, &pullInto{view: buffer, bufferLength: size, least: 1})
	}
	rs.reader.requests.Push(request)
	bc.pullIfNeeded()
}

func (bc *byteController) answerFromQueue(request readRequest) {
	chunk := bc.queue[0]
	bc.queue, bc.queued = bc.queue[1:], bc.queued-chunk.length
	bc.drained()
	request.chunk(bc.stream.viewValue(chunk))
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-handle-queue-drain
func (bc *byteController) drained() {
	if bc.queued == 0 && bc.closeRequested {
		bc.stream.close()
	} else {
		bc.pullIfNeeded()
	}
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-pull-into
func (bc *byteController) pullInto(into view, least int, request readRequest) {
	rs := bc.stream
	p := &pullInto{view: rs.transferred(into), least: least * into.elementSize}
	p.bufferLength = len(p.buffer.Bytes())
	switch {
	case len(bc.pending) > 0:
		bc.pending = append(bc.pending, p)
		rs.reader.requests.Push(request)
	case rs.state == closed:
		request.close(bc.filledPart(p))
	case bc.queued > 0 && bc.fill(p):
		chunk := bc.filledPart(p)
		bc.drained()
		request.chunk(chunk)
	case bc.closeRequested:
		reason := rs.realm.TypeError("close requested")
		bc.fail(reason)
		request.fail(reason)
	default:
		bc.pending = append(bc.pending, p)
		rs.reader.requests.Push(request)
		bc.pullIfNeeded()
	}
}

// fill moves queued bytes into p, and reports whether it now has enough.
//
// https://streams.spec.whatwg.org/#readable-byte-stream-controller-fill-pull-into-descriptor-from-queue
func (bc *byteController) fill(p *pullInto) (ready bool) {
	end := min(p.filled+bc.queued, p.length)
	if whole := end - end%p.elementSize; whole >= p.least {
		end, ready = whole, true
	}
	for p.filled < end {
		n := copy(p.bytes()[p.filled:end], bc.queue[0].bytes())
		if bc.queue[0] = bc.queue[0].rest(n); bc.queue[0].length == 0 {
			bc.queue = bc.queue[1:]
		}
		bc.queued, p.filled = bc.queued-n, p.filled+n
	}
	return ready
}

// fillPending fills what buffers it can from the queue, and returns those that are ready.
func (bc *byteController) fillPending() (ready []*pullInto) {
	for len(bc.pending) > 0 && bc.queued > 0 && bc.fill(bc.pending[0]) {
		ready, bc.pending = append(ready, bc.pending[0]), bc.pending[1:]
	}
	return ready
}

func (bc *byteController) filledPart(p *pullInto) idl.Value {
	part := bc.stream.transferred(p.view)
	part.length = p.filled
	return bc.stream.viewValue(part)
}

func (bc *byteController) commit(ready []*pullInto) {
	for _, p := range ready {
		if bc.stream.waiting() > 0 { // a "then" getter may have released the reader
			bc.stream.fulfill(bc.filledPart(p), bc.stream.state == closed)
		}
	}
}

func (bc *byteController) respondWith(given view) {
	bc.pending[0].buffer = given.buffer
	bc.respond(given.length)
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-respond-internal
func (bc *byteController) respond(written int) {
	rs, first := bc.stream, bc.reclaim()
	first.filled += written
	var ready []*pullInto
	switch {
	case rs.state == closed:
		if first.orphan {
			bc.pending = bc.pending[1:]
		}
		n := min(rs.waiting(), len(bc.pending))
		ready, bc.pending = bc.pending[:n], bc.pending[n:]
	case first.orphan:
		bc.adopt(first)
		ready = bc.fillPending()
	case first.filled >= first.least:
		bc.pending = bc.pending[1:]
		whole := first.filled - first.filled%first.elementSize
		bc.pushCopy(first.bytes()[whole:first.filled])
		first.filled = whole
		ready = append([]*pullInto{first}, bc.fillPending()...)
	}
	bc.commit(ready)
	bc.pullIfNeeded()
}
