package blobs

import (
	"cmp"
	"encoding/base64"
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// A reader's states.
const (
	empty = iota
	loading
	done
)

// https://w3c.github.io/FileAPI/#APIASynch
type reader struct {
	events.Target
	ev            *events.Events
	state         int
	result, error idl.Value
	reads         int // counts up to void the tasks of a read that was aborted
	loaded, total int
}

func describeReader(i *idl.Interface, ev *events.Events) {
	r, m := i.Realm(), idl.On[*reader](i)
	m.Constructor(0, func(idl.Call) *reader { return &reader{ev: ev} })
	for state, name := range []string{"EMPTY", "LOADING", "DONE"} {
		i.Constant(name, state)
	}
	m.Int("readyState", func(f *reader) int { return f.state }, nil)
	m.Attribute("result", func(f *reader) idl.Value { return f.result }, nil)
	m.Attribute("error", func(f *reader) idl.Value { return f.error }, nil)
	ev.Handlers(i, "loadstart", "progress", "load", "abort", "error", "loadend")
	readAs := func(format string, convert func(b *Blob, label string) idl.Value) {
		m.Action("readAs"+format, 1, func(f *reader, c idl.Call) {
			b, label := idl.As[*Blob](c.Arg(0), "Blob"), c.Arg(1).StringOr("")
			if f.state == loading {
				panic(c.Exception("InvalidStateError", "The object is already busy reading Blobs."))
			}
			f.read(len(b.Bytes), func() idl.Value { return convert(b, label) })
		})
	}
	readAs("Text", func(b *Blob, label string) idl.Value { return r.String(b.text(label)) })
	readAs("ArrayBuffer", func(b *Blob, _ string) idl.Value { return encoding.ArrayBuffer(r, slices.Clone(b.Bytes)) })
	readAs("BinaryString", func(b *Blob, _ string) idl.Value { return r.String(encoding.Latin1(b.Bytes)) })
	readAs("DataURL", func(b *Blob, _ string) idl.Value {
		return r.String("data:" + cmp.Or(b.Type, "application/octet-stream") + ";base64," + base64.StdEncoding.EncodeToString(b.Bytes))
	})
	m.Action("abort", 0, func(f *reader, _ idl.Call) {
		if f.result = nil; f.state == loading {
			f.reads++
			f.error = r.Exception("AbortError", "The read was aborted.")
			f.finish("abort")
		}
	})
}

func (f *reader) read(size int, result func() idl.Value) {
	f.reads++
	f.state, f.result, f.error, f.loaded, f.total = loading, nil, nil, 0, size
	this := f.reads
	f.ev.Realm.SetTimer(readDelay, "FileReader", func() {
		if f.reads == this {
			f.fire("loadstart")
		}
		if f.reads == this && size > 0 {
			f.loaded = size
			f.fire("progress")
		}
		if f.reads == this {
			f.result = result()
			f.finish("load")
		}
	})
}

func (f *reader) finish(eventType string) {
	f.state = done
	f.fire(eventType)
	// A listener may have begun another read.
	if f.state != loading {
		f.fire("loadend")
	}
}

func (f *reader) fire(eventType string) {
	r := f.ev.Realm
	f.ev.Dispatch(f, events.Init{Class: "ProgressEvent", Type: eventType, Fields: events.Fields{
		"lengthComputable": r.Bool(true), "loaded": r.Int(f.loaded), "total": r.Int(f.total),
	}})
}
