// Package window binds the small things that only a window has: dialogs, screen, storage and cookies.
package window

import (
	"github.com/frameloop/frameloop/internal/idl"
	"github.com/frameloop/frameloop/internal/sched"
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
	installStorage(r)
	r.Extend(describeCookies, "Document")
	r.Define("Screen", "", describeScreen)
	r.Global.Value("screen", func() idl.Value { return r.Wrap("Screen", page) })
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
			r.Engine.Sync()
			r.Clock.Spend(sched.CostConsole)
			r.Tracer.Emit(trace.Event{Kind: trace.Console, Name: "log", Via: name, Text: message})
			return answer(c)
		})
	}
	dialog("alert", func(idl.Call) idl.Value { return nil })
	dialog("confirm", func(c idl.Call) idl.Value { return c.Bool(true) })
	dialog("prompt", func(c idl.Call) idl.Value { return c.String(c.Arg(1).StringOr("")) })
}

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
