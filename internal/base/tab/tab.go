//go:build site

// Package tab is what the site's engine asks of the Web Worker that it runs in: web/site/worker.ts.
//
// The build tag "site" leaves out what is large and seldom needed, and the worker fetches it at first use.
package tab

import "syscall/js"

// Ask calls a method of the worker's host object, and waits for the promise that it gives.
// None is rejected: a worker that cannot answer says why, and ends.
func Ask(method string, args ...any) js.Value {
	answer := make(chan js.Value, 1)
	settled := js.FuncOf(func(_ js.Value, values []js.Value) any {
		answer <- values[0]
		return nil
	})
	defer settled.Release()
	Tell(method, args...).Call("then", settled)
	return <-answer
}

// Tell calls a method that does not wait.
func Tell(method string, args ...any) js.Value {
	return js.Global().Get("frameloopHost").Call(method, args...)
}

// File fetches one of the parts that were left out.
func File(name string) []byte { return Bytes(Ask("file", name)) }

// Bytes copies a Uint8Array or a Uint8ClampedArray.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
