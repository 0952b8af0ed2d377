// Package matrix binds DOMMatrix, DOMPoint and DOMQuad.
//
// https://drafts.fxtf.org/geometry/
package matrix

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// Install defines the interfaces.
func Install(r *idl.Realm) {
	r.Define("DOMPointReadOnly", "", describePoint)
	r.Define("DOMPoint", "DOMPointReadOnly", describePoint)
	r.Define("DOMQuad", "", describeQuad)
	r.Define("DOMMatrixReadOnly", "", describeReadOnly)
	r.Define("DOMMatrix", "DOMMatrixReadOnly", describeWritable)
	r.Alias("WebKitCSSMatrix", "DOMMatrix")
}

// New returns a DOMMatrix.
func New(r *idl.Realm, m geom.Matrix) idl.Value {
	return r.Wrap("DOMMatrix", flat([6]float64{m.A + 0, m.B + 0, m.C + 0, m.D + 0, m.E + 0, m.F + 0}))
}

// Flat converts a DOMMatrix2DInit.
func Flat(in idl.Input) geom.Matrix {
	v := flatOf(in).flatValues()
	return geom.Matrix{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]}
}

func cellName(at int) string { return fmt.Sprintf("m%d%d", at/4+1, at%4+1) }

func letter(n int) string { return "abcdef"[n : n+1] }

// https://drafts.fxtf.org/geometry/#matrix-validate-and-fixup-2d
func flatOf(in idl.Input) *matrix {
	m, d := identity(), in.Dict()
	for n, at := range flatCells {
		short := d.Get(letter(n))
		byLetter := short.NumberOr(m.cells[at])
		m.cells[at] = d.Get(cellName(at)).NumberOr(byLetter)
		if !short.Missing() && byLetter != m.cells[at] && (!math.IsNaN(byLetter) || !math.IsNaN(m.cells[at])) {
			panic(in.TypeError("Property mismatch on matrix initialization."))
		}
	}
	return m
}

// https://drafts.fxtf.org/geometry/#matrix-validate-and-fixup
func matrixOf(in idl.Input) *matrix {
	m, d := flatOf(in), in.Dict()
	for at, usual := range m.cells {
		if !slices.Contains(flatCells[:], at) {
			m.set(at, d.Get(cellName(at)).NumberOr(usual))
		}
	}
	claimed := d.Get("is2D").BoolOr(m.is2D)
	if claimed && !m.is2D {
		panic(in.TypeError("The is2D member is set to true but the input matrix is a 3d matrix."))
	}
	if m.is2D = claimed; claimed {
		return flat(m.flatValues())
	}
	return m
}

func fromNumbers(in idl.Input) *matrix {
	switch numbers := idl.Sequence(in, idl.Input.Number); len(numbers) {
	case len(flatCells):
		return flat([6]float64(numbers))
	case len(style.Matrix3D{}):
		return &matrix{cells: style.Matrix3D(numbers)}
	}
	panic(in.TypeError("The sequence must contain 6 elements for a 2D matrix or 16 elements for a 3D matrix."))
}

// https://drafts.fxtf.org/geometry/#parse-a-string-into-an-abstract-matrix
func parse(c idl.Call) *matrix {
	text := c.Arg(0).String()
	declared := css.Options{}.Parse(nil, css.Lookup("transform"), text)
	if text == "" || len(declared) == 1 && declared[0].Value.Is("none") {
		return identity()
	}
	if len(declared) != 1 || declared[0].Value.Parts()[0].Kind != css.Function || isRelative(declared[0].Value) {
		panic(c.Exception("SyntaxError", "Failed to parse '"+text+"'."))
	}
	functions := new(css.Units).Absolute(declared[0].Value).Parts()
	return &matrix{style.Product(functions, 0, 0), !slices.ContainsFunc(functions, func(f *css.Value) bool {
		return strings.HasSuffix(f.Text, "3d") || slices.Contains([]string{"translateZ", "scaleZ", "rotateX", "rotateY", "rotateZ", "perspective"}, f.Text)
	})}
}

// isRelative reports whether a value depends on an element.
func isRelative(v *css.Value) bool {
	absolute := []string{"", "px", "cm", "mm", "q", "in", "pt", "pc", "deg", "grad", "rad", "turn"}
	return v.Kind == css.Numeric && !slices.Contains(absolute, v.Text) || slices.ContainsFunc(v.Items, isRelative)
}

// describeCommon adds what both interfaces have of their own. Only a DOMMatrix can be changed.
func describeCommon(i *idl.Interface, writable bool) idl.Members[*matrix] {
	m := idl.On[*matrix](i)
	m.Constructor(0, func(c idl.Call) *matrix {
		switch {
		case c.Arg(0).Missing():
			return identity()
		case c.Arg(0).Iterable():
			return fromNumbers(c.Arg(0))
		}
		return parse(c)
	})
	i.Static().Function("fromMatrix", 0, func(c idl.Call) idl.Value { return c.Wrap(i.Name(), matrixOf(c.Arg(0))) })
	for _, name := range []string{"fromFloat32Array", "fromFloat64Array"} {
		i.Static().Function(name, 1, func(c idl.Call) idl.Value { return c.Wrap(i.Name(), fromNumbers(c.Arg(0))) })
	}
	eachCell(func(name string, at int) {
		var set func(*matrix, float64)
		if writable {
			set = func(self *matrix, value float64) { self.set(at, value) }
		}
		number(m, name, func(self *matrix) float64 { return self.cells[at] }, set)
	})
	return m
}

func eachCell(visit func(name string, at int)) {
	for n, at := range flatCells {
		visit(letter(n), at)
	}
	for at := range len(style.Matrix3D{}) {
		visit(cellName(at), at)
	}
}

