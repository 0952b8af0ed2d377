package browser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/internal/webapi/urls"
	"github.com/frameloop/frameloop/trace"
)

const (
	// maxFrames bounds memory, since each document is a script engine of its own.
	maxFrames  = 256
	aboutBlank = "about:blank"
)

// A frame is an iframe that is in a document, with the window that it shows. All share one event loop.
// https://html.spec.whatwg.org/multipage/document-sequences.html#content-navigable
type frame struct {
	parent  *window
	element *dom.Node
	content *window // nil while it is blank and no script has asked for it
	loading *tasks.Task
	release func() // lets the parent's load event come
	removed bool
}

// nesting is a window's place among the others.
type nesting struct {
	frame    *frame // nil for the top
	children []*frame
	origin   string
	membrane
}

func (w *window) top() *window {
	for w.frame != nil {
		w = w.frame.parent
	}
	return w
}

// windows returns w and all that are inside it.
func (w *window) windows() []*window {
	all := []*window{w}
	for _, f := range w.children {
		if f.content != nil {
			all = append(all, f.content.windows()...)
		}
	}
	return all
}

func (w *window) frameOf(element *dom.Node) *frame {
	if i := slices.IndexFunc(w.children, func(f *frame) bool { return f.element == element }); i >= 0 {
		return w.children[i]
	}
	return nil
}

// installFrames loads the document's iframes, and tells scripts where their window stands.
func (w *window) installFrames() {
	r := w.realm
	var changed *dom.Node
	host.Watch(w.document, host.Watcher{
		Connected: w.addFrame,
		Removed:   func(_, _ *dom.Node) { w.removeFrames(func(f *frame) bool { return !f.element.IsConnected() }) },
		Attribute: func(c host.AttributeChange) {
			if c.Name == "srcdoc" || c.Name == "src" && !c.Element.HasAttr("srcdoc") {
				changed = c.Element
			}
		},
		Settled: func(element *dom.Node) {
			if element == changed {
				changed = nil
				if f := w.frameOf(element); f != nil {
					f.navigate()
				}
			}
		},
	})
	r.Global.Unforgeable("top", func() idl.Value { return w.windowProxy(nil) })
	r.Global.Replaceable("parent", func() idl.Value {
		if w.frame == nil {
			return w.windowProxy(nil)
		}
		return w.windowProxy(w.frame.parent.frame)
	})
	r.Global.Replaceable("length", func() idl.Value { return r.Int(len(w.children)) })
	r.Global.Attribute("frameElement", func() idl.Value {
		if f := w.frame; f != nil && f.parent.origin == w.origin {
			return w.adopt(f.parent, f.parent.realm.Node(f.element))
		}
		return idl.Null()
	}, nil)
	r.Extend(w.describeIFrame, "HTMLIFrameElement")
}

func (w *window) describeIFrame(i *idl.Interface) {
	m := idl.On[*dom.Node](i)
	m.Attribute("contentWindow", func(element *dom.Node) idl.Value {
		if f := w.frameOf(element); f != nil {
			return w.windowProxy(f)
		}
		return nil
	}, nil)
	m.Attribute("contentDocument", func(element *dom.Node) idl.Value {
		if f := w.frameOf(element); f != nil && f.window().origin == w.origin {
			return w.adopt(f.content, f.content.realm.Node(f.content.document.Node))
		}
		return nil
	}, nil)
}

// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#process-the-iframe-attributes
func (w *window) addFrame(element *dom.Node) {
	if element.Tag() != "iframe" || !element.IsConnected() || w.frameOf(element) != nil {
		return
	}
	f, index := &frame{parent: w, element: element}, len(w.children)
	w.children = append(w.children, f)
	display.Hold(element, f)
	if index == w.indexed {
		w.indexed++
		w.realm.Global.Replaceable(strconv.Itoa(index), func() idl.Value {
			if index < len(w.children) {
				return w.windowProxy(w.children[index])
			}
			return idl.Undefined()
		})
	}
	if f.address() == aboutBlank {
		w.events.Fire(element, "load")
	} else {
		f.navigate()
	}
}

func (w *window) removeFrames(match func(*frame) bool) {
	w.children = slices.DeleteFunc(w.children, func(f *frame) bool {
		if f.removed = match(f); f.removed {
			w.tasks.Cancel(f.loading)
			f.unload()
			f.stopDelaying()
		}
		return f.removed
	})
}

