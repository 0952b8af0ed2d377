package cssom

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// A fontFaceSet is document.fonts, which pages wait for before they measure text.
//
// Departure: it is always empty, since @font-face is not simulated.
//
// https://drafts.csswg.org/css-font-loading/#FontFaceSet-interface
type fontFaceSet struct {
	events.Target
	ready  *js.Promise // nil until a script asks
	loaded bool
}

func (o *CSSOM) installFonts() {
	r := o.realm
	r.Define("FontFaceSet", "EventTarget", func(i *idl.Interface) {
		m := idl.On[*fontFaceSet](i)
		m.Int("size", func(*fontFaceSet) int { return 0 }, nil)
		m.String("status", func(*fontFaceSet) string { return "loaded" }, nil)
		m.Method("check", 1, func(*fontFaceSet, idl.Call) idl.Value { return r.Bool(true) })
		m.Async("load", 1, func(*fontFaceSet, idl.Call) idl.Value { return r.Engine.Resolved(r.Runtime.NewArray()) })
		m.Attribute("ready", func(s *fontFaceSet) idl.Value {
			if s.ready == nil {
				s.ready = r.Engine.NewPromise()
				o.settleFonts()
			}
			return s.ready.Object
		}, nil)
		o.events.Handlers(i, "loading", "loadingdone", "loadingerror")
	})
	r.Extend(func(i *idl.Interface) {
		idl.On[*dom.Node](i).Attribute("fonts", func(*dom.Node) idl.Value { return r.Wrap("FontFaceSet", &o.fonts) }, nil)
	}, "Document")
}

// DocumentLoaded makes the fonts ready. It follows the window's load event.
func (o *CSSOM) DocumentLoaded() {
	o.fonts.loaded = true
	o.settleFonts()
}

func (o *CSSOM) settleFonts() {
	if o.fonts.loaded && o.fonts.ready != nil {
		o.fonts.ready.Resolve(o.realm.Wrap("FontFaceSet", &o.fonts))
	}
}
