package shell

import (
	"image"
	"io/fs"
	"runtime"
	"strings"
	"time"

	"github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/frameloop/frameloop/internal/app/ui"
)

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 35 * time.Millisecond
)

// input turns Ebiten's state of the mouse and keyboard into events.
type input struct {
	events    []ui.Event
	pointer   ui.Point
	modifiers ui.Modifiers
	held      ebiten.Key
	repeatAt  time.Time // zero while no key repeats
	composer  textinput.Composer
	composing bool
}

func (in *input) read(now time.Time, scale float64, window ui.Window) ([]ui.Event, error) {
	in.events, in.modifiers = in.events[:0], modifiers()
	in.readMouse(scale)
	// Keys that an input method is working on are not for the program.
	wasComposing := in.composing
	err := in.readText(scale, window)
	if !wasComposing && !in.composing {
		in.readKeys(now)
	}
	in.readDrops()
	return in.events, err
}

func (in *input) add(e ui.Event) {
	e.At, e.Modifiers = in.pointer, in.modifiers
	in.events = append(in.events, e)
}

func (in *input) readMouse(scale float64) {
	x, y := ebiten.CursorPositionF()
	if at := (ui.Point{X: x / scale, Y: y / scale}); at != in.pointer {
		in.pointer = at
		in.add(ui.Event{Kind: ui.MouseMove})
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		in.add(ui.Event{Kind: ui.MouseDown})
	}
	if inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft) {
		in.add(ui.Event{Kind: ui.MouseUp})
	}
	if x, y := ebiten.Wheel(); x != 0 || y != 0 {
		in.add(ui.Event{Kind: ui.Wheel, Scroll: ui.Point{X: -x, Y: -y}})
	}
}

// readText goes through the input method while there is somewhere to type, and otherwise takes
// plain characters, so that the window's one-letter keys work whatever the input method.
func (in *input) readText(scale float64, window ui.Window) error {
	if window.Caret.Empty() {
		in.composer.Cancel()
		for _, r := range ebiten.AppendInputChars(nil) {
			in.add(ui.Event{Kind: ui.TextInput, Text: string(r)})
		}
		return nil
	}
	in.composer.OnNewSession = func() *textinput.SessionOptions {
		c := window.Caret
		return &textinput.SessionOptions{CaretBounds: image.Rect(int(c.X*scale), int(c.Y*scale), int(c.Right()*scale), int(c.Bottom()*scale))}
	}
	in.composer.OnCommit = func(c *textinput.Commit) { in.add(ui.Event{Kind: ui.TextInput, Text: c.Text()}) }
	in.composer.OnComposition = func(c *textinput.Composition) {
		if in.composing || c.Text() != "" {
			in.add(ui.Event{Kind: ui.Composition, Text: c.Text()})
		}
		in.composing = c.Text() != ""
	}
	_, err := in.composer.Update()
	return err
}

func (in *input) readKeys(now time.Time) {
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		in.add(ui.Event{Kind: ui.KeyDown, Key: keyName(key)})
		in.held, in.repeatAt = key, now.Add(repeatDelay)
	}
	for _, key := range inpututil.AppendJustReleasedKeys(nil) {
		in.add(ui.Event{Kind: ui.KeyUp, Key: keyName(key)})
		if key == in.held {
			in.repeatAt = time.Time{}
		}
	}
	if !in.repeatAt.IsZero() && now.After(in.repeatAt) && ebiten.IsKeyPressed(in.held) {
		in.add(ui.Event{Kind: ui.KeyDown, Key: keyName(in.held), Repeat: true})
		in.repeatAt = now.Add(repeatInterval)
	}
}

func (in *input) readDrops() {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return
	}
	entries, _ := fs.ReadDir(dropped, ".") // what cannot be listed was not dropped
	if len(entries) > 0 {
		if file, ok := entries[0].(ebiten.AbsPather); ok {
			in.add(ui.Event{Kind: ui.FileDrop, Text: file.AbsPath()})
		}
	}
}

// keyName names a letter by the keyboard's layout, so that Ctrl+Z is under the Z on any keyboard.
func keyName(key ebiten.Key) string {
	if name := strings.ToUpper(ebiten.KeyName(key)); len(name) == 1 && name >= "A" && name <= "Z" {
		return name
	}
	switch key {
	case ebiten.KeyNumpadEnter:
		return "Enter"
	case ebiten.KeyNumpadAdd:
		return "Equal"
	case ebiten.KeyNumpadSubtract:
		return "Minus"
	}
	return key.String()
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

// Clipboard is the system's clipboard. On Linux it needs xclip, xsel or wl-clipboard.
type Clipboard struct{}

// Read implements ui.Clipboard.
func (Clipboard) Read() (string, error) { return clipboard.ReadAll() }

// Write implements ui.Clipboard.
func (Clipboard) Write(text string) error { return clipboard.WriteAll(text) }
