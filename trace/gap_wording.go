package trace

import (
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/view/words"
)

// String returns "file:line:column: cause; remedy".
func (g Gap) String() string { return g.Message().String() }

// Message returns what String does, for any language.
func (g Gap) Message() Message {
	cause, remedy := g.wording()
	return g.Pos.Locate(words.Say("gap.whole").Phrase("cause", cause).Phrase("remedy", remedy))
}

// Cause says what was left out, and why.
func (g Gap) Cause() Message {
	cause, _ := g.wording()
	return cause
}

// Remedy says how to close the gap.
func (g Gap) Remedy() Message {
	_, remedy := g.wording()
	return remedy
}

func (g Gap) wording() (cause, remedy Message) {
	for _, family := range []func() (Message, Message){g.notLoaded, g.notSimulated, g.missed, g.unserved, g.cutOff} {
		if cause, remedy = family(); !cause.IsZero() {
			return cause, remedy
		}
	}
	return words.Verbatim(string(g.Kind)), Message{}
}

// mock returns the URL to give to --mock. One with no query answers every query.
func (g Gap) mock() string {
	url, _, _ := strings.Cut(g.Subject, "?")
	return url
}

func (g Gap) notLoaded() (cause, remedy Message) {
	switch what := g.resource(); g.Kind {
	case MissingFile:
		return words.Say("gap.missing-file").Phrase("what", what).Text("file", g.Detail),
			words.Say("gap.remedy.missing-file").Text("url", g.mock())
	case AboveRoot:
		return words.Say("gap.above-root").Phrase("what", what).Text("path", g.Detail), words.Say("gap.remedy.above-root")
	case RefusedFile:
		return words.Say("gap.refused-file").Phrase("what", what).Phrase("reason", g.Wording.Or(g.Detail)),
			words.Say("gap.remedy.refused-file").Text("url", g.mock())
	case RemoteURL:
		return words.Say("gap.remote-url").Phrase("what", what), words.Say("gap.remedy.remote-url").Text("url", g.mock())
	case BadURL:
		return words.Say("gap.bad-url").Phrase("what", what), words.Say("gap.remedy.correct")
	case UnmappedImport:
		return words.Say("gap.unmapped-import").Phrase("what", what), words.Say("gap.remedy.unmapped-import")
	case BrokenModule:
		return words.Say("gap.broken-module").Phrase("what", what).Text("error", g.Detail), words.Say("gap.remedy.correct")
	case BrokenSettings:
		return words.Say("app.broken-settings").Text("file", g.Subject).Phrase("problem", g.Wording.Or(g.Detail)), words.Say("gap.remedy.correct")
	case NeedsCompiler:
		return words.Say("app.needs-compiler").Text("file", g.Subject), words.Say("app.remedy.build")
	case MissingModule:
		return words.Say("gap.missing-module").Phrase("what", what), words.Say("gap.remedy.missing-module").Text("module", g.Subject)
	}
	return cause, remedy
}

func (g Gap) notSimulated() (cause, remedy Message) {
	switch g.Kind {
	case MissingMember:
		return words.Say("gap.missing-member").Text("member", g.Subject), words.Say("gap.remedy.missing-member")
	case MissingProgram:
		return words.Say("processes.gap.missing-program").Text("program", g.Subject), words.Say("processes.gap.remedy.missing-program").Text("program", g.Subject)
	case MissingLocale:
		return words.Say("gap.missing-locale").Text("asked", strconv.Quote(g.Subject)).Text("used", strconv.Quote(g.Detail)), words.Say("gap.remedy.missing-locale")
	case IgnoredScript:
		return g.ignoredScript()
	case IgnoredFrame:
		cause = words.Say("gap.ignored-frame").Text("element", g.Element)
		if g.Subject == "" {
			return cause, words.Say("gap.remedy.inline-frame")
		}
		return cause, words.Say("gap.remedy.frame").Text("url", g.mock())
	case Unsimulated:
		switch cause = words.Say("gap.unsimulated.api").Text("name", g.Subject); g.Via {
		case "css":
			cause = words.Say("gap.unsimulated.css").Text("name", g.Subject)
		case "element":
			cause = words.Say("gap.unsimulated.element").Text("name", g.Subject)
		}
		return cause, words.Say("gap.remedy.unsimulated")
	case IgnoredScopes:
		return words.Say("gap.ignored-scopes"), words.Say("gap.remedy.ignored-scopes")
	case IgnoredNavigation:
		if g.Element == "" {
			return words.Say("gap.navigation").Text("url", g.Subject), words.Say("gap.remedy.navigation")
		}
		remedy = words.Say("gap.remedy.submitted")
		if g.Subject == "" {
			return words.Say("gap.submitted-to-self").Text("form", g.Element), remedy
		}
		return words.Say("gap.submitted").Text("form", g.Element).Text("url", g.Subject), remedy
	}
	return cause, remedy
}

