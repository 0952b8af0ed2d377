package paint_test

import (
	"bytes"
	"encoding/gob"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/trace"
)

var update = flag.Bool("update", false, "rewrite the pictures in testdata")

// run runs a page with the actions in its comments, and returns the last picture that it painted.
func run(t testing.TB, file, source string) (page *browser.Page, picture *display.List) {
	t.Helper()
	page, err := browser.OpenSource(file, source, browser.Options{Level: trace.NoStatements, Trace: func(e trace.Event) {
		if painted, ok := e.Detail.(trace.Picture); ok {
			picture = painted.Drawing.(*display.List)
		} else if e.Kind == trace.Error {
			t.Error(e.Text)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	for _, match := range regexp.MustCompile(`<!-- do: (.*?) -->`).FindAllStringSubmatch(source, -1) {
		if err := page.Plan(match[1]); err != nil {
			t.Fatal(err)
		}
	}
	if err := page.RunUntil(time.Minute); err != nil {
		t.Fatal(err)
	}
	return page, picture
}

func pictureOf(t testing.TB, name string) *display.List {
	t.Helper()
	file := filepath.Join("testdata", name+".html")
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	_, picture := run(t, file, string(source))
	return picture
}

func pixels(picture *display.List) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, 800, 600))
	picture.Draw(dst, 1, fonts.Embedded)
	return dst
}

var pages = strings.Fields("todo form cards modal animation boxes canvas")

// TestPictures compares each page with a picture that was compared with
// Chromium's when it was made. After a change, run it with -update and look again.
func TestPictures(t *testing.T) {
	for _, name := range pages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, golden := pixels(pictureOf(t, name)), filepath.Join("testdata", name+".png")
			if *update {
				save(t, golden, got)
			}
			// Processors round differently, which can tip a pixel on a hard edge.
			if count, area := differences(got, load(t, golden)); count > 8 {
				actual := filepath.Join(t.ArtifactDir(), name+".png")
				save(t, actual, got)
				t.Errorf("%d pixels within %v differ from %s; -artifacts keeps the new picture, %s", count, area, golden, actual)
			}
		})
	}
}

func TestPicturesSurviveGob(t *testing.T) {
	for _, name := range pages {
		picture := pictureOf(t, name)
		var wire bytes.Buffer
		var received display.List
		if err := gob.NewEncoder(&wire).Encode(picture); err != nil {
			t.Fatal(err)
		}
		if err := gob.NewDecoder(&wire).Decode(&received); err != nil {
			t.Fatal(err)
		}
		if count, area := differences(pixels(&received), pixels(picture)); count > 0 {
			t.Errorf("%s: %d pixels within %v changed on the way", name, count, area)
		}
	}
}

func differences(a, b *image.RGBA) (count int, area image.Rectangle) {
	for i := 0; i < len(a.Pix); i += 4 {
		for k := i; k < i+4; k++ {
			if max(a.Pix[k], b.Pix[k])-min(a.Pix[k], b.Pix[k]) > 4 {
				x, y := i%a.Stride/4, i/a.Stride
				count, area = count+1, area.Union(image.Rect(x, y, x+1, y+1))
				break
			}
		}
	}
	return count, area
}

func save(t *testing.T, file string, img image.Image) {
	t.Helper()
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, img); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, data.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, file string) *image.RGBA {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	img := image.NewRGBA(image.Rect(0, 0, 800, 600))
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	return img
}

func BenchmarkPixels(b *testing.B) {
	for _, name := range pages[:5] {
		b.Run(name, func(b *testing.B) {
			picture, dst := pictureOf(b, name), image.NewRGBA(image.Rect(0, 0, 800, 600))
			picture.Draw(dst, 1, fonts.Embedded) // glyphs and canvases are cached after the first time
			for b.Loop() {
				picture.Draw(dst, 1, fonts.Embedded)
			}
		})
	}
}
