package geometry

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/layout"
)

// https://drafts.csswg.org/cssom-view/#extensions-to-the-window-interface
func (g *Geometry) installWindow() {
	r := g.realm
	number := func(get func(name string) float64, names ...string) {
		for _, name := range names {
			r.Global.Replaceable(name, func() idl.Value { return r.Float(get(name)) })
		}
	}
	viewport := func(via string) *layout.Box {
		g.page.ForceLayout(via)
		return g.page.Root()
	}
	// The window has no frame around it, and fills its screen.
	number(func(string) float64 { return g.page.Viewport().Width }, "innerWidth", "outerWidth")
	number(func(string) float64 { return g.page.Viewport().Height }, "innerHeight", "outerHeight")
	number(func(string) float64 { return 0 }, "screenX", "screenY", "screenLeft", "screenTop")
	number(func(string) float64 { return 1 }, "devicePixelRatio")
	number(func(name string) float64 { return viewport(name).Scroll.X }, "scrollX", "pageXOffset")
	number(func(name string) float64 { return viewport(name).Scroll.Y }, "scrollY", "pageYOffset")
	for _, name := range scrollMethods {
		r.Global.Async(name, 0, func(c idl.Call) idl.Value {
			return g.scroll(c, name, func() *layout.Box { return viewport(name) })
		})
	}

}
