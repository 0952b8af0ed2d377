package canvas

import (
	"cmp"
	"image"
	"math"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/canvas"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/trace"
)

// A bitmap is a canvas that has been drawn on once. Closing it leaves it no size.
//
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#imagebitmap
type bitmap struct{ *canvas.Context }

func describeBitmap(i *idl.Interface) {
	m := idl.On[*bitmap](i)
	m.Int("width", func(b *bitmap) int { width, _ := b.Size(); return width }, nil)
	m.Int("height", func(b *bitmap) int { _, height := b.Size(); return height }, nil)
	m.Action("close", 0, func(b *bitmap, _ idl.Call) { b.Reset(0, 0) })
}

func (b *Bindings) createBitmap(c idl.Call) idl.Value {
	picture, options := b.bitmapSource(c), c.Arg(1)
	var crop geom.Rect
	if len(c.Args) > 2 {
		area := areaOf(c, 1)
		if area.Empty() {
			panic(c.RangeError("The crop rect width or height is 0."))
		}
		crop = geom.Rect{X: float64(area.Min.X), Y: float64(area.Min.Y), Width: float64(area.Dx()), Height: float64(area.Dy())}
		options = c.Arg(5)
	}
	settings := options.Dict()
	flipped := settings.Get("imageOrientation").Enum("ImageOrientation", "from-image", "flipY", "none") == "flipY"
	height, width := float64(settings.Get("resizeHeight").Uint()), float64(settings.Get("resizeWidth").Uint())
	result := canvas.NewContext(0, 0, false)
	if picture.Image != nil {
		crop = cmp.Or(crop, picture.Bounds())
		width = cmp.Or(width, math.Ceil(height*crop.Width/crop.Height), crop.Width)
		height = cmp.Or(height, math.Ceil(width*crop.Height/crop.Width))
		result.Reset(int(width), int(height))
		if flipped {
			result.Matrix = geom.Matrix{A: 1, D: -1, F: height}
		}
		result.DrawImage(picture, crop, geom.Rect{Width: width, Height: height})
	}
	promise := c.Engine.NewPromise()
	c.QueueTask(trace.DOMManipulation, "createImageBitmap", func() {
		if result.IsUsable() {
			promise.Resolve(b.realm.Wrap("ImageBitmap", &bitmap{result}))
		} else {
			promise.Reject(b.realm.Exception("InvalidStateError", "The source image could not be decoded."))
		}
	})
	return promise.Object
}

// bitmapSource is pictureOf, but takes a Blob or ImageData too. A Blob that is no image gives no Image.
func (b *Bindings) bitmapSource(c idl.Call) canvas.Picture {
	if blob := blobs.Of(c.Realm, c.Arg(0).Value); blob != nil {
		img, _ := display.Decode(blob.Bytes)
		return canvas.Picture{Image: img}
	}
	if data, ok := idl.Unwrap[*imageData](c.Realm, c.Arg(0).Value); ok {
		copied := canvas.NewContext(data.size.X, data.size.Y, false)
		c.Engine.Work(data.size.X * data.size.Y / pixelsPerStatement)
		copied.Write(data.at(c, image.Point{}))
		return copied.Picture()
	}
	return b.pictureOf(c, c.Arg(0))
}
