package ui

// EventKind says what the user did.
type EventKind uint8

// The kinds of input.
const (
	MouseMove EventKind = iota
	MouseDown
	MouseUp
	Wheel
	KeyDown
	KeyUp
	// TextInput is typed text, or text that an input method has committed.
	TextInput
	// Composition is text that an input method is still working on. It is empty when that ends.
	Composition
	// FileDrop is a file dragged onto the window. Text is its path.
	FileDrop
)

// Modifiers is a set of held keys.
type Modifiers uint8

// The modifier keys. Command is Ctrl, or ⌘ on macOS.
const (
	Shift Modifiers = 1 << iota
	Command
	Alt
)

// Event is one piece of input.
type Event struct {
	Kind      EventKind
	At        Point  // the pointer
	Scroll    Point  // in notches of the wheel; positive is right and down
	Key       string // the key's name, as "Enter", "ArrowLeft", "A" or "Digit1"
	Text      string
	Modifiers Modifiers
	Repeat    bool // the key is being held down
	Clicks    int  // 2 for the second press of a double click; UI.Handle fills it in
}

// Holds reports whether a modifier key was held.
func (e Event) Holds(m Modifiers) bool { return e.Modifiers&m != 0 }

// Cursor is a shape for the mouse pointer.
type Cursor uint8

// The pointer's shapes.
const (
	Arrow Cursor = iota
	Hand
	Beam
	ResizeColumns
	ResizeRows
)

// Clipboard is the system's clipboard.
type Clipboard interface {
	Read() (string, error)
	Write(text string) error
}

// The smallest area, in logical pixels, that the panes fit in.
const (
	MinWidth  = 840
	MinHeight = 470
)

// Window is what a program asks of the real window around it.
type Window struct {
	Title      string
	Cursor     Cursor
	Zoom       float64
	Fullscreen bool
	// Caret is where typing goes. While it is empty, no input method is used.
	Caret Rect
}

// Scale is the zoom, held down so that the panes still fit in a window of the given size.
func (w Window) Scale(width, height float64) float64 {
	return min(w.Zoom, width/MinWidth, height/MinHeight)
}
