package streams

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// A pipe moves the chunks of a readable stream to a writable one.
//
// https://streams.spec.whatwg.org/#readable-stream-pipe-to
type pipe struct {
	*Streams
	from   *Readable
	to     *writable
	reader *reader
	writer *writer

	preventAbort, preventCancel, preventClose bool
	quiet                                     bool // nobody gets the result, so its rejection is not reported

	result                *deferred
	lastWrite             promise
	reading, shuttingDown bool
	holding               bool // a chunk has been read, and not yet written
	forgetSignal          func()
}

// pipeFor starts a pipe, with the options in a call's second argument.
func (rs *Readable) pipeFor(c idl.Call, to *writable, quiet bool) promise {
	p, options := &pipe{Streams: rs.Streams, from: rs, to: to, quiet: quiet}, c.Arg(1).Dict()
	p.preventAbort = options.Get("preventAbort").Bool()
	p.preventCancel = options.Get("preventCancel").Bool()
	p.preventClose = options.Get("preventClose").Bool()
	given := options.Get("signal")
	signal := events.SignalOf(given)
	if signal == nil && !given.Missing() {
		panic(c.TypeError("Failed to convert value to 'AbortSignal'."))
	}
	rs.requireUnlocked(c, "pipe")
	to.requireUnlocked(c, "pipe to")
	p.reader, p.writer, p.result, rs.disturbed = rs.newReader(false), to.newWriter(), p.newDeferred(), true
	p.begin(signal)
	return p.result.Object
}

func (p *pipe) begin(signal *events.Signal) {
	p.forgetSignal = signal.OnAbort(func() { p.aborted(signal.Reason()) })
	if p.node && !signal.Aborted() && p.to.takesWrites() {
		p.stepAsNode(nil)
	}
	switch {
	case signal.Aborted():
		p.aborted(signal.Reason())
	case p.from.state == errored:
		p.sourceFailed(p.from.storedError)
	case p.to.state == errored:
		p.destinationFailed(p.to.storedError)
	case p.from.state == closed:
		p.sourceClosed(nil)
	case p.to.closing() || p.to.state == closed:
		p.destinationFailed(p.realm.TypeError("Destination stream closed"))
	default:
		p.upon(p.reader.closed.Object, func(idl.Value) {
			if !p.reading {
				p.sourceClosed(nil)
			}
		}, p.sourceFailed)
		p.upon(p.writer.closed.Object, nil, p.destinationFailed)
		if !p.node {
			p.step(nil)
		}
	}
}

// step reads a chunk as soon as the destination has room, as Chromium does.
func (p *pipe) step(idl.Value) {
	switch {
	case p.shuttingDown || p.to.state != open:
	case p.to.sink.room() <= 0:
		p.upon(p.writer.ready.Object, p.step, p.destinationFailed)
	default:
		p.reading = true
		p.reader.read(readRequest{
			// The write waits a microtask, so that enqueue never calls the sink itself.
			chunk: func(chunk idl.Value) {
				p.holding = true
				p.queueMicrotask(func() {
					p.reading, p.holding = false, false
					p.write(chunk, p.destinationFailed)
					p.step(nil)
				})
			},
			close: p.sourceClosed, fail: p.sourceFailed,
		})
	}
}

// stepAsNode takes a turn of a loop that awaits each of its steps.
func (p *pipe) stepAsNode(idl.Value) {
	switch {
	case p.shuttingDown:
	case p.to.backpressure:
		p.upon(p.writer.ready.Object, p.readAsNode, nil)
	default:
		p.readAsNode(nil)
	}
}

