package geometry

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/observer"
)

type intersectionObserver struct {
	idl.Wrapper
	*observer.IntersectionObserver
	root                     *dom.Node // nil for the viewport
	rootMargin, scrollMargin margins
	thresholds               []float64
}

type intersectionEntry struct {
	observer.IntersectionEntry
	kept
}

// https://w3c.github.io/IntersectionObserver/#intersection-observer-interface
func (g *Geometry) installIntersectionObserver() {
	r := g.realm
	r.Define("IntersectionObserver", "", func(i *idl.Interface) {
		m := idl.On[*intersectionObserver](i)
		m.Constructor(1, g.newIntersectionObserver)
		m.Node("root", func(o *intersectionObserver) *dom.Node { return o.root })
		m.String("rootMargin", func(o *intersectionObserver) string { return o.rootMargin.String() }, nil)
		m.String("scrollMargin", func(o *intersectionObserver) string { return o.scrollMargin.String() }, nil)
		m.Attribute("thresholds", func(o *intersectionObserver) idl.Value {
			return idl.FrozenArray(r, o.thresholds, func(t float64) idl.Value { return r.Float(float64(float32(t))) })
		}, nil)
		m.Action("observe", 1, func(o *intersectionObserver, c idl.Call) {
			o.Observe(c.Arg(0).Element())
			g.startObserving()
		})
		m.Action("unobserve", 1, func(o *intersectionObserver, c idl.Call) { o.Unobserve(c.Arg(0).Element()) })
		m.Action("disconnect", 0, func(o *intersectionObserver, _ idl.Call) { o.Disconnect() })
		m.Method("takeRecords", 0, func(o *intersectionObserver, _ idl.Call) idl.Value { return g.entries(o.TakeRecords()) })
	})
	r.Define("IntersectionObserverEntry", "", func(i *idl.Interface) {
		m := idl.On[*intersectionEntry](i)
		m.Attribute("time", func(e *intersectionEntry) idl.Value { return r.Timestamp(e.Time) }, nil)
		rect := func(name string, get func(*intersectionEntry) observer.Rect) {
			m.Attribute(name, func(e *intersectionEntry) idl.Value {
				return e.get(name, func() idl.Value { return g.rect("DOMRectReadOnly", geom.Rect(get(e))) })
			}, nil)
		}
		rect("rootBounds", func(e *intersectionEntry) observer.Rect { return e.Root })
		rect("boundingClientRect", func(e *intersectionEntry) observer.Rect { return e.Target })
		rect("intersectionRect", func(e *intersectionEntry) observer.Rect { return e.Shared })
		m.Bool("isIntersecting", func(e *intersectionEntry) bool { return e.Intersecting }, nil)
		m.Float("intersectionRatio", func(e *intersectionEntry) float64 { return e.Ratio }, nil)
		m.Node("target", func(e *intersectionEntry) *dom.Node { return e.Element })
	})
}

func (g *Geometry) entries(entries []observer.IntersectionEntry) idl.Value {
	return idl.Array(g.realm, entries, func(e observer.IntersectionEntry) idl.Value {
		return g.realm.Wrap("IntersectionObserverEntry", &intersectionEntry{IntersectionEntry: e})
	})
}

func (g *Geometry) newIntersectionObserver(c idl.Call) *intersectionObserver {
	callback, options := c.Arg(0).Function(), c.Arg(1).Dict()
	root := options.Get("root")
	o := &intersectionObserver{root: root.NodeOrNil()}
	if o.root != nil && !o.root.IsElement() && o.root.Type() != dom.DocumentNode {
		panic(root.TypeError("The provided value is not of type '(Document or Element)'."))
	}
	o.rootMargin, o.scrollMargin = readMargins(c, options, "rootMargin"), readMargins(c, options, "scrollMargin")
	if threshold := options.Get("threshold"); threshold.Iterable() {
		o.thresholds = idl.Sequence(threshold, idl.Input.Float)
	} else if !threshold.Missing() {
		o.thresholds = []float64{threshold.Float()}
	}
	if len(o.thresholds) == 0 {
		o.thresholds = []float64{0}
	}
	if slices.Sort(o.thresholds); o.thresholds[0] < 0 || o.thresholds[len(o.thresholds)-1] > 1 {
		panic(c.RangeError("Failed to construct 'IntersectionObserver': Threshold values must be numbers between 0 and 1"))
	}
	o.IntersectionObserver = g.intersections.NewObserver(o.thresholds,
		func(element *dom.Node) observer.Intersection { return g.intersect(o, element) },
		func(entries []observer.IntersectionEntry) {
			g.realm.Callback("IntersectionObserver", callback, o.Object(), g.entries(entries), o.Object())
		})
	return o
}

