package fetch

import (
	"bytes"
	"mime/multipart"
	"slices"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// A body is what a Request and a Response have in common.
// https://fetch.spec.whatwg.org/#body-mixin
type body struct {
	headers *headers
	data    []byte
	present bool
	used    bool
	signal  *events.Signal
	remote  string // what to call the resource, if the body is still to come from it
	// answer says when its chunks come, and whether they break off.
	answer network.Response
}

func (b *body) content() *body { return b }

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
	return []byte(in.String()), "text/plain;charset=UTF-8"
}

func encodeForm(r *idl.Realm, form idl.Input) (data []byte, mediaType string) {
	var encoded bytes.Buffer
	parts := multipart.NewWriter(&encoded)
	r.Check(parts.SetBoundary("----frameloopFormBoundary")) // the default is random
	for _, entry := range idl.Sequence(form, func(in idl.Input) *idl.Object { return in.Object() }) {
		name, value := entry.Get("0").String(), entry.Get("1")
		if file := blobs.Of(r, value); file != nil {
			part, err := parts.CreateFormFile(name, r.Input(value).Dict().Get("name").String())
			r.Check(err)
			_, err = part.Write(file.Bytes)
			r.Check(err)
		} else {
			r.Check(parts.WriteField(name, value.String()))
		}
	}
	r.Check(parts.Close())
	return encoded.Bytes(), parts.FormDataContentType()
}

func (b *body) fill(r *idl.Realm, in idl.Input) {
	var mediaType string
	b.data, mediaType = extract(r, in)
	b.present = true
	if _, typed := b.headers.values["content-type"]; !typed && mediaType != "" {
		b.headers.set("content-type", mediaType)
	}
}

func (b *body) clone(c idl.Call, class string) body {
	if b.used {
		panic(c.TypeError("%s body is already used", class))
	}
	copied := *b
	copied.headers = b.headers.clone()
	return copied
}

type hasBody interface{ content() *body }

func (f *fetcher) describeBody(i *idl.Interface) {
	r, m := f.realm, idl.On[hasBody](i)
	m.Attribute("headers", func(b hasBody) idl.Value { return r.Wrap("Headers", b.content().headers) }, nil)
	m.Bool("bodyUsed", func(b hasBody) bool { return b.content().used }, nil)
	reader := func(name string, convert func(*body) idl.Value) {
		m.Async(name, 0, func(b hasBody, c idl.Call) idl.Value { return f.consume(c, b.content(), name, convert) })
	}
	reader("text", func(b *body) idl.Value { return textOf(r, b.data) })
	reader("json", func(b *body) idl.Value { return parseJSON(r, b.data) })
	reader("arrayBuffer", func(b *body) idl.Value { return arrayBuffer(r, b.data) })
	reader("bytes", func(b *body) idl.Value { return encoding.Uint8Array(r, slices.Clone(b.data)) })
	reader("blob", func(b *body) idl.Value { return blobs.New(r, b.data, b.headers.values["content-type"]) })
}

// Departure: unless a route gives chunks, a body arrives whole, at one time after its headers whatever its size.
// https://fetch.spec.whatwg.org/#concept-body-consume-body
func (f *fetcher) consume(c idl.Call, b *body, method string, convert func(*body) idl.Value) idl.Value {
	engine := f.realm.Engine
	switch {
	case b.used:
		panic(c.TypeError("body stream already read"))
	case !b.present:
		return engine.Resolved(convert(b))
	case b.remote != "" && b.signal.Aborted():
		return engine.Rejected(b.signal.Reason())
	}
	b.used = true
	promise := engine.NewPromise()
	var forget func()
	task := f.readLater(b, "body."+method, func() {
		forget()
		if b.answer.Broken {
			promise.Reject(f.realm.TypeError("Failed to fetch"))
		} else if err := engine.Try(func() { promise.Resolve(convert(b)) }); err != nil {
			promise.Reject(err.Value)
		}
	})
	forget = b.signal.OnAbort(func() {
		f.client.Tasks.Cancel(task)
		promise.Reject(b.signal.Reason())
	})
	return promise.Object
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
