package inside

import "github.com/dop251/goja"

// Is reports whether v is a promise, of any class.
func (ps *Promises) Is(v goja.Value) bool { return ps.Promise(v) != nil }

// React adds a reaction to a promise, with no derived promise and without reading any property.
func (ps *Promises) React(promise *goja.Object, fulfilled, rejected goja.Value) {
	performPromiseThen(ps.vm.r, ps.Promise(promise), fulfilled, rejected, nil)
}
