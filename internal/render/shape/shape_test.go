package shape

import (
	"image"
	"math"
	"testing"

	"github.com/frameloop/frameloop/internal/render/geom"
)

var sheet = image.Rect(0, 0, 200, 200)

// area adds up the coverage of a filled path.
func area(p *Path, evenOdd bool) float64 {
	sum := 0.0
	p.Scan(geom.Identity(), evenOdd, sheet, func(s Span) { sum += float64(s.X1-s.X0) * float64(s.Coverage) / 255 })
	return sum
}

func TestCoverageAddsUpToTheArea(t *testing.T) {
	const squares = "M10 10h80v80h-80z M30 30h40v40h-40z"
	for name, test := range map[string]struct {
		data    string
		evenOdd bool
		want    float64
	}{
		"between pixels":       {"M10.25 10.5h20.5v10h-20.5z", false, 205},
		"triangle":             {"M0 0 100 0 0 50", false, 2500},
		"circle":               {"M50 100a50 50 0 1 0 100 0 50 50 0 1 0-100 0", false, math.Pi * 2500},
		"quarter":              {"M100 100h50a50,50,0,01-50,50z", false, math.Pi * 625},
		"three quarters":       {"M100 100h50a50 50 0 1 0-50 50z", false, math.Pi * 1875},
		"radii too small":      {"M50 100a1 1 0 0 1 100 0", false, math.Pi * 1250},
		"parabolas":            {"M0 100q30-60 60 0t60 0", false, 2400},
		"nonzero":              {squares, false, 6400},
		"even-odd":             {squares, true, 4800},
		"enormous":             {"M-1e9 -1e9 1e9 1e9 -1e9 1e9", false, 20000},
		"up to the mistake":    {"M0 0h10v10h-10zM20 20h10v10L oops", false, 150},
		"not begun by a move":  {"L0 0h10v10", false, 0},
		"wholly off the sheet": {"M300 0h10v10", false, 0},
	} {
		if got := area(Parse(test.data), test.evenOdd); math.Abs(got-test.want) > 0.003*test.want {
			t.Errorf("%s: covers %.1f, want %.1f", name, got, test.want)
		}
	}
}

func TestStrokesCoverTheirArea(t *testing.T) {
	const line, corner = "M50 50h100", "M50 50h100v100"
	for name, test := range map[string]struct {
		data string
		pen  Pen
		want float64
	}{
		"butt":        {line, Pen{}, 2000},
		"square":      {line, Pen{Cap: "square"}, 2400},
		"round":       {line, Pen{Cap: "round"}, 2000 + math.Pi*100},
		"dot":         {"M50 50h0", Pen{Cap: "round"}, math.Pi * 100},
		"miter":       {corner, Pen{MiterLimit: 10}, 4000},
		"miter limit": {corner, Pen{MiterLimit: 1.4}, 3950},
		"bevel":       {corner, Pen{Join: "bevel"}, 3950},
		"round join":  {corner, Pen{Join: "round"}, 3900 + math.Pi*25},
		"closed":      {corner + "h-100z", Pen{MiterLimit: 10}, 8000},
		"ring":        {"M50 100a50 50 0 1 0 100 0 50 50 0 1 0-100 0z", Pen{}, math.Pi * 2000},
		"dashes":      {line, Pen{Dashes: []float64{30, 10}}, 1600},
		"dash offset": {line, Pen{Dashes: []float64{30, 10}, DashOffset: -10}, 1400},
		"tiny dashes": {line, Pen{Dashes: []float64{1e-9, 1e-9}}, 2000},
	} {
		test.pen.Width = 20
		if got := area(test.pen.Stroke(Parse(test.data), 1), false); math.Abs(got-test.want) > 3 {
			t.Errorf("%s: covers %.1f, want %.1f", name, got, test.want)
		}
	}
}

func TestContainsAgreesWithCoverage(t *testing.T) {
	r := Round(geom.Rect{X: 20, Y: 20, Width: 150, Height: 100}, Radii{Pt(200, 40), {}, Pt(30, 90), Pt(10, 10)})
	covered := image.NewAlpha(sheet)
	r.Path().Scan(geom.Identity(), false, sheet, func(s Span) {
		for x := s.X0; x < s.X1; x++ {
			covered.Pix[covered.PixOffset(x, s.Y)] = s.Coverage
		}
	})
	for i := 0; i < len(covered.Pix); i += 7 {
		p, coverage := Pt(float64(i%200)+0.5, float64(i/200)+0.5), covered.Pix[i]
		if want := coverage == 255; (want || coverage == 0) && (r.Contains(p) != want || r.Path().Contains(p, false) != want) {
			t.Fatalf("%v has coverage %d, but Contains disagrees", p, coverage)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("M10 10a5 5 0 1 1 9 9S1 2 3 4Q1e3.5.5 0t1-1z")
	f.Add("M0 0L1e308 1 -1e308 2")
	f.Fuzz(func(t *testing.T, data string) {
		pen := Pen{Width: 3, Join: "round", Dashes: []float64{5, 1}}
		for _, p := range []*Path{Parse(data), pen.Stroke(Parse(data), 1)} {
			p.Scan(geom.Identity(), false, sheet, func(s Span) {
				if !image.Rect(s.X0, s.Y, s.X1, s.Y+1).In(sheet) {
					t.Fatalf("%+v is off the sheet", s)
				}
			})
		}
	})
}
