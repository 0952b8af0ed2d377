package canvas

import (
	"fmt"
	"image"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/display"
)

// https://html.spec.whatwg.org/multipage/canvas.html#imagedata
type imageData struct {
	size  image.Point
	array *idl.Object // a Uint8ClampedArray
}

// pixelsPerStatement counts the copying of pixels towards the limit on a task's work.
const pixelsPerStatement = 64

func newImageData(c idl.Call, size image.Point) *imageData {
	switch {
	case size.X == 0 || size.Y == 0:
		panic(c.Exception("IndexSizeError", "The source width or height is 0."))
	case float64(size.X)*float64(size.Y) > display.MaxPixels:
		panic(c.RangeError(fmt.Sprintf("ImageData may have at most %d pixels.", display.MaxPixels)))
	}
	c.Engine.Work(size.X * size.Y / pixelsPerStatement)
	buffer := c.Runtime.ToValue(c.Runtime.NewArrayBuffer(make([]byte, 4*size.X*size.Y)))
	return &imageData{size, c.Engine.Internal("buffer", "return new Uint8ClampedArray(buffer)", buffer).ToObject(c.Runtime)}
}

// bytesOf returns the memory of a Uint8ClampedArray, which is empty once it is detached.
func bytesOf(array goja.Value) []byte {
	bytes, _ := array.Export().([]byte)
	return bytes
}

// at returns the pixels as an image whose corner is at a point.
func (d *imageData) at(c idl.Call, corner image.Point) *image.NRGBA {
	pix := bytesOf(d.array)
	if len(pix) != 4*d.size.X*d.size.Y {
		panic(c.Exception("InvalidStateError", "The source data has been detached."))
	}
	return &image.NRGBA{Pix: pix, Stride: 4 * d.size.X, Rect: image.Rectangle{corner, corner.Add(d.size)}}
}

func describeImageData(i *idl.Interface) {
	m := idl.On[*imageData](i)
	m.Constructor(2, func(c idl.Call) *imageData {
		array := c.Arg(0).Object()
		if array == nil {
			return newImageData(c, image.Pt(c.Arg(0).Uint(), c.Arg(1).Uint()))
		}
		if !c.Engine.Internal("array", "return array instanceof Uint8ClampedArray", array).ToBoolean() {
			panic(c.TypeError("parameter 1 is not of type 'Uint8ClampedArray'."))
		}
		length, width := len(bytesOf(array)), c.Arg(1).Uint()
		if length == 0 || length%4 != 0 {
			panic(c.Exception("InvalidStateError", "The input data length is not a positive multiple of 4."))
		}
		if width == 0 || length%(4*width) != 0 || !c.Arg(2).Missing() && c.Arg(2).Uint() != length/4/width {
			panic(c.Exception("IndexSizeError", "The input data length is not equal to (4 * width * height)."))
		}
		return &imageData{image.Pt(width, length/4/width), array}
	})
	m.Int("width", func(d *imageData) int { return d.size.X }, nil)
	m.Int("height", func(d *imageData) int { return d.size.Y }, nil)
	m.Attribute("data", func(d *imageData) idl.Value { return d.array }, nil)
	m.String("colorSpace", func(*imageData) string { return "srgb" }, nil)
}

// pointOf converts two arguments that must be finite, and drops their fractions.
func pointOf(c idl.Call, first int) image.Point {
	const most = 1<<31 - 1
	whole := func(in idl.Input) int {
		value := in.Number()
		if !(value >= -most && value <= most) {
			panic(in.TypeError("Value is not of type 'long'."))
		}
		return int(value)
	}
	return image.Pt(whole(c.Arg(first)), whole(c.Arg(first+1)))
}

// areaOf converts four arguments, of which the width and height may be negative.
func areaOf(c idl.Call, first int) image.Rectangle {
	corner := pointOf(c, first)
	return image.Rectangle{corner, corner.Add(pointOf(c, first+2))}.Canon()
}

// https://html.spec.whatwg.org/multipage/canvas.html#pixel-manipulation
func describePixels(m members) {
	m.Method("createImageData", 1, func(_ *context, c idl.Call) idl.Value {
		if len(c.Args) == 1 {
			return c.Wrap("ImageData", newImageData(c, idl.As[*imageData](c.Arg(0), "ImageData").size))
		}
		return c.Wrap("ImageData", newImageData(c, image.Rectangle{Max: pointOf(c, 0)}.Canon().Size()))
	})
	m.Method("getImageData", 4, func(x *context, c idl.Call) idl.Value {
		area := areaOf(c, 0)
		data := newImageData(c, area.Size())
		x.Read(data.at(c, area.Min))
		return c.Wrap("ImageData", data)
	})
	m.Action("putImageData", 3, func(x *context, c idl.Call) {
		data, corner := idl.As[*imageData](c.Arg(0), "ImageData"), pointOf(c, 1)
		dirty := image.Rectangle{Max: data.size}
		if len(c.Args) > 3 {
			dirty = dirty.Intersect(areaOf(c, 3))
		}
		c.Engine.Work(dirty.Dx() * dirty.Dy() / pixelsPerStatement)
		x.Write(data.at(c, corner).SubImage(dirty.Add(corner)).(*image.NRGBA))
	})
}
