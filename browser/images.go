package browser

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/webapi/canvas"
	"github.com/frameloop/frameloop/internal/webapi/input"
	"github.com/frameloop/frameloop/trace"
)

// installImages gives the page <canvas> and <img>. It needs the pipeline.
func (w *window) installImages() *canvas.Bindings {
	return canvas.Install(w.events, canvas.Page{
		Document: w.document,
		Resolve:  w.client.Resolve,
		Fetch: func(image *dom.Node, url string, done func(network.Response, error)) {
			unheard := func() bool { return !input.Listens(image, "load") }
			w.client.Load(network.Request{Via: trace.ViaImage, URL: url, Pos: w.positionOf(image), Dispensable: unheard}, done)
		},
		Read:      w.server.Get,
		DelayLoad: func() func() { return w.loader.delayLoad() },
		Box:       w.pipeline.Box,
		Repaint:   w.pipeline.Repaint,
		Resized:   w.pipeline.Resized,
	})
}
