package shell

import (
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

// field is a program whose caret moves a pixel for each byte of text, and ten for a click or an arrow.
type field struct {
	Program
	caret ui.Rect
	got   []string
}

func (f *field) Window() ui.Window { return ui.Window{Caret: f.caret} }

func (f *field) Update(events []ui.Event, _ time.Duration) bool {
	for _, e := range events {
		switch e.Kind {
		case ui.TextInput:
			f.got, f.caret.X = append(f.got, e.Text), f.caret.X+float64(len(e.Text))
		case ui.MouseDown:
			f.got, f.caret.X = append(f.got, "click"), f.caret.X+10
		case ui.KeyDown:
			if f.got = append(f.got, "↓"+e.Key); e.Key == "ArrowRight" {
				f.caret.X += 10
			}
		case ui.KeyUp:
			f.got = append(f.got, "↑"+e.Key)
		}
	}
	return true
}

// composer keeps textinput.Composer's contract, with no system behind it.
type composer struct {
	typist          *typist
	open            bool
	at              int
	commit, preedit string
}

func (c *composer) Update() (handled bool, _ error) {
	if c.commit != "" {
		c.typist.commit(c.commit)
		c.commit, c.open, handled = "", false, true
	}
	if !c.open {
		if options := c.typist.beginSession(); options != nil {
			c.open, c.at = true, options.CaretBounds.Min.X
		}
	}
	c.typist.compose(c.preedit)
	return handled || c.preedit != "", nil
}

func (c *composer) Confirm() {
	if c.open && c.preedit != "" {
		c.typist.commit(c.preedit)
	}
	c.Cancel()
}

func (c *composer) Cancel() {
	c.open, c.preedit = false, ""
	c.typist.compose("")
}

func TestTyping(t *testing.T) {
	type step struct {
		commit, preedit string
		scroll          float64
		tick
	}
	keys := func(names string, spelled ...string) tick {
		now := tick{typing: len(spelled) > 0, spelled: spelled}
		for name := range strings.FieldsSeq(names) {
			now.events = append(now.events, ui.Event{Kind: ui.KeyDown, Key: name})
		}
		return now
	}
	only := func(e ui.Event) tick { return tick{events: []ui.Event{e}} }
	for _, test := range []struct {
		name  string
		lossy bool
		steps []step
		want  string
		at    int
	}{
		{"an arrow moves the candidates", false, []step{{tick: keys("ArrowRight")}}, "↓ArrowRight", 10},
		{"so does scrolling", false, []step{{scroll: 7}}, "", 7},
		{"so does a commit", false, []step{{preedit: "ni"}, {commit: "你"}}, "你", 3},
		{"a click first commits", false, []step{{preedit: "ni"}, {preedit: "ni", tick: only(ui.Event{Kind: ui.MouseDown})}}, "ni click", 12},
		{"keys belong to a composition", false, []step{{preedit: "n", tick: keys("N", "n")}, {commit: "n", tick: keys("Enter")}}, "n", 1},
		{"and to one that was never shown", false, []step{{commit: "é", tick: keys("Enter")}}, "é", 2},
		{"no key sticks", false, []step{{preedit: "n", tick: only(ui.Event{Kind: ui.KeyUp, Key: "A"})}}, "↑A", 0},
		{"Enter follows a letter in one tick", false, []step{{commit: "a", tick: keys("A Enter", "a")}}, "a ↓A ↓Enter", 1},
		{"macOS keeps a second letter", true, []step{{commit: "t", tick: keys("", "h", "t")}}, "t h", 2},
		{"after a sign too", true, []step{{commit: "(", tick: keys("", "A", "")}}, "( A", 2},
		{"and makes none up", true, []step{{commit: "a", tick: keys("", "a")}, {commit: "。", tick: keys("", ".")}}, "a 。", 4},
	} {
		t.Run(test.name, func(t *testing.T) {
			f, c := &field{caret: ui.Rect{W: 2, H: 10}}, &composer{}
			c.typist = &typist{program: f, method: c, lossy: test.lossy}
			for _, s := range append([]step{{}}, test.steps...) {
				c.commit, c.preedit, s.scale = s.commit, s.preedit, 1
				f.caret.X += s.scroll
				if _, err := c.typist.deliver(s.tick); err != nil {
					t.Fatal(err)
				}
			}
			if got := strings.Join(f.got, " "); got != test.want || !c.open || c.at != test.at {
				t.Errorf("got %q, with a session (%v) at %d; want %q, with one at %d", got, c.open, c.at, test.want, test.at)
			}
		})
	}
}

func TestZoomKeysFollowTheLayout(t *testing.T) {
	type signs = map[ebiten.Key]string
	us := signs{ebiten.KeyEqual: "=", ebiten.KeyMinus: "-", ebiten.KeyDigit1: "1"}
	german := signs{ebiten.KeyBracketRight: "+", ebiten.KeySlash: "-", ebiten.KeyMinus: "ß", ebiten.KeyEqual: "´"}
	swedish := signs{ebiten.KeyMinus: "+", ebiten.KeySlash: "-"}
	french := signs{ebiten.KeyEqual: "=", ebiten.KeyDigit6: "-", ebiten.KeyMinus: ")"}
	swiss := signs{ebiten.KeyDigit1: "1", ebiten.KeySlash: "-", ebiten.KeyNumpadAdd: "+"}
	for _, test := range []struct {
		signs signs
		key   ebiten.Key
		held  ui.Modifiers
		want  string
	}{
		{us, ebiten.KeyEqual, 0, "Equal"}, {us, ebiten.KeyMinus, 0, "Minus"}, {us, ebiten.KeyDigit1, ui.Shift, "Digit1"},
		{german, ebiten.KeyBracketRight, 0, "Equal"}, {german, ebiten.KeySlash, 0, "Minus"}, {german, ebiten.KeyMinus, 0, "Unidentified"},
		{swedish, ebiten.KeyMinus, 0, "Equal"}, {french, ebiten.KeyDigit6, 0, "Minus"},
		{swiss, ebiten.KeyDigit1, ui.Shift, "Equal"}, {swiss, ebiten.KeyDigit1, 0, "Digit1"},
	} {
		l := layout(func(key ebiten.Key) string { return test.signs[key] })
		if got := l.name(test.key, ui.Command|test.held); got != test.want {
			t.Errorf("%v on %v is %q, want %q", test.key, test.signs, got, test.want)
		}
	}
}
