package streams

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// A view is a typed array or a DataView, taken apart.
type view struct {
	buffer         goja.ArrayBuffer
	offset, length int // in bytes
	kind           string
	elementSize    int
}

func (s *Streams) viewOf(v idl.Value) (view, bool) {
	parts, ok := s.engine.Internal("view", `
		if (!ArrayBuffer.isView(view)) return null;
		const kind = view[Symbol.toStringTag];
		const whole = view.buffer.byteLength > 0; // a detached DataView throws
		return [view.buffer, whole ? view.byteOffset : 0, whole ? view.byteLength : 0, kind, view.BYTES_PER_ELEMENT ?? 1]`, v).(*idl.Object)
	if !ok {
		return view{}, false
	}
	number := func(index string) int { return int(parts.Get(index).ToInteger()) }
	return view{parts.Get("0").Export().(goja.ArrayBuffer), number("1"), number("2"), parts.Get("3").String(), number("4")}, true
}

func (s *Streams) viewArgument(c idl.Call) view {
	v, ok := s.viewOf(c.Arg(0).Value)
	if !ok {
		panic(c.TypeError("parameter 1 is not of type 'ArrayBufferView'."))
	}
	return v
}

// bytesView returns a Uint8Array that takes over data.
func (s *Streams) bytesView(data []byte) view {
	return view{buffer: s.realm.Runtime.NewArrayBuffer(data), length: len(data), kind: "Uint8Array", elementSize: 1}
}

func (v view) bytes() []byte { return v.buffer.Bytes()[v.offset : v.offset+v.length] }

// rest returns the bytes of v from start on, as a Uint8Array.
func (v view) rest(start int) view {
	return view{v.buffer, v.offset + start, v.length - start, "Uint8Array", 1}
}

// transferred moves a view's memory to a new buffer, which no script holds.
func (s *Streams) transferred(v view) view {
	data := v.buffer.Bytes()
	v.buffer.Detach()
	v.buffer = s.realm.Runtime.NewArrayBuffer(data)
	return v
}

func (s *Streams) viewValue(v view) idl.Value {
	r := s.realm
	return s.engine.Internal("kind, buffer, offset, length", "return new globalThis[kind](buffer, offset, length)",
		r.String(v.kind), r.Runtime.ToValue(v.buffer), r.Int(v.offset), r.Int(v.length/v.elementSize))
}
