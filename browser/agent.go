package browser

import (
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/esm"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/js/inspect"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/messaging"
	"github.com/frameloop/frameloop/internal/webapi/performance"
	"github.com/frameloop/frameloop/trace"
)

// An eventLoop is one thread, the window's or a worker's: its clock, its queues and its scripts.
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop
type eventLoop struct {
	*session
	clock     *clock.Clock
	tracer    *tracer.Tracer
	tasks     *tasks.Scheduler
	engine    *js.Engine
	modules   *esm.Map
	realm     *idl.Realm
	events    *events.Events
	printer   *inspect.Printer
	client    *network.Client
	messaging *messaging.Messaging
	timeline  *performance.Timeline
	required  map[string]*idl.Object // the CommonJS modules, by name
	imports   importMap
	encoding  encoding.Encoding // of its classic scripts and style sheets; a module is always UTF-8
	workers   []*worker

	// unhandled takes an error that the global's error event did not handle.
	unhandled func(*js.Error)
	// inIdleCallback reports whether an idle callback is running.
	inIdleCallback func() bool
	// rejectionNotices counts the tasks that tell of unhandled rejections.
	rejectionNotices struct{ queued, run int }
}

// newEventLoop returns a thread whose global object has the named interface,
// and everything that windows and workers have in common.
func (s *session) newEventLoop(global string, clock *clock.Clock, t *tracer.Tracer, base func() string) (*eventLoop, error) {
	l := &eventLoop{session: s, clock: clock, tracer: t}
	limits := s.options.Limits
	l.tasks = tasks.New(tasks.Config{
		Clock: clock, Tracer: t, Chooser: s.chooser, Limits: limits,
		Stop: func(cause words.Message, flag string) { s.running.engine.StopAtLimit(cause, flag) },
	})
	l.tasks.Rivals = l.workerRivals
	return l, l.start(global, base)
}

// start makes a global object on the thread. A window's thread has one more for each frame.
func (l *eventLoop) start(global string, base func() string) error {
	s, clock, t, limits := l.session, l.clock, l.tracer, l.options.Limits
	l.imports, l.required, l.encoding = importMap{}, map[string]*idl.Object{}, unicode.UTF8
	l.client = &network.Client{Server: s.server, Tasks: l.tasks, Latency: s.options.Latency, Base: base, Fail: func(err error) { s.running.engine.Stop(err) }}
	l.client.Work = func(statements int) { l.engine.Work(statements) }

	var err error
	seed := s.options.Seed + uint64(clock.Now()) // a worker's numbers are not the page's
	if l.engine, err = js.New(js.Config{Clock: clock, Tracer: t, Limits: limits, Seed: seed}); err != nil {
		return err
	}
	l.engine.OnUncaught, l.engine.AfterCheckpoint, l.engine.OnRejectionHandled = l.uncaught, l.notifyAboutRejections, l.rejectionHandled
	l.engine.WatchGrowth(watchdog.Backlog(l.tasks.Len))
	l.modules = esm.Install(l.engine, l.moduleHost())
	l.realm = idl.NewRealm(idl.Host{
		Engine: l.engine, Clock: clock, Tracer: t, Limits: limits, TimeOrigin: clock.Now(),
		QueueTask: l.queueTask, SetTimer: l.setTimer, Uncaught: l.uncaught,
	})
	l.events = events.Install(l.realm, global)
	l.printer = &inspect.Printer{Engine: l.engine}
	l.installLoopAPIs()
	l.installSharedPlatform()
	return nil
}

func (l *eventLoop) queueTask(queue trace.Queue, via string, steps func()) {
	l.tasks.Post(&tasks.Task{Queue: queue, Via: via, Steps: steps})
}

func (l *eventLoop) setTimer(delay time.Duration, via string, steps func()) {
	task := &tasks.Task{Queue: trace.Timers, Via: via, Steps: steps}
	l.tasks.PostTimer(task, trace.Delay{Asked: delay, Due: l.clock.Now() + delay}, 0)
}
