package shell

import (
	"io/fs"
	"time"

	"github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 35 * time.Millisecond
)

// input turns Ebiten's state of the mouse and keyboard into events.
type input struct {
	tick     tick
	pointer  ui.Point
	held     ebiten.Key
	repeatAt time.Time // zero while no key repeats
}

func (in *input) read(now time.Time, scale float64) tick {
	in.tick = tick{modifiers: modifiers(), scale: scale, chars: string(ebiten.AppendInputChars(nil))}
	in.readKeys(now)
	in.readMouse(scale)
	in.readDrops()
	return in.tick
}

func (in *input) add(e ui.Event) {
	e.At, e.Modifiers = in.pointer, in.tick.modifiers
	in.tick.events = append(in.tick.events, e)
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

func (in *input) readKeys(now time.Time) {
	keys := layout(ebiten.KeyName)
	keyName := func(key ebiten.Key) string { return keys.name(key, in.tick.modifiers) }
	// Shift is taken as it is at the end of the tick, since it is the later keys that need spelling.
	shift := in.tick.modifiers&ui.Shift != 0 && !inpututil.IsKeyJustReleased(ebiten.KeyShift)
	in.tick.typing = !in.repeatAt.IsZero() && keys.types(in.held)
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if keys.types(key) {
			if in.tick.typing = true; in.tick.modifiers&^ui.Shift == 0 {
				in.tick.spelled = append(in.tick.spelled, keys.spell(key, shift, ebiten.IsCapsLockOn()))
			}
		}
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

// Clipboard is the system's clipboard. On Linux it needs xclip, xsel or wl-clipboard.
type Clipboard struct{}

// Read implements ui.Clipboard.
func (Clipboard) Read() (string, error) { return clipboard.ReadAll() }

// Write implements ui.Clipboard.
func (Clipboard) Write(text string) error { return clipboard.WriteAll(text) }
