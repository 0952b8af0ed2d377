package browser

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/webapi/input"
)

// installPreloads answers the links that ask for a file ahead of its use.
//
// Departure: the file's later use makes a request of its own.
// https://html.spec.whatwg.org/multipage/links.html#link-type-preload
func (w *window) installPreloads() {
	host.Watch(w.document, host.Watcher{
		Connected: w.preload,
		Attribute: func(c host.AttributeChange) {
			if c.Old != c.New && (c.Name == "href" || c.Name == "rel" || c.Name == "as") && c.Element.IsConnected() {
				w.preload(c.Element)
			}
		},
	})
}

func (w *window) preloads(link *dom.Node) bool {
	if link.Tag() != "link" || link.Attr("href") == "" {
		return false
	}
	rel := webtext.Fields(webtext.Lower(link.Attr("rel")))
	destinations := []string{"fetch", "font", "image", "script", "style", "track"}
	wanted := slices.Contains(rel, "preload") && slices.Contains(destinations, webtext.Lower(link.Attr("as"))) ||
		slices.Contains(rel, "modulepreload") || slices.Contains(rel, "prefetch")
	return wanted && !slices.Contains(rel, "stylesheet") && css.ParseMedia(link.Attr("media")).Matches(w.pipeline.Style().Viewport())
}

func (w *window) preload(link *dom.Node) {
	if !w.preloads(link) {
		return
	}
	href := link.Attr("href")
	url, err := w.client.Resolve(href)
	if err != nil {
		return
	}
	unheard := func() bool { return !input.Listens(link, "load") }
	request := network.Request{Via: "link", URL: url, Pos: w.positionOf(link), Dispensable: unheard}
	w.client.Load(request, func(response network.Response, _ error) {
		switch {
		case link.Attr("href") != href || !link.IsConnected() || !w.preloads(link):
		case response.OK():
			w.events.Fire(link, "load")
		default:
			w.events.Fire(link, "error")
		}
	})
}
