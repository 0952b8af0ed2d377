package panes

import (
	"cmp"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	// usualThreads is the size of libuv's thread pool, unless a script says otherwise.
	usualThreads = 4
	// mostThreads is how many of them are shown.
	mostThreads = 8
	// mostRequests bounds the work of looking through a flood of them.
	mostRequests = 10_000
)

// Phases is the ring that Node's loop goes round.
type Phases struct {
	Title    string  `json:"title"`
	Subtitle string  `json:"subtitle"`
	Ring     []Phase `json:"ring"`
}

// A Phase is a part of Node's loop, and its queue.
type Phase struct {
	ID string `json:"id"`
	Queue
	// Current marks the one that the loop is in, which alone has a Tip.
	Current bool   `json:"current,omitzero"`
	Tip     string `json:"tip,omitzero"`
}

// Phases returns the chosen thread's phases in order, with the first jobs of each.
func (s *Scene) Phases(most int) Phases {
	phase := func(title, holds words.Message, name trace.Queue, id string) Phase {
		queue := s.state.Queue(s.Thread, name)
		p := Phase{ID: id, Queue: s.queue(s.heading(title, colors.Task, queue.Len), queue.First(most), s.job, holds)}
		if p.Current = id == s.thread.Phase(); p.Current {
			p.Tip = s.Language.Say("panes.phases.tip")
		}
		return p
	}
	return Phases{s.Language.Say("panes.phases.title"), s.Language.Say("panes.phases.subtitle"), []Phase{
		phase(words.Say("panes.phase.timers"), words.Say("panes.phase.timers-holds"), trace.Timers, "timers"),
		phase(words.Say("panes.phase.pending"), words.Say("panes.phase.pending-holds"), trace.Pending, "pending"),
		phase(words.Say("panes.phase.idle"), words.Say("panes.phase.idle-holds"), "", "idle"),
		phase(words.Say("panes.phase.poll"), words.Say("panes.phase.poll-holds"), trace.Poll, "poll"),
		phase(words.Say("panes.phase.check"), words.Say("panes.phase.check-holds"), trace.Check, "check"),
		phase(words.Say("panes.phase.close"), words.Say("panes.phase.close-holds"), trace.Closing, "close"),
	}}
}

// Pool is the threads that do Node's file work, hashing and compression, and the requests that wait for one.
type Pool struct {
	Threads []PoolThread `json:"threads"`
	Waiting Queue        `json:"waiting"`
}

// A PoolThread has a job, or else says that it is free. In a large pool, the last stands for all the rest.
type PoolThread struct {
	Job  *Job   `json:"job,omitzero"`
	Free string `json:"free,omitzero"`
}

// Pool returns the thread pool, with the first requests that wait.
func (s *Scene) Pool(most int) Pool {
	var pool Pool
	var queued []*history.Job
	size := cmp.Or(s.state.PoolThreads, usualThreads)
	for _, job := range s.state.Queue(s.Thread, history.Waiting).First(mostRequests) {
		// A request's delay asks for its running time, and falls due when it ends.
		switch {
		case job.Work != trace.PoolWork:
		case job.Delay.Due-s.Time <= job.Delay.Asked && len(pool.Threads) < size:
			pool.Threads = append(pool.Threads, PoolThread{Job: new(s.countdown(job))})
		default:
			queued = append(queued, job)
		}
	}
	busy := len(pool.Threads)
	for len(pool.Threads) < min(size, mostThreads) {
		pool.Threads = append(pool.Threads, PoolThread{Free: words.Say("panes.pool.free").Int("number", len(pool.Threads)+1).In(s.Language)})
	}
	if shown := mostThreads - 1; size > mostThreads {
		rest := words.Say("pool.pane.rest").Int("threads", size-shown).Int("busy", max(0, busy-shown))
		pool.Threads = append(pool.Threads[:shown], PoolThread{Free: rest.In(s.Language)})
	}
	heading := s.heading(words.Say("panes.pool.waiting"), colors.Text, len(queued))
	pool.Waiting = s.queue(heading, queued[:min(most, len(queued))], s.job, words.Say("panes.pool.hint"))
	return pool
}
