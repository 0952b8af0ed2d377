package nodeapi

import (
	"bytes"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/js/console"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/wire"
	"github.com/frameloop/frameloop/trace"
)

// The standard streams.
const (
	stdin = iota
	stdout
	stderr
)

// firstWriteCost is what Node spends on setting up a stream when a script first prints to it.
// It is why a console.log after setTimeout(f, 0) lets the timer beat an immediate.
const firstWriteCost = 2 * time.Millisecond

// A pipe is a child's end of one of its standard streams, which its own children may inherit. With no end it is /dev/null.
type pipe struct {
	end     *wire.End
	holders int
	blocked []*API
	unread  bytes.Buffer // of standard input, taken from the end by a blocking read
}

// hold makes a pipe, or with nil the terminal, one of a new process's streams.
func (a *API) hold(fd int, p *pipe) {
	if a.process.stdio[fd] = p; p == nil || p.end == nil {
		return
	}
	p.holders++
	a.own(func() {
		if p.holders--; p.holders == 0 {
			p.end.Close()
		}
	})
}

// write blocks until all has been taken, as writing to a pipe does.
func (p *pipe) write(a *API, data []byte) {
	for p.end != nil {
		n, failure := p.end.Write(data)
		if data = data[n:]; len(data) == 0 || failure != "" {
			return
		}
		p.block(a, "process.stdout.write")
	}
}

// fill blocks until so many bytes are unread, or no more will come.
func (p *pipe) fill(a *API, wanted int) {
	for p.end != nil {
		data, _ := p.end.Read(wire.Capacity)
		if p.unread.Write(data); p.unread.Len() >= wanted || p.end.Readable() {
			return
		}
		p.block(a, "fs.readSync")
	}
}

func (p *pipe) block(a *API, via string) {
	p.blocked, p.end.Wake = append(p.blocked, a), p.release
	a.loop.Suspend(via, clock.Never)
}

func (p *pipe) release() {
	for _, a := range p.blocked {
		a.loop.Resume()
	}
	p.blocked = nil
}

func (a *API) openOutput() {
	if !a.hasWritten {
		a.hasWritten = true
		a.loop.Block(firstWriteCost)
	}
}

// write is a script's output, at one of the console's levels or to "stdout" or "stderr".
func (a *API) write(level, text string) {
	a.openOutput()
	line := trace.Event{Kind: trace.Console, Name: level, Text: text}
	if a.Launch.Worker && a.engine.Tracer().On() {
		line.Pos = a.engine.Here()
	}
	a.engine.Sync()
	a.print(line)
	console.Charge(a.engine, text)
}

// writeBytes is write for bytes, which only the terminal takes for text.
func (a *API) writeBytes(stream string, data []byte) {
	if a.process.stdio[descriptorOf(stream)] == nil {
		a.write(stream, a.decode(data, "utf8").String())
	} else {
		a.write(stream, string(data))
	}
}

func descriptorOf(level string) int {
	if level == "warn" || level == "error" || level == "stderr" {
		return stderr
	}
	return stdout
}

// print sends a console line or an error's report where the loop's output goes.
func (a *API) print(line trace.Event) {
	a.printed++
	fd := descriptorOf(line.Name)
	if line.Kind == trace.Error {
		fd = stderr
	}
	switch p := a.process.stdio[fd]; {
	case a.Launch.Worker:
		a.self.relay(fd, line)
	case p != nil:
		p.write(a, []byte(streamText(line)))
	default:
		a.engine.Tracer().Emit(line)
	}
}

// streamText returns a line as another program reads it.
func streamText(line trace.Event) string {
	switch {
	case line.Name == "stdout", line.Name == "stderr":
		return line.Text
	case line.Kind == trace.Error:
		return strings.TrimPrefix(strings.TrimPrefix(line.Text, "Uncaught "), "(in promise) ") + "\n"
	}
	return line.Text + "\n"
}

// Effects counts what the script has done that could tell two orders apart: its statements, and its lines of output.
func (a *API) Effects() int { return a.engine.Ran() + a.printed }
