package recording

import (
	"bytes"
	"crypto/subtle"
	"encoding/binary"
	"image"
	"strconv"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

const (
	// A page of up to so many CSS pixels is shown larger than life, so it gets two pixels for each.
	smallPage = 120_000
	// stride is how many bytes of pixels are compared at a time.
	stride = 256
)

// A camera paints a history's pictures in order, on a goroutine of its own.
type camera struct {
	shots chan shot
	done  chan struct{}
	// taken counts the pictures that are written. Spent says that one did not fit.
	taken int
	spent bool
}

type shot struct {
	size image.Point
	runs []byte
}

// redrawer is a drawing that can reuse pixels.
type redrawer interface {
	Redraw(dst *image.RGBA, scale float64) *image.RGBA
}

func startCamera(h *history.History) *camera {
	var drawings []trace.Drawing
	for c := history.Cursor(0); c <= h.Last(); c++ {
		if picture, ok := h.Event(c).Detail.(trace.Picture); ok {
			drawings = append(drawings, picture.Drawing)
		}
	}
	scale := 1.0
	if device := h.State(h.Last()).Device; device.Width*device.Height <= smallPage {
		scale = 2
	}
	c := &camera{shots: make(chan shot, 16), done: make(chan struct{})}
	go c.paint(drawings, scale)
	return c
}

func (c *camera) paint(drawings []trace.Drawing, scale float64) {
	defer close(c.shots)
	var before, spare *image.RGBA
	for _, drawing := range drawings {
		if reusing, ok := drawing.(redrawer); ok {
			spare = reusing.Redraw(spare, scale)
		} else {
			spare = drawing.Image(scale)
		}
		if before == nil || before.Rect != spare.Rect {
			before = image.NewRGBA(spare.Rect)
		}
		select {
		case c.shots <- shot{spare.Rect.Size(), difference(before.Pix, spare.Pix)}:
		case <-c.done:
			return
		}
		before, spare = spare, before
	}
}

func (c *camera) stop() {
	close(c.done)
	for range c.shots { // until the painter has ended
	}
}

// writeUpTo writes the pictures up to a number, and reports whether there was room for them.
// The second half of a recording is kept for the steps, which matter more.
func (c *camera) writeUpTo(number int, w *writer) bool {
	for c.taken < number && !c.spent {
		next := <-c.shots
		w.begin("picture", []int64{int64(c.taken + 1), int64(next.size.X), int64(next.size.Y)})
		w.out = append(w.out, next.runs...)
		if c.spent = w.text > mostText/2 || !w.end(MostBytes/2); !c.spent {
			c.taken++
		}
	}
	return c.taken >= number
}

// difference returns a JSON array of pairs: a count of pixels, and the bits to flip in each, with red the lowest byte.
// Flipping them again undoes it, so a reader can go either way. A picture of a new size starts from all zeros.
// Most frames change few pixels, and this takes a small part of the time that a PNG would.
func difference(old, next []byte) []byte {
	runs, count, bits := []byte{'['}, 0, uint32(0)
	var scratch [stride]byte
	extend := func(pixels int, flipped uint32) {
		if flipped != bits {
			runs = append(strconv.AppendInt(runs, int64(count), 10), ',')
			runs = append(strconv.AppendUint(runs, uint64(bits), 10), ',')
			count, bits = 0, flipped
		}
		count += pixels
	}
	for from := 0; from < len(next); from += stride {
		to := min(from+stride, len(next))
		if bytes.Equal(old[from:to], next[from:to]) {
			extend((to-from)/4, 0)
			continue
		}
		flipped := scratch[:subtle.XORBytes(scratch[:], old[from:to], next[from:to])]
		if bytes.Equal(flipped[4:], flipped[:len(flipped)-4]) { // all alike, as where a background has changed
			extend(len(flipped)/4, binary.LittleEndian.Uint32(flipped))
			continue
		}
		for ; len(flipped) > 0; flipped = flipped[4:] {
			extend(1, binary.LittleEndian.Uint32(flipped))
		}
	}
	extend(0, ^bits)
	runs[len(runs)-1] = ']'
	return runs
}
