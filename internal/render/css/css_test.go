package css

import (
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/view/words"
)

func TestEveryInitialValueIsValid(t *testing.T) {
	for _, name := range Names() {
		p := Lookup(name)
		if p.Longhands == nil && p.Initial() == nil || slices.Contains(p.Longhands, nil) {
			t.Errorf("%s is badly defined", name)
		}
	}
}

var blocks = []struct{ text, want string }{
	{"WIDTH : 1PX ;; top:0", "width: 1px; top: 0px;"},
	{"top: 1px !important; top: 2px; left: 0", "left: 0px; top: 1px !important;"},
	{"top: (; left: 0); right: 0", "right: 0px;"},
	{`content: "\41 b\"\
c"; \74op: 0`, `content: "Ab\"c"; top: 0px;`},
	{"color: bad; color: #12; color: rgb(1 2, 3)", ""},
	{"width: calc(1px + 2); height: calc(2 * (1em - 5%) / 4)", "height: calc(-2.5% + 0.5em);"},
	{"width: calc(2 * max(1px, 1em) - 1px)", "width: calc(-1px + 2 * max(1px, 1em));"},
	{"margin: 1px 2px; margin-left: 3px", "margin: 1px 2px 1px 3px;"},
	{"font: 700 1em/2 a b, serif", `font: 700 1em / 2 "a b", serif;`},
	{"background: url( 'a b' ) right 1px top/2px, red", `background: url("a b") right 1px top / 2px auto, red;`},
	{"grid-area: a / b; transition: 1s 2s top", "grid-area: a / b; transition: top 1s 2s;"},
	{"--a: { b: c }; --B:; top: var(a)", "--a: { b: c }; --B: ;"},
}

func TestBlocksAreWrittenBack(t *testing.T) {
	for _, test := range blocks {
		if got := (Options{}).ParseBlock(test.text).String(); got != test.want {
			t.Errorf("%s\ngot  %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestSheetRecoversFromErrors(t *testing.T) {
	var skipped int
	rules := Options{Skipped: func(int, words.Message) { skipped++ }}.ParseSheet(
		"<!-- a{top:0} b:nope{top:0} @what{c{top:0}} @import 'late'; d{oops; e:hover{top:0}} --> f{top:0")
	var got []string
	for _, r := range rules {
		got = append(got, r.SelectorText())
	}
	if want := []string{"a", "d", "f"}; !slices.Equal(got, want) || skipped != 4 || len(rules[1].Rules) != 1 {
		t.Errorf("got %q with %d things skipped", got, skipped)
	}
}

func TestMediaQueries(t *testing.T) {
	for query, want := range map[string]bool{
		"": true, "print": false, "print, (width: 800px)": true, "not screen and (max-width: 1px)": true,
		"(700px < width < 800px)": false, "(width >= 50em)": true, "(min-aspect-ratio: 16/9)": false,
		"(unknown) or (color)": true, "not (unknown)": false, "(width) and (height) or (color)": false,
	} {
		if got := ParseMedia(query).Matches(Viewport{800, 600}); got != want {
			t.Errorf("%q gave %v", query, got)
		}
	}
}

func TestHostileInputIsBounded(t *testing.T) {
	deep := "top: " + strings.Repeat("calc(", 100_000)
	if got := (Options{}).ParseBlock(deep).String(); got != "" {
		t.Errorf("deep nesting gave %.40s", got)
	}
	big := strings.Repeat("x", maxSubstitution)
	if _, ok := Substitute("var(--a) var(--a)", func(string) (string, bool) { return big, true }); ok {
		t.Error("substitution went past its bound")
	}
}

// FuzzValues holds each value to reading back as what it was written as.
func FuzzValues(f *testing.F) {
	for _, test := range blocks {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, r := range (Options{Quirks: true}).ParseSheet(text) {
			_ = r.String()
		}
		ParseMedia(text).Matches(Viewport{800, 600})
		for _, d := range (Options{}).ParseBlock(text).Declarations {
			if written := d.Value.String(); d.Value.Kind < Raw && len(Options{}.Parse(nil, d.Property, written)) != 1 {
				t.Errorf("%s: %s does not parse again", d.Property.Name, written)
			}
		}
	})
}
