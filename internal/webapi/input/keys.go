package input

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// A key is one of a US keyboard's, as its events describe it.
type key struct {
	name, code string // event.key and event.code
	keyCode    int
	location   int
}

// The keys that are neither letters nor digits, but type: each one's two characters, code and keyCode.
var punctuation = []key{
	{"  ", "Space", 32, 0}, {";:", "Semicolon", 186, 0}, {"=+", "Equal", 187, 0}, {",<", "Comma", 188, 0},
	{"-_", "Minus", 189, 0}, {".>", "Period", 190, 0}, {"/?", "Slash", 191, 0}, {"`~", "Backquote", 192, 0},
	{"[{", "BracketLeft", 219, 0}, {`\|`, "Backslash", 220, 0}, {"]}", "BracketRight", 221, 0}, {`'"`, "Quote", 222, 0},
}

var namedKeys = []key{
	{"Backspace", "Backspace", 8, 0}, {"Tab", "Tab", 9, 0}, {"Enter", "Enter", 13, 0}, {"Pause", "Pause", 19, 0},
	{"CapsLock", "CapsLock", 20, 0}, {"Escape", "Escape", 27, 0}, {"PageUp", "PageUp", 33, 0},
	{"PageDown", "PageDown", 34, 0}, {"End", "End", 35, 0}, {"Home", "Home", 36, 0}, {"ArrowLeft", "ArrowLeft", 37, 0},
	{"ArrowUp", "ArrowUp", 38, 0}, {"ArrowRight", "ArrowRight", 39, 0}, {"ArrowDown", "ArrowDown", 40, 0},
	{"Insert", "Insert", 45, 0}, {"Delete", "Delete", 46, 0}, {"ContextMenu", "ContextMenu", 93, 0},
	{"Shift", "ShiftLeft", 16, 1}, {"Control", "ControlLeft", 17, 1}, {"Alt", "AltLeft", 18, 1}, {"Meta", "MetaLeft", 91, 1},
	{"Shift", "ShiftRight", 16, 2}, {"Control", "ControlRight", 17, 2}, {"Alt", "AltRight", 18, 2}, {"Meta", "MetaRight", 92, 2},
}

// keyOf finds a key by value or by code. Any other name gives a key with no code.
func keyOf(name string) key {
	if name == "\n" || name == "\r" {
		name = "Enter"
	}
	for _, k := range namedKeys {
		if name == k.name || name == k.code {
			return k
		}
	}
	for _, k := range punctuation {
		if name == k.code {
			name = k.name[:1]
		}
		if len(name) == 1 && strings.Contains(k.name, name) {
			return key{name, k.code, k.keyCode, 0}
		}
	}
	for n := 1; n <= 12; n++ {
		if name == "F"+strconv.Itoa(n) {
			return key{name, name, 111 + n, 0}
		}
	}
	return letterOrDigit(name)
}

func letterOrDigit(name string) key {
	for _, prefix := range []string{"Key", "Digit"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok && letterOrDigit(rest).code == name {
			name = strings.ToLower(rest)
		}
	}
	if len(name) != 1 {
		return key{name: name}
	}
	c := strings.ToUpper(name)[0]
	if digit := strings.IndexByte(")!@#$%^&*(", c); digit >= 0 {
		c = '0' + byte(digit)
	}
	switch {
	case 'A' <= c && c <= 'Z':
		return key{name, "Key" + string(rune(c)), int(c), 0}
	case '0' <= c && c <= '9':
		return key{name, "Digit" + string(rune(c)), int(c), 0}
	}
	return key{name: name}
}

// character returns what the key types, or 0.
func (k key) character() rune {
	if k.name == "Enter" {
		return '\r'
	}
	if c, size := utf8.DecodeRuneInString(k.name); size == len(k.name) && size > 0 {
		return c
	}
	return 0
}
