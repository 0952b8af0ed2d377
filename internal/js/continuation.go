package js

import "github.com/frameloop/frameloop/internal/js/inside"

// goja tracks a context only for reactions. Node's AsyncLocalStorage also reaches the job that calls a
// thenable's then, as ORMs rely on, so there each job is stamped with the continuation that queued it.

// continueAs changes the continuation. The jobs that have no stamp yet were queued under the old one.
func (e *Engine) continueAs(next any) {
	if e.node && next != e.continuation {
		if e.stamps == nil {
			e.stamps = map[inside.JobID]any{}
		}
		jobs := *e.vm.Jobs
		for i := len(jobs) - 1; i >= e.head; i-- {
			id := inside.IDOf(jobs[i])
			if _, stamped := e.stamps[id]; stamped {
				break
			}
			e.stamps[id] = e.continuation
		}
	}
	e.continuation = next
}

// runStamped runs a job under the continuation that queued it.
func (e *Engine) runStamped(job func()) {
	id := inside.IDOf(job)
	stamp, stamped := e.stamps[id]
	if !stamped {
		e.promises.Run(job)
		return
	}
	delete(e.stamps, id)
	outer := e.continuation
	e.continueAs(stamp)
	e.promises.Run(job)
	e.continueAs(outer)
}
