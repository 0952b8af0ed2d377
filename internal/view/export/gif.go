package export

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A GIF's delays are in hundredths of a second. Viewers treat one below 2 as 10.
const (
	gifUnit      = 10 * time.Millisecond
	gifMinDelay  = 2
	gifLastDelay = 100
)

// image/gif wants every frame in memory at once. So each is encoded as a file
// of its own, and its middle is cut out: https://www.w3.org/Graphics/GIF/spec-gif89a.txt
const (
	gifHeaderBytes = 13 // with no global colour table
	gifWidthAt     = 6  // in the header, and followed by the height
	gifLoopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer     = "\x3b"
)

// A GIF exports the painted frames, at most fifty a second. The zero value is ready to use.
type GIF struct {
	data bytes.Buffer
	err  error

	screen  *image.RGBA     // as the frames that are written leave it
	whole   image.Rectangle // the largest that the viewport has been
	pending *trace.Picture  // it is written once its delay is known
	since   int             // when it comes on, in gifUnit
}

// Add implements Exporter. Times are rounded, and not delays, so that no error builds up.
// A frame that would last less than viewers allow gives its place to the next.
func (g *GIF) Add(e trace.Event) {
	picture, ok := e.Detail.(trace.Picture)
	if !ok || g.err != nil {
		return
	}
	switch now := int(e.Time.Round(gifUnit) / gifUnit); {
	case g.pending == nil:
		g.since = now
	case now-g.since >= gifMinDelay:
		g.writePending(now - g.since)
		g.since = now
	}
	g.pending = &picture
}

func (g *GIF) writePending(delay int) {
	screen := g.pending.Image(1)
	if !g.whole.In(screen.Rect) { // a viewport that has shrunk leaves white, and not its old picture
		padded := image.NewRGBA(g.whole.Union(screen.Rect))
		draw.Draw(padded, padded.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(padded, screen.Rect, screen, image.Point{}, draw.Src)
		screen = padded
	}
	patch := quantize(screen, difference(g.screen, screen))
	g.screen, g.whole = screen, g.whole.Union(screen.Rect)
	var file bytes.Buffer
	g.err = gif.EncodeAll(&file, &gif.GIF{
		Image:    []*image.Paletted{patch},
		Delay:    []int{min(delay, math.MaxUint16)},
		Disposal: []byte{gif.DisposalNone},
		Config:   image.Config{Width: g.screen.Rect.Dx(), Height: g.screen.Rect.Dy()},
	})
	if g.err != nil {
		return
	}
	if header := file.Next(gifHeaderBytes); g.data.Len() == 0 {
		g.data.Write(header)
		g.data.WriteString(gifLoopForever)
	}
	g.data.Write(file.Next(file.Len() - len(gifTrailer)))
}

// Encode implements Exporter.
func (g *GIF) Encode(w io.Writer) error {
	if g.err != nil {
		return g.err
	}
	if g.pending == nil {
		return words.Say("export.no-frame").Err()
	}
	if g.writePending(gifLastDelay); g.err != nil {
		return g.err
	}
	binary.LittleEndian.PutUint16(g.data.Bytes()[gifWidthAt:], uint16(g.whole.Dx()))
	binary.LittleEndian.PutUint16(g.data.Bytes()[gifWidthAt+2:], uint16(g.whole.Dy()))
	g.data.WriteString(gifTrailer)
	_, err := g.data.WriteTo(w)
	return err
}

// difference returns a rectangle, never empty, that holds every pixel that differs.
func difference(old, next *image.RGBA) image.Rectangle {
	if old == nil || old.Rect != next.Rect {
		return next.Rect
	}
	var changed image.Rectangle
	for y := next.Rect.Min.Y; y < next.Rect.Max.Y; y++ {
		a, b := rowOf(old, y), rowOf(next, y)
		if bytes.Equal(a, b) {
			continue
		}
		first, last := 0, len(a)-1
		for a[first] == b[first] {
			first++
		}
		for a[last] == b[last] {
			last--
		}
		changed = changed.Union(image.Rect(first/4, y, last/4+1, y+1))
	}
	if changed.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return changed
}

func rowOf(img *image.RGBA, y int) []byte {
	return img.Pix[img.PixOffset(img.Rect.Min.X, y):][:4*img.Rect.Dx()]
}
