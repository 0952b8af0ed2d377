package browser

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tasks"
)

// A workerLoop is a worker's event loop, as the thread.Loop that runs beside its parent's.
type workerLoop struct {
	parent  *eventLoop
	loop    *eventLoop // nil until it begins
	closing bool
}

func (w *workerLoop) Run() error {
	l := w.loop
	defer l.tracer.EndAll()
	return l.engine.Enter(func() { l.run(clock.Never, func() bool { return w.closing }) })
}

func (w *workerLoop) Unwind(err error) { w.loop.engine.Stop(err) }
func (w *workerLoop) Scheduled()       { w.parent.messaging.Wake() }

func (w *workerLoop) Due() time.Duration {
	if w.loop.tasks.Busy() || w.loop.tasks.Ready() > 0 {
		return w.loop.clock.Now()
	}
	return w.loop.clock.Next()
}

func (w *workerLoop) Switch(running bool) {
	if w.loop.running = w.parent; running {
		w.loop.running = w.loop
	}
}

// Ended drops what the worker had queued. A limit that stopped it stops its parent too.
func (w *workerLoop) Ended(err error) {
	l := w.loop
	l.terminateWorkers()
	l.messaging.Close()
	for _, task := range slices.Collect(l.tasks.All) {
		l.tasks.Cancel(task)
	}
	if err != nil {
		w.parent.engine.Stop(err)
	}
}

// working reports whether the worker has something to do.
func (w *worker) working() bool { return w.thread.NextTurn() != clock.Never }

// workerRivals offers an open chooser the chance to let a worker get on before the next task.
func (l *eventLoop) workerRivals() []tasks.Rival {
	var rivals []tasks.Rival
	for _, w := range l.workers {
		if w.working() {
			rivals = append(rivals, tasks.Rival{
				Label: clock.Label{Noun: clock.TheWorker}, Varies: clock.VaryIO,
				Earliest: w.thread.NextTurn(), Due: clock.Never, Hasten: w.hasten,
			})
		}
	}
	return rivals
}

// hasten lets the worker run until it has something for its parent, or has nothing to do.
func (w *worker) hasten() *tasks.Task {
	parent := w.parent
	before, end := parent.tasks.Len(), w.thread.NextTurn()+parent.chooser.Slack()
	for w.thread.NextTurn() <= end && parent.tasks.Len() == before {
		parent.clock.AdvanceTo(w.thread.NextTurn())
	}
	return nil
}
