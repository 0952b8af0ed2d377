// Package media loads the files of <audio> and <video>.
//
// Departure: nothing is decoded or played. A file is good if its type or its name is that of audio or video.
package media

import (
	"path"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// Page is what media elements need of the page.
type Page struct {
	Document *dom.Document
	Resolve  func(reference string) (string, error)
	Fetch    func(element *dom.Node, url string, done func(network.Response, error))
	// DelayLoad holds back the load event until its result is called.
	DelayLoad func() (release func())
}

// The values of networkState, and those in use of readyState and of an error's code.
const (
	networkEmpty = iota
	networkIdle
	networkLoading
	networkNoSource

	haveEnoughData     = 4
	sourceNotSupported = 4
)

// Progress returns the events of a file that loads, in order.
func Progress() []string {
	return []string{"durationchange", "loadedmetadata", "loadeddata", "canplay", "canplaythrough"}
}

type bindings struct {
	events *events.Events
	page   Page
	latest map[*dom.Node]*attempt
}

// An attempt is one run of an element's load algorithm. A later one makes it void.
type attempt struct {
	*bindings
	element        *dom.Node
	network, ready int
	url            string
	error          idl.Value
	eager          bool // load was called, so preload="none" does not count
	release        func()
}

type mediaError struct{ message string }

// Install adds the loading members of HTMLMediaElement, MediaError and Audio.
func Install(ev *events.Events, page Page) {
	b, r := &bindings{ev, page, map[*dom.Node]*attempt{}}, ev.Realm
	host.Watch(page.Document, host.Watcher{
		Attribute: func(c host.AttributeChange) {
			if c.Name == "src" && !c.Removed && isMedia(c.Element) {
				b.load(c.Element)
			}
		},
		Connected: func(n *dom.Node) {
			if n.Tag() == "source" {
				n = n.Parent()
			}
			if isMedia(n) && b.of(n).network == networkEmpty && (n.HasAttr("src") || forms.FirstChild(n, "source") != nil) {
				b.load(n)
			}
		},
	})
	r.Extend(b.describeElement, "HTMLMediaElement")
	r.Define("MediaError", "", func(i *idl.Interface) {
		m := idl.On[*mediaError](i)
		m.Int("code", func(*mediaError) int { return sourceNotSupported }, nil)
		m.String("message", func(e *mediaError) string { return e.message }, nil)
	})
	r.Global.Value("Audio", b.audioConstructor)
}

func isMedia(n *dom.Node) bool { return n.Tag() == "audio" || n.Tag() == "video" }

func (b *bindings) of(element *dom.Node) attempt {
	if a := b.latest[element]; a != nil {
		return *a
	}
	return attempt{}
}

// https://html.spec.whatwg.org/multipage/media.html#htmlmediaelement
func (b *bindings) describeElement(i *idl.Interface) {
	m := idl.On[*dom.Node](i)
	m.Int("networkState", func(n *dom.Node) int { return b.of(n).network }, nil)
	m.Int("readyState", func(n *dom.Node) int { return b.of(n).ready }, nil)
	m.String("currentSrc", func(n *dom.Node) string { return b.of(n).url }, nil)
	m.Attribute("error", func(n *dom.Node) idl.Value { return idl.OrNull(b.of(n).error) }, nil)
	m.Action("load", 0, func(n *dom.Node, _ idl.Call) { b.load(n).eager = true })
}

// https://html.spec.whatwg.org/multipage/media.html#dom-audio
func (b *bindings) audioConstructor() idl.Value {
	r := b.events.Realm
	constructor := r.Engine.Constructor("Audio", 0, func(args []idl.Value, _ *idl.Object) *idl.Object {
		element := b.page.Document.CreateElement("audio")
		element.SetAttr("preload", "auto")
		if len(args) > 0 && !r.Input(args[0]).Missing() {
			element.SetAttr("src", r.Input(args[0]).String())
		}
		return r.WrapNode(element)
	})
	r.Check(constructor.Set("prototype", r.Prototype("HTMLAudioElement")))
	return constructor
}

// https://html.spec.whatwg.org/multipage/media.html#media-element-load-algorithm
func (b *bindings) load(element *dom.Node) *attempt {
	old := b.of(element)
	a := &attempt{bindings: b, element: element, network: networkNoSource, release: b.page.DelayLoad()}
	b.latest[element] = a
	old.finish()
	if old.network == networkIdle || old.network == networkLoading {
		a.fire(element, "abort")
	}
	if old.network != networkEmpty {
		a.fire(element, "emptied")
	}
	a.later(a.selectResource)
	return a
}

func (a *attempt) later(steps func()) {
	a.events.Realm.QueueTask(trace.DOMManipulation, a.element.Tag(), func() {
		if a.latest[a.element] == a {
			steps()
		}
	})
}

func (a *attempt) fire(target *dom.Node, eventType string) {
	a.later(func() { a.events.Fire(target, eventType) })
}

// finish stops holding back the page's load event.
func (a *attempt) finish() {
	if release := a.release; release != nil {
		a.release = nil
		release()
	}
}

// https://html.spec.whatwg.org/multipage/media.html#concept-media-load-algorithm
func (a *attempt) selectResource() {
	source := forms.FirstChild(a.element, "source")
	if source == nil && !a.element.HasAttr("src") {
		a.network = networkEmpty
		a.finish()
		return
	}
	a.network = networkLoading
	a.fire(a.element, "loadstart")
	if !a.element.HasAttr("src") {
		a.trySources(source)
		return
	}
	a.fetch(a.element.Attr("src"), func() {
		a.network, a.error = networkNoSource, a.events.Realm.Wrap("MediaError", &mediaError{"MEDIA_ELEMENT_ERROR: Format error"})
		a.fire(a.element, "error")
		a.later(a.finish)
	})
}

// trySources tries each source element from n on, until one loads.
func (a *attempt) trySources(n *dom.Node) {
	for n != nil && n.Tag() != "source" {
		n = n.NextElementSibling()
	}
	if n == nil {
		a.network = networkNoSource
		a.finish()
		return
	}
	a.fetch(n.Attr("src"), func() {
		a.fire(n, "error")
		a.later(func() { a.trySources(n.NextElementSibling()) })
	})
}

// https://html.spec.whatwg.org/multipage/media.html#concept-media-load-resource
func (a *attempt) fetch(reference string, failed func()) {
	url, err := a.page.Resolve(reference)
	if reference == "" || err != nil {
		failed()
		return
	}
	if a.url = url; webtext.Lower(a.element.Attr("preload")) == "none" && !a.eager && !a.element.HasAttr("autoplay") {
		a.network = networkIdle
		a.finish()
		return
	}
	a.page.Fetch(a.element, url, func(response network.Response, _ error) {
		if !playable(response) {
			failed()
			return
		}
		a.network, a.ready = networkIdle, haveEnoughData
		for _, eventType := range Progress() {
			a.fire(a.element, eventType)
		}
		a.later(a.finish)
	})
}

func playable(r network.Response) bool {
	extensions := strings.Fields(".aac .flac .m4a .m4v .mov .mp3 .mp4 .oga .ogg .opus .wav .webm")
	kind, _, _ := strings.Cut(r.Type, "/")
	return r.OK() && (kind == "audio" || kind == "video" || slices.Contains(extensions, webtext.Lower(path.Ext(r.File))))
}
