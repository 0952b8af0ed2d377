package browser

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
	"github.com/frameloop/frameloop/internal/webapi/navigation"
	"github.com/frameloop/frameloop/internal/webapi/navigator"
	"github.com/frameloop/frameloop/internal/webapi/nodes"
	"github.com/frameloop/frameloop/internal/webapi/performance"
	"github.com/frameloop/frameloop/internal/webapi/random"
	"github.com/frameloop/frameloop/internal/webapi/urls"
	windowapi "github.com/frameloop/frameloop/internal/webapi/window"
)

// installSharedPlatform adds the APIs, apart from those of the loop, that windows and workers both have.
func (l *eventLoop) installSharedPlatform() {
	r := l.realm
	l.timeline = performance.Install(r)
	urls.Install(r)
	blobs.Install(r, l.events, l.objectURLs)
	encoding.Install(r)
	navigator.Install(r)
	random.Install(r, l.options.Seed+uint64(r.TimeOrigin))
}

// installPlatform adds those that only a window has.
func (w *window) installPlatform() {
	r := w.realm
	windowapi.Install(r, windowapi.Page{Width: w.options.Width, Height: w.options.Height})
	w.history = navigation.Install(r, w.events, navigation.Page{Document: w.document, URL: &w.url, ScrollTo: w.scrollToFragment})
	w.printer.Platform = func(o *idl.Object) (string, bool) {
		if o == r.Global.Object() {
			return "Window {…}", true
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
