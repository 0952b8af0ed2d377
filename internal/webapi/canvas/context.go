package canvas

import (
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/canvas"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/webapi/matrix"
)

// numbers are the leading arguments of a call.
type numbers [8]float64

func (n *numbers) point(i int) geom.Point { return shape.Pt(n[i], n[i+1]) }

func (n *numbers) rect(i int) geom.Rect {
	return geom.Rect{X: n[i], Y: n[i+1], Width: n[i+2], Height: n[i+3]}
}

func (n *numbers) matrix() geom.Matrix {
	return geom.Matrix{A: n[0], B: n[1], C: n[2], D: n[3], E: n[4], F: n[5]}
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// numbersOf converts count arguments from the first on, and reports whether all are finite.
func numbersOf(c idl.Call, first, count int) (n numbers, finite bool) {
	finite = true
	for i := range count {
		n[i] = c.Arg(first + i).Number()
		finite = finite && isFinite(n[i])
	}
	return n, finite
}

// statementsPerCall is what a drawing call counts for towards the limit on a task's work.
const statementsPerCall = 6

// numeric defines a method that takes numbers, and does nothing if one of them is not finite.
func numeric[T any](m idl.Members[T], name string, count int, call func(T, numbers, idl.Call)) {
	m.Action(name, count, func(self T, c idl.Call) {
		c.Engine.Work(statementsPerCall)
		if n, finite := numbersOf(c, 0, count); finite {
			call(self, n, c)
		}
	})
}

type members = idl.Members[*context]

// https://html.spec.whatwg.org/multipage/canvas.html#canvasrenderingcontext2d
func (b *Bindings) describeContext(i *idl.Interface) {
	m := idl.On[*context](i)
	m.Attribute("canvas", func(x *context) idl.Value { return x.owner }, nil)
	m.Method("getContextAttributes", 0, func(x *context, c idl.Call) idl.Value {
		return c.Record(idl.Field{Name: "alpha", Value: c.Bool(!x.IsOpaque())}, idl.Field{Name: "colorSpace", Value: c.String("srgb")})
	})
	m.Action("save", 0, func(x *context, _ idl.Call) { x.Save() })
	m.Action("restore", 0, func(x *context, _ idl.Call) { x.Restore() })
	m.Action("reset", 0, func(x *context, _ idl.Call) { x.Reset(x.Size()) })
	numeric(m, "clearRect", 4, func(x *context, n numbers, _ idl.Call) { x.ClearRect(n.rect(0)) })
	numeric(m, "fillRect", 4, func(x *context, n numbers, _ idl.Call) { x.FillRect(n.rect(0)) })
	numeric(m, "strokeRect", 4, func(x *context, n numbers, _ idl.Call) { x.StrokeRect(n.rect(0)) })
	m.Action("drawImage", 3, b.drawImage)
	describeTransforms(m)
	describePathBuilding(m, func(x *context) canvas.Pen { return canvas.Pen{Path: &x.Path, Matrix: x.Matrix} })
	describePathDrawing(m)
	describePixels(m)
	b.describeState(m)
	b.describeStyles(m)
	b.describeText(m)
}

func describeTransforms(m members) {
	multiply := func(name string, count int, by func(numbers) geom.Matrix) {
		numeric(m, name, count, func(x *context, n numbers, _ idl.Call) { x.setMatrix(x.Matrix.Mul(by(n))) })
	}
	multiply("scale", 2, func(n numbers) geom.Matrix { return shape.Scaling(n[0], n[1]) })
	multiply("rotate", 1, func(n numbers) geom.Matrix { return shape.Ellipse(geom.Point{}, 1, 1, n[0]) })
	multiply("translate", 2, func(n numbers) geom.Matrix { return geom.Translation(n.point(0)) })
	multiply("transform", 6, func(n numbers) geom.Matrix { return n.matrix() })
	m.Action("resetTransform", 0, func(x *context, _ idl.Call) { x.Matrix = geom.Identity() })
	m.Action("setTransform", 0, func(x *context, c idl.Call) {
		switch count := len(c.Args); {
		case count <= 1:
			x.setMatrix(matrix.Flat(c.Arg(0)))
		case count < 6:
			panic(c.TypeError("Valid arities are: [0, 1, 6], but %d arguments provided.", count))
		default:
			n, _ := numbersOf(c, 0, 6)
			x.setMatrix(n.matrix())
		}
	})
	m.Method("getTransform", 0, func(x *context, c idl.Call) idl.Value { return matrix.New(c.Realm, x.Matrix) })
}

func fieldsOf(m geom.Matrix) [6]float64 { return [6]float64{m.A, m.B, m.C, m.D, m.E, m.F} }

func isFiniteMatrix(m geom.Matrix) bool {
	fields := fieldsOf(m)
	return !slices.ContainsFunc(fields[:], func(x float64) bool { return !isFinite(x) })
}

func (x *context) setMatrix(m geom.Matrix) {
	if isFiniteMatrix(m) {
		x.Matrix = m
	}
}

func describePathDrawing(m members) {
	// Each of these takes a Path2D first, or else works on the current path.
	leadingPath := func(x *context, c idl.Call) (path *shape.Path, next int) {
		if path, ok := idl.Unwrap[*shape.Path](c.Realm, c.Arg(0).Value); ok {
			c.Engine.Work(statementsPerCall + len(path.Points)/2)
			return path, 1
		}
		c.Engine.Work(statementsPerCall + len(x.Path.Points)/2)
		return nil, 0
	}
	evenOdd := func(in idl.Input) bool { return in.Enum("CanvasFillRule", "nonzero", "evenodd") == "evenodd" }
	m.Action("beginPath", 0, func(x *context, _ idl.Call) { x.Path = shape.Path{} })
	m.Action("fill", 0, func(x *context, c idl.Call) {
		path, next := leadingPath(x, c)
		x.FillPath(path, evenOdd(c.Arg(next)))
	})
	m.Action("stroke", 0, func(x *context, c idl.Call) {
		path, _ := leadingPath(x, c)
		x.StrokePath(path)
	})
	m.Action("clip", 0, func(x *context, c idl.Call) {
		path, next := leadingPath(x, c)
		x.Clip(path, evenOdd(c.Arg(next)))
	})
	m.Method("isPointInPath", 2, func(x *context, c idl.Call) idl.Value {
		path, next := leadingPath(x, c)
		n, finite := numbersOf(c, next, 2)
		return c.Bool(finite && x.InPath(path, n.point(0), evenOdd(c.Arg(next+2))))
	})
	m.Method("isPointInStroke", 2, func(x *context, c idl.Call) idl.Value {
		path, next := leadingPath(x, c)
		n, finite := numbersOf(c, next, 2)
		return c.Bool(finite && x.InStroke(path, n.point(0)))
	})
}

func (b *Bindings) drawImage(x *context, c idl.Call) {
	count := min(len(c.Args), 9) - 1
	if count != 2 && count != 4 && count != 8 {
		panic(c.TypeError("Valid arities are: [3, 5, 9], but %d arguments provided.", count+1))
	}
	c.Engine.Work(statementsPerCall)
	picture := b.pictureOf(c, c.Arg(0))
	n, finite := numbersOf(c, 1, count)
	switch {
	case !finite || picture.Image == nil:
	case count == 2:
		x.DrawImage(picture, picture.Bounds(), picture.Bounds().Translate(n.point(0)))
	case count == 4:
		x.DrawImage(picture, picture.Bounds(), n.rect(0))
	default:
		x.DrawImage(picture, n.rect(0), n.rect(4))
	}
}
