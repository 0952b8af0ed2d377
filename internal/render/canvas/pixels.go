package canvas

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
)

// Read fills dst with the pixels at its Rect. Those off the canvas are left as they are.
func (s *Surface) Read(dst *image.NRGBA) {
	if !s.IsUsable() {
		return
	}
	src := s.pixels()
	area := dst.Rect.Intersect(src.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()]
		copy(row, src.Pix[src.PixOffset(area.Min.X, y):])
		for ; len(row) > 0; row = row[4:] {
			if alpha := uint(row[3]); alpha != 0 && alpha != 255 {
				for i := range 3 {
					row[i] = uint8((uint(row[i])*255 + alpha/2) / alpha)
				}
			}
		}
	}
}

// Write replaces the pixels at src's Rect, whatever the state is.
func (c *Context) Write(src *image.NRGBA) {
	whole := image.Rect(0, 0, c.width, c.height)
	area := src.Rect.Intersect(whole)
	if area.Empty() || !c.IsUsable() {
		return
	}
	if area == whole {
		c.erase()
	}
	pix := make([]byte, 0, 4*area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pix = append(pix, src.Pix[src.PixOffset(area.Min.X, y):][:4*area.Dx()]...)
	}
	for rest := pix; len(rest) > 0; rest = rest[4:] {
		if c.opaque {
			rest[3] = 255
		} else if alpha := uint(rest[3]); alpha != 255 {
			for i := range 3 {
				rest[i] = uint8((uint(rest[i])*alpha + 127) / 255)
			}
		}
	}
	picture := Picture{Image: &display.Image{Width: area.Dx(), Height: area.Dy(), Pix: pix}, weight: linkWeight + len(pix)/bytesPerWeight}
	to := picture.Bounds().Translate(geom.Point{X: float64(area.Min.X), Y: float64(area.Min.Y)})
	b := c.pen(geom.Identity(), nil)
	item := display.Item{Shape: display.Shape{Rect: to}, Color: black, Blend: display.Copy, Source: display.Stretched(c.use(picture), picture.Bounds(), to)}
	b.Paint(item)
	c.drew(&item, to, false)
}

// PNG returns a usable canvas as a PNG file.
func (s *Surface) PNG() ([]byte, error) {
	var file bytes.Buffer
	straight := image.NewNRGBA(image.Rect(0, 0, s.width, s.height))
	s.Read(straight)
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, straight)
	return file.Bytes(), err
}

// JPEG returns a usable canvas, on black, as a JPEG file with a quality from 1 to 100.
func (s *Surface) JPEG(quality int) ([]byte, error) {
	var file bytes.Buffer
	err := jpeg.Encode(&file, s.pixels(), &jpeg.Options{Quality: quality})
	return file.Bytes(), err
}
