package browser

import (
	"time"

	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// parserBudget is how long Chromium parses the body, its scripts included, before it lets other tasks run.
const parserBudget = 10 * time.Millisecond

// A loader takes a document from its first tag to the load event.
type loader struct {
	*window
	parser     *markup.Parser
	readyState string
	// next is what the loader does when it is next woken, or nil while it is running or is done.
	next  func()
	began time.Duration // when it was last woken

	main     *script   // a bare script, which runs as if it ended the body
	blocking *script   // the parser waits for this one
	deferred []*script // these run when parsing is over
	inOrder  []*script // inserted with async = false
	current  *script
	parsing  bool // the parser is waiting for the running script to end

	sheets        int // style sheets on their way, which scripts and frames wait for
	delays        int // things on their way that the load event waits for
	parsed        bool
	contentLoaded bool
	loaded        bool
	observed      bool // a script can tell when the steps after parsing happen
}

// later goes on with step in a task of its own.
func (l *loader) later(via string, step func()) {
	l.tasks.Post(&tasks.Task{Queue: trace.Parser, Via: via, Topic: l.topic(), Steps: func() {
		l.next = step
		l.wake()
	}})
}

// wake lets the loader see whether what it was waiting for has come.
func (l *loader) wake() {
	if step := l.next; step != nil {
		l.next, l.began = nil, l.clock.Now()
		step()
	}
	if l.frame == nil && l.sheets == 0 && (l.document.Body() != nil || l.readyState != "loading") {
		l.pacer.Unblock()
	}
}

// parse builds the tree, and stops at each script, which so sees only what comes before it.
// https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag
func (l *loader) parse() {
	for ranScript := false; ; {
		s := l.blocking
		switch {
		case s != nil && (!s.ready || l.sheets > 0):
			l.next = l.parse
			return
		case ranScript && (l.overBudget() || s != nil && l.pauses(clock.TheParser, clock.Label{Noun: clock.TheNextScript})):
			l.later(trace.ViaParse, l.parse)
			return
		case s != nil:
			l.blocking, l.parsing, ranScript = nil, true, true
			l.execute(s)
			l.parsing = false
		case !l.parseToNextScript():
			l.parsed = true
			l.later(trace.ViaEndOfParsing, l.finishParsing)
			return
		}
	}
}

func (l *loader) overBudget() bool {
	return l.document.Body() != nil && l.clock.Now()-l.began >= parserBudget
}

// parseToNextScript reports whether there was one.
func (l *loader) parseToNextScript() bool {
	element, err := l.parser.Next()
	l.realm.Check(err)
	switch {
	case element != nil:
		l.engine.Checkpoint() // observers hear of what was parsed before the script sees it
		l.prepare(element)
	case l.main != nil:
		l.schedule(l.main)
		l.main = nil
	default:
		return false
	}
	return true
}

// https://html.spec.whatwg.org/multipage/parsing.html#the-end
func (l *loader) finishParsing() {
	l.timeline.Reach("domInteractive")
	l.setReadyState("interactive")
	l.runDeferredScripts()
}

func (l *loader) runDeferredScripts() {
	for len(l.deferred) > 0 {
		s := l.deferred[0]
		if !s.ready || l.sheets > 0 {
			l.next = l.runDeferredScripts
			return
		}
		l.deferred = l.deferred[1:]
		l.execute(s)
		if len(l.deferred) > 0 && l.pauses(clock.TheParser, clock.Label{Noun: clock.TheNextDeferredScript}) {
			l.later(trace.ViaDeferredScripts, l.runDeferredScripts)
			return
		}
	}
	l.thenFire("DOMContentLoaded", l.fireContentLoaded)
}

// thenFire goes on in the same task, as Chromium does, or in a new one, as the standard does.
func (l *loader) thenFire(event string, step func()) {
	if l.pauses(clock.TheBrowser, clock.Label{Name: event}) {
		l.later(event, step)
	} else {
		step()
	}
}

func (l *loader) fireContentLoaded() {
	l.timeline.Reach("domContentLoadedEventStart")
	l.events.Dispatch(l.document.Node, events.Init{Type: "DOMContentLoaded", Bubbles: true})
	l.timeline.Reach("domContentLoadedEventEnd")
	l.contentLoaded = true
	if l.delays == 0 {
		l.thenFire("load", l.fireLoad)
	}
}

func (l *loader) fireLoad() {
	if l.loaded || l.delays > 0 {
		return
	}
	l.loaded = true
	l.timeline.Reach("domComplete")
	l.setReadyState("complete")
	l.timeline.Reach("loadEventStart")
	l.events.Dispatch(l.events.Global, events.Init{Type: "load", ShownTarget: l.document.Node})
	l.timeline.Reach("loadEventEnd")
	l.events.Dispatch(l.events.Global, events.Init{
		Class: "PageTransitionEvent", Type: "pageshow", Bubbles: true, Cancelable: true, ShownTarget: l.document.Node,
	})
	l.cssom.DocumentLoaded()
	if l.frame != nil {
		l.frame.loaded(l.window)
	} else {
		l.user.start()
	}
}

// delayLoad holds back the load event until the function that it returns is called.
// https://html.spec.whatwg.org/multipage/parsing.html#delay-the-load-event
func (l *loader) delayLoad() (release func()) {
	l.delays++
	return func() {
		if l.delays--; l.delays == 0 && l.contentLoaded && !l.loaded {
			l.later("load", l.fireLoad)
		}
	}
}

func (l *loader) setReadyState(state string) {
	l.readyState = state
	l.events.Fire(l.document.Node, "readystatechange")
}
