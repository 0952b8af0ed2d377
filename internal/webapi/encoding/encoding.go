// Package encoding binds the conversions between text and bytes: TextEncoder, TextDecoder, atob and btoa.
package encoding

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/js/inside/class"
)

// Install defines the interfaces and the two global functions.
func Install(r *idl.Realm) {
	r.Define("TextEncoder", "", describeEncoder)
	r.Define("TextDecoder", "", describeDecoder)
	r.Global.Function("atob", 1, atob)
	r.Global.Function("btoa", 1, btoa)
}

// Bytes returns the memory behind an ArrayBuffer, a typed array or a DataView. It is not a copy.
func Bytes(r *idl.Realm, v idl.Value) (data []byte, ok bool) {
	o, ok := v.(*idl.Object)
	if !ok {
		return nil, false
	}
	if class.Of(o) != class.ArrayBuffer &&
		!r.Engine.Internal("value", "return ArrayBuffer.isView(value)", o).ToBoolean() {
		return nil, false
	}
	err := r.Runtime.ExportTo(o, &data)
	return data, err == nil
}

// ArrayBuffer returns an ArrayBuffer that takes over data.
func ArrayBuffer(r *idl.Realm, data []byte) idl.Value {
	return r.Runtime.ToValue(r.Runtime.NewArrayBuffer(data))
}

// Uint8Array returns a Uint8Array that takes over data.
func Uint8Array(r *idl.Realm, data []byte) idl.Value {
	return r.Engine.Internal("buffer", "return new Uint8Array(buffer)", ArrayBuffer(r, data))
}

func bytesArgument(c idl.Call, index int) []byte {
	data, ok := Bytes(c.Realm, c.Arg(index).Value)
	if !ok {
		panic(c.TypeError("parameter %d is not an ArrayBuffer or a view of one.", index+1))
	}
	return data
}

type encoder struct{}

// https://encoding.spec.whatwg.org/#interface-textencoder
func describeEncoder(i *idl.Interface) {
	m := idl.On[encoder](i)
	m.Constructor(0, func(idl.Call) encoder { return encoder{} })
	m.String("encoding", func(encoder) string { return "utf-8" }, nil)
	m.Method("encode", 0, func(_ encoder, c idl.Call) idl.Value {
		return Uint8Array(c.Realm, []byte(webtext.Scalars(c.Arg(0).StringOr(""))))
	})
	m.Method("encodeInto", 2, func(_ encoder, c idl.Call) idl.Value {
		text, destination := webtext.Scalars(c.Arg(0).String()), bytesArgument(c, 1)
		end := min(len(text), len(destination))
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end--
		}
		copy(destination, text[:end])
		return c.Record(idl.Field{Name: "read", Value: c.Int(webtext.Length(text[:end]))}, idl.Field{Name: "written", Value: c.Int(end)})
	})
}

// https://html.spec.whatwg.org/multipage/webappapis.html#dom-btoa
func btoa(c idl.Call) idl.Value {
	var data []byte
	for _, r := range c.Arg(0).String() {
		if r > 0xFF {
			panic(c.Exception("InvalidCharacterError", "The string to be encoded contains characters outside of the Latin1 range."))
		}
		data = append(data, byte(r))
	}
	return c.String(base64.StdEncoding.EncodeToString(data))
}

// https://infra.spec.whatwg.org/#forgiving-base64-decode
func atob(c idl.Call) idl.Value {
	text, format := strings.Join(webtext.Fields(c.Arg(0).String()), ""), base64.RawStdEncoding
	if len(text)%4 == 0 {
		format = base64.StdEncoding
	}
	data, err := format.DecodeString(text)
	if err != nil {
		panic(c.Exception("InvalidCharacterError", "The string to be decoded is not correctly encoded."))
	}
	return c.String(Latin1(data))
}

// Latin1 returns a string with one character for each byte.
func Latin1(data []byte) string {
	runes := make([]rune, len(data))
	for i, b := range data {
		runes[i] = rune(b)
	}
	return string(runes)
}
