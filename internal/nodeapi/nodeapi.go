// Package nodeapi is Node's globals and built-in modules.
//
// The modules are JavaScript, in lib, because scripts subclass them and count
// their ticks. They reach the loop and the files through the natives in binding.go.
// To add a module, add its file to lib: see library.go.
package nodeapi

import (
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/console"
	"github.com/frameloop/frameloop/internal/js/esm"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/js/inspect"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/performance"
	"github.com/frameloop/frameloop/internal/webapi/urls"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// A Job is work for the loop. Run may throw.
type Job struct {
	// Via is the API behind it.
	Via string
	// Callback is the script's function that it will call. It is nil for a step that scripts do not see.
	Callback goja.Value
	Run      func()
	// Again, if a signalled job has it, is asked after the ticks whether to run the job once more at once.
	Again func() bool
	// Context is what AsyncLocalStorage gives while it runs.
	Context any
	// Cost is how long a thread of the pool computes for it, and Lookup how long one waits for a name server.
	Cost, Lookup time.Duration
}

// A Handle is a waiting immediate or timer. While it is referenced, it keeps the loop alive.
type Handle interface {
	Cancel()
	HasRef() bool
	SetRef(bool)
}

// A Timer is a Handle that can start its wait again.
type Timer interface {
	Handle
	Refresh()
}

// A Loop is the event loop, as the modules see it.
type Loop interface {
	Threads
	NextTick(Job)
	// SetTimer starts a timer. asked is what the script gave, before it was made a legal delay.
	SetTimer(job Job, asked, delay time.Duration, repeats bool) Timer
	SetImmediate(Job) Handle
	// Work keeps a thread of the pool busy for one system call and the job's cost, and then runs the job in the poll phase.
	Work(Job)
	// Signal runs the job in the next poll phase, if the loop lives that long.
	Signal(Job)
	// Expect runs the job in the poll phase, after a delay outside the process. It does not keep the loop alive.
	// With no name it is a Signal that comes after all the others of its poll phase.
	Expect(job Job, name string, delay time.Duration)
	// Defer runs the job in the pending phase, and Close in the close phase.
	Defer(Job)
	Close(Job)
	// Hold changes the number of open handles that keep the loop alive.
	Hold(change int)
	// Block keeps the thread waiting for the system, which may at times be much quicker.
	Block(time.Duration)
	// Wrote says that a file or a folder has been changed.
	Wrote()
}

// Config describes the program.
type Config struct {
	Root *files.Root
	// Main is the main file's path within Root, and Source its text.
	Main, Source string
	Limits       limit.Limits
	Node10       bool
	Machine      *Machine
	Launch       Launch
}

// An API is one process's globals and modules.
type API struct {
	Config
	engine  *js.Engine
	rt      *goja.Runtime
	realm   *idl.Realm
	loop    Loop
	printer *inspect.Printer
	disk    *disk

	Vitals   Vitals
	timeline *performance.Timeline

	binding   *goja.Object
	libraries map[string]goja.Value
	events    *events.Events
	cloning   clone.Hooks
	family
	modules
	timers
	lifecycle
}

// Install gives an engine Node's globals.
func Install(e *js.Engine, loop Loop, config Config) *API {
	a := &API{Config: config, engine: e, rt: e.Runtime(), loop: loop, libraries: map[string]goja.Value{}}
	if a.Machine.disk == nil { // this is the first loop
		a.Machine.disk, a.Machine.shown = newDisk(config), map[string]string{}
		a.joinMachine(firstPid - 1)
	}
	a.disk = a.Machine.disk
	a.printer = &inspect.Printer{Engine: e, Legacy: config.Node10}
	console.InstallWith(a.printer, a.write)
	e.OnUncaught, e.Prepare = a.Uncaught, a.preparer()
	e.OnRejectionHandled = func(r *js.Rejection) { a.handledLate = append(a.handledLate, r) }
	a.graph = esm.Install(e, a.moduleHost())

	global := a.rt.GlobalObject()
	_ = global.Set("global", global)
	a.installTimers(global)
	a.lazyGlobal("process", "process", "")
	a.lazyGlobal("Buffer", "buffer", "Buffer")
	a.lazyGlobal("SharedArrayBuffer", "internal/atomics", "SharedArrayBuffer")
	a.lazyGlobal("Atomics", "internal/atomics", "Atomics")

	a.realm = idl.NewRealm(idl.Host{
		Engine: e, Clock: e.Clock(), Tracer: e.Tracer(), Limits: config.Limits,
		QueueTask: func(_ trace.Queue, via string, task func()) {
			loop.SetImmediate(Job{Via: via, Context: e.Continuation(), Run: task})
		},
		SetTimer: func(delay time.Duration, via string, task func()) {
			loop.SetTimer(Job{Via: via, Context: e.Continuation(), Run: task}, delay, max(delay, time.Millisecond), false).SetRef(false)
		},
		// An exception in an EventTarget's listener ends the process, but only after the other listeners.
		Uncaught:   func(err *js.Error) { loop.NextTick(Job{Via: "dispatchEvent", Run: err.Throw}) },
		Checkpoint: func() {}, // the loop runs the microtasks, after the ticks
	})
	urls.Install(a.realm)
	// Departure: Node 10 still has the newer syntax, and the newer members of the language and of its modules.
	if config.Node10 {
		return a
	}
	ev := events.Install(a.realm, "")
	a.installPorts(ev)
	a.installWebStreams(ev)
	encoding.Install(a.realm)
	a.installPerformance()
	a.lazyGlobal("crypto", "crypto", "webcrypto")
	a.realm.Global.Action("queueMicrotask", 0, func(c idl.Call) { e.QueueCallback(a.callback(c.Arg(0).Value)) })
	return a
}

// lazyGlobal defines a global that is a library, or one of its members.
func (a *API) lazyGlobal(name, library, member string) {
	a.engine.DefineLazy(a.rt.GlobalObject(), name, func() goja.Value {
		if member == "" {
			return a.library(library)
		}
		return a.library(library).(*goja.Object).Get(member)
	})
}

// codedError returns an error with one of Node's codes, to panic with.
func (a *API) codedError(kind, code, message string) *goja.Object {
	err := a.engine.NewError(kind, message)
	_ = err.Set("code", code)
	return err
}

// callback checks that v is a function.
func (a *API) callback(v goja.Value) goja.Value {
	if !js.IsFunction(v) {
		panic(a.codedError("TypeError", "ERR_INVALID_ARG_TYPE",
			`The "callback" argument must be of type function. Received `+a.printer.Inspect(v, a.printer.Defaults())))
	}
	return v
}
