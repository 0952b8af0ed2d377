package nodeapi

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/wire"
	"github.com/frameloop/frameloop/trace"
)

// A child is a worker or a process, as its parent holds it.
type child struct {
	// ID is a worker's threadId, or a process's ID.
	ID int
	// Link is the parent's end. A process has one only if it was asked for.
	Link *link

	parent *API
	api    *API // nil once it has ended
	// hooks has the parent's exit(code, signal), and for a worker capture(fd, text) and error(value).
	hooks  *goja.Object
	exits  Source
	code   int
	signal string
	// context is AsyncLocalStorage's when it was started.
	context any

	ends   [3]*wire.End // the parent's, of a process's pipes
	gift   *clone.Data  // a worker's data and port
	relays [3]relay
}

func (c *child) adopt(a *API) { c.api, a.self = a, c }

// Watch sets the hooks.
func (c *child) Watch(hooks *goja.Object) { c.hooks = hooks }

func (c *child) call(hook string, args ...any) goja.Value {
	values := make([]goja.Value, len(args))
	for i, arg := range args {
		values[i] = c.parent.rt.ToValue(arg)
	}
	return c.parent.engine.Invoke(c.hooks.Get(hook), nil, values...)
}

func (c *child) ended() {
	a := c.api
	c.api, c.code, c.signal = nil, a.ExitCode(), a.killedBy
	if c.hooks == nil { // the parent is blocked until now
		c.parent.loop.Resume()
		return
	}
	via := "child.exit"
	if a.Launch.Worker {
		via = "worker.exit"
	}
	c.parent.loop.Post(Job{Via: via, Context: c.context, Run: func() { c.call("exit", c.code, c.signal) }}, c.exits)
}

// Children returns the natives of the files in internal/process.
func (n natives) Children() map[string]any {
	a := n.api
	return map[string]any{
		"spawn": a.spawn,
		"self":  func() *link { return a.self.Link.peer },
		"stdin": func() any {
			if p := a.process.stdio[stdin]; p != nil && p.end != nil {
				return a.newPipeSocket(p.end, "process.stdin")
			}
			return nil
		},
		"refuse": func(program string) {
			a.engine.Tracer().Gap(trace.Gap{Kind: trace.MissingProgram, Subject: program, Pos: a.engine.Here()})
		},
	}
}

// The ways to give a child one of its streams, besides the number of one of the parent's own.
const (
	piped   = -1
	ignored = -2
)

// spawn starts a process.
func (a *API) spawn(launch Launch, stdio [3]int) *child {
	c := &child{parent: a, context: a.engine.Continuation()}
	c.adopt(a.loop.Start(launch))
	c.api.joinMachine(a.process.pid)
	c.api.realm.TimeOrigin = c.api.process.began
	// libuv looks at its signals after all else that a poll phase finds.
	c.ID, c.exits = c.api.process.pid, a.Machine.newSource()+farSource
	if launch.Serialization != "" {
		c.Link, _ = newLinks(a, c.api)
	}
	for fd, way := range stdio {
		p := &pipe{}
		switch way {
		case ignored:
		case piped:
			c.ends[fd], p.end = a.Machine.wires.Pair("")
		default:
			p = a.process.stdio[way]
		}
		c.api.hold(fd, p)
	}
	return c
}

// Pipe returns the handle of the parent's end of a pipe.
func (c *child) Pipe(fd int) *socket {
	return c.parent.newPipeSocket(c.ends[fd], [...]string{"child.stdin", "child.stdout", "child.stderr"}[fd])
}

// An ending is how a process that its parent waited for ended.
type ending struct {
	Code   int
	Signal string
	// Failure is the code of the error for which it was sent the signal, if it was.
	Failure string
	Output  [3]goja.ArrayBuffer
}

// Await blocks the parent while it feeds the process and gathers its output. It calls kill if there is too much of that, or after the time-out.
func (c *child) Await(via string, input []byte, timeout, most float64, kill func()) (result ending) {
	a := c.parent
	for _, end := range c.ends {
		if end != nil {
			end.Wake = a.loop.Resume
			defer end.Close()
		}
	}
	var output [3][]byte
	for deadline := a.deadline(timeout); ; a.loop.Suspend(via, deadline) {
		input = feed(c.ends[stdin], input)
		open := c.gather(&output)
		if c.api == nil && (!open || result.Failure != "") {
			break
		}
		switch {
		case result.Failure != "":
			continue
		case float64(len(output[stdout])+len(output[stderr])) > most:
			result.Failure = "ENOBUFS"
		case a.engine.Clock().Now() >= deadline:
			result.Failure = "ETIMEDOUT"
		default:
			continue
		}
		if kill(); c.api == nil { // only its own children still have the pipes
			break
		}
		deadline = clock.Never
	}
	result.Code, result.Signal = c.code, c.signal
	for fd, data := range output {
		result.Output[fd] = a.rt.NewArrayBuffer(data)
	}
	return result
}

// feed writes what fits, and returns the rest. After the last byte it shuts the pipe.
func feed(end *wire.End, input []byte) []byte {
	if end == nil {
		return nil
	}
	n, failure := end.Write(input)
	if n == len(input) || failure != "" {
		end.Shutdown()
		return nil
	}
	return input[n:]
}

// gather reads what has come, and reports whether more may.
func (c *child) gather(output *[3][]byte) (open bool) {
	for fd := stdout; fd <= stderr; fd++ {
		if end := c.ends[fd]; end != nil {
			data, _ := end.Read(wire.Capacity)
			output[fd], open = append(output[fd], data...), open || !end.Readable()
		}
	}
	return open
}
