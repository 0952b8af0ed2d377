// Package shell puts a program in a real window. It is the only package that touches Ebiten.
package shell

import (
	"context"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/frameloop/frameloop/internal/desktop/screen"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/words"
)

// ErrNoDisplay reports that there is no display to open a window on.
var ErrNoDisplay = words.Say("window.error.no-display").Err()

// Program is what the window shows.
type Program interface {
	// Update takes the input since the last call, and reports whether the window has to be drawn again.
	Update(events []ui.Event, elapsed time.Duration) (redraw bool)
	Draw(c ui.Canvas, bounds ui.Rect)
	Window() ui.Window
}

// CheckDisplay returns ErrNoDisplay if Run could not open a window.
func CheckDisplay() error {
	if ebiten.Monitor() == nil {
		return ErrNoDisplay
	}
	return nil
}

// PrefersDark reports whether the system is set to a dark theme.
func PrefersDark() bool { return ebiten.SystemColorMode() == ebiten.ColorModeDark }

// Run shows p until the window is closed or ctx is done. It must be called on the main goroutine.
func Run(ctx context.Context, p Program) error {
	width, height := ebiten.Monitor().Size()
	if width > 1280 && height > 720 {
		width, height = ui.Clamp(width*9/10, 1280, 1600), ui.Clamp(height*9/10, 720, 960)
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowSizeLimits(640, 400, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowTitle(p.Window().Title)
	// One update for each frame: a slow frame must not be followed by a burst of updates.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	g := &game{ctx: ctx, program: p, typist: newTypist(p), last: time.Now()}
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{X11ClassName: "frameloop", X11InstanceName: "frameloop"}); err != nil {
		return words.Say("window.error.failed").Phrase("cause", words.Of(err)).Err()
	}
	return nil
}

type game struct {
	ctx         context.Context
	program     Program
	window      ui.Window
	input       input
	typist      *typist
	last, drawn time.Time

	screen screen.Screen
	stale  bool
	target *ebiten.Image // what was last drawn to
	size   image.Point
	scale  float64
	packed []byte
}

func (g *game) Update() error {
	if g.ctx.Err() != nil {
		return ebiten.Termination
	}
	now := time.Now()
	redraw, err := g.typist.deliver(g.input.read(now, g.scale))
	if err != nil {
		return err
	}
	redraw = g.program.Update(nil, now.Sub(g.last)) || redraw
	g.stale, g.last = g.stale || redraw, now

	window := g.program.Window()
	if window.Title != g.window.Title {
		ebiten.SetWindowTitle(window.Title)
	}
	if window.Cursor != g.window.Cursor {
		ebiten.SetCursorShape([...]ebiten.CursorShapeType{
			ui.Arrow: ebiten.CursorShapeDefault, ui.Hand: ebiten.CursorShapePointer, ui.Beam: ebiten.CursorShapeText,
			ui.ResizeColumns: ebiten.CursorShapeEWResize, ui.ResizeRows: ebiten.CursorShapeNSResize,
		}[window.Cursor])
	}
	if window.Fullscreen != g.window.Fullscreen {
		ebiten.SetFullscreen(window.Fullscreen)
	}
	g.window = window
	g.rest(now, redraw)
	return nil
}

// rest holds the loop back while there is nothing to draw, since then vsync does not. After a
// quiet second it looks for input less often.
func (g *game) rest(now time.Time, redraw bool) {
	switch {
	case redraw:
		g.drawn = now
	case now.Sub(g.drawn) < time.Second:
		time.Sleep(time.Second/60 - time.Since(now))
	default:
		time.Sleep(time.Second/25 - time.Since(now))
	}
}

// Draw leaves an unchanged window alone, which lets Ebiten skip the frame.
func (g *game) Draw(target *ebiten.Image) {
	if !g.stale && target == g.target {
		return
	}
	size := target.Bounds().Size()
	g.program.Draw(&g.screen, g.screen.Begin(size.X, size.Y, g.scale))
	pixels, changed := g.screen.End()
	if target != g.target {
		changed = []image.Rectangle{pixels.Rect}
	}
	for _, area := range changed {
		g.packed = g.packed[:0]
		for y := area.Min.Y; y < area.Max.Y; y++ {
			g.packed = append(g.packed, pixels.Pix[pixels.PixOffset(area.Min.X, y):][:4*area.Dx()]...)
		}
		target.SubImage(area).(*ebiten.Image).WritePixels(g.packed)
	}
	g.stale, g.target = false, target
}

// Layout asks for one pixel for each of the display's own, so that text is sharp.
func (g *game) Layout(width, height int) (int, int) {
	device := ebiten.Monitor().DeviceScaleFactor()
	size := image.Pt(int(math.Ceil(float64(width)*device)), int(math.Ceil(float64(height)*device)))
	scale := device * g.program.Window().Scale(float64(width), float64(height))
	if size != g.size || scale != g.scale {
		g.size, g.scale, g.stale = size, scale, true
	}
	return size.X, size.Y
}