// UpdateIntersections queues a task for the observers whose targets have crossed a threshold.
// Layout must be up to date.
func (g *Geometry) UpdateIntersections() {
	if g.intersections.Update(g.realm.Clock.Now()) {
		g.startStep("intersections")
		g.realm.Tracer.End()
	}
}

// https://w3c.github.io/IntersectionObserver/#compute-the-intersection
func (g *Geometry) intersect(o *intersectionObserver, element *dom.Node) observer.Intersection {
	target, root := layout.Of(element), g.page.Root()
	if o.root != nil {
		root = layout.Of(o.root)
	}
	if target == nil || root == nil || target == root {
		return observer.Intersection{}
	}
	shared, touches := target.Bounds(), true
	for b := target; b != root; b = b.Container {
		if b.Container == nil {
			return observer.Intersection{}
		}
		shared = b.ToContainer().Bounds(shared)
		if touches && b.Container != root {
			shared, touches = clip(b.Container, shared, o.scrollMargin)
		}
	}
	bounds := root.Bounds()
	if x, y := root.Clips(); x || y {
		bounds = o.scrollMargin.around(root.PaddingRect())
	}
	bounds = o.rootMargin.around(bounds)
	toViewport := root.ToViewport()
	result := observer.Intersection{Target: observer.Rect(target.ClientBounds()), Root: observer.Rect(toViewport.Bounds(bounds))}
	if shared, inside := shared.Intersect(bounds); touches && inside {
		result.Shared, result.Touches = observer.Rect(toViewport.Bounds(shared)), true
	}
	return result
}

// clip cuts r, which is in b's coordinates, as b cuts its content.
func clip(b *layout.Box, r geom.Rect, scrollMargin margins) (geom.Rect, bool) {
	port := b.PaddingRect()
	if b.Scrolls() {
		port = scrollMargin.around(port)
	}
	x, y := b.Clips()
	switch {
	case !x && !y:
		return r, true
	case !x:
		port.X, port.Width = r.X, r.Width
	case !y:
		port.Y, port.Height = r.Y, r.Height
	}
	return r.Intersect(port)
}

// margins run clockwise from the top.
type margins [4]margin

type margin struct {
	value float64
	unit  string // "px" or "%"
}

// https://w3c.github.io/IntersectionObserver/#parse-a-margin
func readMargins(c idl.Call, options idl.Dict, name string) margins {
	var list []margin
	for _, word := range strings.Fields(strings.ToLower(options.Get(name).StringOr(""))) {
		number := strings.TrimSuffix(strings.TrimSuffix(word, "px"), "%")
		value, err := strconv.ParseFloat(number, 64)
		unit := word[len(number):]
		if len(list) == 4 {
			panic(c.Exception("SyntaxError", "Extra text found at the end of "+name+"."))
		}
		if err != nil || unit != "px" && unit != "%" || math.IsNaN(value) || math.IsInf(value, 0) {
			panic(c.Exception("SyntaxError", name+" must be specified in pixels or percent."))
		}
		if unit == "px" {
			value = math.Floor(value)
		}
		list = append(list, margin{value, unit})
	}
	if list == nil {
		list = []margin{{0, "px"}}
	}
	for len(list) < 4 { // a missing side is like the one opposite
		list = append(list, list[max(0, len(list)-2)])
	}
	return margins(list)
}

func (m margins) String() string {
	words := make([]string, len(m))
	for i, side := range m {
		words[i] = strconv.FormatFloat(side.value, 'f', -1, 32) + side.unit
	}
	return strings.Join(words, " ")
}

func (m margins) around(r geom.Rect) geom.Rect {
	of := func(side margin, base float64) float64 {
		if side.unit == "%" {
			return side.value * base / 100
		}
		return side.value
	}
	return r.Outset(geom.Edges{Top: of(m[0], r.Height), Right: of(m[1], r.Width), Bottom: of(m[2], r.Height), Left: of(m[3], r.Width)})
}
