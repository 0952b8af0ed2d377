package canvas

import (
	"fmt"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/canvas"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/webapi/matrix"
)

// https://html.spec.whatwg.org/multipage/canvas.html#fill-and-stroke-styles
func (b *Bindings) describeStyles(m members) {
	for _, attribute := range [...]struct {
		name  string
		field func(*context) *canvas.Style
	}{
		{"fillStyle", func(x *context) *canvas.Style { return &x.Fill }},
		{"strokeStyle", func(x *context) *canvas.Style { return &x.Stroke }},
	} {
		m.Attribute(attribute.name,
			func(x *context) idl.Value { return b.styleValue(attribute.field(x)) },
			func(x *context, in idl.Input) { b.setStyle(attribute.field(x), in) })
	}
	create := func(name string, count int, geometry func(numbers) display.Gradient) {
		m.Method(name, count, func(_ *context, c idl.Call) idl.Value {
			var n numbers
			for i := range count {
				n[i] = c.Arg(i).Float()
			}
			g := geometry(n)
			if least := min(g.FromRadius, g.ToRadius); least < 0 {
				panic(c.Exception("IndexSizeError", fmt.Sprintf("The radius provided (%v) is less than 0.", least)))
			}
			return c.Wrap("CanvasGradient", &gradient{Gradient: canvas.NewGradient(g)})
		})
	}
	create("createLinearGradient", 4, func(n numbers) display.Gradient { return display.Gradient{From: n.point(0), To: n.point(2)} })
	create("createRadialGradient", 6, func(n numbers) display.Gradient {
		return display.Gradient{Kind: display.Radial, From: n.point(0), FromRadius: n[2], To: n.point(3), ToRadius: n[5]}
	})
	create("createConicGradient", 3, func(n numbers) display.Gradient {
		return display.Gradient{Kind: display.Conic, Angle: n[0], From: n.point(1)}
	})
	m.Method("createPattern", 2, b.createPattern)
}

type gradient struct {
	idl.Wrapper
	*canvas.Gradient
}

type pattern struct {
	idl.Wrapper
	*canvas.Pattern
}

func (b *Bindings) styleValue(s *canvas.Style) idl.Value {
	switch paint := s.Paint.(type) {
	case *gradient:
		return paint.Object()
	case *pattern:
		return paint.Object()
	}
	return b.realm.String(formatColor(s.Color))
}

func (b *Bindings) setStyle(s *canvas.Style, in idl.Input) {
	if paint, ok := idl.Unwrap[canvas.Paint](b.realm, in.Value); ok {
		*s = canvas.Style{Paint: paint}
	} else if c, ok := b.parseColor(in.String()); ok {
		*s = canvas.Style{Color: c}
	}
}

func (b *Bindings) describeGradient(i *idl.Interface) {
	idl.On[*gradient](i).Action("addColorStop", 2, func(g *gradient, c idl.Call) {
		offset, text := c.Arg(0).Float(), c.Arg(1).String()
		if offset < 0 || offset > 1 {
			panic(c.Exception("IndexSizeError", fmt.Sprintf("The provided value (%v) is outside the range (0.0, 1.0).", offset)))
		}
		parsed, ok := b.parseColor(text)
		if !ok {
			panic(c.Exception("SyntaxError", fmt.Sprintf("The value provided ('%s') could not be parsed as a color.", text)))
		}
		c.Engine.Work(g.AddStop(offset, parsed))
	})
}

func (b *Bindings) createPattern(_ *context, c idl.Call) idl.Value {
	p := &canvas.Pattern{Picture: b.pictureOf(c, c.Arg(0)), Matrix: geom.Identity(), BeyondX: display.Repeat, BeyondY: display.Repeat}
	switch repetition := c.Arg(1).NullAsEmpty(); repetition {
	case "", "repeat":
	case "repeat-x":
		p.BeyondY = display.Nothing
	case "repeat-y":
		p.BeyondX = display.Nothing
	case "no-repeat":
		p.BeyondX, p.BeyondY = display.Nothing, display.Nothing
	default:
		panic(c.Exception("SyntaxError", fmt.Sprintf("The provided type ('%s') is not one of 'repeat', 'no-repeat', 'repeat-x', or 'repeat-y'.", repetition)))
	}
	if p.Picture.Image == nil {
		return idl.Null()
	}
	return c.Wrap("CanvasPattern", &pattern{Pattern: p})
}

func describePattern(i *idl.Interface) {
	idl.On[*pattern](i).Action("setTransform", 0, func(p *pattern, c idl.Call) {
		if m := matrix.Flat(c.Arg(0)); isFiniteMatrix(m) {
			p.Matrix = m
		}
	})
}
