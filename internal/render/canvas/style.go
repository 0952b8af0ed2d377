package canvas

import (
	"image/color"
	"slices"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
)

// Style is a fill or stroke style: Paint if it is set, and otherwise Color.
type Style struct {
	Color color.NRGBA
	Paint Paint
}

// leastAlpha returns an alpha that the style has, or exceeds, everywhere.
func (s *Style) leastAlpha() uint8 {
	if s.Paint == nil {
		return s.Color.A
	}
	return s.Paint.leastAlpha()
}

// Paint is a [Gradient] or a [Pattern], or something that embeds one.
type Paint interface {
	// source returns the paint as it is now, placed by m, and the picture that it needs if any.
	source(m geom.Matrix) (*display.Source, Picture)
	leastAlpha() uint8
}

// Gradient is a gradient that can still be given stops.
type Gradient struct{ current *display.Gradient }

// NewGradient returns a gradient with the given geometry.
func NewGradient(geometry display.Gradient) *Gradient { return &Gradient{&geometry} }

// AddStop adds a colour after any that have the same offset, and returns how
// many there are. What is already drawn does not change.
func (g *Gradient) AddStop(offset float64, c color.NRGBA) int {
	next := *g.current
	at := len(next.Stops)
	for at > 0 && next.Stops[at-1].Offset > offset {
		at--
	}
	next.Stops = slices.Insert(slices.Clip(next.Stops), at, display.Stop{Offset: offset, Color: c})
	g.current = &next
	return len(next.Stops)
}

func (g *Gradient) source(m geom.Matrix) (*display.Source, Picture) {
	return &display.Source{Gradient: g.current, Matrix: m}, Picture{}
}

func (g *Gradient) leastAlpha() uint8 {
	if g.current.HasGaps() {
		return 0
	}
	least := uint8(255)
	for _, stop := range g.current.Stops {
		least = min(least, stop.Color.A)
	}
	return least
}

// Pattern is a picture used as paint.
type Pattern struct {
	Picture          Picture
	Matrix           geom.Matrix
	BeyondX, BeyondY display.Extend
}

func (p *Pattern) source(m geom.Matrix) (*display.Source, Picture) {
	return &display.Source{Matrix: m.Mul(p.Matrix), Tile: p.Picture.Bounds(), BeyondX: p.BeyondX, BeyondY: p.BeyondY}, p.Picture
}

func (p *Pattern) leastAlpha() uint8 { return 0 }
