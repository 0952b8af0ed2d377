package raf_test

import (
	"fmt"
	"log"
	"time"

	"github.com/frameloop/frameloop/raf"
)

// One slow frame costs an animation two others.
func ExampleLoop() {
	loop, err := raf.NewLoop(50)
	if err != nil {
		log.Fatal(err)
	}
	costs := []time.Duration{2, 2, 70, 2, 2}
	var step func(time.Duration)
	step = func(timestamp time.Duration) {
		fmt.Println("frame for", timestamp)
		loop.Work(costs[0] * time.Millisecond)
		if costs = costs[1:]; len(costs) > 0 {
			loop.Request(step)
		}
	}
	loop.Request(step)
	loop.Advance(time.Second)
	fmt.Println(loop.Stats().Dropped, "dropped")
	// Output:
	// frame for 5ms
	// frame for 25ms
	// frame for 45ms
	// frame for 105ms
	// frame for 125ms
	// 2 dropped
}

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
