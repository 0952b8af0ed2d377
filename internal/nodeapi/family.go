package nodeapi

import (
	"container/list"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/clone"
)

// Threads is the part of a [Loop] that deals with the run's other loops: workers, and child processes.
type Threads interface {
	// Start begins another loop, and returns its API, on which no script has run.
	Start(Launch) *API
	// Running returns the API whose thread has the turn. Others may call only Post, Signal, Resume and Kill.
	Running() *API
	// Post runs a job in the poll phase, once it has crossed from the running thread.
	Post(Job, Source)
	// Suspend blocks the thread until a time, or until Resume. via is the API that asks.
	Suspend(via string, until time.Duration)
	Resume()
	// Kill stops the loop wherever it is, with [ErrExit].
	Kill()
}

// A Source numbers something that jobs come from in order. Of those that one poll phase finds, the lowest goes first.
type Source int64

// farSource sets a source apart from the usual ones, which count up from 1.
const farSource Source = 1 << 40

func (m *Machine) newSource() Source {
	m.sources++
	return m.sources
}

// firstPid is that of a run's own process.
const firstPid = 1000

// A process is what its threads share.
type process struct {
	main      *API
	pid, ppid int
	began     time.Duration
	// stdio has the pipes that it was given. Where there is none, it has the terminal.
	stdio      [3]*pipe
	lastThread int
	broadcasts []*broadcast
}

// family is a loop's place among the others.
type family struct {
	process *process
	// self is the loop as its parent holds it. The first has none.
	self *child
	// owned has the functions that release what the loop holds, for when it ends.
	owned list.List
	// killedBy is the signal that stopped it, if one did.
	killedBy string
	over     bool
}

// own has release called when the loop ends, unless disown is called first.
func (a *API) own(release func()) (disown func()) {
	if a.over {
		release()
		return func() {}
	}
	element := a.owned.PushBack(release)
	return func() { a.owned.Remove(element) }
}

// joinMachine makes the loop the main thread of a new process.
func (a *API) joinMachine(ppid int) {
	m := a.Machine
	a.process = &process{main: a, pid: firstPid + m.pids, ppid: ppid, began: a.engine.Clock().Now()}
	m.pids, m.processes = m.pids+1, append(m.processes, a.process)
}

// End releases what a loop that has stopped still holds, and tells its parent. It runs no script.
func (a *API) End() {
	a.over = true
	for a.owned.Len() > 0 {
		a.owned.Remove(a.owned.Front()).(func())()
	}
	m := a.Machine
	m.processes = slices.DeleteFunc(m.processes, func(p *process) bool { return p.main == a })
	if m.user.host == a && len(m.processes) > 0 {
		m.processes[0].main.takeOverActions(a.engine.Clock().Now())
	}
	if a.self != nil {
		a.self.ended()
	}
}

// ID returns a worker's threadId, or else the process's ID.
func (a *API) ID() int {
	if a.Launch.Worker {
		return a.self.ID
	}
	return a.process.pid
}

// signal sends a signal to the process, which has the given number. One that it does not listen for kills it, if it is deadly.
func (p *process) signal(name string, number int, deadly bool) {
	a := p.main
	switch listener := a.listenerOf(name); {
	case listener != nil && name != "SIGKILL":
		job := Job{Via: "signal", Callback: listener, Run: func() { a.emit(name, a.rt.ToValue(name), a.rt.ToValue(number)) }}
		a.loop.Post(job, 2*farSource)
	case deadly && a.killedBy == "":
		const signalled = 128 // as a shell reports it
		a.killedBy, a.exitCode = name, a.rt.ToValue(signalled+number)
		a.loop.Kill()
	}
}

// listenerOf returns the first listener for an event of process, or nil. It runs no script, so any thread may ask.
func (a *API) listenerOf(event string) goja.Value {
	found := a.libraries["process"]
	for _, key := range []string{"_events", event, "0"} {
		if o, ok := found.(*goja.Object); !ok {
			return nil
		} else if _, isListener := goja.AssertFunction(o); !isListener {
			found = o.Get(key)
		}
	}
	return found
}

// Process returns the natives that tell process.js which process it is.
func (n natives) Process() map[string]any {
	a := n.api
	return map[string]any{
		"pid": a.process.pid, "ppid": a.process.ppid, "began": a.process.began.Nanoseconds(),
		"clonesPlainly": func(o *goja.Object) { a.engine.Attach(o, clone.Plain{}) },
		// signal reports whether there is such a process. Number 0 only asks that.
		"signal": func(pid int, name string, number int, deadly bool) bool {
			i := slices.IndexFunc(a.Machine.processes, func(p *process) bool { return p.pid == pid })
			if i >= 0 && number > 0 {
				a.Machine.processes[i].signal(name, number, deadly)
			}
			return i >= 0
		},
	}
}
