package fetch

import (
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/trace"
)

// trickle takes the chunks of an answer, from the i'th on, each in a task of its own.
// Departure: Chromium fires at most one progress event in 50 ms.
func (x *xhr) trickle(whole network.Response, i int) {
	attempt, chunk := x.attempt, whole.Chunks[i]
	task := &tasks.Task{Queue: trace.Networking, Line: x.client.Tasks.NewLine(), Via: "XMLHttpRequest", Name: network.Describe(whole.URL)}
	task.Steps = func() {
		x.answer.Body = whole.Body[:len(x.answer.Body)+len(chunk.Data)]
		if x.enter(loading); attempt == x.attempt {
			x.progress(x, "progress", len(x.answer.Body), 0)
		}
		switch {
		case attempt != x.attempt:
		case i+1 < len(whole.Chunks):
			x.trickle(whole, i+1)
		case whole.Broken:
			x.fail("error")
		default:
			x.finish()
		}
	}
	x.arrival = x.client.Deliver(task, whole.At+chunk.After)
}
