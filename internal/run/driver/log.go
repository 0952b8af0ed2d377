package driver

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	// historyBytes bounds the steps that a log keeps.
	historyBytes = 32 << 20
	// An excerpt has this many steps on each side of its cursor.
	stepsBefore, stepsAfter = 16, 4
)

// A Log is what a driven program has done: its latest steps, and all of its output.
type Log struct {
	*history.History
	// Console has a line for each console call, and Errors one for each error that nothing caught.
	Console, Errors []Line

	record       *record     // nil unless the program is watched
	screen       *image.RGBA // the pixels of the screenNumber'th picture
	screenNumber int
}

// A Line is a piece of output, and its place in the run.
type Line struct {
	Text string `json:"text"`
	// Level is a console call's: "log", "warn", "error", or else "stdout" or "stderr" for text written as it is.
	Level  string         `json:"level,omitempty"`
	Cursor history.Cursor `json:"cursor"`
}

// NewLog returns an empty log.
func NewLog() *Log { return &Log{History: history.New(historyBytes)} }

// Append adds the run's next event.
func (l *Log) Append(e trace.Event) {
	if l.History.Append(e); l.record != nil {
		l.record.add(l.History, e)
	}
	switch e.Kind {
	case trace.Console:
		l.Console = append(l.Console, Line{e.Text, e.Name, l.Last()})
	case trace.Error:
		l.Errors = append(l.Errors, Line{Text: e.Text, Cursor: l.Last()})
	}
}

// Screen returns the page as it had last been painted at a cursor, which may be behind the DOM.
// The caller must not change it.
func (l *Log) Screen(at history.Cursor) (*image.RGBA, error) {
	state := l.State(at)
	if state.Picture == nil {
		return nil, words.Say("driver.unpainted").Err()
	}
	if l.screenNumber != state.Painted {
		l.screen, l.screenNumber = state.Picture.Image(1), state.Painted
	}
	return l.screen, nil
}

// Pixel returns the colour at a point of the screen.
func (l *Log) Pixel(at history.Cursor, x, y int) (color.RGBA, error) {
	if device := l.State(at).Device; !image.Pt(x, y).In(image.Rect(0, 0, device.Width, device.Height)) {
		return color.RGBA{}, words.Say("driver.outside").Int("x", x).Int("y", y).Int("width", device.Width).Int("height", device.Height).Err()
	}
	screen, err := l.Screen(at)
	if err != nil {
		return color.RGBA{}, err
	}
	return screen.RGBAAt(x, y), nil
}

// PNG returns [Log.Screen] as a file.
func (l *Log) PNG(at history.Cursor) ([]byte, error) {
	screen, err := l.Screen(at)
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, screen)
	return encoded.Bytes(), err
}

// Account returns all the steps that are kept, as explain prints them.
func (l *Log) Account(language words.Language) string {
	return explain.Excerpt(l.History, l.Last(), l.Len(), 0, language)
}

// Excerpt returns the steps around a cursor, and what was left to do if those are the last.
func (l *Log) Excerpt(at history.Cursor, language words.Language) string {
	if at < l.First() {
		return words.Say("driver.forgotten").In(language)
	}
	text := explain.Excerpt(l.History, at, stepsBefore, stepsAfter, language)
	if at == l.Last() {
		if queued := explain.Queued(l.State(at), 0); !queued.IsZero() {
			text += "\n" + words.Say("driver.yet-to-run").Phrase("queued", queued).In(language)
		}
	}
	return text
}
