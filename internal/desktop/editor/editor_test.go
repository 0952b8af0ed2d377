package editor

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/desktop/uitest"
)

// The text area is 20 columns wide.
var bounds = ui.Rect{W: 42 + 160 + 12, H: 300}

type fixture struct {
	*View
	u         ui.UI
	clipboard uitest.Clipboard
}

// open starts with the caret at the "|" in text.
func open(text string) *fixture {
	f := &fixture{}
	f.View = &View{Buffer: NewBuffer(strings.Replace(text, "|", "", 1)), Language: HTML, Clipboard: &f.clipboard, Focus: func() {}}
	f.Buffer.MoveTo(max(0, strings.Index(text, "|")), false)
	f.draw(Marks{})
	return f
}

func (f *fixture) draw(marks Marks) *uitest.Canvas {
	canvas := &uitest.Canvas{}
	f.u.Begin(canvas, bounds)
	f.Draw(&f.u, bounds, marks, true)
	return canvas
}

// press takes keys, and text to type after a quote.
func (f *fixture) press(keys ...string) (err error) {
	for _, key := range keys {
		e := uitest.Key(key)
		if text, ok := strings.CutPrefix(key, "'"); ok {
			e = ui.Event{Kind: ui.TextInput, Text: text}
		}
		err = errors.Join(err, f.Handle(e))
	}
	return err
}

func (f *fixture) String() string {
	text := f.Buffer.Text()
	if from, to := f.Buffer.Selection(); from < to {
		return text[:from] + "«" + text[from:to] + "»" + text[to:]
	}
	return text[:f.Buffer.Caret()] + "|" + text[f.Buffer.Caret():]
}

func TestKeys(t *testing.T) {
	for _, c := range []struct{ text, keys, want string }{
		{"a|", "'你好 ArrowLeft 'x", "a你x|好"},
		{"a👨‍👩‍👧|b", "Backspace", "a|b"},
		{"|e\u0301x", "Delete", "|x"},
		{"a\n|b", "Backspace", "a|b"},
		{"|a", "Backspace ArrowLeft ArrowUp", "|a"},
		{"one two.three|", "Ctrl+Backspace Ctrl+ArrowLeft Ctrl+Shift+ArrowLeft", "one «two»."},
		{"  if (x) {|", "Enter 'y", "  if (x) {\n    y|"},
		{"  ab|", "Home", "  |ab"},
		{"  ab|", "Home Home Shift+End", "«  ab»"},
		{"abcd|\na\nabcdef", "ArrowDown ArrowDown", "abcd\na\nabcd|ef"},
		{"你好|\nabcdef", "ArrowDown", "你好\nabcd|ef"},
		{"aaa|a bbbb cccc dddd eeee ffff", "ArrowDown", "aaaa bbbb cccc dddd e|eee ffff"},
		{"|a\nb", "Ctrl+A Tab", "«  a\n  b»"},
		{"    a|", "Shift+Tab", "  a|"},
		{"|ab", "Shift+ArrowRight Ctrl+X End Ctrl+V Ctrl+V", "baa|"},
		{"|", "'a 'b Enter 'c 'd Ctrl+Z", "ab\n|"},
		{"|", "'a 'b Ctrl+Z Ctrl+Shift+Z", "ab|"},
		{"|ab", "Ctrl+A 'x Ctrl+Z", "«ab»"},
	} {
		f := open(c.text)
		if err := f.press(strings.Fields(c.keys)...); err != nil || f.String() != c.want {
			t.Errorf("%q, then %s: %q, %v; want %q", c.text, c.keys, f, err, c.want)
		}
	}
}

func TestCutKeepsTheTextIfTheClipboardFails(t *testing.T) {
	f := open("keep")
	f.clipboard.Err = errors.New("no xclip")
	if err := f.press("Ctrl+A", "Ctrl+X"); err == nil || f.Buffer.Text() != "keep" {
		t.Errorf("the text is %q, and the error %v", f, err)
	}
}

