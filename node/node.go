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
	machine, err := newMachine(run, options)
	if err != nil {
		return nil, err
	}
	w := &world{seed: options.Seed, mocks: options.Mocks, config: nodeapi.Config{
		Root: run.Root, Main: run.Main, Source: source, Limits: options.Limits.Filled(), Node10: options.Node10, Machine: machine,
	}}
	if w.first, err = w.newLoop(run.Clock, run.Tracer, run.Chooser, nodeapi.FirstLaunch(run.Main, run.Dir, options.Args, options.Env)); err != nil {
		return nil, err
	}
	if w.running = w.first; run.Chooser.Open() {
		run.Chooser.Situation = w.situation
	}
	return &Process{loop: w.first}, nil
}

// RunUntil runs until the virtual time t, or until the process and its children have exited. A turn of
// the loop that has begun is finished first. An uncaught exception is not an
// error here: it sets the exit code. After an error, which may be a
// [*limit.Error], the process is over.
func (p *Process) RunUntil(t time.Duration) (err error) {
	l, w := p.loop, p.loop.world
	if p.over {
		return p.err
	}
	if !l.over {
		if err = l.engine.Enter(func() { l.run(t) }); errors.Is(err, nodeapi.ErrExit) {
			w.exit()
		}
	}
	if l.over {
		err = l.engine.Enter(func() { w.outlive(t) })
	}
	if p.err = errors.Join(err, l.chooser.Err()); l.over && len(w.others) == 0 || p.err != nil {
		p.Close()
		l.tracer.EndAll()
	}
	return p.err
}

// Close releases the workers and child processes of a run that has not ended. It is then over.
func (p *Process) Close() {
	p.over = true
	p.loop.world.close()
}

// Now returns the virtual time since the process started.
func (p *Process) Now() time.Duration { return p.loop.clock.Now() }

// Remaining says in plain words what keeps the process alive, or returns "" once it is over.
func (p *Process) Remaining() string { return p.Left().String() }

// Left is the message behind [Process.Remaining].
func (p *Process) Left() trace.Message {
	l, w := p.loop, p.loop.world
	switch {
	case p.over, l.started && !l.over && !l.alive(), w.onlyListens():
		return words.Message{}
	case !l.started:
		return words.Say("left.main")
	}
	var parts []words.Message
	add := func(id string, of func(*loop) int) {
		n := 0
		for l := range w.all {
			n += of(l)
		}
		if n > 0 {
			parts = append(parts, words.Say(id).Count(n).Int("number", n))
		}
	}
	add("left.timers", func(l *loop) int { return l.timers.referenced })
	add("left.immediates", func(l *loop) int { return l.referencedImmediates })
	add("left.requests", func(l *loop) int { return l.io.requests + len(l.pending) + len(l.closing) })
	if n := l.api.Machine.Unanswered(); n > 0 {
		parts = append(parts, words.Say("servers.left.unanswered").Count(n).Int("number", n))
	}
	add("left.handles", func(l *loop) int { return l.handles })
	add("processes.left.workers", func(l *loop) int { return count(l.owner != nil) })
	add("processes.left.children", func(l *loop) int { return count(l.owner == nil && l != w.first) })
	return words.Say("left.list").Phrase("items", parts...)
}

// ExitCode returns the status that the process has exited with, or would if it ended now.
func (p *Process) ExitCode() int { return p.loop.api.ExitCode() }
