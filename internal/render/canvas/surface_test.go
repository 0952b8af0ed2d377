package canvas

import (
	"image"
	"image/color"
	"runtime"
	"testing"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

var red, blue = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}

func fill(c *Context, ink color.NRGBA, r geom.Rect) {
	c.Fill = Style{Color: ink}
	c.FillRect(r)
}

func dot(x int) geom.Rect { return geom.Rect{X: float64(x), Width: 1, Height: 1} }

func colorAt(c *Context, x int) color.NRGBA {
	dst := image.NewNRGBA(image.Rect(x, 0, x+1, 1))
	c.Read(dst)
	return dst.NRGBAAt(x, 0)
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestLongAnimationHoldsSteadyMemory(t *testing.T) {
	const frames = 2*maxWeight + 100 // over half an hour; the whole record would take some 50 MB
	for name, test := range map[string]struct {
		begin       func(*Context)
		needsPixels bool
	}{
		"cleared":       {func(c *Context) { c.ClearRect(c.bounds()) }, false},
		"painted over":  {func(c *Context) { fill(c, blue, c.bounds()) }, false},
		"trails":        {func(c *Context) { fill(c, color.NRGBA{A: 13}, c.bounds()) }, false},
		"never cleared": {func(*Context) {}, true},
		"never restored": {func(c *Context) {
			c.Save()
			c.Clip(shape.Rounded{Rect: c.bounds()}.Path(), false)
		}, true},
		"drawn on itself": {func(c *Context) {
			last := c.Picture()
			c.ClearRect(c.bounds())
			c.DrawImage(last, dot(0), dot(1))
		}, true},
	} {
		c, madePixels, before := NewContext(8, 1, false), false, liveBytes()
		c.Rendered = func(int) { madePixels = true }
		for frame := range frames {
			test.begin(c)
			fill(c, red, dot(frame%8))
			c.Snapshot()
		}
		if held := liveBytes() - before; held > 24<<20 || madePixels != test.needsPixels {
			t.Errorf("%s: holds %d MB; made pixels: %v", name, held>>20, madePixels)
		}
		if got := colorAt(c, (frames-1)%8); got != red {
			t.Errorf("%s: the last dot is %v", name, got)
		}
	}
}

func TestSnapshotsKeepWhatTheyShowed(t *testing.T) {
	c := NewContext(4, 1, false)
	var snapshots []*display.Image
	for x := range 4 {
		fill(c, red, dot(x))
		snapshots = append(snapshots, c.Snapshot())
	}
	c.Reset(2, 2)
	fill(c, blue, c.bounds())
	snapshots = append(snapshots, c.Snapshot())
	for _, frame := range []int{1, 3, 4, 0, 2} {
		pixels := snapshots[frame].Pixels(fonts.Embedded)
		for x := range 4 {
			if isRed := pixels.RGBAAt(x, 0).R == 255; isRed != (x <= frame && frame < 4) {
				t.Errorf("frame %d: pixel %d is %v", frame, x, pixels.RGBAAt(x, 0))
			}
		}
	}
}

func TestShorteningTheRecordKeepsThePicture(t *testing.T) {
	for _, veil := range []color.NRGBA{{}, {A: 60}} {
		c := NewContext(4, 1, false)
		fill(c, blue, dot(0))
		for previous := 0; c.weight >= previous; {
			previous = c.weight
			fill(c, veil, c.bounds())
			fill(c, red, dot(1))
		}
		old, fresh := colorAt(c, 0), colorAt(c, 1)
		if faded := old.B == 0 && old.A > 250; fresh != red || veil.A == 0 && old != blue || veil.A > 0 && !faded {
			t.Errorf("under %v the old dot is %v and the new one %v", veil, old, fresh)
		}
	}
}

func TestForgettingBeginPathNeedsNoPixels(t *testing.T) {
	c := NewContext(100, 100, false)
	c.Rendered = func(int) { t.Fatal("pixels were made") }
	for frame := range 1000 {
		Pen{&c.Path, c.Matrix}.Ellipse(shape.Pt(float64(frame%100), 50), shape.Pt(9, 9), 0, 0, 7, false)
		c.FillPath(nil, false)
	}
}

func TestLookingDoesNotChangeTheWork(t *testing.T) {
	work := func(look bool) (total int) {
		c := NewContext(4, 1, false)
		c.Rendered = func(work int) { total += work }
		for frame := range 3 * maxWeight {
			fill(c, red, dot(frame%4))
			if look {
				c.Snapshot()
			}
		}
		return total
	}
	if unseen, seen := work(false), work(true); seen != unseen || seen == 0 {
		t.Errorf("the work is %d with a viewer and %d without", seen, unseen)
	}
}
