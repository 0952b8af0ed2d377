package browser

import (
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/esm"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/trace"
)

// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script
func (l *eventLoop) runScript(source js.Source) {
	l.realm.Run(nil, func() *js.Error {
		_, err := l.engine.RunScript(source)
		return err
	})
}

// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-module-script
func (l *eventLoop) runModule(module *esm.Module) {
	l.realm.Run(nil, func() *js.Error {
		module.Run(l.uncaught)
		return nil
	})
}

// A decoder is decodeClassic, or files.DecodeUTF8 for a module.
type decoder func(data []byte) (text string, lossy bool)

func (l *eventLoop) decodeClassic(data []byte) (string, bool) { return files.Decode(data, l.encoding) }

func (l *eventLoop) moduleHost() esm.Host {
	fetch := func(punctual bool) func(string, func(js.Source, error)) {
		return func(url string, done func(js.Source, error)) {
			l.fetchSource(network.Request{Via: "import", URL: url, Punctual: punctual}, files.DecodeUTF8, func(source js.Source, err error) {
				done(l.withEnvironment(source), err)
			})
		}
	}
	return esm.Host{
		Resolve: l.resolveSpecifier,
		// Nothing of a graph runs until all of it has come, so a search need delay only its first file.
		Fetch: fetch(false), FetchImported: fetch(true),
		Foreign: l.foreignModule, Meta: l.extendMeta,
		Later: func(steps func()) { l.queueTask(trace.Networking, "import", steps) },
	}
}

// fetchSource gets a script's text.
// Departure: its media type is not checked.
func (l *eventLoop) fetchSource(request network.Request, decode decoder, done func(js.Source, error)) {
	l.client.Load(request, func(response network.Response, _ error) {
		if !response.OK() {
			done(js.Source{}, network.NotLoaded(request.URL))
			return
		}
		done(l.sourceOf(response, decode), nil)
	})
}

func (l *eventLoop) sourceOf(response network.Response, decode decoder) js.Source {
	if scheme, _, _ := strings.Cut(response.URL, ":"); scheme == "blob" || scheme == "data" {
		source := l.generatedSource(scheme, files.Text(response.Body))
		source.URL = response.URL
		return source
	}
	return l.inProject(l.fileSource(response, decode))
}

// fileSource decodes a script or a style sheet, and tells the user once if that loses some of it.
func (l *eventLoop) fileSource(response network.Response, decode decoder) js.Source {
	text, lossy := decode(response.Body)
	if lossy && l.urls[response.File] == "" {
		l.hint(files.Garbled(response.File, text))
	}
	return l.newSource(response.File, text, response.URL)
}

// generatedSource names a script that has no file of its own.
func (l *eventLoop) generatedSource(what, text string) js.Source {
	l.generated++
	return l.newSource(fmt.Sprintf("<%s %d>", what, l.generated), text, l.client.Base())
}

func (l *eventLoop) newSource(file, text, url string) js.Source {
	l.urls[file], text = url, files.Unfence(text)
	l.tracer.Emit(trace.Event{Kind: trace.Source, Pos: trace.Position{File: file}, Text: text})
	return js.Source{Text: text, Pos: trace.Position{File: file, Line: 1, Column: 1}, URL: url}
}
