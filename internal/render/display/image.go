package display

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	_ "image/gif" // the formats that a page may use
	_ "image/jpeg"
	_ "image/png"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/view/words"
)

// MaxPixels is the largest area of an image or a canvas.
const MaxPixels = 1 << 25

// Image is a rectangle of pixels that are not worked out until they are needed. It never changes.
//
// It starts from at most one of File, Pix and Under, or else is transparent, and
// then has the Drawing on top. So a canvas is a chain with a link for each frame.
type Image struct {
	Width, Height int
	File          []byte // encoded
	Pix           []byte // premultiplied RGBA
	Under         *Image
	Drawing
	// Ref and Series are set only on the way between a [Packer] and an [Unpacker].
	Ref, Series int

	cache   atomic.Pointer[Cache]
	counted atomic.Pointer[weak.Pointer[List]] // the list whose Bytes include the image
}

// Cache holds the pixels of whichever image of a series, such as the frames of
// one canvas, was last looked at. The next frame then costs only its own steps,
// and old frames hold no pixels. The zero value is ready to use.
type Cache struct {
	mu      sync.Mutex
	entries [fonts.Embedded + 1]cached
}

type cached struct {
	of     *Image
	levels []*image.RGBA // each half the size of the one before
}

// Join makes a new image one of the series that shares c, and returns it.
func (img *Image) Join(c *Cache) *Image {
	img.cache.Store(c)
	return img
}

func (img *Image) series() *Cache {
	if img.cache.Load() == nil {
		img.cache.CompareAndSwap(nil, &Cache{})
	}
	return img.cache.Load()
}

// Decode returns the image in a PNG, JPEG, GIF, WebP or BMP file, having read only its size.
func Decode(file []byte) (*Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(file))
	if errors.Is(err, image.ErrFormat) {
		return nil, words.Say("files.unknown-image").Wrap(err)
	} else if err != nil {
		return nil, words.Say("files.not-image").Phrase("reason", words.Of(err)).Wrap(err)
	}
	if area := float64(config.Width) * float64(config.Height); area <= 0 || area > MaxPixels {
		return nil, words.Say("files.image-size").Int("width", config.Width).Int("height", config.Height).Int("most", MaxPixels).Err()
	}
	return &Image{Width: config.Width, Height: config.Height, File: file}, nil
}

// NotShown says that a file is of no use, because of an error from Decode.
func NotShown(file string, err error) words.Message {
	return words.Say("files.not-shown").Text("file", file).Phrase("reason", words.Of(err))
}

// Bounds returns the whole of the image.
func (img *Image) Bounds() geom.Rect {
	return geom.Rect{Width: float64(img.Width), Height: float64(img.Height)}
}

// IsOpaque reports whether the image is known to have no transparent pixel, as a JPEG has none.
func (img *Image) IsOpaque() bool { return bytes.HasPrefix(img.File, []byte("\xff\xd8")) }

// Pixels returns the image's pixels, which must not be changed.
func (img *Image) Pixels(fallback fonts.Fallback) *image.RGBA { return img.reduced(0, fallback) }

// reduced returns the pixels at a size that is halved some number of times.
func (img *Image) reduced(halvings int, fallback fonts.Fallback) *image.RGBA {
	halvings = min(max(halvings, 0), 16)
	// No lock is held while drawing, since a canvas may draw an earlier frame of itself.
	cache := img.series()
	cache.mu.Lock()
	entry := cache.entries[fallback]
	cache.mu.Unlock()
	if entry.of != img {
		pixels := image.NewRGBA(image.Rect(0, 0, img.Width, img.Height))
		if entry.of != nil && img.Under != nil {
			copy(pixels.Pix, entry.levels[0].Pix)
		}
		img.Update(pixels, entry.of, fallback)
		entry = cached{img, []*image.RGBA{pixels}}
	}
	for len(entry.levels) <= halvings {
		entry.levels = append(slices.Clip(entry.levels), halve(entry.levels[len(entry.levels)-1]))
	}
	cache.mu.Lock()
	cache.entries[fallback] = entry
	cache.mu.Unlock()
	return entry.levels[halvings]
}

// Update turns dst, which is of the image's size, from the pixels of known into those
// of the image. That is quick if known, which may be nil, is a link of its chain.
func (img *Image) Update(dst *image.RGBA, known *Image, fallback fonts.Fallback) {
	var links []*Image
	link := img
	for ; link != nil && link != known; link = link.Under {
		links = append(links, link)
	}
	if link == nil {
		clear(dst.Pix)
	}
	r := newRaster(dst, geom.Identity(), fallback)
	for _, link := range slices.Backward(links) {
		copy(dst.Pix, link.Pix)
		if link.File != nil {
			// A file that is damaged after its header stays transparent.
			if decoded, _, err := image.Decode(bytes.NewReader(link.File)); err == nil {
				draw.Draw(dst, dst.Rect, decoded, image.Point{}, draw.Src)
			}
		}
		r.play(&link.Drawing)
	}
}

func halve(src *image.RGBA) *image.RGBA {
	size := src.Rect.Size()
	dst := image.NewRGBA(image.Rect(0, 0, (size.X+1)/2, (size.Y+1)/2))
	at := func(x, y int) uint64 {
		return load(src.Pix[src.PixOffset(min(x, size.X-1), min(y, size.Y-1)):]).spread()
	}
	for y := 0; y < size.Y; y += 2 {
		for x := 0; x < size.X; x += 2 {
			mean := (at(x, y) + at(x+1, y) + at(x, y+1) + at(x+1, y+1) + 0x0002000200020002) >> 2 & lanes
			pixel(mean | mean>>24).store(dst.Pix[dst.PixOffset(x/2, y/2):])
		}
	}
	return dst
}

// freshBytes returns the memory of the image and of those it is made from,
// leaving out any that a list other than l has counted.
func (img *Image) freshBytes(l *List, seen map[*Image]bool) (total int) {
	owner := weak.Make(l)
	for ; img != nil && !seen[img]; img = img.Under {
		seen[img] = true
		if img.counted.CompareAndSwap(nil, &owner); *img.counted.Load() != owner {
			break
		}
		total += len(img.File) + len(img.Pix) + img.Bytes()
		for _, used := range img.Images {
			total += used.freshBytes(l, seen)
		}
	}
	return total
}

// Content is what an <img> or a <canvas> shows.
type Content interface {
	// Size returns the natural size, in pixels.
	Size() (width, height int)
	// Snapshot returns the pixels as they are now, or nil if there are none.
	Snapshot() *Image
}

// Size returns the width and height.
func (img *Image) Size() (width, height int) { return img.Width, img.Height }

// Snapshot returns img, since it never changes.
func (img *Image) Snapshot() *Image { return img }
