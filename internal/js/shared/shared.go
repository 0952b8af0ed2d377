// Package shared is the memory behind a SharedArrayBuffer, which goja lacks. Each engine sees it as an
// ArrayBuffer with another prototype. Threads take turns, so no access needs a lock.
//
// https://tc39.es/ecma262/#sec-sharedarraybuffer-objects
package shared

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
)

// Memory is bytes that several engines see, and the threads that wait on them.
type Memory struct {
	bytes   []byte
	waiters map[int][]*Waiter // by offset, the oldest first
}

// A Waiter is a call of Atomics.wait or Atomics.waitAsync.
type Waiter struct{ Wake func() }

// Share makes a new ArrayBuffer a shared one.
func Share(e *js.Engine, buffer *goja.Object) {
	e.Attach(buffer, &Memory{bytes: buffer.Export().(goja.ArrayBuffer).Bytes(), waiters: map[int][]*Waiter{}})
}

// Of returns the memory of a SharedArrayBuffer, and nil for any other value.
func Of(e *js.Engine, v goja.Value) *Memory {
	m, _ := e.Attached(v).(*Memory)
	return m
}

// In returns a SharedArrayBuffer of an engine's for the memory.
func (m *Memory) In(e *js.Engine) *goja.Object {
	rt := e.Runtime()
	buffer := rt.ToValue(rt.NewArrayBuffer(m.bytes)).(*goja.Object)
	e.Attach(buffer, m)
	if constructor, ok := rt.Get("SharedArrayBuffer").(*goja.Object); ok {
		prototype, _ := constructor.Get("prototype").(*goja.Object)
		_ = buffer.SetPrototype(prototype) // it is new, so it cannot refuse
	}
	return buffer
}

// Wait queues a waiter at an offset. leave takes it out again, and reports whether it had yet to be woken.
func (m *Memory) Wait(offset int, w *Waiter) (leave func() bool) {
	m.waiters[offset] = append(m.waiters[offset], w)
	return func() bool {
		i := slices.Index(m.waiters[offset], w)
		if i >= 0 {
			m.waiters[offset] = slices.Delete(m.waiters[offset], i, i+1)
		}
		return i >= 0
	}
}

// Notify wakes up to so many of the waiters at an offset, and returns how many it did.
func (m *Memory) Notify(offset, most int) int {
	waiters := m.waiters[offset]
	n := min(most, len(waiters))
	if n > 0 {
		m.waiters[offset] = waiters[n:]
	}
	for _, w := range waiters[:n] {
		w.Wake()
	}
	return n
}
