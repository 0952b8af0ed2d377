package action

import (
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/trace"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Action{
		"click ul > li.a":        {Verb: Click, Selector: "ul > li.a"},
		"  Hover\u3000#按钮 ":      {Verb: Hover, Selector: "#按钮"},
		"type  你好 world ":        {Verb: Type, Text: " 你好 world "},
		"press enter":            {Verb: Press, Key: trace.UserInput{Key: "Enter"}},
		"press Space":            {Verb: Press, Key: trace.UserInput{Key: " "}},
		"press Ctrl+Shift++":     {Verb: Press, Key: trace.UserInput{Key: "+", Ctrl: true, Shift: true}},
		"scroll main .list -2px": {Verb: Scroll, Selector: "main .list", Pixels: -2},
		"wait 1.5s":              {Verb: Wait, Duration: 1500 * time.Millisecond},
		"wait 200":               {Verb: Wait, Duration: 200 * time.Millisecond},
	} {
		if got, err := Parse(text); err != nil || got != want {
			t.Errorf("%q: got %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"tap a":         `unknown verb "tap"`,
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
		if err == nil && (a.Duration < 0 || a.Verb != Wait && a.Selector+a.Text+a.Key.Key == "") {
			t.Errorf("%q was accepted as %+v", text, a)
		}
	})
}
