package fonts

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/go-text/typesetting/font/opentype"
)

func TestDesignsAreThoseOfTheFiles(t *testing.T) {
	for family, design := range designs {
		loader, err := opentype.NewLoader(bytes.NewReader(fileOf(Family(family), 0)))
		if err != nil {
			t.Fatal(err)
		}
		field := func(tag string, offset int) float64 {
			table, err := loader.RawTable(opentype.MustNewTag(tag))
			if err != nil {
				t.Fatal(err)
			}
			return float64(int16(binary.BigEndian.Uint16(table[offset:])))
		}
		want := Metrics{
			Ascent: field("hhea", 4), Descent: -field("hhea", 6), LineGap: field("hhea", 8),
			XHeight: field("OS/2", 86), CapHeight: field("OS/2", 88), AverageWidth: field("OS/2", 2),
			MaxWidth: field("head", 40) - field("head", 36),
		}
		above, below := field("OS/2", 68), -field("OS/2", 70)
		if got := (Font{Family: Family(family), Size: above + below}).EmAscent(); got != above {
			t.Errorf("family %d: the em ascent is %v, and the file has %v of %v", family, got, above, above+below)
		}
		if design != want {
			t.Errorf("family %d: the table has %+v, and the file %+v", family, design, want)
		}
	}
}