func (f *frame) address() string {
	source := strings.TrimSpace(f.element.Attr("src"))
	switch url, err := f.parent.client.Resolve(source); {
	case f.element.HasAttr("srcdoc"):
		return "about:srcdoc"
	case source == "", err != nil, strings.HasPrefix(url, "about:"), strings.HasPrefix(url, "javascript:"):
		return aboutBlank
	default:
		for w := f.parent; w.frame != nil; w = w.frame.parent {
			if w.url == url { // a page that holds itself
				return aboutBlank
			}
		}
		return url
	}
}

func (f *frame) navigate() {
	w, url := f.parent, f.address()
	w.tasks.Cancel(f.loading)
	if f.release == nil {
		f.release = w.loader.delayLoad()
	}
	if strings.HasPrefix(url, "about:") {
		text := f.element.Attr("srcdoc")
		f.loading = &tasks.Task{Queue: trace.Parser, Via: "iframe", Steps: func() {
			f.show(url, w.generatedSource("iframe", text).Pos.File, text).loader.parse()
		}}
		w.tasks.Post(f.loading)
		return
	}
	f.loading = w.client.Load(network.Request{Via: "iframe", URL: url, Pos: w.positionOf(f.element)}, func(response network.Response, _ error) {
		if !response.OK() || !strings.Contains(response.Type, "html") && !strings.Contains(response.Type, "xml") {
			f.show(url, "", "").loader.parse()
			return
		}
		decoded := files.DecodeFile("frame.html", response.Body)
		source := w.sourceOf(response, func([]byte) (string, bool) { return decoded.Text, decoded.Lossy })
		content := f.show(url, source.Pos.File, source.Text)
		content.encoding = decoded.Encoding
		content.loader.parse()
	})
}

// window returns the frame's window, which for a blank one is made now.
func (f *frame) window() *window {
	if f.content == nil {
		l := f.show(aboutBlank, "", "").loader
		l.parseToNextScript()
		l.parsed, l.contentLoaded, l.loaded, l.readyState = true, true, true, "complete"
	}
	return f.content
}

func (f *frame) sandboxAllows(what string) bool {
	sandbox, sandboxed := f.element.LookupAttr("sandbox")
	return !sandboxed || slices.Contains(strings.Fields(sandbox), what)
}

func (f *frame) originFor(url string) string {
	switch parsed := urls.Parse(url, ""); {
	case !f.sandboxAllows("allow-same-origin") || parsed == nil:
		return "null"
	case strings.HasPrefix(url, "about:"):
		return f.parent.origin
	default:
		return urls.Origin(parsed)
	}
}

// show replaces the frame's window with a new one, whose document is yet to be parsed.
func (f *frame) show(url, file, text string) *window {
	parent, top := f.parent, f.parent.top()
	if f.unload(); len(top.windows()) > maxFrames {
		top.engine.StopAtLimit(words.Say("runaway.frames").Int("running", maxFrames), "")
	}
	w := &window{url: url, document: dom.NewDocument(), user: parent.user, pacer: parent.pacer, nesting: nesting{frame: f, origin: f.originFor(url)}}
	host.SetLimits(w.document, parent.options.Limits.Nodes, parent.options.Limits.Depth)
	base := url
	if !strings.HasPrefix(url, "http") {
		base = parent.client.Base()
	}
	w.eventLoop = &eventLoop{session: parent.session, clock: parent.clock, tracer: parent.tracer, tasks: parent.tasks}
	parent.realm.Check(w.start("Window", func() string { return markup.BaseURL(w.document, base) }))
	w.unhandled, w.loader = w.printUncaught, &loader{window: w, readyState: "loading"}
	w.loader.parser = markup.NewParser(w.document, file, text)
	w.install()
	f.content, w.realm.ScriptsOff = w, !f.sandboxAllows("allow-scripts")
	w.joinLoop()
	f.fit()
	w.pipeline.StartFrame() // taking its first size is no resize
	return w
}

// Departure: a document that goes gets no pagehide or unload event.
func (f *frame) unload() {
	if w := f.content; w != nil {
		w.removeFrames(func(*frame) bool { return true })
		w.terminateWorkers()
		w.messaging.Close()
		w.realm.ScriptsOff = true
	}
}

// loaded follows the load event of a window that the frame has shown.
func (f *frame) loaded(w *window) {
	if f.content == w && !f.removed && !f.loading.Pending() {
		release := f.release
		f.release = nil
		if f.parent.events.Fire(f.element, "load"); release != nil {
			release()
		}
	}
}

func (f *frame) stopDelaying() {
	if release := f.release; release != nil {
		f.release = nil
		release()
	}
}
