//go:build !site

package fonts

import (
	"bytes"
	"cmp"
	"image/png"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/harfbuzz"
)

// system is the machine's fonts. Only those that supply a glyph are opened.
type system struct {
	index []fontscan.Footprint

	mu    sync.Mutex                       // a font.Face is not safe for concurrent use
	faces map[fontscan.Location]*font.Face // nil for a file that cannot be read
}

// systemFonts takes tens of milliseconds, so it waits for the first missing glyph.
var systemFonts = sync.OnceValue(func() *system {
	dir, err := os.UserCacheDir()
	if err != nil {
		dir = os.TempDir()
	}
	// If the scan fails the index is empty, and the bitmap font steps in.
	index, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(dir, "frameloop"))
	return &system{index: index, faces: map[fontscan.Location]*font.Face{}}
})

// preferred names the usual families of Linux, macOS and Windows as fontscan spells
// them. Many fonts have Han characters, but not all in their Simplified Chinese shapes.
var preferred = [...]string{
	"dejavusans", "segoeuisymbol", "applesymbols",
	"notosanscjksc", "notosanssc", "sourcehansanssc", "pingfangsc", "hiraginosansgb", "heitisc",
	"microsoftyahei", "wenquanyimicrohei", "wenquanyizenhei", "droidsansfallback", "simsun",
}

// glyph returns the shape of a cluster and its advance in ems, or nil if no font has it.
func (s *system) glyph(runes []rune, want Font, emoji bool) (*Glyph, float64) {
	var candidates []*fontscan.Footprint
	for i := range s.index {
		if s.index[i].Runes.Contains(runes[0]) {
			candidates = append(candidates, &s.index[i])
		}
	}
	slices.SortStableFunc(candidates, func(a, b *fontscan.Footprint) int {
		return cmp.Compare(mismatch(a, want, emoji), mismatch(b, want, emoji))
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, candidate := range candidates {
		face, tried := s.faces[candidate.Location]
		if !tried {
			face = openFace(candidate.Location)
			s.faces[candidate.Location] = face
		}
		if face == nil {
			continue
		}
		if glyph, advance := shapeCluster(face, runes); glyph != nil {
			return glyph, advance
		}
	}
	return nil, 0
}

// mismatch ranks a font: by being an emoji font or not, by family, by slant and then by weight.
func mismatch(candidate *fontscan.Footprint, want Font, emoji bool) float64 {
	rank := slices.Index(preferred[:], candidate.Family)
	if rank < 0 {
		rank = len(preferred)
	}
	if strings.Contains(candidate.Family, "emoji") != emoji {
		rank += 100
	}
	score := float64(rank)*10_000 + math.Abs(float64(candidate.Aspect.Weight)-float64(max(want.Weight, 400)))
	if candidate.Aspect.Style != font.StyleNormal || candidate.Aspect.Stretch != font.StretchNormal {
		score += 1000
	}
	return score
}

// openFace reads one face of a file, which may be a collection of hundreds of megabytes.
func openFace(at fontscan.Location) *font.Face {
	file, err := os.Open(at.File)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // it was only read
	loaders, err := opentype.NewLoaders(file)
	if err != nil || int(at.Index) >= len(loaders) {
		return nil
	}
	parsed, err := font.NewFont(loaders[at.Index])
	if err != nil {
		return nil
	}
	return font.NewFace(parsed)
}

// shapeCluster lets the font join the runes, as those of a flag or a family must be.
func shapeCluster(face *font.Face, runes []rune) (*Glyph, float64) {
	buffer := harfbuzz.NewBuffer()
	buffer.AddRunes(runes, 0, len(runes))
	buffer.GuessSegmentProperties()
	buffer.Shape(harfbuzz.NewFont(face), nil)
	unit := 1 / float64(face.Upem())
	path, pen := &shape.Path{}, 0.0
	for i, info := range buffer.Info {
		advance := float64(buffer.Pos[i].XAdvance) * unit
		if glyph := pictureOf(face, info.Glyph); glyph != nil {
			return glyph, advance
		}
		outline, ok := face.GlyphDataOutline(info.Glyph)
		if !ok {
			return nil, 0
		}
		origin := shape.Pt(pen+float64(buffer.Pos[i].XOffset)*unit, -float64(buffer.Pos[i].YOffset)*unit)
		path.Append(pathOf(outline), geom.Matrix{A: unit, D: -unit, E: origin.X, F: origin.Y})
		pen += advance
	}
	if len(path.Verbs) == 0 && runes[0] != '\u3000' {
		return nil, 0 // a colour font of a kind that is not read
	}
	return outlined(path), pen
}

func pictureOf(face *font.Face, id font.GID) *Glyph {
	bitmap, ok := face.GlyphDataBitmap(id)
	if !ok || bitmap.Format != font.PNG {
		return nil
	}
	extents, ok := face.GlyphExtents(id)
	picture, err := png.Decode(bytes.NewReader(bitmap.Data))
	if !ok || err != nil {
		return nil
	}
	unit := 1 / float64(face.Upem())
	return &Glyph{Picture: picture, Bounds: geom.Rect{
		X: float64(extents.XBearing) * unit, Y: -float64(extents.YBearing) * unit,
		Width: float64(extents.Width) * unit, Height: -float64(extents.Height) * unit,
	}}
}

func pathOf(outline font.GlyphOutline) *shape.Path {
	path := &shape.Path{}
	for _, s := range outline.Segments {
		point := func(i int) geom.Point { return shape.Pt(float64(s.Args[i].X), float64(s.Args[i].Y)) }
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			path.Close()
			path.MoveTo(point(0))
		case opentype.SegmentOpLineTo:
			path.LineTo(point(0))
		case opentype.SegmentOpQuadTo:
			path.QuadTo(point(0), point(1))
		case opentype.SegmentOpCubeTo:
			path.CubicTo(point(0), point(1), point(2))
		}
	}
	path.Close()
	return path
}
