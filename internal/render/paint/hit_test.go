package paint_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/paint"
)

func idAt(page *browser.Page, x, y float64) string {
	if element := paint.HitTest(layout.Of(page.Document().Node), geom.Point{X: x, Y: y}).Element(); element != nil {
		return element.Attr("id")
	}
	return ""
}

func TestWhatIsOnTop(t *testing.T) {
	// Each div is 100 pixels square, and the point is 95 pixels across and down.
	const sheet = `<!doctype html><style>body { margin: 0 } div { width: 100px; height: 100px } .up { margin-top: -100px }</style>`
	for name, body := range map[string]string{
		"the later block":               `<div></div><div id=hit class=up></div>`,
		"positioned over later":         `<div id=hit style="position: relative"></div><div class=up></div>`,
		"a float over a later block":    `<div id=hit style="float: left"></div><div></div>`,
		"negative z under a block":      `<div id=hit></div><div class=up style="position: relative; z-index: -1"></div>`,
		"negative z over its context":   `<div style="opacity: .5"><div id=hit style="position: relative; z-index: -1"></div></div>`,
		"z-index stays in its context":  `<div style="opacity: .5"><div style="position: relative; z-index: 9"></div></div><div id=hit class=up style="position: relative"></div>`,
		"z-index leaves z-index: auto":  `<div style="position: relative"><div id=hit style="position: relative; z-index: 1"></div></div><div class=up style="position: relative"></div>`,
		"a flex item's z-index":         `<div style="display: flex"><div id=hit style="z-index: 1"></div></div><div class=up style="position: relative"></div>`,
		"pointer-events":                `<div id=hit></div><div class=up style="pointer-events: none"></div>`,
		"visible inside hidden":         `<div style="visibility: hidden"><div id=hit style="visibility: visible"></div><div class=up></div></div>`,
		"transparent still takes it":    `<div id=hit style="opacity: 0"></div>`,
		"inert":                         `<div id=hit></div><div class=up inert><div></div></div>`,
		"a round corner":                `<div id=hit></div><div class=up style="border-radius: 50%"></div>`,
		"a round clip":                  `<div id=hit></div><div class=up style="border-radius: 50%; overflow: hidden"><div></div></div>`,
		"absolute escapes a clip":       `<div style="height: 9px; overflow: hidden"><div id=hit style="position: absolute"></div></div>`,
		"a transform holds fixed":       `<div id=hit></div><div class=up style="height: 9px; overflow: hidden; scale: 1"><div style="position: fixed"></div></div>`,
		"turned away":                   `<div id=hit></div><div class=up style="rotate: 45deg"></div>`,
		"the back of a card":            `<div id=hit></div><div class=up style="transform: rotateY(180deg); backface-visibility: hidden"></div>`,
		"overflowing from afar":         `<div style="margin-top: -2000px"><div style="height: 2000px"></div><div id=hit></div></div>`,
		"fixed from afar":               `<div style="margin-top: 2000px; overflow: hidden"><div><div id=hit style="position: fixed; top: 0"></div></div></div>`,
		"moved from afar":               `<div style="margin-top: 2000px"><div id=hit></div></div><script>onload = () => { document.elementFromPoint(1, 1); hit.style.translate = '0 -2000px' }</script>`,
		"positioned from afar":          `<div style="margin-top: 2000px; position: relative"><span style="position: relative"><div id=hit style="position: absolute; top: -2000px"></div></span></div>`,
		"scrolled":                      `<div id=s style="overflow: auto"><div></div><div id=hit></div></div><script>s.scrollTop = 50</script>`,
		"the backdrop of a modal takes": `<div style="position: fixed; z-index: 99"></div><dialog id=hit></dialog><script>hit.showModal()</script>`,
	} {
		if page, _ := run(t, "page.html", sheet+body); idAt(page, 95, 95) != "hit" {
			t.Errorf("%s: another element is hit", name)
		}
	}
}

