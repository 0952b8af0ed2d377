package streams

import (
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// A tee reads one stream for two branches.
//
// https://streams.spec.whatwg.org/#readable-stream-tee
type tee struct {
	*Streams
	stream   *Readable
	branches [2]branch
	reading  bool
	canceled *deferred
}

type branch struct {
	*Readable
	reason    idl.Value // nil until it is canceled
	readAgain bool
}

// Tee locks a stream that has no reader, and returns two that give its chunks.
func (rs *Readable) Tee() (first, second *Readable) {
	t := &tee{Streams: rs.Streams, stream: rs, canceled: rs.newDeferred()}
	_, bytes := rs.controller.(*byteController)
	for i := range t.branches {
		cancel := func(reason idl.Value) promise { return t.cancel(i, reason) }
		var src *source
		if bytes {
			src = &t.newByteController(0, t.puller(i, t.readBytes), cancel).source
		} else {
			src = &t.newDefaultController(strategy{highWaterMark: 1}, t.puller(i, t.readValue), cancel).source
		}
		src.startAfter(t.resolved())
		t.branches[i].Readable = src.stream
	}
	t.lock(false)
	return t.branches[0].Readable, t.branches[1].Readable
}

// lock returns a reader of the right kind, which passes on the stream's error.
func (t *tee) lock(byob bool) *reader {
	if old := t.stream.reader; old != nil {
		if old.byob == byob {
			return old
		}
		old.release()
	}
	r := t.stream.newReader(byob)
	t.upon(r.closed.Object, nil, func(reason idl.Value) {
		if r == t.stream.reader {
			t.branches[0].controller.fail(reason)
			t.branches[1].controller.fail(reason)
			t.ended()
		}
	})
	return r
}

func (t *tee) bothCanceled() bool { return t.branches[0].reason != nil && t.branches[1].reason != nil }

func (t *tee) ended() {
	if !t.bothCanceled() {
		t.canceled.resolve(nil)
	}
}

func (t *tee) cancel(i int, reason idl.Value) promise {
	if t.branches[i].reason = reason; t.bothCanceled() {
		t.canceled.resolve(t.stream.Cancel(t.engine.Array(t.branches[0].reason, t.branches[1].reason)))
	}
	return t.canceled.Object
}

func (t *tee) puller(i int, read func(i int)) algorithm {
	return func(idl.Value) promise {
		if t.reading {
			t.branches[i].readAgain = true
		} else {
			t.reading = true
			read(i)
		}
		return t.resolved()
	}
}

// request returns a read whose chunk is shared a microtask later, so that an error can come first.
func (t *tee) request(read func(i int), share, end func(idl.Value)) readRequest {
	return readRequest{
		chunk: func(chunk idl.Value) {
			t.queueMicrotask(func() {
				t.branches[0].readAgain, t.branches[1].readAgain = false, false
				share(chunk)
				t.reading = false
				if i := slices.IndexFunc(t.branches[:], func(b branch) bool { return b.readAgain }); i >= 0 {
					t.reading = true
					read(i)
				}
			})
		},
		close: func(last idl.Value) {
			t.reading = false
			end(last)
			t.ended()
		},
		fail: func(idl.Value) { t.reading = false },
	}
}

// A branch that has been canceled is closed, so it takes no chunk and needs no check.
func (t *tee) readValue(int) {
	first, second := t.branches[0].controller.(*defaultController), t.branches[1].controller.(*defaultController)
	share := func(chunk idl.Value) {
		first.enqueue(chunk)
		second.enqueue(chunk)
	}
	request := t.request(t.readValue, share, func(idl.Value) {
		first.close()
		second.close()
	})
	if end := request.close; t.node {
		request.close = func(idl.Value) { t.nextTick(func() { end(nil) }) }
		request.chunk = func(chunk idl.Value) {
			t.queueMicrotask(func() {
				t.reading = false
				share(chunk)
			})
		}
	}
	t.lock(false).read(request)
}

// https://streams.spec.whatwg.org/#abstract-opdef-readablebytestreamtee
func (t *tee) readBytes(i int) {
	asker, other := t.branches[i].controller.(*byteController), t.branches[1-i].controller.(*byteController)
	byob := len(asker.pending) > 0
	if !byob && i == 1 {
		asker, other = other, asker
	}
	request := t.request(t.readBytes, func(chunk idl.Value) {
		original, _ := t.viewOf(chunk)
		copied := t.bytesView(slices.Clone(original.bytes()))
		if byob && len(asker.pending) > 0 {
			asker.respondWith(original)
		} else {
			asker.enqueue(original)
		}
		other.enqueue(copied)
	}, func(last idl.Value) {
		if last != nil && len(asker.pending) > 0 {
			returned, _ := t.viewOf(last)
			asker.pending[0].buffer = returned.buffer
		}
		asker.end()
		other.end()
	})
	if byob {
		t.lock(true).readInto(asker.pending[0].rest(asker.pending[0].filled), 1, request)
	} else {
		t.lock(false).read(request)
	}
}
