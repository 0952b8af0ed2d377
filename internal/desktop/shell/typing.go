package shell

import (
	"image"
	"runtime"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

// inputMethod is a textinput.Composer, which answers by calling a typist.
type inputMethod interface {
	Update() (handled bool, err error)
	Confirm()
	Cancel()
}

// A tick is the input since the last update, apart from what the input method has.
type tick struct {
	// events are those of the keys and the mouse.
	events    []ui.Event
	modifiers ui.Modifiers
	scale     float64
	// chars is the text that was typed, if no input method took it.
	chars string
	// typing reports whether a key that types something is down.
	typing bool
	// spelled has what each such key that has just gone down would type, or "" if that is not known.
	spelled []string
}

// A typist gives a program its input, with the text from the input method in its place. A session
// of the input method is tied to where the caret was when it began, so it must end before the caret
// moves, and the program must have had all earlier input before the next begins.
type typist struct {
	program Program
	method  inputMethod
	// lossy is for macOS. There Ebiten 2.10 drops the characters that follow the first in a tick, and
	// once a session has run, those that are typed outside one. They are spelled from their keys.
	lossy bool

	tick      tick
	redraw    bool
	caret     image.Rectangle // the session's
	composing bool
	committed []string // in this tick
}

func newTypist(p Program) *typist {
	t := &typist{program: p, lossy: runtime.GOOS == "darwin"}
	t.method = &textinput.Composer{
		OnNewSession:  t.beginSession,
		OnCommit:      func(c *textinput.Commit) { t.commit(c.Text()) },
		OnComposition: func(c *textinput.Composition) { t.compose(c.Text()) },
	}
	return t
}

// deliver reports whether the program has to be drawn again.
func (t *typist) deliver(now tick) (redraw bool, err error) {
	t.tick, t.redraw, t.committed = now, false, nil
	if t.caretNow().Empty() {
		t.deliverPlain()
	} else {
		err = t.deliverComposed()
	}
	return t.redraw, err
}

// deliverPlain is for when there is nowhere to type, so that the one-letter keys work whatever the input method.
func (t *typist) deliverPlain() {
	t.method.Cancel()
	chars := t.tick.chars
	if t.lossy && chars == "" {
		chars = strings.Join(t.tick.spelled, "")
	}
	for _, r := range chars {
		t.commit(string(r))
	}
	for _, e := range t.tick.events {
		t.send(e)
	}
}

func (t *typist) deliverComposed() error {
	wasComposing := t.composing
	handled, err := t.method.Update()
	if err != nil {
		return err
	}
	// Ordinary typing counts as handled too, but has not used up an Enter that falls in the same tick.
	if t.tick.typing && !wasComposing && !t.composing {
		handled = false
		t.restoreLost()
	}
	for _, e := range t.tick.events {
		if handled && e.Kind == ui.KeyDown {
			continue
		}
		if mayMoveCaret(e) {
			t.method.Confirm()
		}
		t.send(e)
	}
	if t.composing {
		return nil
	}
	if t.caretNow() != t.caret { // as by scrolling
		t.method.Confirm()
	}
	_, err = t.method.Update() // the next key must find a session
	return err
}

func (t *typist) restoreLost() {
	if !t.lossy || len(t.committed) != 1 {
		return
	}
	first := slices.IndexFunc(t.tick.spelled, func(text string) bool { return strings.EqualFold(text, t.committed[0]) })
	if first < 0 {
		first = slices.Index(t.tick.spelled, "")
	}
	for i, text := range t.tick.spelled {
		if first >= 0 && i != first && text != "" {
			t.commit(text)
		}
	}
}

func mayMoveCaret(e ui.Event) bool {
	if e.Kind != ui.KeyDown {
		return e.Kind == ui.MouseDown || e.Kind == ui.FileDrop
	}
	return e.Holds(ui.Command) && !strings.HasPrefix(e.Key, "Control") && !strings.HasPrefix(e.Key, "Meta") || strings.HasPrefix(e.Key, "Arrow") ||
		slices.Contains([]string{"Enter", "Tab", "Backspace", "Delete", "Home", "End", "PageUp", "PageDown", "Escape"}, e.Key)
}

func (t *typist) beginSession() *textinput.SessionOptions {
	if t.caret = t.caretNow(); t.caret.Empty() {
		return nil
	}
	return &textinput.SessionOptions{CaretBounds: t.caret}
}

func (t *typist) caretNow() image.Rectangle {
	c, scale := t.program.Window().Caret, t.tick.scale
	return image.Rect(int(c.X*scale), int(c.Y*scale), int(c.Right()*scale), int(c.Bottom()*scale))
}

func (t *typist) commit(text string) {
	t.committed = append(t.committed, text)
	t.send(ui.Event{Kind: ui.TextInput, Text: text, Modifiers: t.tick.modifiers})
}

func (t *typist) compose(text string) {
	if t.composing || text != "" {
		t.send(ui.Event{Kind: ui.Composition, Text: text})
	}
	t.composing = text != ""
}

func (t *typist) send(e ui.Event) { t.redraw = t.program.Update([]ui.Event{e}, 0) || t.redraw }
