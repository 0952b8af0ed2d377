package raf_test

import (
	"fmt"

	"github.com/frameloop/frameloop/raf"
)

// A callback that is added during a frame waits for the next.
func ExampleCallbacks_Snapshot() {
	var callbacks raf.Callbacks[func()]
	callbacks.Add(func() {
		fmt.Println("outer")
		callbacks.Add(func() { fmt.Println("inner") })
	})
	display := raf.Clock{Hz: 50}
	for frame := 1; callbacks.Len() > 0; frame++ {
		fmt.Println("frame at", display.Time(frame))
		for callback := range callbacks.Snapshot() {
			callback()
		}
	}
	// Output:
	// frame at 20ms
	// outer
	// frame at 40ms
	// inner
}
