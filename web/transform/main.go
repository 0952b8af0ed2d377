//go:build js

// Transform is the part of the site's engine that only TypeScript, JSX and CSS modules need.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/js/transpile"
)

func main() {
	js.Global().Set("frameloopTransform", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() { // esbuild waits for goroutines, which a call from JavaScript may not
			var job transpile.Job
			_ = json.Unmarshal([]byte(args[0].String()), &job) // the engine wrote it
			result, _ := json.Marshal(transpile.Run(job))
			args[1].Invoke(string(result))
		}()
		return nil
	}))
	select {}
}
