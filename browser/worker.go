package browser

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/loop/thread"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/messaging"
	"github.com/frameloop/frameloop/trace"
)

const threadStartUp = 2 * time.Millisecond

// A worker is the Worker object that a page holds, and the thread behind it.
// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
type worker struct {
	events.Target
	workerLoop
	thread    thread.Thread
	url, name string
	isModule  bool
	ran       bool // its script has begun, or has failed to load
	outside   *messaging.Port
	line      tasks.Line // of its messages and its errors
	loading   *tasks.Task
}

func (l *eventLoop) describeWorker(i *idl.Interface) {
	m := idl.On[*worker](i)
	m.Constructor(1, l.newWorker)
	m.Action("postMessage", 1, func(w *worker, c idl.Call) { w.outside.PostMessage(c) })
	m.Action("terminate", 0, func(w *worker, _ idl.Call) { w.terminate() })
	l.events.Handlers(i, "message", "messageerror", "error")
}

func (l *eventLoop) newWorker(c idl.Call) *worker {
	url, err := l.client.Resolve(c.Arg(0).String())
	if err != nil {
		panic(c.Exception("SyntaxError", err.Error()))
	}
	if l.threads++; l.threads > thread.Most {
		l.engine.StopAtLimit(words.Say("runaway.workers").Int("running", thread.Most), "")
	}
	options := c.Arg(1).Dict()
	w := &worker{workerLoop: workerLoop{parent: l}, url: url, name: options.Get("name").StringOr("")}
	w.isModule = options.Get("type").Enum("WorkerType", "classic", "module") == "module"
	w.outside, w.line = l.messaging.NewWorkerPort(w)
	l.workers = append(l.workers, w)
	w.loading = l.client.Load(network.Request{Via: "Worker", URL: url}, func(response network.Response, _ error) {
		if !response.OK() {
			l.events.Fire(w, "error")
			w.terminate()
			return
		}
		l.realm.Check(w.start(response))
	})
	return w
}

// https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
func (w *worker) start(response network.Response) (err error) {
	parent := w.parent
	clock := parent.clock.Fork()
	base := func() string { return w.url }
	if strings.HasPrefix(w.url, "blob:") || strings.HasPrefix(w.url, "data:") {
		base = parent.client.Base // nothing can be relative to those
	}
	if w.loop, err = parent.newEventLoop("DedicatedWorkerGlobalScope", clock, parent.tracer.Fork(clock), base); err != nil {
		return err
	}
	l := w.loop
	l.tracer.Emit(trace.Event{Kind: trace.Begin, Name: w.url})
	l.unhandled, l.messaging.Woken = w.forwardError, w.thread.Wake
	inside := l.messaging.OtherEnd(w.outside, l.events.Global)
	w.installScope(inside)

	decode := l.decodeClassic
	if w.isModule {
		decode = files.DecodeUTF8
	}
	source := l.sourceOf(response, decode)
	l.tasks.Deliver(&tasks.Task{Queue: trace.Parser, Via: "Worker", Steps: func() {
		if w.ran = !w.isModule; w.ran {
			l.runScript(source)
			inside.Start()
			return
		}
		module := l.modules.Inline(source)
		module.Load(func(err error) {
			if w.ran = true; err != nil {
				w.tellParent(func() { parent.events.Fire(w, "error") })
				return
			}
			l.runModule(module)
			inside.Start()
		})
	}}, clock.Now()+threadStartUp)
	l.tasks.Join(parent.tasks, w.thread.Wake)
	w.thread.Start(&w.workerLoop, parent.clock, clock)
	return nil
}

func (w *worker) installScope(inside *messaging.Port) {
	l, r := w.loop, w.loop.realm
	r.Global.Replaceable("name", func() idl.Value { return r.String(w.name) })
	r.Global.Value("location", func() idl.Value { return r.Engine.Internal("url", "return new URL(url)", r.String(w.url)) })
	r.Global.Action("postMessage", 1, inside.PostMessage)
	r.Global.Action("close", 0, func(idl.Call) { w.closing = true })
	r.Global.Action("importScripts", 0, w.importScripts)
	r.Alias("WorkerGlobalScope", "DedicatedWorkerGlobalScope")
	l.events.GlobalHandlers("message", "messageerror", "error", "unhandledrejection", "rejectionhandled")
}

// https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
func (w *worker) importScripts(c idl.Call) {
	l := w.loop
	if w.isModule {
		panic(c.TypeError("Module scripts don't support importScripts()."))
	}
	for i := range c.Args {
		url, err := l.client.Resolve(c.Arg(i).String())
		if err != nil {
			panic(c.Exception("SyntaxError", err.Error()))
		}
		response, err := l.client.LoadBlocking(network.Request{Via: "importScripts", URL: url})
		if err != nil || !response.OK() {
			panic(c.Exception("NetworkError", fmt.Sprintf("The script at '%s' failed to load.", url)))
		}
		if _, thrown := l.engine.RunScript(l.sourceOf(response, l.decodeClassic)); thrown != nil {
			thrown.Throw()
		}
	}
}

// forwardError offers an error to the Worker object, and then to its owner's global.
// https://html.spec.whatwg.org/multipage/workers.html#runtime-script-errors-2
func (w *worker) forwardError(err *js.Error) {
	w.loop.engine.StopIfLimit(err)
	parent, r := w.parent, w.parent.realm
	message, report, pos := err.Message(), err.Report(), err.Pos
	w.tellParent(func() {
		init := events.Init{Class: "ErrorEvent", Type: "error", Cancelable: true, Fields: events.Fields{
			"message": r.String("Uncaught " + message), "filename": r.String(w.url),
			"lineno": r.Int(int(pos.Line)), "colno": r.Int(int(pos.Column)), "error": idl.Null(),
		}}
		if parent.events.Dispatch(w, init) && parent.events.Dispatch(parent.events.Global, init) {
			parent.printError(trace.Event{Pos: pos, Text: "Uncaught " + report}, message)
		}
	})
}

func (w *worker) tellParent(steps func()) {
	task := &tasks.Task{Queue: trace.Messages, Line: w.line, Via: "error", Steps: steps}
	w.parent.tasks.Deliver(task, w.loop.clock.Now()+thread.Delay)
}

// https://html.spec.whatwg.org/multipage/workers.html#terminate-a-worker
func (w *worker) terminate() {
	parent := w.parent
	if i := slices.Index(parent.workers, w); i >= 0 {
		parent.workers = slices.Delete(parent.workers, i, i+1)
		parent.threads--
		parent.tasks.Cancel(w.loading)
		w.outside.Close()
		w.thread.Kill()
	}
}

func (l *eventLoop) terminateWorkers() {
	for len(l.workers) > 0 {
		l.workers[0].terminate()
	}
}
