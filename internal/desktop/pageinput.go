package desktop

import (
	"maps"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/trace"
)

func (a *App) setFocus(to focus) {
	if a.focus == focusPage && to != focusPage {
		for _, name := range slices.Sorted(maps.Keys(a.pageKeys)) {
			a.typeInPage(ui.Event{Kind: ui.KeyUp, Key: name})
		}
	}
	a.focus = to
}

func (a *App) togglePageKeys() {
	if a.focus == focusPage || a.config.IsNode() {
		a.setFocus(focusControls)
	} else {
		a.setFocus(focusPage)
	}
}

func (a *App) pointAtPage(in trace.UserInput) {
	// On a page with no use for keys, Space and the arrows go on driving the player after a click.
	if in.Type == trace.PointerDown && a.focus != focusPage {
		if a.setFocus(focusControls); a.pageUsesKeys() {
			a.setFocus(focusPage)
		}
	}
	a.player.Send(in)
}

// pageUsesKeys guesses from the program's text. The "Keys" button overrides a wrong guess.
func (a *App) pageUsesKeys() bool {
	h := a.player.History()
	signs := []string{"keydown", "keyup", "keypress", "<input", "'input'", `"input"`, "textarea", "<select", "contenteditable"}
	return slices.ContainsFunc(h.Files(), func(file string) bool {
		text := strings.ToLower(h.Source(file).Text)
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
	})
}

// typeInPage passes the keyboard on. A key that types something is known by its text, which is
// right for any layout, and other keys by their names.
func (a *App) typeInPage(e ui.Event) {
	send := func(kind trace.InputType, key string) {
		a.player.Send(trace.UserInput{Type: kind, Key: key, Shift: e.Holds(ui.Shift), Ctrl: e.Holds(ui.Command), Alt: e.Holds(ui.Alt)})
	}
	switch e.Kind {
	case ui.TextInput:
		if len(e.Text) > 1 { // a US keyboard has a key for each ASCII character, and for no other
			send(trace.TextInput, e.Text)
			return
		}
		send(trace.KeyDown, e.Text)
		a.pageKeys["typed "+e.Text] = e.Text
	case ui.KeyDown:
		if value := keyValue(e); value != "" {
			send(trace.KeyDown, value)
			a.pageKeys[e.Key] = value
		}
	case ui.KeyUp:
		for _, name := range slices.Sorted(maps.Keys(a.pageKeys)) {
			if name == e.Key || types(e.Key, name) {
				send(trace.KeyUp, a.pageKeys[name])
				delete(a.pageKeys, name)
			}
		}
	}
}

// keyValue is the KeyboardEvent.key of a key that types nothing, or "".
func keyValue(e ui.Event) string {
	for _, modifier := range []string{"Shift", "Control", "Alt", "Meta"} {
		if e.Key == modifier+"Left" || e.Key == modifier+"Right" {
			return modifier
		}
	}
	switch {
	case len(e.Key) == 1 && e.Holds(ui.Command):
		return strings.ToLower(e.Key)
	case strings.HasPrefix(e.Key, "Arrow"), slices.Contains(strings.Fields("Enter Tab Backspace Delete Insert Home End PageUp PageDown"), e.Key):
		return e.Key
	}
	return ""
}

// types reports whether the named key may be the one that is down under the name held. Letters are
// known for certain, so that games can hold several; any other typing key stands for the rest.
func types(key, held string) bool {
	text, typed := strings.CutPrefix(held, "typed ")
	if isLetter := strings.ToLower(text) != strings.ToUpper(text); isLetter {
		return typed && strings.EqualFold(key, text)
	}
	return typed && len(key) > 1 && keyValue(ui.Event{Key: key}) == ""
}
