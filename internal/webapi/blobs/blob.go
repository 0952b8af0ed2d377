// Package blobs binds Blob, File, FileReader and object URLs.
//
// https://w3c.github.io/FileAPI/
package blobs

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/streams"
)

// readDelay is how long reading takes. Chromium keeps blobs in another process, so a read ends
// after the timers that are already due.
const readDelay = time.Millisecond

// A Blob is what a Blob or a File wraps. It never changes, so threads can share it.
type Blob struct {
	Bytes []byte
	Type  string

	isFile       bool
	name         string
	lastModified float64
}

// Install defines the interfaces, and adds object URLs, which are kept in store, to URL.
func Install(r *idl.Realm, ev *events.Events, s *streams.Streams, store *Store) {
	defineBlobs(r, s, func(via string, steps func()) { r.SetTimer(readDelay, via, steps) })
	r.Define("FileReader", "EventTarget", func(i *idl.Interface) { describeReader(i, ev) })
	r.Extend(store.describe, "URL")
}

// InstallForNode defines Blob and File as Node has them, where reading takes no task.
func InstallForNode(r *idl.Realm, s *streams.Streams) {
	defineBlobs(r, s, func(via string, steps func()) { r.Engine.AfterTicks(via, 2, steps) })
}

// defineBlobs takes the means to run steps when a blob has been read.
func defineBlobs(r *idl.Realm, s *streams.Streams, afterReading func(via string, steps func())) {
	r.Define("Blob", "", func(i *idl.Interface) { describeBlob(i, s, afterReading) })
	r.Define("File", "Blob", describeFile)
}

// Of returns the blob behind v, or nil.
func Of(r *idl.Realm, v idl.Value) *Blob {
	b, _ := idl.Unwrap[*Blob](r, v)
	return b
}

// New returns a Blob that takes over data.
func New(r *idl.Realm, data []byte, contentType string) *idl.Object {
	return r.Wrap("Blob", &Blob{Bytes: data, Type: normalType(contentType)})
}

// NewFile returns a File that takes over data.
func NewFile(r *idl.Realm, data []byte, name, contentType string) *idl.Object {
	now := clock.Epoch().Add(r.Clock.Now()).UnixMilli()
	return r.Wrap("File", &Blob{Bytes: data, Type: normalType(contentType), isFile: true, name: name, lastModified: float64(now)})
}

// Wrap returns a new Blob or File for b, as a structured clone does.
func (b *Blob) Wrap(r *idl.Realm) *idl.Object {
	if b.isFile {
		return r.Wrap("File", b)
	}
	return r.Wrap("Blob", b)
}

func normalType(contentType string) string {
	if strings.ContainsFunc(contentType, func(r rune) bool { return r < ' ' || r > '~' }) {
		return ""
	}
	return webtext.Lower(contentType)
}

// https://w3c.github.io/FileAPI/#process-blob-parts
func construct(c idl.Call, options idl.Input) *Blob {
	b := &Blob{}
	if !c.Arg(0).Missing() {
		b.Bytes = slices.Concat(idl.Sequence(c.Arg(0), func(part idl.Input) []byte {
			if other := Of(c.Realm, part.Value); other != nil {
				return other.Bytes
			}
			if data, ok := encoding.Bytes(c.Realm, part.Value); ok {
				return data
			}
			return []byte(webtext.Scalars(part.String()))
		})...)
	}
	b.Type = normalType(options.Dict().Get("type").StringOr(""))
	return b
}

func describeBlob(i *idl.Interface, s *streams.Streams, afterReading func(via string, steps func())) {
	r, m := i.Realm(), idl.On[*Blob](i)
	m.Constructor(0, func(c idl.Call) *Blob { return construct(c, c.Arg(1)) })
	m.Int("size", func(b *Blob) int { return len(b.Bytes) }, nil)
	m.String("type", func(b *Blob) string { return b.Type }, nil)
	m.Method("slice", 0, func(b *Blob, c idl.Call) idl.Value {
		size := len(b.Bytes)
		offset := func(in idl.Input, absent int) int {
			n := math.RoundToEven(in.NumberOr(float64(absent)))
			switch {
			case n < 0:
				return int(max(float64(size)+n, 0))
			case n > 0:
				return int(min(n, float64(size)))
			}
			return 0
		}
		start, end := offset(c.Arg(0), 0), offset(c.Arg(1), size)
		return New(r, b.Bytes[start:max(start, end)], c.Arg(2).StringOr(""))
	})
	read := func(name string, convert func(*Blob) idl.Value) {
		m.Async(name, 0, func(b *Blob, _ idl.Call) idl.Value {
			promise := r.Engine.NewPromise()
			afterReading("blob."+name, func() { promise.Resolve(convert(b)) })
			return promise.Object
		})
	}
	// Departure: a blob comes in one chunk, whatever its size and however many parts it was made of.
	m.Method("stream", 0, func(b *Blob, _ idl.Call) idl.Value {
		var feed streams.Feed
		feed = s.NewFeed(func() {
			afterReading("blob.stream", func() {
				feed.Write(b.Bytes)
				feed.Close()
			})
		}, func() {})
		return feed.Stream().Value()
	})
	read("text", func(b *Blob) idl.Value { return r.String(b.text("")) })
	read("arrayBuffer", func(b *Blob) idl.Value { return encoding.ArrayBuffer(r, slices.Clone(b.Bytes)) })
	read("bytes", func(b *Blob) idl.Value { return encoding.Uint8Array(r, slices.Clone(b.Bytes)) })
}

// text decodes the blob, as UTF-8 unless label names another encoding.
func (b *Blob) text(label string) string {
	text, _ := cmp.Or(encoding.NewDecoder(label), encoding.NewDecoder("utf-8")).Decode(b.Bytes, true)
	return text
}

func describeFile(i *idl.Interface) {
	m := idl.On[*Blob](i)
	m.Constructor(2, func(c idl.Call) *Blob {
		b := construct(c, c.Arg(2))
		now := clock.Epoch().Add(c.Clock.Now()).UnixMilli()
		b.isFile, b.name = true, c.Arg(1).String()
		b.lastModified = math.Trunc(c.Arg(2).Dict().Get("lastModified").NumberOr(float64(now)))
		return b
	})
	m.String("name", func(b *Blob) string { return b.name }, nil)
	m.Float("lastModified", func(b *Blob) float64 { return b.lastModified }, nil)
}
