package action

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const namedKeys = "Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown " +
	"ArrowUp ArrowDown ArrowLeft ArrowRight Shift Control Alt Meta CapsLock ContextMenu " +
	"F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"

var keyAliases = map[string]string{
	"space": " ", "esc": "Escape", "return": "Enter", "del": "Delete", "ctrl": "Control", "cmd": "Meta",
	"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
}

// parseKey reads a key with any modifiers: "a", "Enter", "Shift+Tab", "Control++".
func parseKey(text string) (input trace.UserInput, err error) {
	for {
		modifier, rest, _ := strings.Cut(text, "+")
		if modifier == "" || rest == "" {
			break
		}
		switch keyValue(modifier) {
		case "Shift":
			input.Shift = true
		case "Control":
			input.Ctrl = true
		case "Alt":
			input.Alt = true
		case "Meta":
			input.Meta = true
		default:
			return input, words.Say("action.unknown-modifier").Text("modifier", strconv.Quote(modifier)).Err()
		}
		text = rest
	}
	if input.Key = keyValue(text); input.Key == "" {
		return input, words.Say("action.unknown-key").Text("key", strconv.Quote(text)).Text("keys", namedKeys).Err()
	}
	return input, nil
}

// keyValue returns the KeyboardEvent key value for a key's name, or "".
func keyValue(name string) string {
	if utf8.RuneCountInString(name) == 1 {
		return name
	}
	if letter, ok := strings.CutPrefix(name, "Key"); ok && len(letter) == 1 {
		return strings.ToLower(letter)
	}
	if digit, ok := strings.CutPrefix(name, "Digit"); ok && len(digit) == 1 {
		return digit
	}
	for key := range strings.FieldsSeq(namedKeys) {
		if strings.EqualFold(key, name) {
			return key
		}
	}
	return keyAliases[strings.ToLower(name)]
}