// An operation changes a matrix by a call's arguments. It has a name for a changed copy, and one for a change in place.
type operation struct {
	copying, inPlace string
	change           func(m *matrix, c idl.Call)
}

func operations() []operation {
	arg := func(c idl.Call, n int) float64 { return c.Arg(n).NumberOr(0) }
	origin := func(c idl.Call, n int) point { return point{arg(c, n), arg(c, n+1), arg(c, n+2)} }
	return []operation{
		{"multiply", "multiplySelf", func(m *matrix, c idl.Call) { *m = m.times(matrixOf(c.Arg(0))) }},
		{"", "preMultiplySelf", func(m *matrix, c idl.Call) { *m = matrixOf(c.Arg(0)).times(m) }},
		{"translate", "translateSelf", func(m *matrix, c idl.Call) { m.translate(arg(c, 0), arg(c, 1), arg(c, 2)) }},
		{"scale", "scaleSelf", func(m *matrix, c idl.Call) {
			x := c.Arg(0).NumberOr(1)
			m.scale(x, c.Arg(1).NumberOr(x), c.Arg(2).NumberOr(1), origin(c, 3))
		}},
		{"scaleNonUniform", "", func(m *matrix, c idl.Call) { m.scale(c.Arg(0).NumberOr(1), c.Arg(1).NumberOr(1), 1, point{}) }},
		{"scale3d", "scale3dSelf", func(m *matrix, c idl.Call) {
			by := c.Arg(0).NumberOr(1)
			m.scale(by, by, by, origin(c, 1))
		}},
		{"rotate", "rotateSelf", func(m *matrix, c idl.Call) {
			by := origin(c, 0)
			if c.Arg(1).Missing() && c.Arg(2).Missing() {
				by = point{2: by[0]}
			}
			m.then("rotateZ", true, by[2])
			m.then("rotateY", by[1] == 0, by[1])
			m.then("rotateX", by[0] == 0, by[0])
		}},
		{"rotateFromVector", "rotateFromVectorSelf", func(m *matrix, c idl.Call) {
			m.then("rotate", true, math.Atan2(arg(c, 1), arg(c, 0)+0)*180/math.Pi)
		}},
		{"rotateAxisAngle", "rotateAxisAngleSelf", func(m *matrix, c idl.Call) {
			axis := origin(c, 0)
			m.then("rotate3d", axis[0] == 0 && axis[1] == 0, axis[0], axis[1], axis[2], arg(c, 3))
		}},
		{"skewX", "skewXSelf", func(m *matrix, c idl.Call) { m.then("skewX", true, arg(c, 0)) }},
		{"skewY", "skewYSelf", func(m *matrix, c idl.Call) { m.then("skewY", true, arg(c, 0)) }},
		{"flipX", "", func(m *matrix, _ idl.Call) { m.scale(-1, 1, 1, point{}) }},
		{"flipY", "", func(m *matrix, _ idl.Call) { m.scale(1, -1, 1, point{}) }},
		{"inverse", "invertSelf", func(m *matrix, _ idl.Call) { m.invert() }},
		{"", "setMatrixValue", func(m *matrix, c idl.Call) { *m = *parse(c) }},
	}
}

func describeWritable(i *idl.Interface) {
	m := describeCommon(i, true)
	for _, op := range operations() {
		if op.inPlace != "" {
			m.Method(op.inPlace, 0, func(self *matrix, c idl.Call) idl.Value {
				op.change(self, c)
				return c.This
			})
		}
	}
}

func describeReadOnly(i *idl.Interface) {
	r, m := i.Realm(), describeCommon(i, false)
	isIdentity := func(self *matrix) bool { return self.cells == identity().cells }
	m.Bool("is2D", func(self *matrix) bool { return self.is2D }, nil)
	m.Bool("isIdentity", isIdentity, nil)
	for _, op := range operations() {
		if op.copying != "" {
			m.Method(op.copying, 0, func(self *matrix, c idl.Call) idl.Value {
				changed := *self
				op.change(&changed, c)
				return r.Wrap("DOMMatrix", &changed)
			})
		}
	}
	m.Method("transformPoint", 0, func(self *matrix, c idl.Call) idl.Value { return r.Wrap("DOMPoint", self.apply(pointOf(c.Arg(0)))) })
	for _, kind := range []string{"Float32Array", "Float64Array"} {
		m.Method("to"+kind, 0, func(self *matrix, _ idl.Call) idl.Value {
			return r.Engine.Internal("kind, cells", "return new globalThis[kind](cells)", r.String(kind), idl.Array(r, self.cells[:], r.Float))
		})
	}
	m.Method("toString", 0, (*matrix).text)
	m.Method("toJSON", 0, func(self *matrix, _ idl.Call) idl.Value {
		var fields []idl.Field
		eachCell(func(name string, at int) {
			fields = append(fields, idl.Field{Name: name, Value: r.Float(self.cells[at])})
		})
		return r.Record(append(fields, idl.Field{Name: "is2D", Value: r.Bool(self.is2D)}, idl.Field{Name: "isIdentity", Value: r.Bool(isIdentity(self))})...)
	})
}

// https://drafts.fxtf.org/geometry/#dommatrixreadonly-stringification-behavior
func (m *matrix) text(c idl.Call) idl.Value {
	function, cells := "matrix3d", m.cells[:]
	if values := m.flatValues(); m.is2D {
		function, cells = "matrix", values[:]
	}
	var texts []string
	for _, cell := range cells {
		if math.IsNaN(cell) || math.IsInf(cell, 0) {
			panic(c.Exception("InvalidStateError", "DOMMatrix cannot be serialized with NaN or Infinity values."))
		}
		texts = append(texts, c.Float(cell).String())
	}
	return c.String(function + "(" + strings.Join(texts, ", ") + ")")
}
