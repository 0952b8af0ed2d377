package layout_test

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/render/layout"
)

// Scripts cannot read what a fragment draws, so the recorded cases do not cover this.
func TestFragmentsHoldWhatIsDrawn(t *testing.T) {
	for name, test := range map[string]struct{ html, want string }{
		"collapsed spaces": {"<p>  a \n <b> b </b> c </p>", "a |b |c"},
		"Chinese marks":    {`<p style="width: 48px">一二三，四五（六）七</p>`, "一二|三，四|五|（六）|七"},
		"keep-all":         {`<p style="width: 0; word-break: keep-all">一二，三四</p>`, "一二，|三四"},
		"cut word":         {`<p style="width: 24px; overflow-wrap: anywhere">1234567</p>`, "123|456|7"},
		"ellipsis":         {`<p style="width: 50px; overflow: hidden; text-overflow: ellipsis">1234567<b>89</b></p>`, "1234…"},
		"no ellipsis":      {`<p style="width: 50px; text-overflow: ellipsis">1234567</p>`, "1234567"},
		"line clamp": {
			`<p style="width: 45px; display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1">123 456</p>`, "123…|456",
		},
		"capitals":         {`<p style="text-transform: capitalize">it's well-known</p>`, "It's Well-Known"},
		"reversed list":    {"<ol reversed><li><li value=7><li></ol>", "3. |7. |6. "},
		"letters":          {"<ol type=a start=26><li><li></ol>", "z. |aa. "},
		"Chinese numerals": {`<ol style="list-style: cjk-ideographic"><li value=12><li value=1005></ol>`, "十二、|一千零五、"},
		"marker content":   {`<style>li::marker { content: "#" counter(list-item) }</style><ul><li><li></ul>`, "#1|#2"},
		"closed details":   {"<details><summary>a</summary>b</details>", "▸|a"},
	} {
		if diff := cmp.Diff(test.want, strings.Join(texts(open(t, test.html).Root()), "|")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAbsurdValuesGiveFiniteBoxes(t *testing.T) {
	var check func(css string, b *layout.Box)
	check = func(css string, b *layout.Box) {
		if r := b.ClientBounds(); math.IsNaN(r.X+r.Y) || math.IsInf(r.Width+r.Height, 0) || !(r.Width >= 0 && r.Height >= 0) {
			t.Errorf("with %q, %v is at %v", css, b.Node, r)
		}
		for _, child := range b.Children {
			check(css, child)
		}
	}
	for _, display := range []string{"block", "flex", "grid", "table"} {
		for _, css := range []string{
			"width: 1e30px; height: 1e30%", "margin: -1e30px", "padding: 1e30%", "font-size: 0", "font-size: 1e30px; line-height: 1e30",
			"flex: 1e38 1e38 0", "aspect-ratio: 1e-30", "aspect-ratio: 1e30; height: 5px", "letter-spacing: -1e30px", "width: calc(1px / 0)",
			"grid-area: 99999999 / -99999999 / span 99999999", "grid-template-columns: repeat(auto-fill, 0px); gap: 1e30px",
			"grid-template-columns: 1e38fr 0fr", "float: left; width: 0; overflow-wrap: anywhere", "white-space: pre; tab-size: 0",
		} {
			css = "display: " + display + "; " + css
			check(css, open(t, "<style>div {"+css+"}</style><div>a\tb<div>c</div><div><canvas></canvas></div></div>").Root())
		}
	}
}