// missed words what kept an action from its element.
func (g Gap) missed() (cause, remedy Message) {
	say := func(id string) Message {
		return words.Say(id).Text("action", strconv.Quote(g.Subject)).Text("element", g.Element).Text("other", g.Detail)
	}
	switch g.Kind {
	case NoElement:
		return say("gap.no-element"), say("gap.remedy.no-element")
	case HiddenElement:
		if g.Detail != "" {
			return say("gap.inside-hidden"), say("gap.remedy.hidden")
		}
		return say("gap.hidden"), say("gap.remedy.hidden")
	case UnplacedElement:
		return say("gap.unplaced"), say("gap.remedy.unplaced")
	case OffscreenElement:
		return say("gap.offscreen"), say("gap.remedy.offscreen")
	case CoveredElement:
		return say("gap.covered"), say("gap.remedy.covered")
	case InertElement:
		return say("gap.inert"), say("gap.remedy.enable")
	case DisabledElement:
		return say("gap.disabled"), say("gap.remedy.enable")
	case LostClick:
		if g.Detail == "" {
			return say("gap.removed-while-pressed"), say("gap.remedy.lost-click")
		}
		return say("gap.released-elsewhere"), say("gap.remedy.lost-click")
	case NoOption:
		if g.Detail == "" {
			return say("action.not-a-select"), say("action.remedy.no-option")
		}
		return say("action.no-option"), say("action.remedy.no-option")
	case WrongText:
		return say("action.wrong-text"), say("action.remedy.wrong-text")
	case NoHistory:
		return say("action.no-history"), say("action.remedy.no-history")
	case NoTextField:
		if g.Element == "" {
			return say("gap.no-focus"), say("gap.remedy.no-text-field")
		}
		return say("gap.no-text-field"), say("gap.remedy.no-text-field")
	}
	return cause, remedy
}

func (g Gap) cutOff() (cause, remedy Message) {
	switch {
	case g.Kind == WorkLeft:
		cause = words.Say("gap.work-left").Text("time", g.Detail).Phrase("work", g.Wording.Or(g.Subject))
	case g.Kind != CutOff:
		return cause, remedy
	case g.Via == "action":
		cause = words.Say("gap.action-cut-off").Text("action", strconv.Quote(g.Subject))
	case g.Via != "":
		cause = words.Say("gap.code-cut-off").Phrase("what", g.resource())
	default:
		cause = words.Say("gap.load-cut-off")
	}
	return cause, words.Say("gap.remedy.more-time")
}

// resource names what a request was for.
func (g Gap) resource() Message {
	switch g.Via {
	case ViaScript, "importScripts":
		return words.Say("gap.resource.script").Text("url", g.Subject)
	case "import", "require":
		return words.Say("gap.resource.module").Text("url", g.Subject)
	case "Worker":
		return words.Say("gap.resource.worker").Text("url", g.Subject)
	case "link", "@import":
		return words.Say("gap.resource.style-sheet").Text("url", g.Subject)
	case ViaImage:
		return words.Say("gap.resource.image").Text("url", g.Subject)
	case "http.request", "https.request", "fetch", "XMLHttpRequest":
		return words.Verbatim(g.Subject)
	}
	return words.Say("gap.resource.frame").Text("tag", g.Via).Text("url", g.Subject)
}
