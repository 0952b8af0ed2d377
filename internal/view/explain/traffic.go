package explain

import (
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// LinkState says in a few words what a connection is doing.
func LinkState(link trace.Link) words.Message {
	switch link.State {
	case trace.LinkWaiting:
		return words.Say("servers.link.waiting")
	case trace.LinkAsked:
		return words.Say("servers.link.asked").Text("request", link.Request).Printable()
	case trace.LinkAnswered:
		return words.Say("servers.link.answered").Text("request", link.Request).Int("status", link.Status).Printable()
	case trace.LinkClosed:
		return words.Say("servers.link.closed")
	}
	return words.Say("servers.link.open")
}

// LinkName names a connection.
func LinkName(link trace.Link) words.Message {
	return words.Say("servers.link.name").Int("number", link.ID).Text("server", link.Server).Printable()
}

// BufferName names one side of a stream.
func BufferName(class string, fill trace.Fill) words.Message {
	if fill.Writable {
		return words.Say("servers.buffer.writes").Text("class", class).Printable()
	}
	return words.Say("servers.buffer.reads").Text("class", class).Printable()
}

// BufferLevel sets what a buffer holds against its high-water mark.
func BufferLevel(fill trace.Fill) words.Message {
	return words.Say("servers.buffer.level").Phrase("length", fill.Amount(fill.Length)).Phrase("mark", fill.Amount(fill.HighWaterMark))
}

func trafficDetail(e trace.Event) Detail {
	if link, ok := e.Detail.(trace.Link); ok {
		return when(link.State == trace.LinkAsked || link.State == trace.LinkAnswered, Tasks, Callbacks)
	}
	fill, _ := e.Detail.(trace.Fill)
	return when(fill.Closed, never, Callbacks)
}

func (s step) trafficRow() row {
	say := func(name, state words.Message) words.Message {
		return words.Say("servers.row").Phrase("name", name).Phrase("state", state)
	}
	if link, ok := s.Detail.(trace.Link); ok {
		return row{text: say(LinkName(link), LinkState(link)), color: cyan, why: true}
	}
	fill, _ := s.Detail.(trace.Fill)
	return row{text: say(BufferName(s.Name, fill), BufferLevel(fill)), color: when(fill.Ignored > 0, red, cyan), why: fill.Full()}
}

func (s step) connects() words.Message {
	switch link, _ := s.Detail.(trace.Link); link.State {
	case trace.LinkWaiting:
		return words.Say("servers.step.waiting")
	case trace.LinkAsked:
		return words.Say("servers.step.asked")
	case trace.LinkAnswered:
		return words.Say("servers.step.answered")
	case trace.LinkClosed:
		return words.Say("servers.step.closed")
	}
	return words.Say("servers.step.open")
}

func (s step) buffers() words.Message {
	switch fill, _ := s.Detail.(trace.Fill); {
	case fill.Closed:
		return words.Say("servers.step.stream-closed").Text("class", s.Name)
	case fill.Ignored > 0:
		return words.Say("servers.step.ignored")
	case fill.Full() && fill.Writable:
		return words.Say("servers.step.write-full")
	case fill.Full():
		return words.Say("servers.step.read-full")
	default:
		return words.Say("servers.step.level").Phrase("name", BufferName(s.Name, fill)).Phrase("level", BufferLevel(fill))
	}
}

// isStreamChore reports whether an event queues one of a stream's own ticks, or starts one that only queues others.
func isStreamChore(h *history.History, c history.Cursor) bool {
	const reach = 8
	queues := func(e trace.Event) bool {
		return e.Kind == trace.Enqueue && e.Work == trace.Tick && e.Via == trace.ViaStream
	}
	if e := h.Event(c); e.Kind != trace.Start || e.Work != trace.Tick || e.Via != trace.ViaStream {
		return queues(e)
	}
	for next := c + 1; next <= min(c+reach, h.Last()); next++ {
		if e := h.Event(next); !queues(e) {
			return e.Kind == trace.End
		}
	}
	return false
}

// arrival is the sentence for a job that comes to a Node process from outside. It is zero for any other step.
func (s step) arrival() words.Message {
	if s.job == nil || !s.job.Waited || s.job.Queue != trace.Poll || s.Kind != trace.Wait && s.Kind != trace.Enqueue && s.Kind != trace.Start {
		return words.Message{}
	}
	delay, _ := s.Detail.(trace.Delay)
	switch via := s.job.Via; {
	case s.Kind == trace.Wait && via == trace.ViaRequest:
		return words.Say("servers.step.planned").Text("request", s.job.Name).Time("time", delay.Due-s.Time)
	case s.Kind == trace.Wait:
		return words.Say("servers.step.route").Time("time", delay.Due-s.Time)
	case s.Kind == trace.Start:
		return words.Say("servers.step.taken").Text("name", s.job.Name)
	case via != trace.ViaRequest:
		return words.Say("servers.step.route-arrives").Text("name", s.job.Name)
	case s.thread.Task() != nil:
		return words.Say("servers.step.arrives-busy").Text("request", s.job.Name)
	}
	return words.Say("servers.step.arrives").Text("request", s.job.Name)
}
