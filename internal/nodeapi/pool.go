package nodeapi

import (
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
)

const (
	usualThreads = 4
	mostThreads  = 1024
	// statementTime is about how many real nanoseconds a statement takes, which is how the limits count native work.
	statementTime = 100
)

// PoolSize returns how many threads the pool would start with now. As in libuv, what is no number means one.
//
// https://nodejs.org/api/cli.html#uv_threadpool_sizesize
func (a *API) PoolSize() int {
	size := a.library("process").(*goja.Object).Get("env").ToObject(a.rt).Get("UV_THREADPOOL_SIZE")
	if js.IsNullish(size) {
		return usualThreads
	}
	threads := size.ToString().ToInteger()
	if threads < 0 {
		return mostThreads
	}
	return int(min(max(threads, 1), mostThreads))
}

// Pool returns the natives of internal/pool.js. Costs are in nanoseconds.
func (n natives) Pool() map[string]any {
	a := n.api
	return map[string]any{
		"compute": func(via string, callback goja.Value, cost float64, run goja.Value) {
			job := a.step(via, callback, run)
			job.Cost = time.Duration(cost)
			a.loop.Work(job)
		},
		"spend": func(cost float64) {
			a.engine.Spend(time.Duration(cost))
			a.engine.Work(int(cost / statementTime))
		},
	}
}

// step returns a job that runs a library's function. callback is the script's function that it leads to, if any.
func (a *API) step(via string, callback, run goja.Value) Job {
	if js.IsNullish(callback) {
		callback = nil
	}
	return Job{Via: via, Callback: callback, Context: a.engine.Continuation(), Run: func() { a.engine.Invoke(run, nil) }}
}
