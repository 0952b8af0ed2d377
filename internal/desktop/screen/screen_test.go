package screen

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

var white, red = ui.Color{R: 255, G: 255, B: 255, A: 255}, ui.Color{R: 255, A: 255}

func paint(s *Screen, scale float64, steps ...func(*Screen)) (*image.RGBA, []image.Rectangle) {
	s.Fill(s.Begin(300, 200, scale), 0, white)
	for _, step := range steps {
		step(s)
	}
	return s.End()
}

func TestShapes(t *testing.T) {
	pixels, _ := paint(&Screen{}, 2, func(s *Screen) {
		s.Fill(ui.Rect{X: 5, Y: 5, W: 20, H: 20}, 6, red)
		s.Stroke(ui.Rect{X: 50, Y: 5, W: 20, H: 20}, 0, 1, red)
		s.SetClip(ui.Rect{X: 100, W: 10, H: 50})
		s.Polygon(red, ui.Point{X: 100}, ui.Point{X: 120}, ui.Point{X: 100, Y: 20})
	})
	for p, want := range map[image.Point]ui.Color{
		{10, 10}: white, {10, 30}: red, {49, 30}: red, {50, 30}: white, {49, 49}: white,
		{100, 10}: red, {101, 30}: red, {102, 30}: white, {139, 49}: red,
		{205, 5}: red, {225, 2}: white, {215, 35}: white,
	} {
		if got := pixels.RGBAAt(p.X, p.Y); got != color.RGBA(want) {
			t.Errorf("the pixel at %v is %v, want %v", p, got, want)
		}
	}
}

func TestOnlyChangesAreRepainted(t *testing.T) {
	var s Screen
	label := func(text string) func(*Screen) {
		return func(s *Screen) { s.Text(text, ui.Point{X: 70, Y: 90}, ui.Body, red) }
	}
	paint(&s, 1, label("一"))
	if _, changed := paint(&s, 1, label("一")); len(changed) != 0 {
		t.Errorf("the same drawing changed %v", changed)
	}
	if _, changed := paint(&s, 1, label("二")); !slices.Equal(changed, []image.Rectangle{image.Rect(64, 64, 128, 128)}) {
		t.Errorf("a new letter changed %v", changed)
	}
}

func TestRepaintingEqualsPaintingAfresh(t *testing.T) {
	step := rapid.Custom(func(t *rapid.T) func(*Screen) {
		length := func(name string) float64 { return float64(rapid.IntRange(0, 600).Draw(t, name)) / 3 }
		r, radius := ui.Rect{X: length("x") - 20, Y: length("y") - 20, W: length("w"), H: length("h")}, length("radius")/8
		ink := ui.Fade(red, 0.6)
		return []func(*Screen){
			func(s *Screen) { s.Fill(r, radius, ink) },
			func(s *Screen) { s.Stroke(r, radius, 2, ink) },
			func(s *Screen) { s.Polygon(ink, ui.Point{X: r.X, Y: r.Y}, r.Center(), ui.Point{X: r.X, Y: r.Bottom()}) },
			func(s *Screen) { s.Text("Åjgy microtask", r.Center(), ui.Large, ink) },
			func(s *Screen) { s.SetClip(r) },
		}[rapid.IntRange(0, 4).Draw(t, "kind")]
	})
	rapid.Check(t, func(t *rapid.T) {
		shared, before, after := rapid.SliceOf(step).Draw(t, "shared"), step.Draw(t, "before"), step.Draw(t, "after")
		var s Screen
		paint(&s, 1.25, append(shared, before)...)
		got, _ := paint(&s, 1.25, append(shared, after)...)
		if want, _ := paint(&Screen{}, 1.25, append(shared, after)...); !bytes.Equal(got.Pix, want.Pix) {
			t.Fatal("the pixels differ")
		}
	})
}
