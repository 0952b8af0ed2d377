package fonts

import (
	"bytes"
	"image"
	"image/color"
	"sync"
	"testing"
)

func drawn(font Font, text string) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, 120, 40))
	font.Draw(dst, text, 10, 30, color.NRGBA{A: 255}, Embedded)
	return dst
}

func inked(img *image.RGBA) (bounds image.Rectangle) {
	for i := 3; i < len(img.Pix); i += 4 {
		if x, y := i%img.Stride/4, i/img.Stride; img.Pix[i] > 64 {
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

func TestInkFillsTheMeasuredWidth(t *testing.T) {
	font := Font{Family: Sans, Size: 24}
	for _, text := range []string{"HAH", "事件循环", "😀"} {
		ink, end := inked(drawn(font, text)), 10+int(font.Width(text))
		if ink.Min.X < 10 || ink.Min.X > 16 || ink.Max.X > end+1 || ink.Max.X < end-6 || ink.Min.Y > 14 || ink.Max.Y < 30 || ink.Max.Y > 35 {
			t.Errorf("%q is inked over %v, and measured from 10 to %d", text, ink, end)
		}
	}
}

func TestChineseIsLegibleWithoutSystemFonts(t *testing.T) {
	font := Font{Size: 24}
	if one := inked(drawn(font, "一")); one.Dy() > 3 || one.Dx() < 18 {
		t.Errorf("一 is inked over %v, want one level stroke", one)
	}
	if bytes.Equal(drawn(font, "环").Pix, drawn(font, "循").Pix) {
		t.Error("two ideographs look the same")
	}
}

func TestAccentsCompose(t *testing.T) {
	font := Font{Size: 24}
	if !bytes.Equal(drawn(font, "é").Pix, drawn(font, "e\u0301").Pix) {
		t.Error("e with a combining accent differs from é")
	}
}

func TestDrawingInParallel(t *testing.T) {
	var images [4]*image.RGBA
	var group sync.WaitGroup
	for i := range images {
		group.Go(func() { images[i] = drawn(Font{Size: 17, Weight: 700, Italic: true}, "AVA 帧") })
	}
	group.Wait()
	for _, img := range images[1:] {
		if !bytes.Equal(img.Pix, images[0].Pix) {
			t.Error("the same text came out differently")
		}
	}
}
