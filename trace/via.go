package trace

import "github.com/frameloop/frameloop/internal/view/words"

// The values of [Event.Via] that are not the name of an API or the type of an event.
// They are keys, and the same in every language. Later releases may add more.
const (
	ViaParse           = "parse"
	ViaEndOfParsing    = "end of parsing"
	ViaDeferredScripts = "deferred scripts"
	ViaAsyncScript     = "async script"
	ViaModule          = "module"
	ViaImage           = "image"
	ViaScript          = "script"
	ViaScrollIntoView  = "scroll into view"
	ViaTextInput       = "text input"
	ViaExpect          = "expect"
	ViaEval            = "eval"
	ViaCustomElement   = "custom element"
	ViaAnimation       = "animation"
	ViaPassThrough     = "pass-through"
	ViaThenable        = "thenable"
	ViaStream          = "stream"
	ViaVsync           = "vsync"
	ViaAfterInput      = "after input"
	ViaOverdue         = "overdue"
	ViaMain            = "main"
)

var viaLabels = map[string]string{
	ViaParse:           "via.parse",
	ViaEndOfParsing:    "via.end-of-parsing",
	ViaDeferredScripts: "via.deferred-scripts",
	ViaAsyncScript:     "via.async-script",
	ViaModule:          "via.module",
	ViaImage:           "via.image",
	ViaScript:          "via.script",
	ViaScrollIntoView:  "via.scroll-into-view",
	ViaTextInput:       "via.text-input",
	ViaEval:            "via.eval",
	ViaCustomElement:   "via.custom-element",
	ViaAnimation:       "via.animation",
	ViaPassThrough:     "via.pass-through",
	ViaThenable:        "via.thenable",
	ViaStream:          "via.stream",
	ViaVsync:           "via.vsync",
	ViaAfterInput:      "via.after-input",
	ViaOverdue:         "via.overdue",
	ViaMain:            "via.main",
}

// ViaLabel returns what a person reads for the Via of a job or span.
func ViaLabel(work Work, via string) Message {
	// A script may give its own event any type.
	if id, ok := viaLabels[via]; ok && work != Dispatch && work != Listener {
		return words.Say(id)
	}
	return words.Verbatim(via)
}
