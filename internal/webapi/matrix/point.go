package matrix

import (
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/geom"
)

// A point is x, y, z and w.
//
// https://drafts.fxtf.org/geometry/#DOMPoint
type point [4]float64

const axes = "xyzw"

func pointOf(in idl.Input) *point {
	d := in.Dict()
	w := d.Get("w").NumberOr(1)
	return &point{d.Get("x").NumberOr(0), d.Get("y").NumberOr(0), d.Get("z").NumberOr(0), w}
}

func (p *point) json(r *idl.Realm) idl.Value {
	var fields []idl.Field
	for n, axis := range axes {
		fields = append(fields, idl.Field{Name: string(axis), Value: r.Float(p[n])})
	}
	return r.Record(fields...)
}

// number defines an unrestricted double, which can be set if set is not nil.
func number[T any](m idl.Members[T], name string, get func(T) float64, set func(T, float64)) {
	var setter func(T, idl.Input)
	if set != nil {
		setter = func(self T, in idl.Input) { set(self, in.Number()) }
	}
	m.Attribute(name, func(self T) idl.Value { return m.Realm().Float(get(self)) }, setter)
}

func describePoint(i *idl.Interface) {
	m, writable := idl.On[*point](i), i.Name() == "DOMPoint"
	m.Constructor(0, func(c idl.Call) *point {
		return &point{c.Arg(0).NumberOr(0), c.Arg(1).NumberOr(0), c.Arg(2).NumberOr(0), c.Arg(3).NumberOr(1)}
	})
	i.Static().Function("fromPoint", 0, func(c idl.Call) idl.Value { return c.Wrap(i.Name(), pointOf(c.Arg(0))) })
	for n, axis := range axes {
		var set func(*point, float64)
		if writable {
			set = func(p *point, value float64) { p[n] = value }
		}
		number(m, string(axis), func(p *point) float64 { return p[n] }, set)
	}
	if !writable {
		m.Method("matrixTransform", 0, func(p *point, c idl.Call) idl.Value { return c.Wrap("DOMPoint", matrixOf(c.Arg(0)).apply(p)) })
		m.Method("toJSON", 0, func(p *point, c idl.Call) idl.Value { return p.json(c.Realm) })
	}
}

// https://drafts.fxtf.org/geometry/#DOMQuad
type quad struct {
	corners [4]*point
	objects [4]idl.Value
}

var cornerNames = [4]string{"p1", "p2", "p3", "p4"}

func newQuad(r *idl.Realm, corner func(n int) *point) *quad {
	q := new(quad)
	for n := range q.corners {
		q.corners[n] = corner(n)
		q.objects[n] = r.Wrap("DOMPoint", q.corners[n])
	}
	return q
}

func describeQuad(i *idl.Interface) {
	r, m := i.Realm(), idl.On[*quad](i)
	m.Constructor(0, func(c idl.Call) *quad { return newQuad(r, func(n int) *point { return pointOf(c.Arg(n)) }) })
	i.Static().Function("fromQuad", 0, func(c idl.Call) idl.Value {
		return r.Wrap("DOMQuad", newQuad(r, func(n int) *point { return pointOf(c.Arg(0).Dict().Get(cornerNames[n])) }))
	})
	i.Static().Function("fromRect", 0, func(c idl.Call) idl.Value {
		get := func(name string) float64 { return c.Arg(0).Dict().Get(name).NumberOr(0) }
		height, width, x, y := get("height"), get("width"), get("x"), get("y")
		corners := [4]point{{x, y, 0, 1}, {x + width, y, 0, 1}, {x + width, y + height, 0, 1}, {x, y + height, 0, 1}}
		return r.Wrap("DOMQuad", newQuad(r, func(n int) *point { return &corners[n] }))
	})
	for n, name := range cornerNames {
		m.Attribute(name, func(q *quad) idl.Value { return q.objects[n] }, nil)
	}
	m.Method("getBounds", 0, func(q *quad, _ idl.Call) idl.Value {
		var xs, ys []float64
		for _, p := range q.corners {
			xs, ys = append(xs, p[0]), append(ys, p[1])
		}
		left, top := slices.Min(xs), slices.Min(ys)
		return r.Wrap("DOMRect", &geom.Rect{X: left, Y: top, Width: slices.Max(xs) - left, Height: slices.Max(ys) - top})
	})
	m.Method("toJSON", 0, func(q *quad, _ idl.Call) idl.Value {
		var fields []idl.Field
		for n, name := range cornerNames {
			fields = append(fields, idl.Field{Name: name, Value: q.corners[n].json(r)})
		}
		return r.Record(fields...)
	})
}