func TestMouse(t *testing.T) {
	f := open("let 变量 = 1;\nsecond line")
	at := func(column, row float64) ui.Point { return ui.Point{X: 42 + 8*column, Y: 11 + 18*row} }
	for _, c := range []struct {
		events []ui.Event
		want   string
	}{
		{uitest.Click(at(6, 0)), "let 变|量 = 1;\nsecond line"},
		{uitest.Click(at(6, 0)), "let «变量» = 1;\nsecond line"},
		{[]ui.Event{{Kind: ui.MouseDown, At: at(11, 0)}, {Kind: ui.MouseMove, At: at(3, 1)}, {Kind: ui.MouseUp}}, "let 变量 = «1;\nsec»ond line"},
		{uitest.Click(at(3, 9)), "let 变量 = 1;\nsecond line|"},
	} {
		for _, e := range c.events {
			f.u.Handle(e)
		}
		if f.String() != c.want {
			t.Errorf("got %q, want %q", f, c.want)
		}
	}
}

func TestBreakpointsMoveWithTheirLines(t *testing.T) {
	f := open("|a\nb\nc")
	number, _ := f.u.Find("line 2")
	for _, e := range uitest.Click(number.Center()) {
		f.u.Handle(e)
	}
	f.Buffer.Insert("new\n")
	if f.Buffer.Breakpoint(2) || !f.Buffer.Breakpoint(3) {
		t.Errorf("after a new first line, the breakpoints are %v", f.Buffer.breakpoints)
	}
	f.Buffer.SetText("new\nc")
	if len(f.Buffer.breakpoints) != 0 {
		t.Errorf("after their line was deleted, the breakpoints are %v", f.Buffer.breakpoints)
	}
}

func TestErrorAndCompositionShow(t *testing.T) {
	f := open("|a\nb")
	if err := f.Handle(ui.Event{Kind: ui.Composition, Text: "nihao"}); err != nil {
		t.Fatal(err)
	}
	if got, want := f.draw(Marks{Error: Note{1, "Oops"}}).In(bounds), "1 a nihao Oops  2 b"; got != want || f.Buffer.Text() != "a\nb" {
		t.Errorf("drew %q, want %q; the text is %q", got, want, f)
	}
}

func TestCaretRectDoesNotWaitForDrawing(t *testing.T) {
	f := open("a|\nb")
	before := f.CaretRect()
	if err := f.press("Enter", "'你好"); err != nil {
		t.Fatal(err)
	}
	got := f.CaretRect()
	if f.draw(Marks{}); got == before || got != f.CaretRect() {
		t.Errorf("the caret went from %v to %v, and was drawn at %v", before, got, f.CaretRect())
	}
}

func TestClassify(t *testing.T) {
	const text = `<p id="a">x</p><script>let r = /"/ // c` + "\n" + `1/2</script><style>p{top:1px}</style>`
	const want = `ttaaa.ssst.ttttttttttttkkk.....sss.cccc` + "." + `n.nttttttttttttttttt.aaa.nnn.tttttttt`
	var got []byte
	for _, c := range classify(text, HTML) {
		got = append(got, ".ksncta"[c])
	}
	if string(got) != want {
		t.Errorf("\n%s\n%s, want\n%s", strings.ReplaceAll(text, "\n", " "), got, want)
	}
}

func TestAnyEditsCanBeUndone(t *testing.T) {
	keys := strings.Fields(`'a '中 '😀 '" '<script> '<style> '/* 'a_very_long_word_that_wraps Enter Tab Shift+Tab Backspace Delete
		Ctrl+Backspace ArrowLeft ArrowUp ArrowDown Shift+ArrowRight Shift+ArrowUp PageDown Home End Ctrl+A Ctrl+X Ctrl+V Ctrl+Z Ctrl+Y`)
	rapid.Check(t, func(t *rapid.T) {
		const text = "<p>一\n\t二 three</p>\n"
		f := open(text)
		for _, key := range rapid.SliceOf(rapid.SampledFrom(keys)).Draw(t, "keys") {
			if err := f.press(key); err != nil || !utf8.ValidString(f.String()) {
				t.Fatalf("after %s: %q, %v", key, f, err)
			}
			f.draw(Marks{Running: 9, Error: Note{2, "an error that is long enough to wrap"}})
		}
		for len(f.Buffer.undo) > 0 {
			f.Buffer.Undo()
		}
		if f.Buffer.Text() != text {
			t.Fatalf("undoing everything left %q", f)
		}
	})
}
