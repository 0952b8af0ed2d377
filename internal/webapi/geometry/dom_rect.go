package geometry

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/geom"
)

// rectList is a DOMRectList. Its items keep their identity.
type rectList struct{ items []idl.Value }

// rectMembers are in the order that toJSON gives them. Only the first four can be set.
var rectMembers = [...]struct {
	name string
	get  func(*geom.Rect) float64
}{
	{"x", func(r *geom.Rect) float64 { return r.X }},
	{"y", func(r *geom.Rect) float64 { return r.Y }},
	{"width", func(r *geom.Rect) float64 { return r.Width }},
	{"height", func(r *geom.Rect) float64 { return r.Height }},
	{"top", func(r *geom.Rect) float64 { return min(r.Y, r.Bottom()) }},
	{"right", func(r *geom.Rect) float64 { return max(r.X, r.Right()) }},
	{"bottom", func(r *geom.Rect) float64 { return max(r.Y, r.Bottom()) }},
	{"left", func(r *geom.Rect) float64 { return min(r.X, r.Right()) }},
}

// https://drafts.fxtf.org/geometry/#DOMRect
func (g *Geometry) installRects() {
	r := g.realm
	r.Define("DOMRectReadOnly", "", func(i *idl.Interface) {
		m := rectConstructors(i)
		for _, member := range rectMembers {
			m.Float(member.name, member.get, nil)
		}
		m.Method("toJSON", 0, func(rect *geom.Rect, c idl.Call) idl.Value {
			fields := make([]idl.Field, len(rectMembers))
			for n, member := range rectMembers {
				fields[n] = idl.Field{Name: member.name, Value: c.Float(member.get(rect))}
			}
			return c.Record(fields...)
		})
	})
	r.Define("DOMRect", "DOMRectReadOnly", func(i *idl.Interface) {
		m := rectConstructors(i)
		for n, member := range rectMembers[:4] {
			m.Attribute(member.name, func(rect *geom.Rect) idl.Value { return r.Float(member.get(rect)) },
				func(rect *geom.Rect, in idl.Input) {
					*[...]*float64{&rect.X, &rect.Y, &rect.Width, &rect.Height}[n] = in.Number()
				})
		}
	})
	r.Define("DOMRectList", "", func(i *idl.Interface) {
		m := idl.On[*rectList](i)
		m.Indexed(func(l *rectList) int { return len(l.items) }, func(l *rectList, n int) idl.Value { return l.items[n] })
		m.Method("item", 1, func(l *rectList, c idl.Call) idl.Value {
			if n := c.Arg(0).Uint(); n < len(l.items) {
				return l.items[n]
			}
			return idl.Null()
		})
	})
}

func rectConstructors(i *idl.Interface) idl.Members[*geom.Rect] {
	m := idl.On[*geom.Rect](i)
	m.Constructor(0, func(c idl.Call) *geom.Rect {
		return &geom.Rect{X: c.Arg(0).NumberOr(0), Y: c.Arg(1).NumberOr(0), Width: c.Arg(2).NumberOr(0), Height: c.Arg(3).NumberOr(0)}
	})
	i.Static().Function("fromRect", 0, func(c idl.Call) idl.Value {
		d := c.Arg(0).Dict()
		return c.Wrap(i.Name(), &geom.Rect{
			Height: d.Get("height").NumberOr(0), Width: d.Get("width").NumberOr(0), X: d.Get("x").NumberOr(0), Y: d.Get("y").NumberOr(0),
		})
	})
	return m
}

// rect wraps a rectangle from layout, in the single precision that Chromium's have.
func (g *Geometry) rect(name string, r geom.Rect) idl.Value {
	single := func(x float64) float64 { return float64(float32(x)) + 0 } // never -0
	return g.realm.Wrap(name, &geom.Rect{X: single(r.X), Y: single(r.Y), Width: single(r.Width), Height: single(r.Height)})
}
