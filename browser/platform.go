package browser

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/console"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
	"github.com/frameloop/frameloop/internal/webapi/fetch"
	"github.com/frameloop/frameloop/internal/webapi/indexeddb"
	"github.com/frameloop/frameloop/internal/webapi/matrix"
	"github.com/frameloop/frameloop/internal/webapi/messaging"
	"github.com/frameloop/frameloop/internal/webapi/navigation"
	"github.com/frameloop/frameloop/internal/webapi/navigator"
	"github.com/frameloop/frameloop/internal/webapi/nodes"
	"github.com/frameloop/frameloop/internal/webapi/performance"
	"github.com/frameloop/frameloop/internal/webapi/random"
	"github.com/frameloop/frameloop/internal/webapi/scheduler"
	"github.com/frameloop/frameloop/internal/webapi/sockets"
	"github.com/frameloop/frameloop/internal/webapi/streams"
	"github.com/frameloop/frameloop/internal/webapi/timers"
	"github.com/frameloop/frameloop/internal/webapi/urls"
	windowapi "github.com/frameloop/frameloop/internal/webapi/window"
	"github.com/frameloop/frameloop/internal/webapi/xpath"
)

// installLoopAPIs adds the ways in which windows and workers queue work, and report on it.
func (l *eventLoop) installLoopAPIs() {
	r := l.realm
	console.Install(l.printer)
	timers.Install(r, l.tasks, func(text string) { l.runScript(l.generatedSource("timer string", text)) })
	scheduler.Install(l.events, l.tasks, func() bool { return l.inIdleCallback != nil && l.inIdleCallback() })
	sockets.Install(l.events, l.client)
	l.messaging = messaging.Install(l.events, l.tasks, &l.channels)
	r.Define("Worker", "EventTarget", l.describeWorker)
	r.Global.Replaceable("self", func() idl.Value { return r.Global.Object() })
	r.Global.Replaceable("origin", func() idl.Value { return r.String(network.Origin) })
	r.Global.Attribute("isSecureContext", func() idl.Value { return r.Bool(true) }, nil)
	r.Global.Attribute("crossOriginIsolated", func() idl.Value { return r.Bool(false) }, nil)
	r.Global.Action("reportError", 1, func(c idl.Call) { l.uncaught(l.engine.ErrorOf(c.Args[0])) })
}

// installSharedPlatform adds the APIs, apart from those of the loop, that windows and workers both have.
func (l *eventLoop) installSharedPlatform() {
	r := l.realm
	l.timeline = performance.Install(r)
	urls.Install(r)
	flows := streams.Install(l.events)
	blobs.Install(r, l.events, flows, l.objectURLs)
	fetch.Install(l.events, flows, l.client)
	encoding.Install(r)
	indexeddb.Install(l.events, l.tasks, &l.databases, l.messaging.Wake)
	navigator.Install(r)
	random.Install(r, l.options.Seed+uint64(r.TimeOrigin))
}

// installPlatform adds those that only a window has.
func (w *window) installPlatform() {
	r := w.realm
	matrix.Install(r)
	xpath.Install(r)
	windowapi.Install(r, windowapi.Page{Width: w.options.Width, Height: w.options.Height})
	w.history = navigation.Install(r, w.events, navigation.Page{Document: w.document, URL: &w.url, ScrollTo: w.scrollToFragment, SaveScroll: w.saveScroll})
	w.printer.Platform = func(o *idl.Object) (string, bool) {
		if o == r.Global.Object() {
			return "Window {…}", true
		}
		if text, ok := w.printForeign(o); ok {
			return text, true
		}
		return nodes.Print(r, o)
	}
}

// navigate follows a link.
func (w *window) navigate(href string) { w.history.Navigate(href) }

// scrollToFragment brings an element to the top of the viewport. Nil stands for the top of the page.
func (w *window) scrollToFragment(element *dom.Node) {
	if element == nil {
		element = w.document.DocumentElement()
	}
	if element == nil {
		return
	}
	if box := w.pipeline.Box(element, "location"); box != nil {
		w.pipeline.ScrollIntoView(box, pipeline.Nearest, pipeline.Start)
	}
}
