package fonts

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"unicode"
)

// The window has only this font for Chinese on a machine with no other.
func TestTheBitmapFontHasAllOfTheChineseCatalogue(t *testing.T) {
	files, _ := filepath.Glob("../../view/words/catalogue/*.zh.toml")
	if len(files) == 0 {
		t.Fatal("the catalogue has moved")
	}
	box, _ := bitmapGlyph(unicode.MaxRune, false)
	seen := map[rune]bool{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range string(text) {
			if r <= unicode.MaxASCII || r == unicode.ReplacementChar || seen[r] {
				continue
			}
			seen[r] = true
			if glyph, _ := bitmapGlyph(r, false); reflect.DeepEqual(glyph, box) {
				t.Errorf("%s has %c, which would be drawn as a box", file, r)
			}
		}
	}
}
