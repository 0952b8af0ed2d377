// Package window binds the small things that only a window has: dialogs, screen, storage and cookies.
package window

import (
	"github.com/frameloop/frameloop/internal/js/console"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Page is what the bindings need of the page.
type Page struct {
	// Width and Height give the screen, which is just as large as the viewport.
	Width, Height int
}

// Install defines the globals.
func Install(r *idl.Realm, page Page) {
	installDialogs(r)
	installBrowsingContext(r)
	installStorage(r)
	r.Extend(describeCookies, "Document")
	r.Define("Screen", "", describeScreen)
	r.Global.Value("screen", func() idl.Value { return r.Wrap("Screen", page) })
}

// installBrowsingContext describes a lone tab, with no opener, that stays open.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
func installBrowsingContext(r *idl.Realm) {
	for _, name := range []string{"name", "status"} {
		text := ""
		r.Global.Attribute(name, func() idl.Value { return r.String(text) }, func(v idl.Input) { text = v.String() })
	}
	r.Global.Replaceable("opener", idl.Null)
	r.Global.Attribute("closed", func() idl.Value { return r.Bool(false) }, nil)
	r.Global.Function("open", 0, func(idl.Call) idl.Value {
		r.Tracer.Hint(trace.Position{}, words.Say("hint.pop-up"))
		return idl.Null()
	})
	// In a browser, too, these do nothing to the tab that the user opened and is looking at.
	for _, name := range []string{"close", "focus", "blur"} {
		r.Global.Action(name, 0, func(idl.Call) {})
	}
}

// Departure: a dialog is a console line. It does not block, and its answer is OK.
//
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#simple-dialogs
func installDialogs(r *idl.Realm) {
	dialog := func(name string, answer func(idl.Call) idl.Value) {
		r.Global.Function(name, 0, func(c idl.Call) idl.Value {
			message := c.Arg(0).StringOr("")
			if name == "alert" && len(c.Args) > 0 {
				message = c.Arg(0).String()
			}
			console.WriteVia(r.Engine, name, "log", message)
			return answer(c)
		})
	}
	dialog("alert", func(idl.Call) idl.Value { return nil })
	dialog("confirm", func(c idl.Call) idl.Value { return c.Bool(true) })
	dialog("prompt", func(c idl.Call) idl.Value { return c.String(c.Arg(1).StringOr("")) })
}

// Departure: the screen is the viewport.
// https://drafts.csswg.org/cssom-view/#the-screen-interface
func describeScreen(i *idl.Interface) {
	m := idl.On[Page](i)
	both := func(name, alias string, get func(Page) int) {
		m.Int(name, get, nil)
		m.Int(alias, get, nil)
	}
	both("width", "availWidth", func(p Page) int { return p.Width })
	both("height", "availHeight", func(p Page) int { return p.Height })
	both("colorDepth", "pixelDepth", func(Page) int { return 24 })
}
