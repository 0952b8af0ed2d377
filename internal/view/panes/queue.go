package panes

import (
	"slices"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A Heading is the title of a part of a pane, and the number of things in it.
type Heading struct {
	Title string      `json:"title"`
	Role  colors.Role `json:"role"`
	Total int         `json:"total"`
	// Count is Total written out, unless that is 0.
	Count string `json:"count,omitzero"`
}

func (s *Scene) heading(title words.Message, role colors.Role, total int) Heading {
	h := Heading{Title: title.In(s.Language), Role: role, Total: total}
	if total > 0 {
		h.Count = words.Number(total)
	}
	return h
}

// A Queue is a line of jobs, the next to run first.
type Queue struct {
	Heading
	Jobs []Job `json:"jobs,omitzero"`
	// More tells of the jobs that are not listed.
	More string `json:"more,omitzero"`
	// Hints stand in for the jobs of an empty queue. They say the same, each more briefly than the last.
	Hints []string `json:"hints,omitzero"`
}

// More tells of rows that a list has no room for. It is empty if there are none.
func (s *Scene) More(count int) string {
	if count <= 0 {
		return ""
	}
	return words.Say("panes.more").Count(count).In(s.Language)
}

func (s *Scene) hints(why words.Message) []string {
	return slices.Compact([]string{why.In(s.Language), s.Language.Say("panes.empty")})
}

func (s *Scene) queue(heading Heading, jobs []*history.Job, row func(*history.Job) Job, hint words.Message) Queue {
	q := Queue{Heading: heading, More: s.More(heading.Total - len(jobs))}
	for _, job := range jobs {
		q.Jobs = append(q.Jobs, row(job))
	}
	if q.Total == 0 {
		q.Hints = s.hints(hint)
	}
	return q
}

// joined lists the first jobs of some of the thread's queues, as one.
func (s *Scene) joined(most int, title, hint words.Message, role colors.Role, names ...trace.Queue) Queue {
	var jobs []*history.Job
	total := 0
	for _, name := range names {
		queue := s.state.Queue(s.Thread, name)
		jobs, total = append(jobs, queue.First(most-len(jobs))...), total+queue.Len
	}
	return s.queue(s.heading(title, role, total), jobs, s.job, hint)
}

// Microtasks returns the first jobs of the microtask queue.
func (s *Scene) Microtasks(most int) Queue {
	return s.joined(most, words.Say("panes.microtasks.title"), words.Say("panes.microtasks.hint"), colors.Microtask, trace.Microtasks)
}

// Ticks returns the first jobs of Node's nextTick queue.
func (s *Scene) Ticks(most int) Queue {
	return s.joined(most, words.Say("panes.ticks.title"), words.Say("panes.ticks.hint"), colors.Tick, trace.NextTicks)
}

// Callbacks returns the first callbacks for the next frame, and then those for idle time.
func (s *Scene) Callbacks(most int) Queue {
	return s.joined(most, words.Say("panes.callbacks.title"), words.Say("panes.callbacks.hint"), colors.AnimationFrame,
		trace.AnimationFrames, trace.IdleCallbacks)
}

// Waiting returns the timers and requests that are due soonest.
func (s *Scene) Waiting(most int) Queue {
	queue := s.state.Queue(s.Thread, history.Waiting)
	return s.queue(s.heading(words.Say("panes.waiting.title"), colors.Task, queue.Len), queue.First(most), s.countdown, words.Say("panes.waiting.hint"))
}

// Tasks is the browser's task queues.
type Tasks struct {
	Heading
	// Lanes has input, timers, and each other source that has a task waiting.
	Lanes []Lane `json:"lanes"`
	// Footer names the other queues that the run has used.
	Footer string `json:"footer,omitzero"`
}

// A Lane is the queue of one source of tasks.
type Lane struct {
	ID trace.Queue `json:"id"`
	Queue
	Tip string `json:"tip"`
	// Narrow says that its jobs have no function or line to show.
	Narrow bool `json:"narrow,omitzero"`
}

// Tasks returns the task queues, with the first jobs of each.
func (s *Scene) Tasks(most int) Tasks {
	first := trace.UserInteraction
	if s.Thread > 0 {
		first = trace.Messages // which is all the input that a worker gets
	}
	queues := []history.Queue{s.state.Queue(s.Thread, first), s.state.Queue(s.Thread, trace.Timers)}
	var empty []words.Message
	for _, queue := range s.state.Queues(s.Thread) {
		switch {
		case slices.Contains([]trace.Queue{first, trace.Timers, trace.Microtasks, trace.AnimationFrames, trace.IdleCallbacks}, queue.Name):
		case queue.Len > 0:
			queues = append(queues, queue)
		default:
			empty = append(empty, explain.QueueLabel(queue.Name))
		}
	}
	var tasks Tasks
	total := 0
	for _, queue := range queues {
		tasks.Lanes, total = append(tasks.Lanes, s.lane(queue, most)), total+queue.Len
	}
	if tasks.Heading = s.heading(words.Say("panes.tasks.title"), colors.Task, total); len(empty) > 0 {
		tasks.Footer = words.Say("panes.tasks.also-empty").Phrase("queues", empty...).In(s.Language)
	}
	return tasks
}

func (s *Scene) lane(queue history.Queue, most int) Lane {
	heading := s.heading(explain.QueueLabel(queue.Name), colors.Text, queue.Len)
	return Lane{
		ID: queue.Name, Queue: s.queue(heading, queue.First(most), s.job, words.Say("panes.empty")),
		Tip: explain.QueueName(queue.Name).In(s.Language), Narrow: queue.Name == trace.UserInteraction,
	}
}

// MoreTasks tells of the tasks in lanes that there is no room for.
func (s *Scene) MoreTasks(hidden []Lane) string {
	count := 0
	for _, lane := range hidden {
		count += lane.Total
	}
	return words.Say("panes.tasks.more").Count(count).In(s.Language)
}
