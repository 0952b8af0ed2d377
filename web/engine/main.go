//go:build site

// Engine serves the session protocol in the site's Web Worker.
package main

import (
	"runtime/debug"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/base/tab"
	"github.com/frameloop/frameloop/internal/run/session"
)

func main() {
	// WebAssembly never gives memory back, so garbage is collected in earnest well before the worker's limit.
	debug.SetGCPercent(300)
	debug.SetMemoryLimit(int64(tab.Tell("megabytes").Int()) << 20 * 3 / 4)
	s := session.Session{Counted: func(events int) { tab.Tell("counted", events) }}
	for {
		s.Handle(session.ParseRequest([]byte(tab.Ask("next").String())), send)
	}
}

// send passes pixels beside the JSON, in which they would take longer than painting them does.
func send(reply session.Reply) {
	pixels := js.Global().Get("Uint8ClampedArray").New(len(reply.Pixels))
	js.CopyBytesToJS(pixels, reply.Pixels)
	reply.Pixels = nil
	tab.Tell("reply", string(reply.JSON()), pixels)
}
