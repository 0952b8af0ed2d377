package browser

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/webapi/input"
	"github.com/frameloop/frameloop/internal/webapi/media"
)

// installMedia lets <audio> and <video> fetch their files.
func (w *window) installMedia() {
	media.Install(w.events, media.Page{
		Document: w.document, Resolve: w.client.Resolve,
		Fetch: func(element *dom.Node, url string, done func(network.Response, error)) {
			unheard := func() bool { return !input.Listens(element, media.Progress()...) }
			w.client.Load(network.Request{Via: element.Tag(), URL: url, Pos: w.positionOf(element), Dispensable: unheard}, done)
		},
		DelayLoad: func() func() { return w.loader.delayLoad() },
	})
}
