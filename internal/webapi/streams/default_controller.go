package streams

import "github.com/frameloop/frameloop/internal/js/idl"

// https://streams.spec.whatwg.org/#rs-default-controller-class
type defaultController struct {
	idl.Wrapper
	source
	strategy strategy
	queue    queue
}

// newDefaultController returns the controller of a new stream, which has yet to be started.
func (s *Streams) newDefaultController(by strategy, pull, cancel algorithm) *defaultController {
	dc := &defaultController{strategy: by}
	dc.source = source{stream: &Readable{Streams: s, controller: dc}, pull: pull, cancel: cancel}
	dc.wanted = func() bool { return dc.stream.waiting() > 0 || dc.room() > 0 }
	return dc
}

func (dc *defaultController) value() *idl.Object {
	return dc.stream.realm.Wrap("ReadableStreamDefaultController", dc)
}

func (dc *defaultController) room() float64 { return dc.strategy.highWaterMark - dc.queue.total }

func describeDefaultController(i *idl.Interface) {
	m := idl.On[*defaultController](i)
	m.Attribute("desiredSize", func(dc *defaultController) idl.Value { return dc.stream.desiredSize(dc.room()) }, nil)
	m.Action("close", 0, func(dc *defaultController, c idl.Call) {
		dc.requireActive(c, "close")
		dc.close()
	})
	m.Action("enqueue", 0, func(dc *defaultController, c idl.Call) {
		dc.requireActive(c, "enqueue a chunk into")
		if thrown := dc.enqueue(c.Arg(0).Value); thrown != nil {
			panic(thrown)
		}
	})
	m.Action("error", 0, func(dc *defaultController, c idl.Call) { dc.fail(c.Arg(0).Value) })
}

// https://streams.spec.whatwg.org/#readable-stream-default-controller-close
func (dc *defaultController) close() {
	if !dc.active() {
		return
	}
	if dc.closeRequested = true; dc.queue.Len() == 0 {
		dc.stream.close()
	}
}

// enqueue returns what the strategy threw, or nil.
//
// https://streams.spec.whatwg.org/#readable-stream-default-controller-enqueue
func (dc *defaultController) enqueue(chunk idl.Value) (thrown idl.Value) {
	rs := dc.stream
	switch {
	case !dc.active():
		return nil
	case rs.waiting() > 0:
		rs.fulfill(chunk, false)
	default:
		if size, err := rs.sizeOf(dc.strategy, chunk); err != nil {
			thrown = err.Value
		} else if !dc.queue.enqueue(chunk, size) {
			thrown = rs.realm.RangeError(badSize)
		}
	}
	if thrown != nil {
		dc.fail(thrown)
	}
	dc.pullIfNeeded()
	return thrown
}

func (dc *defaultController) fail(reason idl.Value) {
	if dc.stream.state == open {
		dc.queue = queue{}
		dc.stream.fail(reason)
	}
}

func (dc *defaultController) cancelSteps(reason idl.Value) promise {
	dc.queue = queue{}
	return dc.cancel(reason)
}

// https://streams.spec.whatwg.org/#rs-default-controller-private-pull
func (dc *defaultController) pullSteps(request readRequest) {
	if dc.queue.Len() == 0 {
		dc.stream.reader.requests.Push(request)
		dc.pullIfNeeded()
		return
	}
	chunk := dc.queue.dequeue()
	if dc.closeRequested && dc.queue.Len() == 0 {
		dc.stream.close()
	} else {
		dc.pullIfNeeded()
	}
	request.chunk(chunk)
}

func (*defaultController) releaseSteps() {}
