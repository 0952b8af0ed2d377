package shape

import (
	"math"
	"strings"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/tdewolff/parse/v2/strconv"
)

// Parse reads SVG path data. Like a browser, it keeps what comes before a mistake.
//
// https://svgwg.org/svg2-draft/paths.html#PathData
func Parse(data string) *Path {
	r := reader{rest: []byte(data)}
	p := &Path{}
	var command, previous byte
	var control geom.Point // the last one of the previous curve
	for r.skip(); len(r.rest) > 0; r.skip() {
		if c := r.rest[0]; c >= 'A' {
			command, r.rest = c, r.rest[1:]
		} else if previous == 'z' {
			break
		}
		from, begun := p.Current()
		kind, origin := command|0x20, geom.Point{}
		if kind == command {
			origin = from
		}
		if !begun && kind != 'm' {
			break
		}
		point := func() geom.Point { return origin.Add(Pt(r.number(), r.number())) }
		mirrored := func(after string) geom.Point {
			if strings.IndexByte(after, previous) < 0 {
				return from
			}
			return from.Add(from.Sub(control))
		}
		before := *p
		switch kind {
		case 'm':
			p.MoveTo(point())
			command-- // further pairs are lines
		case 'l':
			p.LineTo(point())
		case 'h':
			p.LineTo(Pt(origin.X+r.number(), from.Y))
		case 'v':
			p.LineTo(Pt(from.X, origin.Y+r.number()))
		case 'c', 's':
			first := mirrored("cs")
			if kind == 'c' {
				first = point()
			}
			control = point()
			p.CubicTo(first, control, point())
		case 'q', 't':
			if control = mirrored("qt"); kind == 'q' {
				control = point()
			}
			p.QuadTo(control, point())
		case 'a':
			p.arcBetween(from, Pt(r.number(), r.number()), r.number()*math.Pi/180, r.flag(), r.flag(), point())
		case 'z':
			p.Close()
		default:
			r.failed = true
		}
		if r.failed {
			return &before
		}
		previous = kind
	}
	return p
}

// Numbers reads a list of numbers as SVG writes them, up to the first mistake.
func Numbers(text string) []float64 {
	r := reader{rest: []byte(text)}
	var numbers []float64
	for n := r.number(); !r.failed; n = r.number() {
		numbers = append(numbers, n)
	}
	return numbers
}

type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) skip() {
	for len(r.rest) > 0 && (r.rest[0] <= ' ' || r.rest[0] == ',') {
		r.rest = r.rest[1:]
	}
}

func (r *reader) number() float64 {
	r.skip()
	value, n := strconv.ParseFloat(r.rest)
	r.rest, r.failed = r.rest[n:], r.failed || n == 0 || math.IsInf(value, 0)
	return value
}

// flag reads a 0 or a 1, which needs no separator after it.
func (r *reader) flag() bool {
	r.skip()
	if len(r.rest) == 0 || r.rest[0]|1 != '1' {
		r.failed = true
		return false
	}
	set := r.rest[0] == '1'
	r.rest = r.rest[1:]
	return set
}

// arcBetween finds the ellipse through two points by working where it is the unit circle.
//
// https://svgwg.org/svg2-draft/implnote.html#ArcImplementationNotes
func (p *Path) arcBetween(from, radii geom.Point, rotation float64, large, clockwise bool, to geom.Point) {
	m := Ellipse(mix(from, to, 0.5), math.Abs(radii.X), math.Abs(radii.Y), rotation)
	inverse, ok := m.Invert()
	start := inverse.Apply(from)
	half := length(start) // of the chord
	if !ok || !(half > 0) || math.IsInf(half, 0) {
		p.LineTo(to)
		return
	}
	if half > 1 { // the radii are too small to reach
		m, start, half = m.Mul(Scaling(half, half)), times(start, 1/half), 1
	}
	center := times(Pt(start.Y, -start.X), math.Sqrt(1-half*half)/half)
	sweep := 2 * math.Asin(half)
	if large == clockwise {
		center = times(center, -1)
	}
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	p.Arc(m.Mul(geom.Translation(center)), math.Atan2(start.Y-center.Y, start.X-center.X), sweep)
}
