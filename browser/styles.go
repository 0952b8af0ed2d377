package browser

import (
	"cmp"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/project"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/internal/webapi/cssom"
	"github.com/frameloop/frameloop/internal/webapi/input"
	"github.com/frameloop/frameloop/trace"
)

// installStyles adds the CSS bindings, and fetches the sheets that link elements name.
func (w *window) installStyles() {
	w.cssom = cssom.Install(w.realm, w.events, cssom.Page{
		Pipeline: w.pipeline, RequestFrame: w.pacer.Request,
		LastVsync: func() time.Duration {
			display := w.pacer.Display()
			return display.Time(display.Last(w.tasks.Began()))
		},
	})
	w.pipeline.Style().Import = w.importSheet
	host.Watch(w.document, host.Watcher{
		Connected: func(element *dom.Node) {
			// Departure: a style element that the parser makes fires no load event.
			if element.Tag() == "style" && !w.engine.StackEmpty() {
				w.realm.QueueTask(trace.DOMManipulation, "style", func() { w.events.Fire(element, "load") })
			}
			w.fetchSheet(element)
		},
		Attribute: func(c host.AttributeChange) {
			if c.Name == "href" && c.Old != c.New || c.Name == "rel" && c.Old != c.New || c.Name == "disabled" && c.Removed {
				w.fetchSheet(c.Element)
			}
		},
	})
}

func (w *window) computedValue(element *dom.Node, property string) string {
	return w.cssom.ComputedValue(element, property)
}

// fetchSheet holds back the load event for a link's sheet. If the parser made
// the link, scripts and frames wait too, so that they never see the page without it.
// https://html.spec.whatwg.org/multipage/links.html#link-type-stylesheet
func (w *window) fetchSheet(link *dom.Node) {
	if !style.LinksToSheet(link) {
		return
	}
	href := link.Attr("href")
	url, err := w.client.Resolve(href)
	if err != nil {
		w.tracer.Gap(trace.Gap{Kind: trace.BadURL, Via: "link", Subject: href, Pos: w.positionOf(link)})
		w.realm.QueueTask(trace.DOMManipulation, "link", func() { w.events.Fire(link, "error") })
		return
	}
	engine, l := w.pipeline.Style(), w.loader
	release := l.delayLoad()
	blocks := w.engine.StackEmpty() && css.ParseMedia(link.Attr("media")).Matches(engine.Viewport())
	if blocks {
		l.sheets++
	}
	unused := func() bool {
		return !input.Listens(link, "load") && !css.ParseMedia(link.Attr("media")).Matches(engine.Viewport())
	}
	request := network.Request{Via: "link", URL: url, Pos: w.positionOf(link), Dispensable: unused}
	w.client.Load(request, func(response network.Response, _ error) {
		if link.Attr("href") == href {
			outcome, file := "error", style.File{URL: url}
			if response.OK() {
				file = w.sheetFile(response)
			}
			if engine.SetLinkedSheet(link, file) && response.OK() {
				outcome = "load"
			}
			w.events.Fire(link, outcome)
		}
		if blocks {
			l.sheets--
			l.wake()
		}
		release()
	})
}

// Departure: an imported sheet arrives together with the one that imports it.
func (w *window) importSheet(reference, base string) (style.File, error) {
	url, err := w.server.Resolve(cmp.Or(base, w.client.Base()), reference)
	if err != nil {
		return style.File{}, err
	}
	if w.isSource(base) && !isPath(reference) && !w.project.IsFile(nameOf(url)) {
		if name := w.project.Resolve(reference, nameOf(base), project.Style); name != "" {
			url = network.URLOf(name)
		}
	}
	response, _ := w.client.LoadAtOnce(network.Request{Via: "@import", URL: url})
	if !response.OK() {
		return style.File{}, network.NotLoaded(url)
	}
	return w.sheetFile(response), nil
}

func (w *window) sheetFile(response network.Response) style.File {
	text := w.fileSource(response, w.decodeClassic).Text
	return style.File{URL: response.URL, Name: response.File, Text: text}
}
