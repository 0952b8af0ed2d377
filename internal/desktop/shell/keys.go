package shell

import (
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

// A layout returns the character that a key types with no modifier, or "".
type layout func(ebiten.Key) string

// name names a key by what it types, so that Ctrl+Z and Ctrl++ are under those signs on any keyboard.
func (l layout) name(key ebiten.Key, held ui.Modifiers) string {
	switch sign := strings.ToUpper(l(key)); {
	case len(sign) == 1 && sign >= "A" && sign <= "Z":
		return sign
	case sign == "+", sign == "=", key == ebiten.KeyNumpadAdd, held == ui.Command|ui.Shift && l.mayShiftToPlus(key):
		return "Equal"
	case sign == "-", key == ebiten.KeyNumpadSubtract:
		return "Minus"
	case sign != "" && (key == ebiten.KeyEqual || key == ebiten.KeyMinus):
		return "Unidentified"
	case key == ebiten.KeyNumpadEnter:
		return "Enter"
	}
	return key.String()
}

// mayShiftToPlus is for keyboards with no key of their own for + or =. Ebiten does not tell what
// Shift gives, so these are its places on the Swiss, Hungarian, Turkish and Japanese ones.
func (l layout) mayShiftToPlus(key ebiten.Key) bool {
	if !slices.Contains([]ebiten.Key{ebiten.KeyDigit1, ebiten.KeyDigit3, ebiten.KeyDigit4, ebiten.KeySemicolon}, key) {
		return false
	}
	for other := range ebiten.KeyMax + 1 {
		if sign := l(other); (sign == "+" || sign == "=") && !strings.HasPrefix(other.String(), "Numpad") {
			return false
		}
	}
	return true
}

func (l layout) types(key ebiten.Key) bool { return key == ebiten.KeySpace || l(key) != "" }

// spell returns what a key types, or "" where its name does not tell: for a sign with Shift, and for what may be a dead key.
func (l layout) spell(key ebiten.Key, shift, capsLock bool) string {
	sign := l(key)
	switch r, _ := utf8.DecodeRuneInString(sign); {
	case key == ebiten.KeySpace:
		return " "
	case unicode.IsLetter(r) && (shift || capsLock):
		return strings.ToUpper(sign)
	case unicode.IsLetter(r), !shift && r < utf8.RuneSelf && !strings.ContainsRune("^`~", r):
		return sign
	}
	return ""
}

func modifiers() (held ui.Modifiers) {
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		held |= ui.Shift
	}
	if ebiten.IsKeyPressed(ebiten.KeyAlt) {
		held |= ui.Alt
	}
	// Windows reports AltGr, which types characters, as Ctrl with Alt.
	if ebiten.IsKeyPressed(ebiten.KeyControl) && held&ui.Alt == 0 || runtime.GOOS == "darwin" && ebiten.IsKeyPressed(ebiten.KeyMeta) {
		held |= ui.Command
	}
	return held
}
