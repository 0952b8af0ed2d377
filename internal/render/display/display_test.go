package display

import (
	"bytes"
	"encoding/base64"
	"encoding/gob"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

var red = color.NRGBA{255, 0, 0, 255}

func listOf(draw func(*Builder)) *List {
	b := NewBuilder()
	draw(b)
	return &List{Size: geom.Size{Width: 100, Height: 100}, Drawing: b.Finish()}
}

func box(x, y, width, height float64) Shape {
	return Shape{Rect: geom.Rect{X: x, Y: y, Width: width, Height: height}}
}

// ink adds up the alpha of an image, in pixels.
func ink(img *image.RGBA) (sum float64) {
	for i := 3; i < len(img.Pix); i += 4 {
		sum += float64(img.Pix[i]) / 255
	}
	return sum
}

func TestInkGrowsWithTheScale(t *testing.T) {
	list := listOf(func(b *Builder) {
		b.Fill(box(10.5, 10.25, 20, 0.5), red)
		b.Paint(Item{Shape: box(40, 40, 30, 30), Color: red, Blur: 4})
	})
	for _, scale := range []float64{1, 1.5, 2} {
		img := list.Image(scale)
		if got, want := ink(img), 910*scale*scale; img.Rect.Dx() != int(100*scale) || math.Abs(got-want) > want/200 {
			t.Errorf("at %v the image is %v with %.1f of ink, want %.1f", scale, img.Rect, got, want)
		}
	}
}

func TestClipsNestAndEnd(t *testing.T) {
	img := listOf(func(b *Builder) {
		disc := b.Clip.Within(RoundedShape(shape.RoundAll(box(0, 0, 80, 80).Rect, 40)), b.Matrix)
		b.Clip = disc.Within(box(0, 0, 20, 40), shape.Scaling(2, 1))
		b.Fill(box(0, 0, 100, 100), red)
		b.Clip = nil
		b.Fill(box(90, 90, 10, 10), red)
	}).Image(1)
	if got, want := ink(img), math.Pi*400+100; math.Abs(got-want) > 3 {
		t.Errorf("%.1f of ink, want %.1f", got, want)
	}
}

func TestAGroupFadesAsOne(t *testing.T) {
	img := listOf(func(b *Builder) {
		b.BeginGroup()
		b.Fill(box(0, 0, 20, 20), color.NRGBA{B: 255, A: 255})
		b.Fill(box(10, 10, 20, 20), red)
		b.EndGroup(128, SourceOver, nil)
	}).Image(1)
	if got := img.RGBAAt(15, 15); got != (color.RGBA{128, 0, 0, 128}) {
		t.Errorf("the overlap is %v", got)
	}
}

func TestAFoldedShadowIsTheSameAsAWholeOne(t *testing.T) {
	for _, r := range []geom.Rect{{X: 10, Y: 12.5, Width: 80.3, Height: 70}, {X: -500, Y: 30, Width: 560, Height: 900}} {
		rounded := shape.RoundAll(r, 6)
		folded := listOf(func(b *Builder) { b.Paint(Item{Shape: RoundedShape(rounded), Color: red, Blur: 3}) }).Image(1)
		whole := listOf(func(b *Builder) { b.Paint(Item{Shape: Shape{Path: rounded.Path()}, Color: red, Blur: 3}) }).Image(1)
		if !bytes.Equal(folded.Pix, whole.Pix) || ink(whole) == 0 {
			t.Errorf("the shadows of %v differ", r)
		}
	}
}

// TestWildNumbersAreHarmless draws with what a script can ask for, and holds memory to what the screen needs.
func TestWildNumbersAreHarmless(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	wild := [...]float64{0, 1, 1, 7, 50, 50, -30, 1e-300, 1e9, -1e9, 1e30, math.MaxFloat64, -math.MaxFloat64}
	number := func() float64 { return wild[random.IntN(len(wild))] }
	point := func() geom.Point { return shape.Pt(number(), number()) }
	matrix := func() geom.Matrix {
		return [...]geom.Matrix{geom.Identity(), {A: number(), D: number()}, {A: number(), B: number(), C: number(), D: number(), E: number()}}[random.IntN(3)]
	}
	for round := range 300 {
		list := listOf(func(b *Builder) {
			rect := box(number(), number(), math.Abs(number()), math.Abs(number()))
			shapes := [...]Shape{
				rect, RoundedShape(shape.RoundAll(rect.Rect, math.Abs(number()))), {Path: shape.Polygon(point(), point(), point())},
				{Text: &Text{String: "a中", Font: fonts.Font{Size: math.Abs(number())}, Origin: point(), LetterSpacing: number()}},
			}
			item := Item{Shape: shapes[random.IntN(4)], Color: red, Blend: Blend(random.IntN(len(blendNames)))}
			switch random.IntN(6) {
			case 0:
				item.Pen = &shape.Pen{Width: math.Abs(number()), Join: "round", Cap: "round", Dashes: []float64{math.Abs(number()), 50}, DashOffset: number()}
			case 1:
				item.Blur = math.Abs(number())
			case 2:
				item.Source = &Source{Matrix: matrix(), Gradient: &Gradient{
					Kind: GradientKind(random.IntN(3)), From: point(), To: point(), ToRadius: number(), Repeating: round%2 == 0,
					Stops: []Stop{{0, red}, {math.Abs(number()), red}},
				}}
			case 3:
				item.Source = &Source{Image: b.Use(&Image{Width: 3, Height: 3}), Matrix: matrix(), Tile: box(0, 0, 3, 3).Rect, BeyondX: Repeat}
			case 4:
				b.Clip = b.Clip.Within(shapes[random.IntN(3)], matrix())
			}
			b.Matrix = matrix()
			b.BeginGroup()
			b.Paint(item)
			b.EndGroup(255, item.Blend, []Filter{{Name: DropShadowFilter, Amount: math.Abs(number()), Offset: point(), Color: red}}[:round%8/7])
		})
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		list.Draw(image.NewRGBA(image.Rect(0, 0, 100, 100)), 1, fonts.Embedded)
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 200<<20 {
			t.Errorf("round %d took %d MB", round, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
}

func TestImageFormats(t *testing.T) {
	source := image.NewPaletted(image.Rect(0, 0, 4, 2), color.Palette{red})
	for name, encode := range map[string]func(io.Writer) error{
		"PNG":  func(w io.Writer) error { return png.Encode(w, source) },
		"JPEG": func(w io.Writer) error { return jpeg.Encode(w, source, nil) },
		"WebP": func(w io.Writer) error {
			_, err := io.Copy(w, base64.NewDecoder(base64.StdEncoding, strings.NewReader("UklGRhwAAABXRUJQVlA4TA8AAAAvA0AAAAcQ/Y/+ByKi/wEA")))
			return err
		},
		"GIF": func(w io.Writer) error { return gif.Encode(w, source, nil) },
	} {
		var file bytes.Buffer
		if err := encode(&file); err != nil {
			t.Fatal(err)
		}
		img, err := Decode(file.Bytes())
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := img.Pixels(fonts.Embedded).RGBAAt(3, 1); got.R < 250 || got.G > 5 || got.A != 255 {
			t.Errorf("%s: the last pixel is %v", name, got)
		}
	}
	for _, file := range []string{"<svg/>", "GIF89a\xff\xff\xff\xff\x00\x00\x00"} {
		if _, err := Decode([]byte(file)); err == nil {
			t.Errorf("%q was accepted", file)
		}
	}
}

func TestPackedImagesCrossOnce(t *testing.T) {
	var wire bytes.Buffer
	var packer Packer
	var unpacker Unpacker
	encoder, decoder, cache := gob.NewEncoder(&wire), gob.NewDecoder(&wire), &Cache{}
	canvas := &Image{Width: 100, Height: 100, Pix: bytes.Repeat([]byte{0, 0, 99, 99}, 100*100)}
	for frame := range 50 {
		step := listOf(func(b *Builder) { b.Fill(box(float64(frame), 0, 1, 1), red) })
		canvas = (&Image{Width: 100, Height: 100, Under: canvas, Drawing: step.Drawing}).Join(cache)
		sent := listOf(func(b *Builder) {
			b.Paint(Item{Shape: box(0, 0, 100, 100), Color: red, Source: Stretched(b.Use(canvas), canvas.Bounds(), canvas.Bounds())})
		})
		if err := encoder.Encode(packer.Pack(sent)); err != nil {
			t.Fatal(err)
		}
		size, received := wire.Len(), &List{}
		if err := decoder.Decode(received); err != nil {
			t.Fatal(err)
		}
		unpacker.Unpack(received)
		if held := received.Bytes(); (frame == 0) != (size > 500) || (frame == 0) != (held > 1000) || held != received.Bytes() {
			t.Fatalf("frame %d took %d bytes to send, and holds %d", frame, size, held)
		}
		if !bytes.Equal(received.Image(1).Pix, sent.Image(1).Pix) {
			t.Fatalf("frame %d changed on the way", frame)
		}
	}
}
