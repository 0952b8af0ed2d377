package browser

import (
	"github.com/frameloop/frameloop/internal/network"
	"github.com/frameloop/frameloop/internal/webapi/canvas"
)

// installImages gives the page <canvas> and <img>. It needs the pipeline.
func (w *window) installImages() *canvas.Bindings {
	return canvas.Install(w.events, canvas.Page{
		Document: w.document,
		Resolve:  w.client.Resolve,
		Fetch: func(url string, done func(network.Response, error)) {
			w.client.Fetch("image", url, func(response network.Response, err error) {
				done(response, w.loadFailure(url, response, err))
			})
		},
		Read:      w.server.Get,
		DelayLoad: func() func() { return w.loader.delayLoad() },
		Box:       w.pipeline.Box,
		Repaint:   w.pipeline.Repaint,
		Resized:   w.pipeline.Resized,
	})
}
