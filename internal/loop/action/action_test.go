package action

import (
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/trace"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Action{
		"click ul > li.a":                     {Verb: Click, Target: Target{Selector: "ul > li.a"}},
		"  Hover\u3000#按钮 ":                   {Verb: Hover, Target: Target{Selector: "#按钮"}},
		"type  你好 world ":                     {Verb: Type, Text: " 你好 world "},
		"press enter":                         {Verb: Press, Key: trace.UserInput{Key: "Enter"}},
		"press Space":                         {Verb: Press, Key: trace.UserInput{Key: " "}},
		"press Ctrl+Shift++":                  {Verb: Press, Key: trace.UserInput{Key: "+", Ctrl: true, Shift: true}},
		"scroll main .list -2px":              {Verb: Scroll, Target: Target{Selector: "main .list"}, Pixels: -2},
		"click 10, 20":                        {Verb: Click, Target: Target{Exact: true, X: 10, Y: 20}},
		"tap a b at 1,2":                      {Verb: Tap, Target: Target{Selector: "a b", Exact: true, X: 1, Y: 2}},
		"drag li to ul.b":                     {Verb: Drag, Target: Target{Selector: "li"}, To: Target{Selector: "ul.b"}},
		"drag li by -5,0":                     {Verb: Drag, Target: Target{Selector: "li"}, To: Target{X: -5}},
		"expect p Signed in":                  {Verb: Expect, Target: Target{Selector: "p"}, Text: "Signed in"},
		`select [a="b c"] > select "A \"B\""`: {Verb: Select, Target: Target{Selector: `[a="b c"] > select`}, Text: `A "B"`},
		"resize 400×300":                      {Verb: Resize, Width: 400, Height: 300},
		"back":                                {Verb: Back},
		"wait 1.5s":                           {Verb: Wait, Duration: 1500 * time.Millisecond},
		"wait 200":                            {Verb: Wait, Duration: 200 * time.Millisecond},
	} {
		if got, err := Parse(text); err != nil || got != want {
			t.Errorf("%q: got %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"poke a":        `unknown verb "poke"`,
		"drag a":        "drag needs",
		"expect p":      "a selector and a text",
		"resize 1.5x2":  "a width and a height",
		"hide #a":       "takes nothing",
		"click":         "click needs an argument",
		"press Entre":   `unknown key "Entre"`,
		"press Hyper+a": `unknown modifier "Hyper"`,
		"scroll #list":  "a selector and a number of pixels",
		"wait -1s":      "not a duration",
		"wait NaN":      "not a duration",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q in it", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"click a", "type x", "press Shift+Tab", "scroll a 1", "wait 1s"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := Parse(text)
		if err == nil && (a.Duration < 0 || (a.Verb.Presses() || a.Verb == Hover) && a.Selector == "" && !a.Exact) {
			t.Errorf("%q was accepted as %+v", text, a)
		}
	})
}
