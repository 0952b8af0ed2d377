package sockets

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/route"
)

const (
	// An EventSource's readyState is connecting, open or this.
	sourceClosed = 2
	// defaultRetry is how long Chromium waits before it connects again.
	defaultRetry = 3 * time.Second
	eventStream  = "text/event-stream"
)

// https://html.spec.whatwg.org/multipage/server-sent-events.html#the-eventsource-interface
type eventSource struct {
	connection
	state           int
	withCredentials bool
	retry           time.Duration
	lastID          string
	stream          stream
}

// stream is what has been read of the next event.
type stream struct {
	partial   []byte // a line that has not ended
	afterCR   bool
	event, id string
	data      []string
}

func (h *host) describeEventSource(i *idl.Interface) {
	m := idl.On[*eventSource](i)
	m.Constructor(1, func(c idl.Call) *eventSource {
		s := &eventSource{connection: h.connectionTo("EventSource", h.parse(c)), retry: defaultRetry}
		s.withCredentials = c.Arg(1).Dict().Get("withCredentials").BoolOr(false)
		s.connect()
		return s
	})
	for state, name := range []string{"CONNECTING", "OPEN", "CLOSED"} {
		i.Constant(name, state)
	}
	m.String("url", func(s *eventSource) string { return s.url }, nil)
	m.Bool("withCredentials", func(s *eventSource) bool { return s.withCredentials }, nil)
	m.Int("readyState", func(s *eventSource) int { return s.state }, nil)
	m.Action("close", 0, func(s *eventSource, _ idl.Call) {
		s.state = sourceClosed
		s.drop()
	})
	h.events.Handlers(i, "open", "message", "error")
}

func (s *eventSource) connect() {
	request := network.Request{Via: s.via, URL: s.url, Streams: true, Headers: map[string]string{"accept": eventStream}}
	if s.lastID != "" {
		request.Headers["last-event-id"] = s.lastID
	}
	s.expect(s.client.Load(request, func(answer network.Response, err error) {
		switch {
		case err != nil:
			s.reconnect()
		case answer.Status != 200 || !answer.Routed() && !strings.HasPrefix(answer.Type, eventStream):
			s.state = sourceClosed
			s.events.Fire(s, "error")
		default:
			s.state, s.stream = open, stream{id: s.lastID}
			s.play(answer)
			s.events.Fire(s, "open")
		}
	}))
}

// play makes an answer's chunks arrive. The stream then stays open, unless it was one whole body or is told to end.
func (s *eventSource) play(answer network.Response) {
	at, ends := answer.At, len(answer.Script) == 0 || answer.Broken
	for _, chunk := range scriptOf(answer) {
		at += max(chunk.Delay, 0)
		if ends = ends || chunk.Close != 0; chunk.Close != 0 {
			break
		}
		s.at(at, func() { s.read(wireText(chunk, strings.HasPrefix(answer.Type, eventStream))) })
	}
	if ends {
		s.at(at, s.reconnect)
	}
}

// wireText makes an event of a chunk, unless it is in the stream's own format already.
func wireText(chunk route.Chunk, declared bool) string {
	field, _, isField := strings.Cut(chunk.Body, ":")
	if chunk.Event+chunk.ID == "" && (declared || isField && slices.Contains([]string{"", "data", "event", "id", "retry"}, field)) {
		return chunk.Body
	}
	text := "event: " + chunk.Event + "\ndata: " + strings.ReplaceAll(chunk.Body, "\n", "\ndata: ") + "\n\n"
	if chunk.ID != "" {
		return "id: " + chunk.ID + "\n" + text
	}
	return text
}

// https://html.spec.whatwg.org/multipage/server-sent-events.html#reestablish-the-connection
func (s *eventSource) reconnect() {
	s.state = connecting
	s.at(s.realm.Clock.Now()+s.retry, s.connect)
	s.events.Fire(s, "error")
}

// read fires all of a chunk's events in one task, as Chromium does.
// https://html.spec.whatwg.org/multipage/server-sent-events.html#event-stream-interpretation
func (s *eventSource) read(text string) {
	for i := 0; i < len(text) && s.state == open; i++ {
		in, afterCR := &s.stream, s.stream.afterCR
		switch in.afterCR = text[i] == '\r'; {
		case text[i] == '\n' && afterCR:
		case text[i] == '\n', text[i] == '\r':
			line, _ := files.DecodeUTF8(in.partial)
			in.partial = in.partial[:0]
			s.readLine(line)
		default:
			in.partial = append(in.partial, text[i])
		}
	}
}

func (s *eventSource) readLine(line string) {
	in := &s.stream
	field, value, _ := strings.Cut(line, ":")
	switch value = strings.TrimPrefix(value, " "); {
	case line == "":
		s.dispatch()
	case field == "data":
		in.data = append(in.data, value)
	case field == "event":
		in.event = value
	case field == "id" && !strings.Contains(value, "\x00"):
		in.id = value
	case field == "retry":
		if ms, err := strconv.ParseUint(value, 10, 63); err == nil {
			s.retry = clock.Delay(int64(ms))
		}
	}
}

func (s *eventSource) dispatch() {
	r, event, data := s.realm, cmp.Or(s.stream.event, "message"), s.stream.data
	if s.lastID, s.stream.event, s.stream.data = s.stream.id, "", nil; data != nil {
		s.events.Dispatch(s, events.Init{Class: "MessageEvent", Type: event, Fields: events.Fields{
			"data": r.String(strings.Join(data, "\n")), "lastEventId": r.String(s.lastID), "origin": r.String(s.origin),
		}})
	}
}
