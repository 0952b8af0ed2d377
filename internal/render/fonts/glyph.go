package fonts

import (
	"image"
	"os"
	"sync"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// Fallback says where to find the shapes of characters that Liberation lacks.
// It never changes where text goes.
type Fallback uint8

const (
	// System tries the machine's fonts, and then the embedded bitmap font.
	System Fallback = iota
	// Embedded uses only the bitmap font, and so draws alike on every machine.
	Embedded
)

// DefaultFallback is System, unless FRAMELOOP_SYSTEM_FONTS is 0 in the environment.
func DefaultFallback() Fallback {
	if os.Getenv("FRAMELOOP_SYSTEM_FONTS") == "0" {
		return Embedded
	}
	return System
}

// Glyph is the shape of a cluster. It is measured in ems from the start of its
// baseline, with y downwards, and never changes.
type Glyph struct {
	Outline *shape.Path // nil if there is a Picture
	Picture image.Image // of a colour emoji
	Bounds  geom.Rect
}

// Glyph returns the shape of one of the clusters of text.
func (f Font) Glyph(text string, cluster Cluster, fallback Fallback) *Glyph {
	design := Font{Family: f.Family, Italic: f.Italic}
	if f.bold() {
		design.Weight = 700
	}
	return glyphs.get(glyphKey{design, text[cluster.Start:cluster.End], cluster.kind, fallback}, glyphKey.load)
}

type glyphKey struct {
	font     Font // without a size
	text     string
	kind     kind
	fallback Fallback
}

var glyphs cache[glyphKey, *Glyph]

func (k glyphKey) load() *Glyph {
	runes := []rune(norm.NFC.String(k.text))
	switch k.kind {
	case invisible:
		return outlined(&shape.Path{})
	case embedded:
		return outlined(k.font.face().outline(runes))
	}
	var found *Glyph
	var advance float64
	if k.fallback == System {
		found, advance = systemFonts().glyph(runes, k.font, k.kind == emoji)
	}
	if found == nil {
		found, advance = bitmapGlyph(runes[0], k.font.bold())
	}
	// The shape is fitted to the fixed advance, which is the same whichever font supplied it.
	room := fixedAdvances[k.kind] / unitsPerEm
	scale := min(1, room/advance)
	fit := geom.Matrix{A: scale, D: scale, E: (room - advance*scale) / 2}
	if found.Picture != nil {
		return &Glyph{Picture: found.Picture, Bounds: fit.Bounds(found.Bounds)}
	}
	if k.font.Italic {
		fit.C = -0.25 * scale
	}
	return outlined(found.Outline.Transformed(fit))
}

func outlined(outline *shape.Path) *Glyph { return &Glyph{Outline: outline, Bounds: outline.Bounds()} }

// outline returns the shape of a letter and of any marks that follow it.
func (f *face) outline(runes []rune) *shape.Path {
	path := &shape.Path{}
	var pen fixed.Int26_6
	point := func(p fixed.Point26_6) geom.Point {
		return shape.Pt(float64(pen+p.X)/unitsPerEm, float64(p.Y)/unitsPerEm)
	}
	for _, r := range runes {
		g := f.glyph(r)
		segments, err := f.file.LoadGlyph(nil, g.index, inFontUnits, nil)
		if g.index == 0 || err != nil {
			continue
		}
		for _, s := range segments {
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Close()
				path.MoveTo(point(s.Args[0]))
			case sfnt.SegmentOpLineTo:
				path.LineTo(point(s.Args[0]))
			default: // TrueType has no cubics
				path.QuadTo(point(s.Args[0]), point(s.Args[1]))
			}
		}
		path.Close()
		pen += fixed.Int26_6(g.advance)
	}
	return path
}

// cache remembers the results of a pure function. When full it starts afresh,
// which is enough to bound it: a page uses far fewer entries than it holds.
type cache[K comparable, V any] struct {
	mu      sync.RWMutex
	entries map[K]V
}

const cacheSize = 8192

func (c *cache[K, V]) get(key K, compute func(K) V) V {
	c.mu.RLock()
	value, ok := c.entries[key]
	c.mu.RUnlock()
	if ok {
		return value
	}
	value = compute(key)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil || len(c.entries) >= cacheSize {
		c.entries = map[K]V{}
	}
	c.entries[key] = value
	return value
}
