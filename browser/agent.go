package browser

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/console"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/js/inspect"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/fetch"
	"github.com/frameloop/frameloop/internal/webapi/messaging"
	"github.com/frameloop/frameloop/internal/webapi/performance"
	"github.com/frameloop/frameloop/internal/webapi/scheduler"
	"github.com/frameloop/frameloop/internal/webapi/timers"
	"github.com/frameloop/frameloop/trace"
)

// A session is what a page and its workers share.
type session struct {
	options    Options
	server     *network.Server
	chooser    *clock.Chooser
	channels   messaging.Broadcasts
	objectURLs *blobs.Store
	// running is the loop whose turn it is, and so the one that a limit has to unwind.
	running   *eventLoop
	threads   int // workers that are alive
	uncaughts int
	generated int               // scripts that came from no file
	urls      map[string]string // of the scripts, by file
}

// An eventLoop is one thread, the window's or a worker's: its clock, its queues and its scripts.
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop
type eventLoop struct {
	*session
	clock     *clock.Clock
	tracer    *tracer.Tracer
	tasks     *tasks.Scheduler
	engine    *js.Engine
	realm     *idl.Realm
	events    *events.Events
	printer   *inspect.Printer
	client    *network.Client
	messaging *messaging.Messaging
	timeline  *performance.Timeline
	imports   importMap
	encoding  encoding.Encoding // of its classic scripts and style sheets; a module is always UTF-8
	workers   []*worker

	// unhandled takes an error that the global's error event did not handle.
	unhandled func(*js.Error)
	// inIdleCallback reports whether an idle callback is running.
	inIdleCallback func() bool
}

// newEventLoop returns a thread whose global object has the named interface,
// and everything that windows and workers have in common.
func (s *session) newEventLoop(global string, clock *clock.Clock, t *tracer.Tracer, base func() string) (*eventLoop, error) {
	l := &eventLoop{session: s, clock: clock, tracer: t, imports: importMap{}, encoding: unicode.UTF8}
	limits := s.options.Limits
	l.tasks = tasks.New(tasks.Config{
		Clock: clock, Tracer: t, Chooser: s.chooser, Limits: limits,
		Stop: func(cause, flag string) { s.running.engine.StopAtLimit(words.Verbatim(cause), flag) },
	})
	l.tasks.Rivals = l.workerRivals
	l.client = &network.Client{Server: s.server, Tasks: l.tasks, Latency: s.options.Latency, Base: base}

	var err error
	seed := s.options.Seed + uint64(clock.Now()) // a worker's numbers are not the page's
	if l.engine, err = js.New(js.Config{Clock: clock, Tracer: t, Limits: limits, Seed: seed}); err != nil {
		return nil, err
	}
	l.engine.OnUncaught, l.engine.AfterCheckpoint, l.engine.OnRejectionHandled = l.uncaught, l.notifyAboutRejections, l.rejectionHandled
	l.engine.WatchGrowth(watchdog.Backlog(l.tasks.Len))
	l.engine.Modules = js.ModuleHost{
		Resolve: l.resolveSpecifier,
		Fetch: func(url string, done func(js.Source, error)) {
			l.fetchSource(network.Request{Via: "import", URL: url}, unicode.UTF8, done)
		},
		Later: func(steps func()) { l.queueTask(trace.Networking, "import", steps) },
	}
	l.realm = idl.NewRealm(idl.Host{
		Engine: l.engine, Clock: clock, Tracer: t, Limits: limits, TimeOrigin: clock.Now(),
		QueueTask: l.queueTask, SetTimer: l.setTimer, Uncaught: l.uncaught,
	})
	l.events = events.Install(l.realm, global)
	l.printer = &inspect.Printer{Engine: l.engine}
	l.installCommonAPIs()
	l.installSharedPlatform()
	return l, nil
}

func (l *eventLoop) installCommonAPIs() {
	r := l.realm
	console.Install(l.printer)
	timers.Install(r, l.tasks, func(text string) { l.runScript(l.generatedSource("timer string", text)) })
	scheduler.Install(l.events, l.tasks, func() bool { return l.inIdleCallback != nil && l.inIdleCallback() })
	fetch.Install(l.events, l.client)
	l.messaging = messaging.Install(l.events, l.tasks, &l.channels)
	r.Define("Worker", "EventTarget", l.describeWorker)
	r.Global.Replaceable("self", func() idl.Value { return r.Global.Object() })
	r.Global.Replaceable("origin", func() idl.Value { return r.String(network.Origin) })
	r.Global.Attribute("isSecureContext", func() idl.Value { return r.Bool(true) }, nil)
	r.Global.Attribute("crossOriginIsolated", func() idl.Value { return r.Bool(false) }, nil)
	r.Global.Action("reportError", 1, func(c idl.Call) { l.uncaught(l.engine.ErrorOf(c.Args[0])) })
}

func (l *eventLoop) queueTask(queue trace.Queue, via string, steps func()) {
	l.tasks.Post(&tasks.Task{Queue: queue, Via: via, Steps: steps})
}

func (l *eventLoop) setTimer(delay time.Duration, via string, steps func()) {
	task := &tasks.Task{Queue: trace.Timers, Via: via, Steps: steps}
	l.tasks.PostTimer(task, trace.Delay{Asked: delay, Due: l.clock.Now() + delay}, 0)
}

func (l *eventLoop) hint(text string) {
	l.tracer.Emit(trace.Event{Kind: trace.Hint, Text: text})
}

// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script
func (l *eventLoop) runScript(source js.Source) {
	l.realm.Run(nil, func() *js.Error {
		_, err := l.engine.RunScript(source)
		return err
	})
}

// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-module-script
func (l *eventLoop) runModule(module *js.Module) {
	l.realm.Run(nil, func() *js.Error {
		module.Run(l.uncaught)
		return nil
	})
}

// fetchSource gets a script's text.
func (l *eventLoop) fetchSource(request network.Request, from encoding.Encoding, done func(js.Source, error)) {
	l.client.Load(request, func(response network.Response, _ error) {
		if !response.OK() {
			done(js.Source{}, fmt.Errorf("could not load %s", request.URL))
			return
		}
		done(l.sourceOf(response, from), nil)
	})
}

func (l *eventLoop) sourceOf(response network.Response, from encoding.Encoding) js.Source {
	if scheme, _, _ := strings.Cut(response.URL, ":"); scheme == "blob" || scheme == "data" {
		source := l.generatedSource(scheme, files.Text(response.Body))
		source.URL = response.URL
		return source
	}
	return l.newSource(response.File, files.Decode(response.Body, from), response.URL)
}

// generatedSource names a script that has no file of its own.
func (l *eventLoop) generatedSource(what, text string) js.Source {
	l.generated++
	return l.newSource(fmt.Sprintf("<%s %d>", what, l.generated), text, l.client.Base())
}

func (l *eventLoop) newSource(file, text, url string) js.Source {
	l.urls[file] = url
	l.tracer.Emit(trace.Event{Kind: trace.Source, Pos: trace.Position{File: file}, Text: text})
	return js.Source{Text: text, Pos: trace.Position{File: file, Line: 1, Column: 1}, URL: url}
}
