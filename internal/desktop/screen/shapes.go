package screen

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

// paintBox fills or outlines a rounded rectangle. Only its corners need work for each pixel.
func paintBox(dst *image.RGBA, clip image.Rectangle, c *command) {
	r := c.bounds
	half := min(r.Dx(), r.Dy()) / 2
	radius, width := min(c.radius, float64(half)), int(c.width)
	corner := min(half, max(int(math.Ceil(radius)), width))
	inner := r.Inset(corner)
	ink := image.NewUniform(c.color)
	fill := func(x0, y0, x1, y1 int) {
		if part := image.Rect(x0, y0, x1, y1).Intersect(clip); !part.Empty() {
			draw.Draw(dst, part, ink, image.Point{}, draw.Over)
		}
	}
	if width == 0 || width >= half {
		width = corner
		fill(inner.Min.X, inner.Min.Y, inner.Max.X, inner.Max.Y)
	}
	fill(inner.Min.X, r.Min.Y, inner.Max.X, r.Min.Y+width)
	fill(inner.Min.X, r.Max.Y-width, inner.Max.X, r.Max.Y)
	fill(r.Min.X, inner.Min.Y, r.Min.X+width, inner.Max.Y)
	fill(r.Max.X-width, inner.Min.Y, r.Max.X, inner.Max.Y)

	for j := range corner {
		for i := range corner {
			// depth is how far the pixel's centre lies inside the edge.
			x, y := float64(i)+0.5, float64(j)+0.5
			depth := min(x, y)
			if x < radius && y < radius {
				depth = radius - math.Sqrt((radius-x)*(radius-x)+(radius-y)*(radius-y))
			}
			cover := ui.Clamp(depth+0.5, 0, 1)
			if c.width > 0 {
				cover -= ui.Clamp(depth-c.width+0.5, 0, 1)
			}
			for _, p := range [...]image.Point{
				{r.Min.X + i, r.Min.Y + j}, {r.Max.X - 1 - i, r.Min.Y + j},
				{r.Min.X + i, r.Max.Y - 1 - j}, {r.Max.X - 1 - i, r.Max.Y - 1 - j},
			} {
				if p.In(clip) {
					blend(dst.Pix[dst.PixOffset(p.X, p.Y):], c.color, uint32(cover*255))
				}
			}
		}
	}
}

// blend lays a colour over an opaque pixel, of which it covers cover parts in 255.
func blend(pixel []byte, c ui.Color, cover uint32) {
	a := cover * uint32(c.A) / 255
	for i, channel := range [...]uint8{c.R, c.G, c.B} {
		pixel[i] = uint8((uint32(channel)*a + uint32(pixel[i])*(255-a)) / 255)
	}
}

func paintPolygon(dst *image.RGBA, clip image.Rectangle, c *command, points []ui.Point) {
	outline := vector.NewRasterizer(c.bounds.Dx(), c.bounds.Dy())
	to := outline.MoveTo
	for _, p := range points {
		to(float32(p.X-float64(c.bounds.Min.X)), float32(p.Y-float64(c.bounds.Min.Y)))
		to = outline.LineTo
	}
	outline.ClosePath()
	mask := image.NewAlpha(c.bounds)
	outline.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(dst, clip, image.NewUniform(c.color), image.Point{}, mask, clip.Min, draw.Over)
}
