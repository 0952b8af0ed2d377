package history

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/tidwall/btree"

	"github.com/frameloop/frameloop/trace"
)

// Waiting stands for the jobs that are in no queue yet, such as timers and
// requests. They are listed by when they are due.
const Waiting trace.Queue = "(waiting)"

// treeDegree is small because a change copies a node on each level of a shared tree.
const treeDegree = 8

// pending holds the jobs that wait or are queued, in trees that copy on write.
type pending struct {
	byPlace *btree.BTreeG[place]
	byID    *btree.Map[trace.ID, place]
	queues  []queue
}

type queue struct {
	thread int32
	name   trace.Queue
	length int
}

type place struct {
	queue int32 // an index of pending.queues
	id    trace.ID
	order int64 // a due time, or the cursor of joining
	job   *Job
}

func (a place) before(b place) bool {
	if a.queue != b.queue {
		return a.queue < b.queue
	}
	return a.order < b.order || a.order == b.order && a.id < b.id
}

func newPending() pending {
	return pending{
		byPlace: btree.NewBTreeGOptions(place.before, btree.Options{Degree: treeDegree, NoLocks: true}),
		byID:    btree.NewMap[trace.ID, place](treeDegree),
	}
}

func (p *pending) clone() pending {
	return pending{p.byPlace.Copy(), p.byID.Copy(), slices.Clone(p.queues)}
}

func (p *pending) apply(at Cursor, e trace.Event, job *Job) {
	switch e.Kind {
	case trace.Wait:
		delay, _ := e.Detail.(trace.Delay)
		p.remove(e.ID)
		p.add(job, e.Thread, Waiting, int64(delay.Due))
	case trace.Enqueue:
		p.remove(e.ID)
		p.add(job, e.Thread, e.Queue, int64(at))
	case trace.Start, trace.Cancel:
		if job.Asked.Cursor != at {
			p.remove(e.ID)
		}
	}
}

func (p *pending) add(job *Job, thread int32, name trace.Queue, order int64) {
	i := p.index(thread, name)
	if i < 0 {
		i = len(p.queues)
		p.queues = append(p.queues, queue{thread: thread, name: name})
	}
	p.queues[i].length++
	at := place{int32(i), job.ID, order, job}
	p.byPlace.Set(at)
	p.byID.Set(job.ID, at)
}

func (p *pending) remove(id trace.ID) {
	if at, ok := p.byID.Get(id); ok {
		p.byID.Delete(id)
		p.byPlace.Delete(at)
		p.queues[at.queue].length--
	}
}

func (p *pending) index(thread int32, name trace.Queue) int {
	return slices.IndexFunc(p.queues, func(q queue) bool { return q.thread == thread && q.name == name })
}

// A Queue is a view of one of a state's queues.
type Queue struct {
	Name trace.Queue
	Len  int

	jobs  *btree.BTreeG[place]
	index int32
}

// Queue returns one of a thread's queues, or its [Waiting] jobs.
func (s *State) Queue(thread int32, name trace.Queue) Queue {
	i := s.pending.index(thread, name)
	if i < 0 {
		return Queue{Name: name}
	}
	return Queue{name, s.pending.queues[i].length, s.pending.byPlace, int32(i)}
}

// Queues returns each queue that a thread has used so far, empty or not: ticks,
// microtasks, and then the rest in the order of their first use. [Waiting] is not one of them.
func (s *State) Queues(thread int32) []Queue {
	var queues []Queue
	for _, q := range s.pending.queues {
		if q.thread == thread && q.name != Waiting {
			queues = append(queues, s.Queue(thread, q.name))
		}
	}
	slices.SortStableFunc(queues, func(a, b Queue) int { return cmp.Compare(urgency(b.Name), urgency(a.Name)) })
	return queues
}

func urgency(name trace.Queue) int {
	return slices.Index([]trace.Queue{trace.Microtasks, trace.NextTicks}, name)
}

// All yields the jobs, the next to run first. Stopping early costs nothing.
func (q Queue) All() iter.Seq[*Job] {
	return func(yield func(*Job) bool) {
		if q.Len > 0 {
			q.jobs.Ascend(place{queue: q.index, order: math.MinInt64}, func(at place) bool {
				return at.queue == q.index && yield(at.job)
			})
		}
	}
}

// First returns the first jobs, up to most of them.
func (q Queue) First(most int) []*Job {
	var jobs []*Job
	for job := range q.All() {
		if len(jobs) >= most {
			break
		}
		jobs = append(jobs, job)
	}
	return jobs
}
