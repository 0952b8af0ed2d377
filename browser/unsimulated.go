package browser

import (
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// absentGlobals are those of Chromium's that pages look for. A page that tests for one takes another path here, and says nothing.
const absentGlobals = ` AudioContext BarcodeDetector CSSStyleValue Clipboard ClipboardItem CompressionStream CookieStore CryptoKey
 DecompressionStream EditContext EyeDropper FontFace Gamepad Geolocation Highlight ImageDecoder MediaRecorder MediaSource MediaStream
 Notification OfflineAudioContext OffscreenCanvas PaymentRequest PublicKeyCredential RTCPeerConnection ReportingObserver Sanitizer
 ScrollTimeline ServiceWorker SharedWorker SpeechRecognition SpeechSynthesisUtterance StaticRange Temporal URLPattern VideoDecoder
 VideoEncoder ViewTimeline WebAssembly WebGL2RenderingContext WebGLRenderingContext WebTransport XSLTProcessor caches cookieStore
 navigation print showDirectoryPicker showOpenFilePicker showSaveFilePicker speechSynthesis visualViewport `

func (w *window) missingGlobal(name string) {
	if name != "" && (strings.Contains(absentGlobals, " "+name+" ") || strings.Contains(absentGlobals, " "+name+"\n")) {
		w.tracer.Unsimulated("api", name, w.engine.Here())
	}
}

// absentMember is the same for members. It returns nil for any other name, and is asked about every one in a script's text.
func (w *window) absentMember(name string) func(idl.Value) {
	var owner string
	switch name {
	case "bluetooth", "clipboard", "connection", "credentials", "geolocation", "getBattery", "getGamepads", "gpu", "locks", "mediaDevices",
		"mediaSession", "permissions", "sendBeacon", "serviceWorker", "share", "userActivation", "vibrate", "wakeLock":
		owner = "Navigator"
	case "exitFullscreen", "exitPointerLock", "fullscreenEnabled":
		owner = "Document"
	case "computedStyleMap", "getHTML", "moveBefore", "requestFullscreen", "requestPointerLock", "setHTMLUnsafe":
		owner = "Element"
	case "subtle":
		owner = "Crypto"
	default:
		return nil
	}
	return func(object idl.Value) {
		if w.realm.Implements(object, owner) && !w.hasMember(object.(*idl.Object), name) {
			w.tracer.Unsimulated("api", owner+"."+name, w.engine.Here())
		}
	}
}

// hasMember runs no getter. A page may have filled the member in.
func (w *window) hasMember(o *idl.Object, name string) bool {
	for ; o != nil; o = o.Prototype() {
		if _, found := w.engine.OwnProperty(o, w.realm.String(name)); found {
			return true
		}
	}
	return false
}

// watchUnsimulated lists the members that scripts miss, and the elements that are in the tree but show or do nothing.
func (w *window) watchUnsimulated() {
	w.engine.Absent = w.absentMember
	host.Watch(w.document, host.Watcher{Connected: func(element *dom.Node) {
		if name := element.LocalName(); markup.IsUnsimulated(strings.ToLower(name)) {
			w.tracer.Unsimulated("element", name, w.positionOf(element))
		}
	}})
}
