package nodeapi

import (
	"bytes"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/webapi/fetch"
)

// Fetch returns the natives of internal/fetch.js.
func (n natives) Fetch() map[string]any {
	a := n.api
	return map[string]any{
		"received": func(response goja.Value, url string, status int, redirected bool, fields []string) goja.Value {
			fetch.Received(a.realm, response, url, status, redirected, fields)
			return response
		},
		"data": func(url string) any {
			if response, _ := a.Machine.Routes.Get(url); response.OK() {
				return map[string]any{"body": a.rt.NewArrayBuffer(bytes.Clone(response.Body)), "type": response.Type}
			}
			return nil
		},
	}
}