// readAsNode writes chunks that are queued at once, and one that it had to wait for a microtask later.
func (p *pipe) readAsNode(idl.Value) {
	if p.shuttingDown {
		return
	}
	if dc, ok := p.from.controller.(*defaultController); ok && dc.queue.Len() > 0 {
		for more := true; more; more = dc.queue.Len() > 0 && !p.shuttingDown && !p.to.backpressure && p.to.takesWrites() {
			chunk := dc.queue.dequeue()
			if dc.closeRequested && dc.queue.Len() == 0 {
				p.from.close()
			}
			p.write(chunk, nil)
		}
		dc.pullIfNeeded()
		p.upon(p.resolved(), p.stepAsNode, nil)
		return
	}
	read := p.engine.NewPromise()
	p.reader.read(readRequest{
		chunk: func(chunk idl.Value) {
			p.queueMicrotask(func() {
				p.write(chunk, nil)
				read.Resolve(nil)
			})
		},
		close: ignore, fail: ignore,
	})
	p.upon(p.engine.Resolved(read.Object), p.stepAsNode, nil)
}

func (p *pipe) write(chunk idl.Value, failed func(idl.Value)) {
	if p.writer.stream != nil {
		p.lastWrite = p.to.write(p.writer, chunk)
		p.upon(p.lastWrite, nil, failed)
	}
}

func (p *pipe) sourceFailed(reason idl.Value) {
	p.shutDown(reason, unless(p.preventAbort, p.to.abort))
}

func (p *pipe) destinationFailed(reason idl.Value) {
	p.shutDown(reason, unless(p.preventCancel, p.from.Cancel))
}

// https://streams.spec.whatwg.org/#writable-stream-default-writer-close-with-error-propagation
func (p *pipe) sourceClosed(idl.Value) {
	p.shutDown(nil, unless(p.preventClose, func(idl.Value) promise {
		switch {
		case p.to.closing() || p.to.state == closed:
			return p.resolved()
		case p.to.state == errored:
			return p.engine.Rejected(p.to.storedError)
		}
		return p.to.close()
	}))
}

func (p *pipe) aborted(reason idl.Value) {
	p.shutDown(reason, func(idl.Value) promise {
		var actions []promise
		if !p.preventAbort && p.to.state == open {
			actions = append(actions, p.to.abort(reason))
		}
		if !p.preventCancel && p.from.state == open {
			actions = append(actions, p.from.Cancel(reason))
		}
		all, left := p.engine.NewPromise(), len(actions)
		if left == 0 {
			all.Resolve(nil)
		}
		for _, action := range actions {
			p.upon(action, func(idl.Value) {
				if left--; left == 0 {
					all.Resolve(nil)
				}
			}, all.Reject)
		}
		if p.node { // whose Promise.all is wrapped in two more promises
			return p.then(p.promiseOf(all.Object), nil, nil)
		}
		return all.Object
	})
}

func unless(prevented bool, action algorithm) algorithm {
	if prevented {
		return nil
	}
	return action
}

// shutDown lets the writes finish, takes the action if there is one, and ends the pipe. A nil reason is success.
func (p *pipe) shutDown(reason idl.Value, action algorithm) {
	if p.shuttingDown {
		return
	}
	p.shuttingDown = true
	finish := func(idl.Value) { p.finalize(reason) }
	act := finish
	if action != nil {
		act = func(idl.Value) { p.upon(action(reason), finish, p.finalize) }
	}
	switch {
	case !p.to.takesWrites():
		act(nil)
	case p.node || action == nil:
		p.upon(p.written(), act, nil)
	default:
		p.upon(p.then(p.written(), func(idl.Value) idl.Value { return action(reason) }, nil), finish, p.finalize)
	}
}

// written returns a promise that is fulfilled when every chunk that was read has been dealt with.
func (p *pipe) written() promise {
	last := p.lastWrite
	if last == nil && !p.node && !p.holding {
		return p.resolved()
	}
	awaited := last
	if last == nil {
		awaited = p.resolved()
	}
	again := func(idl.Value) idl.Value {
		if last != p.lastWrite {
			return p.written()
		}
		return nil
	}
	return p.then(awaited, again, again)
}

// https://streams.spec.whatwg.org/#rs-pipeTo-finalize
func (p *pipe) finalize(reason idl.Value) {
	p.writer.release()
	p.reader.release()
	p.forgetSignal()
	switch {
	case reason == nil:
		p.result.resolve(nil)
	case p.quiet:
		p.result.rejectQuietly(reason)
	default:
		p.result.reject(reason)
	}
}
