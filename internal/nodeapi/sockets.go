package nodeapi

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/loop/wire"
	"github.com/frameloop/frameloop/trace"
)

// readSize is the most that one read of a socket takes.
const readSize = 64 << 10

// Net returns the natives of net.js.
func (n natives) Net() map[string]any {
	a := n.api
	return map[string]any{
		"freePort": a.Machine.wires.FreePort,
		"listens":  a.Machine.wires.Listens,
		"listen":   a.listen,
		"dial": func(address string) any {
			if end := a.dial(address); end != nil {
				return a.newSocket(end)
			}
			return nil
		},
	}
}

// A watcher has the poll phase call a script's step whenever something is ready, as epoll does.
type watcher struct {
	api *API
	// ready returns the API behind the next step, or "" if there is nothing to do.
	ready    func() string
	step     goja.Value
	callback goja.Value
	context  any
	polled   bool
	disown   func()
}

// Watch sets the step. It is told whether it is the first of this poll phase, and returns whether to be called again after the ticks.
func (w *watcher) Watch(step goja.Value) {
	w.step, w.context = step, w.api.engine.Continuation()
	w.poll()
}

// Leads names the script's function that the steps lead to, for the trace.
func (w *watcher) Leads(callback goja.Value) {
	if _, ok := goja.AssertFunction(callback); ok {
		w.callback = callback
	}
}

func (w *watcher) poll() { w.queue(w.api.loop.Signal) }

func (w *watcher) queue(add func(Job)) {
	via := w.ready()
	if w.polled || via == "" || w.step == nil {
		return
	}
	w.polled = true
	first, again := true, false
	callback := func() goja.Value {
		if via == viaHangUp {
			return nil
		}
		return w.callback
	}
	add(Job{
		Via: via, Callback: callback(), Context: w.context,
		Run: func() {
			if again = false; !first || w.ready() != "" {
				again = w.api.callAs(via, callback(), w.step, w.api.rt.ToValue(first)).ToBoolean()
			}
		},
		Again: func() bool {
			if first = false; !again {
				w.polled = false
				w.poll()
			}
			return again
		},
	})
}

// callAs calls one of a module's functions as the script's callback, which is where a finding then points.
func (a *API) callAs(via string, callback, step goja.Value, args ...goja.Value) goja.Value {
	e := a.engine
	name, pos := e.Describe(callback)
	if pos.Line > 0 {
		e.Tracer().Start(trace.Event{Work: trace.Callback, Via: via, Name: name, Pos: pos})
	}
	result, err := e.Call(step, nil, args...)
	if e.Sync(); pos.Line > 0 {
		e.Tracer().End()
	}
	if err != nil {
		err.Throw()
	}
	return result
}

// A listener is a server's handle.
type listener struct {
	watcher
	*binder
}

// A binder is a listening socket, which several processes may have a handle on.
type binder struct {
	wire    *wire.Listener
	handles []*listener
}

// listen returns a listener, or nil if the address is in use.
func (a *API) listen(address string) any {
	b := &binder{wire: a.Machine.wires.Listen(address)}
	if b.wire == nil {
		return nil
	}
	b.wire.Wake = func() {
		for _, l := range b.handles {
			l.poll()
		}
	}
	a.Machine.listening = append(a.Machine.listening, address)
	a.startActions()
	return b.passTo(a)
}

func (b *binder) passTo(a *API) any {
	l := &listener{binder: b, watcher: watcher{api: a, disown: func() {}, ready: func() string {
		if b.wire.Waiting() > 0 {
			return trace.ViaAccept
		}
		return ""
	}}}
	b.handles = append(b.handles, l)
	l.disown = a.own(l.Close)
	return l
}

// Accept returns the socket of the next connection, or nil.
func (l *listener) Accept() any {
	if l.wire.Waiting() == 0 {
		return nil
	}
	end := l.wire.Accept()
	l.api.linked(end, trace.LinkOpen, "", 0)
	return l.api.newSocket(end)
}

func (l *listener) Close() {
	l.disown()
	l.ready = func() string { return "" }
	if l.handles = slices.DeleteFunc(l.handles, func(other *listener) bool { return other == l }); len(l.handles) > 0 {
		return
	}
	m := l.api.Machine
	m.listening = slices.DeleteFunc(m.listening, func(address string) bool { return address == l.wire.Address })
	l.wire.Close()
}

const viaHangUp = "socket.hangUp"

// A socket is the handle of one end of a connection.
type socket struct {
	watcher
	end *wire.End
	// Via is the API behind its reads.
	Via              string
	reading, writing bool
}

func (a *API) newSocket(end *wire.End) *socket {
	s := &socket{end: end, Via: "socket.read"}
	s.watcher = watcher{api: a, ready: func() string {
		switch {
		case s.reading && end.Unread() > 0:
			return s.Via
		case s.CanRead():
			return viaHangUp
		case s.CanWrite():
			return "socket.write"
		}
		return ""
	}}
	end.Wake, s.disown = s.poll, a.own(end.Close)
	return s
}

func (a *API) newPipeSocket(end *wire.End, via string) *socket {
	s := a.newSocket(end)
	s.Via = via
	return s
}

func (s *socket) passTo(a *API) any {
	s.disown()
	s.reading, s.writing = false, false
	return a.newSocket(s.end)
}

// Await says what the socket waits for.
func (s *socket) Await(reading, writing bool) {
	s.reading, s.writing = reading, writing
	// epoll hears of it only when the next poll phase begins, so all that is ready by then comes first.
	s.queue(func(job Job) { s.api.loop.Expect(job, "", 0) })
}

func (s *socket) CanRead() bool   { return s.reading && s.end.Readable() }
func (s *socket) CanWrite() bool  { return s.writing && s.end.Writable() }
func (s *socket) HungUp() bool    { return s.end.HungUp() }
func (s *socket) ClientPort() int { return s.end.ClientPort }
func (s *socket) Shutdown()       { s.end.Shutdown() }

// Read returns an ArrayBuffer, which is empty at the end, or the code of a failure.
func (s *socket) Read() any {
	data, failure := s.end.Read(readSize)
	if failure != "" {
		return string(failure)
	}
	return s.api.rt.NewArrayBuffer(data)
}

// Write returns how many bytes were taken, or the code of a failure.
func (s *socket) Write(data []byte) any {
	n, failure := s.end.Write(data)
	if failure != "" {
		return string(failure)
	}
	return n
}

func (s *socket) Close(reset bool) {
	s.disown()
	if s.reading, s.writing = false, false; reset {
		s.end.Abort()
	}
	s.end.Close()
}

// Serves tells the trace of the request that the socket carries, and of its response if it has a status.
func (s *socket) Serves(request string, status int) {
	state := trace.LinkAsked
	if status > 0 {
		state = trace.LinkAnswered
	}
	s.api.linked(s.end, state, request, status)
}
