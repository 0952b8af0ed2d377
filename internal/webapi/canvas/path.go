package canvas

import (
	"fmt"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/canvas"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/internal/webapi/matrix"
)

// maxPoints is the most points that a path may have. Each takes 16 bytes.
const maxPoints = 1 << 22

func checkLength(c idl.Call, points int) {
	if points > maxPoints {
		c.Engine.StopAtLimit(words.Say("runaway.canvas-path").Int("points", points), "")
	}
}

// https://html.spec.whatwg.org/multipage/canvas.html#canvaspath
func describePathBuilding[T any](m idl.Members[T], penOf func(T) canvas.Pen) {
	step := func(name string, count int, add func(canvas.Pen, numbers, idl.Call)) {
		numeric(m, name, count, func(self T, n numbers, c idl.Call) {
			pen := penOf(self)
			checkLength(c, len(pen.Path.Points))
			add(pen, n, c)
		})
	}
	radius := func(c idl.Call, r float64) float64 {
		if r < 0 {
			panic(c.Exception("IndexSizeError", fmt.Sprintf("The radius provided (%v) is negative.", r)))
		}
		return r
	}
	step("closePath", 0, func(p canvas.Pen, _ numbers, _ idl.Call) { p.Path.Close() })
	step("moveTo", 2, func(p canvas.Pen, n numbers, _ idl.Call) { p.Path.MoveTo(p.Matrix.Apply(n.point(0))) })
	step("lineTo", 2, func(p canvas.Pen, n numbers, _ idl.Call) { p.Path.LineTo(p.Matrix.Apply(n.point(0))) })
	step("quadraticCurveTo", 4, func(p canvas.Pen, n numbers, _ idl.Call) {
		p.Path.QuadTo(p.Matrix.Apply(n.point(0)), p.Matrix.Apply(n.point(2)))
	})
	step("bezierCurveTo", 6, func(p canvas.Pen, n numbers, _ idl.Call) {
		p.Path.CubicTo(p.Matrix.Apply(n.point(0)), p.Matrix.Apply(n.point(2)), p.Matrix.Apply(n.point(4)))
	})
	step("arcTo", 5, func(p canvas.Pen, n numbers, c idl.Call) { p.ArcTo(n.point(0), n.point(2), radius(c, n[4])) })
	step("arc", 5, func(p canvas.Pen, n numbers, c idl.Call) {
		p.Ellipse(n.point(0), shape.Pt(radius(c, n[2]), n[2]), 0, n[3], n[4], c.Arg(5).Bool())
	})
	step("ellipse", 7, func(p canvas.Pen, n numbers, c idl.Call) {
		p.Ellipse(n.point(0), shape.Pt(radius(c, n[2]), radius(c, n[3])), n[4], n[5], n[6], c.Arg(7).Bool())
	})
	step("rect", 4, func(p canvas.Pen, n numbers, _ idl.Call) { p.Rect(n.rect(0)) })
	step("roundRect", 4, func(p canvas.Pen, n numbers, c idl.Call) {
		if radii, finite := radiiOf(c, c.Arg(4)); finite {
			p.RoundRect(n.rect(0), radii)
		}
	})
}

// radiiOf reads one to four radii, which go to the corners as those of border-radius do.
func radiiOf(c idl.Call, in idl.Input) (radii shape.Radii, finite bool) {
	convert := func(in idl.Input) geom.Point {
		if in.Object() != nil || in.Nullish() {
			point := in.Dict()
			return shape.Pt(point.Get("x").NumberOr(0), point.Get("y").NumberOr(0))
		}
		return shape.Pt(in.Number(), in.Number())
	}
	var given []geom.Point
	if in.Iterable() {
		given = idl.Sequence(in, convert)
	} else {
		given = append(given, convert(in))
	}
	if len(given) < 1 || len(given) > 4 {
		panic(c.RangeError(fmt.Sprintf("%d radii provided. Between one and four radii are necessary.", len(given))))
	}
	for i, from := range [4][4]int{{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}}[len(given)-1] {
		if radii[i] = given[from]; !isFinite(radii[i].X + radii[i].Y) {
			return radii, false
		}
		if least := min(radii[i].X, radii[i].Y); least < 0 {
			panic(c.RangeError(fmt.Sprintf("Radius value %v is negative.", least)))
		}
	}
	return radii, true
}

// https://html.spec.whatwg.org/multipage/canvas.html#path2d-objects
func describePath2D(i *idl.Interface) {
	m := idl.On[*shape.Path](i)
	m.Constructor(0, func(c idl.Call) *shape.Path {
		if other, ok := idl.Unwrap[*shape.Path](c.Realm, c.Arg(0).Value); ok {
			return other.Transformed(geom.Identity())
		}
		return shape.Parse(c.Arg(0).StringOr(""))
	})
	m.Action("addPath", 1, func(path *shape.Path, c idl.Call) {
		other := idl.As[*shape.Path](c.Arg(0), "Path2D")
		checkLength(c, len(path.Points)+len(other.Points))
		if by := matrix.Flat(c.Arg(1)); isFiniteMatrix(by) {
			path.Append(other, by)
		}
	})
	describePathBuilding(m, func(path *shape.Path) canvas.Pen { return canvas.Pen{Path: path, Matrix: geom.Identity()} })
}
