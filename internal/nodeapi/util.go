package nodeapi

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/hashicorp/go-envparse"

	"github.com/frameloop/frameloop/internal/js/inside/class"
)

// Util returns the natives of util.js and assert.js.
func (n natives) Util() map[string]any {
	a := n.api
	names := map[class.Class]string{
		class.Error: "Error", class.Date: "Date", class.RegExp: "RegExp", class.Map: "Map", class.Set: "Set", class.Weak: "Weak",
		class.MapIterator: "MapIterator", class.SetIterator: "SetIterator", class.Promise: "Promise", class.Boxed: "Boxed",
		class.ArrayBuffer: "ArrayBuffer", class.TypedArray: "TypedArray", class.DataView: "DataView", class.Proxy: "Proxy",
	}
	return map[string]any{
		"classOf": func(v goja.Value) string {
			if o, ok := v.(*goja.Object); ok {
				return names[class.Of(o)]
			}
			return ""
		},
		"formatWith": func(call goja.FunctionCall) goja.Value {
			return a.rt.ToValue(a.printer.FormatWith(a.printer.ReadOptions(call.Argument(0)), call.Arguments[1:]...))
		},
		"prefer":   func(options goja.Value) { a.printer.Preferred = options },
		"parseEnv": func(text string) (map[string]string, error) { return envparse.Parse(strings.NewReader(text)) },
		// callSite returns the script's running line, and the column in it.
		"callSite": func() []any {
			pos := a.engine.Here()
			if lines := strings.Split(a.Machine.shown[pos.File], "\n"); pos.Line > 0 && int(pos.Line) <= len(lines) {
				return []any{lines[pos.Line-1], pos.Column - 1}
			}
			return []any{"", 0}
		},
	}
}
