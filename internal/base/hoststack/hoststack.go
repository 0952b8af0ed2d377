// Package hoststack lets deep recursion run as WebAssembly.
//
// There, each call in Go also takes a frame of the browser's own stack, which is small, and whose
// overflow kills the whole instance. Go drops all of those frames whenever it switches goroutines,
// and goes on from its own stack. So a recursion that yields now and then may be as deep as anywhere else.
package hoststack

import "runtime"

// Limited is true where a gauge does anything.
const Limited = runtime.GOARCH == "wasm"

// levels is how far a recursion goes between two yields. One level may be dozens of Go's calls.
const levels = 16

// A Gauge follows the depth of one recursion. The zero value works, and costs nothing on other systems.
type Gauge struct{ floor int }

// Reach says how deep the recursion now is.
func (g *Gauge) Reach(depth int) {
	if !Limited {
		return
	}
	if g.floor = min(g.floor, depth); depth > g.floor+levels {
		g.floor = depth
		runtime.Gosched()
	}
}
