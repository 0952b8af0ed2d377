package input

import "testing"

func TestKeyOf(t *testing.T) {
	for name, want := range map[string]key{
		"a": {"a", "KeyA", 65, 0}, "KeyA": {"a", "KeyA", 65, 0}, "Q": {"Q", "KeyQ", 81, 0},
		"(": {"(", "Digit9", 57, 0}, "Digit0": {"0", "Digit0", 48, 0}, "?": {"?", "Slash", 191, 0},
		"Space": {" ", "Space", 32, 0}, "\n": {"Enter", "Enter", 13, 0}, "F5": {"F5", "F5", 116, 0},
		"ShiftRight": {"Shift", "ShiftRight", 16, 2}, "中": {name: "中"}, "Keyboard": {name: "Keyboard"}, "": {},
	} {
		if got := keyOf(name); got != want {
			t.Errorf("keyOf(%q) = %v, want %v", name, got, want)
		}
	}
}

func TestCaretAfter(t *testing.T) {
	const text = "😀bc\nd\nefg"
	for _, c := range []struct {
		from int
		key  string
		want int
	}{
		{2, "ArrowLeft", 0}, {1, "ArrowRight", 2}, {0, "ArrowLeft", 0}, {0, "ArrowRight", 2}, {10, "ArrowRight", 10},
		{3, "ArrowDown", 6}, {6, "ArrowUp", 0}, {3, "ArrowUp", 0}, {8, "ArrowDown", 10}, {9, "Home", 7}, {0, "End", 4},
	} {
		if got, _ := caretAfter(text, c.from, c.key); got != c.want {
			t.Errorf("%s from %d: %d, want %d", c.key, c.from, got, c.want)
		}
	}
}
