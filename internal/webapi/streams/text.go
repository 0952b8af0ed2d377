package streams

import (
	"unicode/utf16"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
)

// newPair returns streams that run each chunk through convert. At the end, the chunk is nil.
// convert returns nil if it has nothing to pass on.
func (s *Streams) newPair(convert func(chunk idl.Value) idl.Value) *transform {
	t := &transform{Streams: s}
	t.transform = s.immediate(func(chunk idl.Value) {
		if converted := convert(chunk); converted != nil {
			t.enqueue(converted)
		}
	})
	t.flush = t.transform
	t.setUp(s.resolved(), strategy{highWaterMark: 1}, strategy{})
	return t
}

// https://encoding.spec.whatwg.org/#interface-textencoderstream
func (s *Streams) describeEncoderStream(i *idl.Interface) {
	m := idl.On[*transform](i)
	m.Constructor(0, func(idl.Call) *transform {
		var held []uint16 // the first half of a surrogate pair that the last chunk cut
		return s.newPair(func(chunk idl.Value) idl.Value {
			units := held
			if held = nil; chunk != nil {
				text := s.engine.Internal("chunk", "return `${chunk}`", chunk).(goja.String)
				for index := range text.Length() {
					units = append(units, text.CharAt(index))
				}
				if last := len(units) - 1; last >= 0 && units[last]&0xFC00 == 0xD800 {
					units, held = units[:last], units[last:]
				}
			}
			if len(units) == 0 {
				return nil
			}
			return encoding.Uint8Array(s.realm, []byte(string(utf16.Decode(units))))
		})
	})
	m.String("encoding", func(*transform) string { return "utf-8" }, nil)
	describePair(i)
}

type decoderStream struct {
	*transform
	*encoding.Decoder
}

// https://encoding.spec.whatwg.org/#interface-textdecoderstream
func (s *Streams) describeDecoderStream(i *idl.Interface) {
	idl.On[decoderStream](i).Constructor(0, func(c idl.Call) decoderStream {
		decoder := encoding.ConstructDecoder(c)
		return decoderStream{Decoder: decoder, transform: s.newPair(func(chunk idl.Value) idl.Value {
			data, ok := encoding.Bytes(s.realm, chunk)
			if !ok && chunk != nil {
				panic(s.realm.TypeError("The provided value is not of type '(ArrayBuffer or ArrayBufferView)'."))
			}
			text, valid := decoder.Decode(data, chunk == nil)
			switch {
			case !valid && decoder.Fatal():
				panic(s.realm.TypeError("The encoded data was not valid."))
			case text == "":
				return nil
			}
			return s.realm.String(text)
		})}
	})
	encoding.DescribeDecoderOptions(i)
	describePair(i)
}
