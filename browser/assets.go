package browser

import (
	"fmt"
	neturl "net/url"
	"path"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/js/transpile"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/trace"
)

// asset returns what gives the value of an imported file that is not a script, as Vite does, or nil.
// One that is missing is left to be fetched, and to fail as any other module does.
func (l *eventLoop) asset(name, query string) func() idl.Value {
	r, extension := l.realm, strings.ToLower(path.Ext(name))
	address := strings.TrimPrefix(network.URLOf(name), network.Origin)
	asked, _ := neturl.ParseQuery(query) // what it cannot read asks for nothing
	if !l.project.IsFile(name) && !l.project.IsFile(path.Join(publicFolder, name)) {
		return nil
	}
	switch {
	case asked.Has("raw"), asked.Has("inline") && extension == ".css":
		return func() idl.Value { return r.String(l.textOf(name)) }
	case asked.Has("url"):
		return func() idl.Value { return r.String(address) }
	case asked.Has("worker"):
		return func() idl.Value {
			return l.engine.Internal("url", `return function (options) { return new Worker(url, { ...options, type: 'module' }); };`, r.String(address))
		}
	}
	switch extension {
	case "", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx":
		return nil
	case ".json":
		return func() idl.Value {
			return l.engine.Internal("text", "return JSON.parse(text);", r.String(l.textOf(name)))
		}
	case ".css":
		return func() idl.Value { return l.importStyles(name, address) }
	case ".scss", ".sass", ".less", ".styl", ".vue", ".svelte", ".astro", ".mdx":
		return func() idl.Value {
			l.tracer.QuietGap(trace.Gap{Kind: trace.NeedsCompiler, Via: "import", Subject: l.shownName(name)})
			panic(r.TypeError("Cannot import %s: it needs a compiler of its own", address))
		}
	}
	return func() idl.Value { return r.String(address) }
}

func (l *eventLoop) textOf(name string) string {
	response, _ := l.client.LoadAtOnce(network.Request{Via: "import", URL: network.URLOf(name)})
	if !response.OK() {
		panic(l.realm.TypeError("Failed to fetch the module %s", network.URLOf(name)))
	}
	text, _ := files.DecodeUTF8(response.Body)
	return text
}

// importStyles adds a sheet to the page. For a CSS module, it returns the class names.
func (l *eventLoop) importStyles(name, address string) (names idl.Value) {
	// An @import keeps the sheet's own URL, for what is relative to it, and its own lines.
	names, sheet := idl.Undefined(), "@import "+strconv.Quote(address)+";"
	if strings.HasSuffix(strings.ToLower(name), ".module.css") {
		result := transpile.Run(transpile.Job{Name: "/" + name, Text: l.textOf(name)})
		if problem := result.Problem; problem != nil {
			panic(l.engine.NewError("SyntaxError", fmt.Sprintf("%s:%d: %s", address, problem.Line, problem.Message)))
		}
		names, sheet = l.realm.Record(l.fieldsOf(result.Names)...), result.CSS
	}
	const body = `globalThis.document?.head.append(Object.assign(document.createElement('style'), { textContent: sheet }));`
	l.engine.Internal("sheet", body, l.realm.String(sheet))
	return names
}
