package streams

import (
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// A Feed is the host's end of a stream of bytes, such as a response's body.
type Feed struct{ controller *byteController }

// NewFeed starts a stream. pull is called when a reader waits for bytes, and cancel when a script gives up.
func (s *Streams) NewFeed(pull, cancel func()) Feed {
	bc := s.newByteController(0, s.immediate(func(idl.Value) { pull() }), s.immediate(func(idl.Value) { cancel() }))
	bc.startAfter(s.resolved())
	return Feed{bc}
}

// Stream returns the end that scripts read.
func (f Feed) Stream() *Readable { return f.controller.stream }

// Write adds a copy of data to the stream, unless that has ended.
func (f Feed) Write(data []byte) {
	if len(data) > 0 {
		f.controller.enqueue(f.Stream().bytesView(slices.Clone(data)))
	}
}

// Pull asks the host for bytes again, if a reader still waits.
func (f Feed) Pull() { f.controller.pullIfNeeded() }

// Close ends the stream, once what was written has been read.
func (f Feed) Close() { f.controller.end() }

// Fail ends the stream with an error, unless it has ended.
func (f Feed) Fail(reason idl.Value) { f.controller.fail(reason) }

// Of returns the ReadableStream behind v, or nil.
func Of(r *idl.Realm, v idl.Value) *Readable {
	rs, _ := idl.Unwrap[*Readable](r, v)
	return rs
}

// ReadAll locks a stream that has no reader, and gathers its bytes.
//
// https://streams.spec.whatwg.org/#readablestreamdefaultreader-read-all-bytes
func (rs *Readable) ReadAll(done func([]byte), fail func(idl.Value)) {
	var all []byte
	r := rs.newReader(false)
	var request readRequest
	request = readRequest{
		chunk: func(chunk idl.Value) {
			bytes, ok := rs.viewOf(chunk)
			if !ok || bytes.kind != "Uint8Array" {
				fail(rs.realm.TypeError("Received non-Uint8Array chunk"))
				return
			}
			all = append(all, bytes.bytes()...)
			rs.queueMicrotask(func() { r.read(request) })
		},
		close: func(idl.Value) { done(all) },
		fail:  fail,
	}
	r.read(request)
}

// Take locks a stream that has no reader, and returns a new one that gives its chunks.
//
// https://streams.spec.whatwg.org/#readablestream-create-a-proxy
func (rs *Readable) Take() *Readable {
	taken, unused := rs.Tee()
	unused.Cancel(idl.Undefined())
	rs.disturbed = true
	return taken
}
