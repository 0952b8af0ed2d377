package fetch

import (
	"slices"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/streams"
	"github.com/frameloop/frameloop/trace"
)

// A body is what a Request and a Response have in common.
// https://fetch.spec.whatwg.org/#body-mixin
type body struct {
	headers *headers
	data    []byte
	present bool
	taken   bool // data has been read, with no stream
	// stream is a script's own, or is made from data when a script asks. It then takes the place of data.
	stream *streams.Readable
	signal *events.Signal
	remote string // what to call the resource, if the body is still to come from it
	// answer says when its chunks come, and whether they break off.
	answer network.Response
}

func (b *body) content() *body { return b }

func (b *body) used() bool { return b.taken || b.stream != nil && b.stream.Disturbed() }

func (b *body) locked() bool { return b.stream != nil && b.stream.Locked() }

// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
func extract(r *idl.Realm, in idl.Input) (data []byte, mediaType string) {
	if blob := blobs.Of(r, in.Value); blob != nil {
		return blob.Bytes, blob.Type
	}
	if data, ok := encoding.Bytes(r, in.Value); ok {
		return slices.Clone(data), ""
	}
	switch r.InterfaceOf(in.Value) {
	case "URLSearchParams":
		return []byte(in.String()), "application/x-www-form-urlencoded;charset=UTF-8"
	case "FormData":
		return encodeForm(r, in)
	}
	return []byte(webtext.Scalars(in.String())), "text/plain;charset=UTF-8"
}

func (b *body) fill(r *idl.Realm, in idl.Input) {
	var mediaType string
	b.data, mediaType = extract(r, in)
	b.present = true
	if _, typed := b.headers.values["content-type"]; !typed && mediaType != "" {
		b.headers.set("content-type", mediaType)
	}
}

// fillOrStream is fill for a Request or a Response, which may also take a stream.
func (b *body) fillOrStream(r *idl.Realm, in idl.Input) {
	if b.stream = streams.Of(r, in.Value); b.stream == nil {
		b.fill(r, in)
	} else if b.present = true; b.used() || b.locked() {
		panic(in.TypeError("Response body object should not be disturbed or locked"))
	}
}

func (b *body) clone(c idl.Call, class string) body {
	if b.used() || b.locked() {
		panic(c.TypeError("%s body is already used", class))
	}
	copied := *b
	if copied.headers = b.headers.clone(); b.stream != nil {
		b.stream, copied.stream = b.stream.Tee()
	}
	return copied
}

type hasBody interface{ content() *body }

func (f *fetcher) describeBody(i *idl.Interface) {
	r, m := f.realm, idl.On[hasBody](i)
	m.Attribute("headers", func(b hasBody) idl.Value { return r.Wrap("Headers", b.content().headers) }, nil)
	m.Attribute("body", func(b hasBody) idl.Value {
		if !b.content().present {
			return nil
		}
		return f.streamOf(b.content()).Value()
	}, nil)
	m.Bool("bodyUsed", func(b hasBody) bool { return b.content().used() }, nil)
	reader := func(name string, convert func(data []byte, contentType string) idl.Value) {
		m.Async(name, 0, func(h hasBody, c idl.Call) idl.Value {
			b := h.content()
			return f.consume(c, b, name, func(data []byte) idl.Value { return convert(data, b.headers.values["content-type"]) })
		})
	}
	reader("text", func(data []byte, _ string) idl.Value { return textOf(r, data) })
	reader("json", func(data []byte, _ string) idl.Value { return parseJSON(r, data) })
	reader("arrayBuffer", func(data []byte, _ string) idl.Value { return arrayBuffer(r, data) })
	reader("bytes", func(data []byte, _ string) idl.Value { return encoding.Uint8Array(r, slices.Clone(data)) })
	reader("blob", func(data []byte, contentType string) idl.Value { return blobs.New(r, data, contentType) })
	if r.Defines("FormData") {
		reader("formData", func(data []byte, contentType string) idl.Value { return decodeForm(r, data, contentType) })
	}
}

// Departure: unless a route gives chunks, a body arrives whole, at one time after its headers whatever its size.
// https://fetch.spec.whatwg.org/#concept-body-consume-body
func (f *fetcher) consume(c idl.Call, b *body, method string, convert func([]byte) idl.Value) idl.Value {
	engine := f.realm.Engine
	switch {
	case b.used():
		panic(c.TypeError("body stream already read"))
	case b.locked():
		panic(c.TypeError("body stream is locked"))
	case !b.present:
		return engine.Resolved(convert(nil))
	case b.remote != "" && b.signal.Aborted():
		return engine.Rejected(b.signal.Reason())
	}
	promise := engine.NewPromise()
	settle := func(data []byte) {
		if method == "text" || method == "json" {
			hintIfGarbled(f.realm, b.answer.File, data, files.DecodeUTF8)
		}
		if err := engine.Try(func() { promise.Resolve(convert(data)) }); err != nil {
			promise.Reject(err.Value)
		}
	}
	switch {
	case f.client == nil:
		f.streamOf(b).ReadAll(func(data []byte) { engine.AfterTicks(streams.Via, 1, func() { settle(data) }) }, promise.Reject)
	case b.stream != nil:
		b.stream.ReadAll(func(data []byte) { f.readAt(b, "body."+method, 0, func() { settle(data) }) }, promise.Reject)
	default:
		b.taken = true
		var forget func()
		task := f.readAt(b, "body."+method, max(f.realm.Clock.Now(), b.answer.End())+bodyDelay, func() {
			if forget(); b.answer.Broken {
				promise.Reject(f.realm.TypeError("Failed to fetch"))
			} else {
				settle(b.data)
			}
		})
		forget = b.signal.OnAbort(func() {
			f.client.Tasks.Cancel(task)
			promise.Reject(b.signal.Reason())
		})
	}
	return promise.Object
}

// hintIfGarbled tells the user if a file that is read as text loses some of its bytes.
func hintIfGarbled(r *idl.Realm, file string, data []byte, decode func([]byte) (string, bool)) {
	if file == "" || utf8.Valid(data) {
		return
	}
	if text, lossy := decode(data); lossy {
		r.Tracer.Hint(trace.Position{}, files.Garbled(file, text))
	}
}

func textOf(r *idl.Realm, data []byte) idl.Value {
	text, _ := files.DecodeUTF8(data)
	return r.String(text)
}

func parseJSON(r *idl.Realm, data []byte) idl.Value {
	return r.Engine.Internal("text", "return JSON.parse(text)", textOf(r, data))
}

// arrayBuffer copies data, which clones of the body and later requests for a mock share.
func arrayBuffer(r *idl.Realm, data []byte) idl.Value {
	return encoding.ArrayBuffer(r, slices.Clone(data))
}
