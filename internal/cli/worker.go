package cli

import (
	"runtime"
	"sync"

	"github.com/frameloop/frameloop/internal/run/check"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/internal/run/session/pipe"
	"github.com/frameloop/frameloop/internal/view/export"
)

// inParallel checks files on all cores, and returns where each one's report will arrive.
// If there is a junit, it is told when a run reads its file.
func inParallel(jobs []check.Job, junit *export.Target, workers *sync.WaitGroup) []chan check.Report {
	reports := make([]chan check.Report, len(jobs))
	todo := make(chan int, len(jobs))
	for i := range jobs {
		reports[i] = make(chan check.Report, 1)
		todo <- i
	}
	close(todo)
	for range min(len(jobs), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			w := worker{junit: junit}
			defer w.close()
			for i := range todo {
				reports[i] <- w.check(jobs[i])
			}
		})
	}
	return reports
}

// A worker checks one file after another in a session of its own. The watchdog judges a whole
// process, so this way a runaway file is neither hidden by others nor fatal to them.
type worker struct {
	junit  *export.Target
	client *pipe.Client
}

// check returns the report on a job, whatever becomes of the child.
func (w *worker) check(job check.Job) check.Report {
	if w.client == nil {
		w.client = pipe.Start("")
	}
	request := session.Request{
		Op: session.Check, Config: &session.Config{Config: job.Config},
		Budgets: session.Budgets(job.Budgets), Search: (*session.Search)(job.AllOrders),
	}
	if w.junit != nil {
		request.Watch = w.junit.Path
	}
	w.client.Send(request)
	reply := <-w.client.Replies
	for ; reply.Reading; reply = <-w.client.Replies {
		w.junit.MarkRead()
	}
	if reply.Error != nil {
		w.close()
		return check.Unreadable(job.Config.File, reply.Error)
	}
	if reply.Report.Status == program.StatusLimited {
		w.close() // it may be full of garbage
	}
	return *reply.Report
}

func (w *worker) close() {
	if w.client != nil {
		w.client.Stop()
		w.client.Wait()
		w.client = nil
	}
}
