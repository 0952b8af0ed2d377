package browser

import (
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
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

// watchUnsimulated lists the elements that are in the tree, but show or do nothing.
func (w *window) watchUnsimulated() {
	host.Watch(w.document, host.Watcher{Connected: func(element *dom.Node) {
		if name := element.LocalName(); markup.IsUnsimulated(strings.ToLower(name)) {
			w.tracer.Unsimulated("element", name, w.positionOf(element))
		}
	}})
}
