package nodeapi

import (
	"errors"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// ErrExit is the reason that the engine stops with when the process ends.
var ErrExit = errors.New("the process has exited")

// Node's own exit codes.
const (
	exitUncaught       = 1
	exitFailedHandler  = 7
	exitUnsettledAwait = 13
)

// lifecycle is the state of the process as a whole.
type lifecycle struct {
	exitCode    goja.Value // nil until it is set
	exiting     bool
	hasWritten  bool
	printed     int // lines
	handledLate []*js.Rejection
}

// emit emits an event on process, and reports whether anything listened.
func (a *API) emit(event string, args ...goja.Value) bool {
	process, ok := a.libraries["process"].(*goja.Object)
	return ok && a.engine.Invoke(process.Get("emit"), process, append([]goja.Value{a.rt.ToValue(event)}, args...)...).ToBoolean()
}

// ExitCode returns the status that the process would end with.
func (a *API) ExitCode() int {
	if js.IsNullish(a.exitCode) {
		return 0
	}
	return int(a.exitCode.ToInteger() & 0xff)
}

func (a *API) codeArgument() goja.Value {
	if js.IsNullish(a.exitCode) {
		return a.rt.ToValue(0)
	}
	return a.exitCode
}

// BeforeExit returns the job that tells the script that the loop has nothing left to do.
func (a *API) BeforeExit() Job {
	return Job{Via: "beforeExit", Run: func() { a.emit("beforeExit", a.codeArgument()) }}
}

// Exit ends a process whose loop has finished. It does not return.
func (a *API) Exit() {
	if a.main != nil && a.main.Awaiting() && js.IsNullish(a.exitCode) {
		a.print(trace.Event{Kind: trace.Console, Name: "warn", Text: "Warning: Detected unsettled top-level await in " + a.nameOf(a.Launch.File)})
		a.exitCode = a.rt.ToValue(exitUnsettledAwait)
	}
	a.engine.Tracer().Start(trace.Event{Work: trace.Task, Via: "exit"})
	if err := a.engine.Try(a.emitExit); err != nil {
		a.Uncaught(err)
	}
	a.engine.RunMicrotasks()
	a.engine.Stop(ErrExit)
}

func (a *API) emitExit() {
	if !a.exiting {
		if a.exiting = true; a.Launch.Worker {
			a.self.flush(stdout)
			a.self.flush(stderr)
		}
		a.emit("exit", a.codeArgument())
	}
}

// Uncaught handles an exception that nothing caught. It returns only if the script listens for uncaughtException.
func (a *API) Uncaught(err *js.Error) { a.raise(err, err.Value, "uncaughtException") }

func (a *API) raise(err *js.Error, value goja.Value, origin string) {
	handled, code := false, exitUncaught
	if failure := a.engine.Try(func() {
		a.emit("uncaughtExceptionMonitor", value, a.rt.ToValue(origin))
		handled = a.emit("uncaughtException", value, a.rt.ToValue(origin))
	}); failure != nil {
		err, origin, code, a.exiting = failure, "", exitFailedHandler, true
	}
	if handled {
		// Node skips the ticks after an exception, and makes sure of another turn for them.
		a.loop.SetImmediate(Job{Via: "uncaughtException", Run: func() {}})
		return
	}
	a.engine.StopIfLimit(err)
	if report := a.report(err, origin); a.Launch.Worker {
		a.self.fail(value, report)
	} else {
		a.print(report)
		a.hintAt(report)
	}
	a.exitCode = a.rt.ToValue(code)
	_ = a.engine.Try(a.emitExit) // nothing more can be done about a second exception
	a.engine.Stop(ErrExit)
}

// report returns the event that tells of an exception which ends the loop.
func (a *API) report(err *js.Error, origin string) trace.Event {
	if first, ok := a.engine.Attached(err.Value).(workerReport); ok {
		return trace.Event(first)
	}
	event := trace.Event{Kind: trace.Error, Pos: err.Pos, Text: "Uncaught "}
	if origin == "unhandledRejection" {
		event.Via, event.Text = "unhandledrejection", "Uncaught (in promise) "
	}
	text := err.Report()
	if o, ok := err.Value.(*goja.Object); ok && class.Of(o) != class.Error {
		_ = a.engine.Try(func() { text = a.printer.Format(o) + text[len(err.Message()):] })
	}
	event.Text += text
	return event
}

func (a *API) hintAt(report trace.Event) {
	for _, name := range []string{"window", "document", "requestAnimationFrame", "requestIdleCallback", "MutationObserver", "fetch"} {
		if strings.HasPrefix(streamText(report), "ReferenceError: "+name+" is not defined") {
			a.engine.Tracer().Hint(report.Pos, words.Say("hint.browser-global").Text("name", name))
		}
	}
}

// ReportRejections tells the script of the promises that were rejected with no
// handler, or got one late. It reports whether there were any.
func (a *API) ReportRejections() bool {
	late, unhandled := a.handledLate, a.engine.TakeRejections()
	a.handledLate = nil
	for _, r := range late {
		a.guarded(func() { a.emit("rejectionHandled", r.Promise) })
	}
	for _, r := range unhandled {
		if !r.Handled {
			r.Reported = true
			a.Within(r.Continuation, func() { a.guarded(func() { a.reportRejection(r) }) })
		}
	}
	return len(late)+len(unhandled) > 0
}

func (a *API) guarded(run func()) {
	if err := a.engine.Try(run); err != nil {
		a.Uncaught(err)
	}
}

func (a *API) reportRejection(r *js.Rejection) {
	if a.emit("unhandledRejection", r.Reason, r.Promise) {
		return
	}
	err, value := a.engine.RejectionError(r), r.Reason
	if a.Node10 {
		a.print(trace.Event{Kind: trace.Console, Name: "warn", Via: "unhandledrejection", Pos: err.Pos, Text: "UnhandledPromiseRejectionWarning: " + err.Report()})
		return
	}
	if o, ok := value.(*goja.Object); !ok || o.Get("stack") == nil {
		wrapped := a.codedError("Error", "ERR_UNHANDLED_REJECTION", `A promise was rejected with the reason "`+err.Message()+`", and nothing handled it.`)
		js.Define(wrapped, "name", a.rt.ToValue("UnhandledPromiseRejection"))
		value = wrapped
	}
	a.raise(err, value, "unhandledRejection")
}
