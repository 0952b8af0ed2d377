package fonts

import (
	"sync"
	"sync/atomic"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// face is one embedded font file. sfnt reads it in place, so opening one is cheap.
type face struct {
	once  sync.Once
	file  *sfnt.Font
	ascii [asciiEnd]glyph
	// asciiKerns remembers each pair as twice its kerning plus one; zero is "not looked up".
	asciiKerns [asciiEnd][asciiEnd]atomic.Int32
}

// glyph is a character in a face. Index zero means that the face lacks it.
type glyph struct {
	index   sfnt.GlyphIndex
	advance int32 // font units
}

const asciiEnd = 0x7f

// faces is indexed by family, and then by regular, bold, italic, bold italic.
var faces [3][4]face

// inFontUnits is the size at which sfnt's fixed-point answers are font units.
const inFontUnits = fixed.Int26_6(unitsPerEm)

func (f Font) face() *face {
	variant := 0
	if f.bold() {
		variant = 1
	}
	if f.Italic {
		variant += 2
	}
	face := &faces[f.Family][variant]
	face.once.Do(func() { face.open(fileOf(f.Family, variant)) })
	return face
}

func fileName(family Family, variant int) string {
	return [...]string{Serif: "serif", Sans: "sans", Mono: "mono"}[family] + [...]string{"", "-bold", "-italic", "-bold-italic"}[variant] + ".ttf"
}

func (f *face) open(data []byte) {
	file, err := sfnt.Parse(data)
	if err != nil {
		panic("fonts: an embedded font is damaged: " + err.Error())
	}
	f.file = file
	for r := ' '; r < asciiEnd; r++ {
		f.ascii[r] = f.lookup(r)
	}
}

var buffers = sync.Pool{New: func() any { return new(sfnt.Buffer) }}

func (f *face) glyph(r rune) glyph {
	if r < asciiEnd {
		return f.ascii[r]
	}
	return f.lookup(r)
}

func (f *face) lookup(r rune) glyph {
	buffer := buffers.Get().(*sfnt.Buffer)
	defer buffers.Put(buffer)
	index, err := f.file.GlyphIndex(buffer, r)
	if err != nil || index == 0 {
		return glyph{}
	}
	advance, err := f.file.GlyphAdvance(buffer, index, inFontUnits, font.HintingNone)
	if err != nil {
		return glyph{}
	}
	return glyph{index, int32(advance)}
}

// kern returns how far right moves when it follows left, in font units.
func (f *face) kern(left, right rune) int32 {
	if left >= asciiEnd || right >= asciiEnd {
		return f.lookupKern(left, right)
	}
	slot := &f.asciiKerns[left][right]
	known := slot.Load()
	if known == 0 {
		known = f.lookupKern(left, right)<<1 | 1
		slot.Store(known)
	}
	return known >> 1
}

func (f *face) lookupKern(left, right rune) int32 {
	buffer := buffers.Get().(*sfnt.Buffer)
	defer buffers.Put(buffer)
	kern, err := f.file.Kern(buffer, f.glyph(left).index, f.glyph(right).index, inFontUnits, font.HintingNone)
	if err != nil {
		return 0 // the pair is not in the table
	}
	return int32(kern)
}
