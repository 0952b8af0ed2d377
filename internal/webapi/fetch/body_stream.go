package fetch

import (
	"time"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/webapi/streams"
	"github.com/frameloop/frameloop/trace"
)

// streamOf returns the stream of a body that is present, and makes it the first time.
func (f *fetcher) streamOf(b *body) *streams.Readable {
	switch {
	case b.stream != nil:
	case b.taken:
		b.stream = f.streams.NewFeed(func() {}, func() {}).Stream()
		b.stream.ReadAll(func([]byte) {}, func(idl.Value) {}) // locks it, as the method that took the data would have
	case b.remote != "":
		b.stream = f.download(b)
	default:
		var feed streams.Feed
		fill := func() {
			feed.Write(b.data)
			feed.Close()
		}
		if feed = f.streams.NewFeed(fill, func() {}); f.client == nil {
			fill() // Node does not wait to be asked
		}
		b.stream = feed.Stream()
	}
	return b.stream
}

// download returns a stream that gives a response's chunks as they come. As on a real connection,
// a reader that falls behind gets all that has arrived in one chunk.
func (f *fetcher) download(b *body) *streams.Readable {
	chunks := b.answer.Chunks
	if len(chunks) == 0 {
		chunks = []network.Chunk{{Data: b.data}}
	}
	var feed streams.Feed
	var task *tasks.Task
	arrival := func() time.Duration { return b.answer.At + chunks[0].After }
	stop := func() { f.client.Tasks.Cancel(task) }
	receive := func() {
		var data []byte
		for len(chunks) > 0 && arrival() <= f.realm.Clock.Now() {
			data, chunks = append(data, chunks[0].Data...), chunks[1:]
		}
		task = nil
		switch {
		case len(data) > 0:
			feed.Write(data)
		case len(chunks) > 0:
			feed.Pull()
		case b.answer.Broken:
			feed.Fail(f.realm.TypeError("network error"))
		default:
			feed.Close()
		}
	}
	feed = f.streams.NewFeed(func() {
		if task != nil {
			return
		}
		due := f.realm.Clock.Now()
		if len(chunks) > 0 {
			due = max(due, arrival()+bodyDelay)
		}
		task = f.readAt(b, "body.getReader", due, receive)
	}, stop)
	abort := func() {
		stop()
		feed.Fail(b.signal.Reason())
	}
	if b.signal.OnAbort(abort); b.signal.Aborted() {
		abort()
	}
	return feed.Stream()
}

// readAt runs steps in a task, at a time if the body is remote, and otherwise at once.
func (f *fetcher) readAt(b *body, via string, at time.Duration, steps func()) *tasks.Task {
	task := &tasks.Task{Queue: trace.Networking, Line: f.client.Tasks.NewLine(), Via: via, Name: b.remote, Steps: steps}
	if b.remote == "" {
		task.Name, at = "a body in memory", 0
	}
	return f.client.Deliver(task, at)
}
