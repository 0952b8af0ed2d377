// Package random binds crypto.getRandomValues and crypto.randomUUID.
//
// Departure: the numbers follow from the run's seed, so that a run can be repeated. They are no secret.
//
// https://w3c.github.io/webcrypto/#crypto-interface
package random

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
)

const maxBytes = 65536

// Install defines the crypto global.
func Install(r *idl.Realm, seed uint64) {
	r.Define("Crypto", "", describe)
	r.Global.Value("crypto", func() idl.Value {
		var key [32]byte
		binary.LittleEndian.PutUint64(key[:], seed)
		return r.Wrap("Crypto", rand.NewChaCha8(key))
	})
}

func describe(i *idl.Interface) {
	m := idl.On[*rand.ChaCha8](i)
	m.Method("getRandomValues", 1, func(source *rand.ChaCha8, c idl.Call) idl.Value {
		array := c.Arg(0)
		data, ok := encoding.Bytes(c.Realm, array.Value)
		if !ok {
			panic(c.TypeError("parameter 1 is not of type 'ArrayBufferView'."))
		}
		if kind := array.Object().GetSymbol(goja.SymToStringTag); kind == nil || !strings.Contains(webtext.Lower(kind.String()), "int") {
			panic(c.Exception("TypeMismatchError", "The provided array is not an array of integers."))
		}
		if len(data) > maxBytes {
			panic(c.Exception("QuotaExceededError", fmt.Sprintf("The array's %d bytes are more than the %d allowed.", len(data), maxBytes)))
		}
		fill(source, data)
		return array.Value
	})
	m.Method("randomUUID", 0, func(source *rand.ChaCha8, c idl.Call) idl.Value {
		id := make([]byte, 16)
		fill(source, id)
		id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80 // version 4, variant 1
		return c.String(fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]))
	})
}

func fill(source *rand.ChaCha8, data []byte) {
	_, _ = source.Read(data) // it cannot fail
}
