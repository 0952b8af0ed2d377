package geometry

import (
	"math"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/pipeline"
)

// https://drafts.csswg.org/cssom-view/#dom-element-scrolltop
func (g *Geometry) installScrolling() {
	g.realm.Extend(func(i *idl.Interface) {
		m := idl.On[*dom.Node](i)
		g.scrollAttribute(m, "scrollTop", func(p *geom.Point) *float64 { return &p.Y })
		g.scrollAttribute(m, "scrollLeft", func(p *geom.Point) *float64 { return &p.X })
		for _, name := range scrollMethods {
			m.Async(name, 0, func(n *dom.Node, c idl.Call) idl.Value {
				return g.scroll(c, name, func() *layout.Box { return g.scroller(n, name) })
			})
		}
		m.Async("scrollIntoView", 0, func(n *dom.Node, c idl.Call) idl.Value {
			horizontal, vertical, behavior := intoViewOptions(c.Arg(0))
			if b := g.page.Box(n, "scrollIntoView"); b != nil {
				return g.promiseOf(g.page.ScrollIntoViewWith(b, horizontal, vertical, behavior))
			}
			return g.promiseOf(nil)
		})
		m.Action("scrollIntoViewIfNeeded", 0, func(n *dom.Node, c idl.Call) {
			how := pipeline.Nearest
			if c.Arg(0).BoolOr(true) {
				how = pipeline.CenterIfHidden
			}
			if b := g.page.Box(n, "scrollIntoViewIfNeeded"); b != nil {
				g.page.ScrollIntoView(b, how, how)
			}
		})
	}, "Element")
}

var scrollMethods = [...]string{"scroll", "scrollTo", "scrollBy"}

// scroller returns the box that an element's scroll members act on, or nil.
func (g *Geometry) scroller(n *dom.Node, via string) *layout.Box {
	if b := g.page.Box(n, via); b != nil {
		return g.orViewport(b)
	}
	return nil
}

func (g *Geometry) scrollAttribute(m members, name string, part func(*geom.Point) *float64) {
	m.Attribute(name, func(n *dom.Node) idl.Value {
		if b := g.scroller(n, name); b != nil {
			return g.realm.Float(*part(&b.Scroll))
		}
		return g.realm.Int(0)
	}, func(n *dom.Node, in idl.Input) {
		value := finite(in)
		if b := g.scroller(n, name); b != nil {
			to := b.Scroll
			*part(&to) = value
			g.page.Scroll(b, to, pipeline.Auto)
		}
	})
}

// https://drafts.csswg.org/cssom-view/#normalize-non-finite-values
func finite(in idl.Input) float64 {
	if x := in.Number(); !math.IsNaN(x) && !math.IsInf(x, 0) {
		return x
	}
	return 0
}

// scroll is scroll, scrollTo or scrollBy. It finds the box last, since reading the arguments may run script.
func (g *Geometry) scroll(c idl.Call, name string, find func() *layout.Box) idl.Value {
	left, top, behavior := c.Arg(0), c.Arg(1), pipeline.Auto
	if len(c.Args) < 2 {
		options := c.Arg(0).Dict()
		behavior, left, top = behaviorOf(options), options.Get("left"), options.Get("top")
	}
	to := geom.Point{X: finite(left), Y: finite(top)}
	if b := find(); b != nil {
		if name == "scrollBy" || left.Missing() && len(c.Args) < 2 {
			to.X += b.Scroll.X
		}
		if name == "scrollBy" || top.Missing() && len(c.Args) < 2 {
			to.Y += b.Scroll.Y
		}
		return g.promiseOf(g.page.Scroll(b, to, behavior))
	}
	return g.promiseOf(nil)
}

// promiseOf returns a promise for the end of a scroll. glide is nil if that has come already.
func (g *Geometry) promiseOf(glide *pipeline.Glide) idl.Value {
	promise := g.realm.Engine.NewPromise()
	done := func(interrupted bool) {
		promise.Resolve(g.realm.Record(idl.Field{Name: "interrupted", Value: g.realm.Bool(interrupted)}))
	}
	if glide == nil {
		done(false)
	} else {
		glide.Done = done
	}
	return promise.Object
}

func behaviorOf(options idl.Dict) pipeline.Behavior {
	return pipeline.Behavior(options.Get("behavior").Enum("ScrollBehavior", "auto", "instant", "smooth"))
}

func intoViewOptions(in idl.Input) (horizontal, vertical pipeline.Alignment, behavior pipeline.Behavior) {
	if !in.Nullish() && in.Object() == nil {
		if in.Bool() {
			return pipeline.Nearest, pipeline.Start, pipeline.Auto
		}
		return pipeline.Nearest, pipeline.End, pipeline.Auto
	}
	options := in.Dict()
	behavior = behaviorOf(options)
	vertical = pipeline.Alignment(options.Get("block").Enum("ScrollLogicalPosition", "start", "center", "end", "nearest"))
	horizontal = pipeline.Alignment(options.Get("inline").Enum("ScrollLogicalPosition", "nearest", "start", "center", "end"))
	return horizontal, vertical, behavior
}
