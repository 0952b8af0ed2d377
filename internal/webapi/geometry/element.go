package geometry

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/style"
)

type members = idl.Members[*dom.Node]

// https://drafts.csswg.org/cssom-view/#extension-to-the-element-interface
func (g *Geometry) installElement() {
	g.realm.Extend(func(i *idl.Interface) {
		m := idl.On[*dom.Node](i)
		m.Method("getBoundingClientRect", 0, func(n *dom.Node, _ idl.Call) idl.Value {
			var bounds geom.Rect
			if b := g.page.Box(n, "getBoundingClientRect"); b != nil {
				bounds = b.ClientBounds()
			} else if part := g.svgPart(n, "getBoundingClientRect"); part != nil {
				bounds = part.ClientBounds()
			}
			return g.rect("DOMRect", bounds)
		})
		m.Method("getClientRects", 0, func(n *dom.Node, c idl.Call) idl.Value {
			list := &rectList{}
			if b := g.page.Box(n, "getClientRects"); b != nil {
				for _, r := range b.ClientRects() {
					list.items = append(list.items, g.rect("DOMRect", r))
				}
			} else if part := g.svgPart(n, "getClientRects"); part != nil {
				list.items = append(list.items, g.rect("DOMRect", part.ClientBounds()))
			}
			return c.Wrap("DOMRectList", list)
		})
		m.Method("checkVisibility", 0, func(n *dom.Node, c idl.Call) idl.Value {
			return c.Bool(g.checkVisibility(n, c.Arg(0).Dict()))
		})
		g.pixels(m, "clientTop", func(b *layout.Box) float64 { return clientArea(b).Y })
		g.pixels(m, "clientLeft", func(b *layout.Box) float64 { return clientArea(b).X })
		g.pixels(m, "clientWidth", func(b *layout.Box) float64 { return clientArea(g.orViewport(b)).Width })
		g.pixels(m, "clientHeight", func(b *layout.Box) float64 { return clientArea(g.orViewport(b)).Height })
		g.pixels(m, "scrollWidth", func(b *layout.Box) float64 { return g.orViewport(b).ScrollSize().Width })
		g.pixels(m, "scrollHeight", func(b *layout.Box) float64 { return g.orViewport(b).ScrollSize().Height })
		// The zoom property has no effect here.
		m.Int("currentCSSZoom", func(*dom.Node) int { return 1 }, nil)
	}, "Element")

	g.realm.Extend(func(i *idl.Interface) {
		m := idl.On[*dom.Node](i)
		m.Node("offsetParent", func(n *dom.Node) *dom.Node {
			if parent := offsetParent(g.page.Box(n, "offsetParent")); parent != nil {
				return parent.Node
			}
			return nil
		})
		g.pixels(m, "offsetTop", func(b *layout.Box) float64 { return offset(b).Y })
		g.pixels(m, "offsetLeft", func(b *layout.Box) float64 { return offset(b).X })
		g.pixels(m, "offsetWidth", func(b *layout.Box) float64 { return b.Bounds().Width })
		g.pixels(m, "offsetHeight", func(b *layout.Box) float64 { return b.Bounds().Height })
	}, "HTMLElement")
}

// pixels defines an attribute that is a whole number of pixels, and 0 for an element with no box.
func (g *Geometry) pixels(m members, name string, get func(*layout.Box) float64) {
	m.Int(name, func(n *dom.Node) int {
		if b := g.page.Box(n, name); b != nil {
			return round(get(b))
		}
		return 0
	}, nil)
}

// orViewport returns the viewport's box in place of that of the element that stands for it.
func (g *Geometry) orViewport(b *layout.Box) *layout.Box {
	if b.Node == g.scrollingElement() {
		return g.page.Root()
	}
	return b
}

func clientArea(b *layout.Box) geom.Rect {
	if b.HasFragments() {
		return geom.Rect{}
	}
	if b.Kind == layout.Table { // Chromium leaves its border in
		return b.BorderRect().Translate(b.PaddingRect().Origin())
	}
	return b.PaddingRect()
}

// https://drafts.csswg.org/cssom-view/#dom-htmlelement-offsetparent
func offsetParent(b *layout.Box) *layout.Box {
	if b == nil || b.IsFixed() || b.Node.Tag() == "body" {
		return nil
	}
	static := b.Style.Box.Position == style.PositionStatic
	for p := b.Parent; p != nil; p = p.Parent {
		if !p.Node.IsElement() || p.Node.InShadowTree() && !sees(b.Node, p.Node.Root()) {
			continue
		}
		if b.Style.Box.Position == style.PositionFixed && p != b.Container {
			continue
		}
		tag := p.Node.Tag()
		if p.ContainsAbsolute() || tag == "body" || static && (tag == "td" || tag == "th" || tag == "table") {
			return p
		}
	}
	return nil
}

// sees reports whether n is inside the shadow tree with the given root, at any depth.
func sees(n, root *dom.Node) bool {
	for n != nil && n != root {
		n = n.ComposedParent()
	}
	return n != nil
}

func offset(b *layout.Box) geom.Point {
	if b.Node.Tag() == "body" {
		return geom.Point{}
	}
	p := b.PagePosition()
	if parent := offsetParent(b); parent != nil && parent.Node.Tag() != "body" {
		return p.Sub(parent.PagePosition()).Sub(clientArea(parent).Origin())
	} else if parent != nil && parent.Style.Box.Position != style.PositionStatic {
		return p.Sub(parent.PagePosition())
	}
	return p
}

// https://drafts.csswg.org/cssom-view/#dom-element-checkvisibility
func (g *Geometry) checkVisibility(n *dom.Node, options idl.Dict) bool {
	opacity, visibility := options.Get("checkOpacity").Bool(), options.Get("checkVisibilityCSS").Bool()
	opacity = options.Get("opacityProperty").Bool() || opacity
	visibility = options.Get("visibilityProperty").Bool() || visibility
	b := g.page.Box(n, "checkVisibility")
	if b == nil || visibility && b.Style.Inherited.Visibility != style.VisibilityVisible {
		return false
	}
	for ; opacity && b != nil; b = b.Parent {
		if b.Style.Effects.Opacity == 0 {
			return false
		}
	}
	return true
}
