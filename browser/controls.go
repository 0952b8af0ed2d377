package browser

import (
	"github.com/frameloop/frameloop/internal/webapi/controls"
	"github.com/frameloop/frameloop/internal/webapi/input"
)

// installControls lets the page take input.
func (w *window) installControls() {
	page := w.inputPage()
	page.Navigate, page.RequestFrame = w.navigate, w.pacer.Request
	page.Editor, page.CaretIn, page.Selectable = w.nodes.Selection(), w.pipeline.CaretIn, w.pipeline.Selectable
	w.input = input.New(w.events, w.document, page)
	controls.Install(w.events, w.input, w.document)
}
