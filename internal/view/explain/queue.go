package explain

import (
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

var queueNames = map[trace.Queue]struct{ short, phrase, heading string }{
	history.Waiting:       {"queue.waiting.short", "queue.waiting.phrase", "queue.waiting.heading"},
	trace.Microtasks:      {"queue.microtasks.short", "queue.microtasks.phrase", "queue.microtasks.heading"},
	trace.Timers:          {"queue.timers.short", "queue.timers.phrase", "queue.timers.heading"},
	trace.Messages:        {"queue.messages.short", "queue.messages.phrase", "queue.messages.heading"},
	trace.UserInteraction: {"queue.input.short", "queue.input.phrase", "queue.input.heading"},
	trace.Parser:          {"queue.parser.short", "queue.parser.phrase", "queue.parser.heading"},
	trace.DOMManipulation: {"queue.dom.short", "queue.dom.phrase", "queue.dom.heading"},
	trace.Networking:      {"queue.network.short", "queue.network.phrase", "queue.network.heading"},
	trace.Database:        {"queue.database.short", "queue.database.phrase", "queue.database.heading"},
	trace.Navigation:      {"queue.navigation.short", "queue.navigation.phrase", "queue.navigation.heading"},
	trace.UserBlocking:    {"queue.user-blocking.short", "queue.user-blocking.phrase", "queue.user-blocking.heading"},
	trace.UserVisible:     {"queue.user-visible.short", "queue.user-visible.phrase", "queue.user-visible.heading"},
	trace.Background:      {"queue.background.short", "queue.background.phrase", "queue.background.heading"},
	trace.Frames:          {"queue.rendering.short", "queue.rendering.phrase", "queue.rendering.heading"},
	trace.AnimationFrames: {"queue.animation-frames.short", "queue.animation-frames.phrase", "queue.animation-frames.heading"},
	trace.IdleCallbacks:   {"queue.idle.short", "queue.idle.phrase", "queue.idle.heading"},
	trace.NextTicks:       {"queue.next-tick.short", "queue.next-tick.phrase", "queue.next-tick.heading"},
	trace.Pending:         {"queue.pending.short", "queue.pending.phrase", "queue.pending.heading"},
	trace.Poll:            {"queue.poll.short", "queue.poll.phrase", "queue.poll.heading"},
	trace.Check:           {"queue.check.short", "queue.check.phrase", "queue.check.heading"},
	trace.Closing:         {"queue.close.short", "queue.close.phrase", "queue.close.heading"},
	trace.Pool:            {"queue.pool.short", "queue.pool.phrase", "queue.pool.heading"},
}

// QueueName returns a queue's heading: "Timer queue".
func QueueName(queue trace.Queue) words.Message {
	if queue == "" {
		return words.Say("queue.any")
	}
	return sayOr(queueNames[queue].heading, string(queue))
}

// QueueLabel returns a queue's name in one word: "timers".
func QueueLabel(queue trace.Queue) words.Message {
	return sayOr(queueNames[queue].short, string(queue))
}

// queuePhrase names a queue inside a sentence: "the timer queue".
func queuePhrase(queue trace.Queue) words.Message {
	return sayOr(queueNames[queue].phrase, string(queue))
}

// sayOr shows a key that has no ID as it is.
func sayOr(id, key string) words.Message {
	if id == "" {
		return words.Verbatim(key)
	}
	return words.Say(id)
}

// Queued lists what is queued or waiting on a thread, with the first few of each queue.
func Queued(state *history.State, thread int32) (all words.Message) {
	const shown = 3
	for _, q := range append(state.Queues(thread), state.Queue(thread, history.Waiting)) {
		if q.Len == 0 {
			continue
		}
		var labels []words.Message
		for _, job := range q.First(shown) {
			label := Label(job)
			if job.Name == "" && job.Pos.Line > 0 {
				label = words.Say("queue.job-at-line").Phrase("job", label).Int("line", int(job.Pos.Line))
			}
			labels = append(labels, label)
		}
		if q.Len > shown {
			labels = append(labels, words.Say("queue.more").Count(q.Len-shown))
		}
		list := words.Say("queue.list").Phrase("queue", QueueLabel(q.Name)).Phrase("jobs", labels...)
		if !all.IsZero() {
			list = words.Say("queue.lists").Phrase("first", all).Phrase("second", list)
		}
		all = list
	}
	return all
}
