// Package node runs a script on a simulation of Node's event loop, on a virtual clock.
//
// The loop has libuv's phases, and the nextTick queue ahead of promises. All I/O
// is simulated: reads stay inside one folder, writes go to memory, and no socket
// is opened. The same script always gives the same run.
package node

import (
	"errors"
	"time"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/nodeapi"
	"github.com/frameloop/frameloop/internal/run/prepare"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/setup"
	"github.com/frameloop/frameloop/trace"
)

// Options says which Node to follow and where output goes. The zero value works.
// See [setup.Options] for the fields.
type Options setup.Options

// A Process is a running script. It is not safe for concurrent use.
type Process struct {
	loop *loop
	over bool
	err  error
}

// Open readies the script in a file. Nothing runs before [Process.RunUntil].
func Open(file string, options Options) (*Process, error) {
	data, err := prepare.Disk(setup.Options(options)).Read(file)
	if err != nil {
		return nil, err
	}
	source := files.DecodeFile(file, data)
	process, err := OpenSource(file, source.Text, options)
	if err == nil && source.Lossy {
		process.loop.tracer.Hint(trace.Position{}, files.Garbled(file, source.Text))
	}
	return process, err
}

// OpenSource is [Open] for a script whose text is given. The file need not exist.
func OpenSource(file, source string, options Options) (*Process, error) {
	run, err := prepare.New(file, setup.Options(options))
	if err != nil {
		return nil, err
	}
	l := &loop{clock: run.Clock, tracer: run.Tracer, chooser: run.Chooser, limits: options.Limits.Filled(), node10: options.Node10, mocks: options.Mocks}
	if l.io.late.Chooser = l.chooser; l.chooser.Open() {
		l.chooser.Situation = l.situation
	}
	l.engine, err = js.New(js.Config{Clock: l.clock, Tracer: l.tracer, Limits: l.limits, Seed: options.Seed, Node: true, SlowAwait: l.node10})
	if err != nil {
		return nil, err
	}
	l.engine.WatchGrowth(watchdog.Backlog(l.waiting))
	machine, err := newMachine(run, options)
	if err != nil {
		return nil, err
	}
	l.api = nodeapi.Install(l.engine, l, nodeapi.Config{
		Root: run.Root, Main: run.Main, Source: source, Limits: l.limits, Node10: l.node10, Machine: machine,
		Launch: nodeapi.FirstLaunch(run.Main, run.Dir, options.Args, options.Env),
	})
	return &Process{loop: l}, nil
}

// RunUntil runs until the virtual time t, or until the process exits. A turn of
// the loop that has begun is finished first. An uncaught exception is not an
// error here: it sets the exit code. After an error, which may be a
// [*limit.Error], the process is over.
func (p *Process) RunUntil(t time.Duration) error {
	if p.over {
		return p.err
	}
	err := p.loop.engine.Enter(func() { p.loop.run(t) })
	if errors.Is(err, nodeapi.ErrExit) {
		p.over, err = true, nil
	}
	if p.err = errors.Join(err, p.loop.chooser.Err()); p.over || p.err != nil {
		p.over = true
		p.loop.tracer.EndAll()
	}
	return p.err
}

// Now returns the virtual time since the process started.
func (p *Process) Now() time.Duration { return p.loop.clock.Now() }

// Remaining says in plain words what keeps the process alive, or returns "" once it is over.
func (p *Process) Remaining() string { return p.Left().String() }

// Left is the message behind [Process.Remaining].
func (p *Process) Left() trace.Message {
	l := p.loop
	switch {
	case p.over, l.started && !l.alive(), l.onlyListens():
		return words.Message{}
	case !l.started:
		return words.Say("left.main")
	}
	var parts []words.Message
	add := func(n int, id string) {
		if n > 0 {
			parts = append(parts, words.Say(id).Count(n).Int("number", n))
		}
	}
	add(l.timers.referenced, "left.timers")
	add(l.referencedImmediates, "left.immediates")
	add(l.io.requests+len(l.pending)+len(l.closing), "left.requests")
	add(l.api.Machine.Unanswered(), "servers.left.unanswered")
	add(l.handles, "left.handles")
	return words.Say("left.list").Phrase("items", parts...)
}

// ExitCode returns the status that the process has exited with, or would if it ended now.
func (p *Process) ExitCode() int { return p.loop.api.ExitCode() }
