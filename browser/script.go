package browser

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/esm"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/trace"
)

// A script is a script element on its way to running, or the main file if that is a bare script.
type script struct {
	element *dom.Node // nil for the main file
	// url is "" for an inline script.
	url      string
	isModule bool
	source   js.Source
	module   *esm.Module

	ready, failed bool
	whenReady     func()
}

// prepare decides whether a script element runs, and starts to fetch it.
// https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
func (l *loader) prepare(element *dom.Node) {
	flags := markup.ScriptOf(element)
	byParser := flags.ParserInserted
	flags.ParserInserted = false
	src, external := element.LookupAttr("src")
	text, kind := element.ChildText(), scriptType(element)
	if flags.AlreadyStarted || l.realm.ScriptsOff || !external && text == "" || !element.IsConnected() {
		return
	}
	if kind == "" {
		l.ignored.script(element)
		return
	}
	flags.AlreadyStarted, flags.ParserInserted = true, byParser
	s := &script{element: element, isModule: kind == "module"}
	switch {
	case element.Document() != l.document, kind == "classic" && element.HasAttr("nomodule"):
		return
	case kind == "importmap":
		l.addImportMap(text, l.positionOf(element))
		return
	case external:
		url, err := l.client.Resolve(src)
		if strings.TrimSpace(src) == "" || err != nil {
			l.tracer.Gap(trace.Gap{Kind: trace.BadURL, Via: trace.ViaScript, Subject: strconv.Quote(src), Pos: l.positionOf(element)})
			l.realm.QueueTask(trace.DOMManipulation, "error", func() { l.events.Fire(element, "error") })
			return
		}
		s.url = url
	default:
		s.source = js.Source{Text: text, Pos: markup.ContentPosition(element), URL: l.client.Base()}
		if s.source.Pos.File == "" || !byParser {
			s.source = l.generatedSource("inserted script", text)
		}
	}
	l.schedule(s)
}

// scriptType returns "classic", "module", "importmap", or "" for data that is not a script.
func scriptType(element *dom.Node) string {
	kind := strings.ToLower(strings.TrimSpace(element.Attr("type")))
	_, subtype, _ := strings.Cut(kind, "/")
	switch {
	case kind == "module", kind == "importmap":
		return kind
	case kind == "", slices.Contains([]string{"javascript", "ecmascript", "x-javascript", "x-ecmascript", "jscript"}, subtype):
		return "classic"
	}
	return ""
}

// schedule puts a script in the line that decides when it runs.
func (l *loader) schedule(s *script) {
	byParser, async, deferred, inOrder := true, false, s.isModule, false
	if s.element != nil {
		flags := markup.ScriptOf(s.element)
		byParser, async, inOrder = flags.ParserInserted, s.element.HasAttr("async"), flags.InOrder
		deferred = deferred || s.element.HasAttr("defer")
	}
	switch {
	case s.url == "" && !s.isModule:
		s.ready = true
		if byParser && l.current == nil {
			l.blocking = s
		} else {
			l.execute(s) // inserted or written by the script that is running
		}
		return
	case async || !byParser && !inOrder:
		release := l.delayLoad()
		s.whenReady = func() {
			l.tasks.Post(&tasks.Task{Queue: trace.DOMManipulation, Line: l.tasks.NewLine(), Via: trace.ViaAsyncScript, Steps: func() {
				l.execute(s)
				release()
			}})
		}
	case !byParser:
		release := l.delayLoad()
		l.inOrder = append(l.inOrder, s)
		s.whenReady = func() {
			l.runInOrderScripts()
			release()
		}
	case deferred:
		l.deferred, s.whenReady = append(l.deferred, s), l.wake
	default:
		l.blocking, s.whenReady = s, l.wake
	}
	l.fetchScript(s, byParser)
}

func (l *loader) runInOrderScripts() {
	for len(l.inOrder) > 0 && l.inOrder[0].ready {
		s := l.inOrder[0]
		l.inOrder = l.inOrder[1:]
		l.execute(s)
	}
}

// fetchScript gets a script, or a module and all that it imports. It is never ready before the next task.
func (l *loader) fetchScript(s *script, byParser bool) {
	finish := func(err error) {
		s.ready, s.failed = true, err != nil
		s.whenReady()
	}
	if !s.isModule {
		request := network.Request{Via: trace.ViaScript, URL: s.url, Pos: l.positionOf(s.element), Preloaded: byParser}
		encoding := files.Named(s.element.Attr("charset"), l.encoding)
		decode := func(data []byte) (string, bool) { return files.Decode(data, encoding) }
		l.fetchSource(request, decode, func(source js.Source, err error) {
			s.source = source
			finish(err)
		})
		return
	}
	if s.url == "" {
		s.module = l.modules.Inline(s.source)
	} else {
		s.module = l.modules.At(s.url)
	}
	starting := true
	s.module.Load(func(err error) {
		if starting {
			l.tasks.Post(&tasks.Task{Queue: trace.Parser, Via: trace.ViaModule, Steps: func() { finish(err) }})
		} else {
			finish(err)
		}
	})
	starting = false
}

// https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element
func (l *loader) execute(s *script) {
	if s.element != nil && s.element.Document() != l.document {
		return
	}
	if s.failed {
		l.fireAt(s, "error")
		return
	}
	outer := l.current
	l.current = s
	if s.isModule {
		l.runModule(s.module)
	} else {
		l.runScript(s.source)
	}
	l.current = outer
	if s.url != "" {
		l.fireAt(s, "load")
	}
}

func (l *loader) fireAt(s *script, eventType string) {
	if s.element != nil {
		l.events.Fire(s.element, eventType)
	}
}

// currentScript is document.currentScript.
func (l *loader) currentScript() *dom.Node {
	if s := l.current; s != nil && !s.isModule && s.element != nil && !s.element.InShadowTree() {
		return s.element
	}
	return nil
}

// writableParser returns the parser while it is waiting for a script, which may then use document.write.
func (l *loader) writableParser() *markup.Parser {
	if l.parsing && l.readyState == "loading" {
		return l.parser
	}
	return nil
}

// positionOf returns where an element is written, or else the statement that is running.
func (w *window) positionOf(element *dom.Node) trace.Position {
	return cmp.Or(markup.TagPosition(element), w.tracer.Here())
}
