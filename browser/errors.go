package browser

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
func (l *eventLoop) uncaught(err *js.Error) {
	if !l.events.ReportError(err) {
		l.unhandled(err)
	}
}

func (l *eventLoop) hint(m words.Message) { l.tracer.Hint(trace.Position{}, m) }

// printError tells the user of an error that no script dealt with.
func (l *eventLoop) printError(event trace.Event, message string) {
	l.uncaughts++
	event.Kind = trace.Error
	l.tracer.Emit(event)
	name, _ := strings.CutPrefix(message, "ReferenceError: ")
	name, missing := strings.CutSuffix(name, " is not defined")
	if missing && slices.Contains(nodeGlobals, name) {
		l.hint(words.Say("hint.node-global").Text("name", name))
	}
}

var nodeGlobals = []string{
	"process", "require", "setImmediate", "clearImmediate", "module", "exports", "global", "Buffer", "__dirname", "__filename",
}

func (l *eventLoop) printUncaught(err *js.Error) {
	l.engine.StopIfLimit(err)
	l.printError(trace.Event{Pos: err.Pos, Text: "Uncaught " + err.Report()}, err.Message())
}

// notifyAboutRejections follows each microtask checkpoint. The task that it
// queues gives other tasks a last chance to add a handler.
// https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises
func (l *eventLoop) notifyAboutRejections() {
	rejections := l.engine.TakeRejections()
	if len(rejections) == 0 {
		return
	}
	l.rejectionNotices.queued++
	l.queueTask(trace.DOMManipulation, "unhandledrejection", func() {
		l.rejectionNotices.run++
		for _, r := range rejections {
			if r.Handled {
				continue
			}
			if l.fireRejectionEvent("unhandledrejection", r) {
				err := l.engine.RejectionError(r)
				l.engine.StopIfLimit(err)
				l.printError(trace.Event{Via: "unhandledrejection", Pos: err.Pos, Text: "Uncaught (in promise) " + err.Report()}, err.Message())
			}
			r.Reported = true
		}
	})
}

func (l *eventLoop) rejectionHandled(r *js.Rejection) {
	l.queueTask(trace.DOMManipulation, "rejectionhandled", func() { l.fireRejectionEvent("rejectionhandled", r) })
}

func (l *eventLoop) fireRejectionEvent(eventType string, r *js.Rejection) (notCanceled bool) {
	return l.events.Dispatch(l.events.Global, events.Init{
		Class: "PromiseRejectionEvent", Type: eventType, Cancelable: eventType == "unhandledrejection",
		Fields: events.Fields{"promise": r.Promise, "reason": r.Reason},
	})
}