// TestHitTestingAgreesWithPixels gives random boxes a colour each, and asks who is under the middle of each flat patch.
func TestHitTestingAgreesWithPixels(t *testing.T) {
	declarations := []string{
		"position: relative; left: 30px", "position: absolute; top: 20px", "position: fixed; left: 200px", "z-index: -1", "z-index: 2",
		"float: left", "display: inline-block", "display: flex", "overflow: hidden", "border-radius: 40%", "rotate: 25deg",
		"scale: 1.5", "margin: -40px 60px", "visibility: hidden", "visibility: visible",
	}
	for seed := range uint64(20) {
		random, depth := rand.New(rand.NewPCG(seed, 1)), 0
		var source strings.Builder
		for id := 1; id <= 25; id++ {
			fmt.Fprintf(&source, `<div id=%d style="background: rgb(%d 0 %d); width: %dpx; height: %dpx`,
				id, id*10, id*id%256, 40+random.IntN(300), 40+random.IntN(120))
			for range 3 {
				source.WriteString("; " + declarations[random.IntN(len(declarations))])
			}
			closed := random.IntN(depth + 2)
			source.WriteString(`">` + strings.Repeat("</div>", closed))
			depth += 1 - closed
		}
		page, picture := run(t, "page.html", "<!doctype html><body style='pointer-events: none'><style>div { pointer-events: auto }</style>"+source.String())
		img, checked := pixels(picture), 0
		for range 400 {
			x, y := 1+random.IntN(798), 1+random.IntN(598)
			seen, flat := img.RGBAAt(x, y), true
			for i := range 9 {
				flat = flat && img.RGBAAt(x-1+i%3, y-1+i/3) == seen
			}
			want := fmt.Sprint(seen.R / 10)
			if seen == (color.RGBA{255, 255, 255, 255}) {
				want = ""
			} else if !flat || seen.G != 0 { // an edge, or a scrollbar
				continue
			}
			if got := idAt(page, float64(x)+0.5, float64(y)+0.5); flat && got != want {
				t.Fatalf("seed %d: (%d, %d) shows %q but hits %q in %s", seed, x, y, want, got, &source)
			}
			checked++
		}
		if checked < 200 {
			t.Errorf("seed %d: only %d points were checked", seed, checked)
		}
	}
}

func TestCaretGoesToTheNearestGap(t *testing.T) {
	page, _ := run(t, "page.html", `<!doctype html><body style="margin: 0">
		<textarea style="display: block; width: 60px; height: 90px; padding: 0; border: 0; font: 20px/30px monospace">ab😀 cdef</textarea>`)
	field, err := page.Query("textarea")
	if err != nil {
		t.Fatal(err)
	}
	for point, want := range map[geom.Point]int{{X: 5, Y: 5}: 0, {X: 7, Y: 5}: 1, {X: 45, Y: 5}: 4, {X: 13, Y: 35}: 6, {X: 59, Y: 80}: 9} {
		if got := paint.CaretAt(layout.Of(field), point); got != want {
			t.Errorf("at %v: got %d, want %d", point, got, want)
		}
	}
}

func TestOnlyWhatShowsIsPainted(t *testing.T) {
	_, short := run(t, "page.html", strings.Repeat("<p style='background: gold'>text", 50))
	_, long := run(t, "page.html", strings.Repeat("<p style='background: gold'>text", 2000))
	if len(long.Items) != len(short.Items) || len(short.Items) < 30 {
		t.Errorf("a long page has %d items, and a short one %d", len(long.Items), len(short.Items))
	}
}

func BenchmarkWalk(b *testing.B) {
	page, _ := run(b, "page.html", strings.Repeat("<div style='background: gold'>text</div>", 10000))
	root := layout.Of(page.Document().Node)
	b.Run("Build", func(b *testing.B) {
		for b.Loop() {
			paint.Build(root, paint.Options{})
		}
	})
	b.Run("HitTest", func(b *testing.B) {
		for b.Loop() {
			paint.HitTest(root, geom.Point{X: 50, Y: 50})
		}
	})
}
