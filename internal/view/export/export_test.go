package export_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/export"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

func exported(t *testing.T, exporter export.Exporter, html string, actions ...string) []byte {
	t.Helper()
	config := program.Config{File: "page.html", Source: html, HasSource: true, Actions: actions}
	if result, err := program.Run(config, program.Output{Trace: exporter.Add}); err != nil || result.Status != 0 {
		t.Fatalf("status %d: %v", result.Status, err)
	}
	var data bytes.Buffer
	if err := exporter.Encode(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

type chromeEvent struct {
	Name, Ph string
	TS, Dur  float64
	Tid, ID  int
}

func TestChromeTraceNestsStrictlyAndArrowsJoinSlices(t *testing.T) {
	var file struct{ TraceEvents []chromeEvent }
	err := json.Unmarshal(exported(t, export.NewChromeTrace(words.English), `<button>Go</button><script>
		function later() { Promise.resolve().then(function last() {}) }
		document.querySelector('button').onclick = function first() {
			setTimeout(later, 20);
			clearTimeout(setTimeout(later, 5));
			for (let i = 0; i < 400; i++) queueMicrotask(() => {});
		};
	</script>`, "click button"), &file)
	if err != nil {
		t.Fatal(err)
	}
	events := file.TraceEvents
	slices.SortStableFunc(events, func(a, b chromeEvent) int { return cmp.Compare(a.TS, b.TS) })
	var open []chromeEvent
	tails, arrows := map[int]string{}, map[string]bool{}
	for _, e := range events {
		for len(open) > 0 && open[len(open)-1].TS+open[len(open)-1].Dur < e.TS {
			open = open[:len(open)-1]
		}
		if e.Ph == "X" {
			if n := len(open); e.Dur <= 0 || n > 0 && (e.TS <= open[n-1].TS || e.TS+e.Dur >= open[n-1].TS+open[n-1].Dur) {
				t.Fatalf("%+v is not strictly inside %+v", e, open)
			}
			open = append(open, e)
		}
	}
	innermost := func(at float64) (name string) {
		for _, e := range events {
			if e.Ph == "X" && e.TS <= at && at <= e.TS+e.Dur {
				name = e.Name
			}
		}
		return name
	}
	for _, e := range events {
		switch e.Ph {
		case "s":
			tails[e.ID] = innermost(e.TS)
		case "f":
			arrows[tails[e.ID]+" -> "+innermost(e.TS)] = true
			delete(tails, e.ID)
		}
	}
	if len(tails) > 0 || !arrows["click listener · first -> setTimeout 20 ms · later"] || !arrows["setTimeout callback · later -> then · last"] {
		t.Errorf("arrows %v, and loose tails %v", arrows, tails)
	}
}

// flat is a drawing that is its own pixels.
type flat struct{ pixels *image.RGBA }

func (f flat) Image(float64) *image.RGBA { return f.pixels }

func TestGIFPlaysBackEachFrame(t *testing.T) {
	var exporter export.GIF
	var frames []*image.RGBA
	for i, ms := range []time.Duration{0, 16, 516, 536} {
		frame := image.NewRGBA(image.Rect(0, 0, 64, 64))
		for y := range 64 {
			for x := range 64 {
				frame.Set(x, y, color.RGBA{uint8(4 * x), uint8(4 * y), 99, 255}) // too many colours for one palette
			}
		}
		draw.Draw(frame, image.Rect(0, 0, 20, 20).Add(image.Pt(10*min(i, 2), 5)), image.White, image.Point{}, draw.Src)
		frames = append(frames, frame)
		exporter.Add(trace.Event{Kind: trace.Painted, Time: ms * time.Millisecond, Detail: trace.Picture{Drawing: flat{frame}}})
	}
	var data bytes.Buffer
	if err := exporter.Encode(&data); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&data)
	if err != nil || !slices.Equal(decoded.Delay, []int{2, 50, 2, 100}) || decoded.LoopCount != 0 {
		t.Fatalf("decoded %+v, %v", decoded, err)
	}
	screen := image.NewRGBA(frames[0].Rect)
	for i, patch := range decoded.Image {
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Src)
		for j, want := range frames[i].Pix {
			if got := screen.Pix[j]; max(got, want)-min(got, want) > 24 || want == 255 && got != 255 {
				t.Fatalf("frame %d, byte %d is %d, want %d", i, j, got, want)
			}
		}
	}
}

func TestGIFPlaysInRealTime(t *testing.T) {
	for _, hz := range []int{24, 30, 60, 120, 144} {
		var exporter export.GIF
		for i := range hz + 1 {
			frame := flat{image.NewRGBA(image.Rect(0, 0, 2, 2))}
			exporter.Add(trace.Event{Kind: trace.Painted, Time: time.Duration(i) * time.Second / time.Duration(hz), Detail: trace.Picture{Drawing: frame}})
		}
		var data bytes.Buffer
		if err := exporter.Encode(&data); err != nil {
			t.Fatal(err)
		}
		decoded, err := gif.DecodeAll(&data)
		if err != nil {
			t.Fatal(err)
		}
		total := 0
		for _, delay := range decoded.Delay[:len(decoded.Delay)-1] {
			total += delay
		}
		if total < 99 || total > 100 || slices.Min(decoded.Delay) < 2 {
			t.Errorf("a second at %d Hz has the delays %v", hz, decoded.Delay)
		}
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "out.json")
	write := func(text string, failure error) error {
		return export.WriteFile(file, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, failure)
		})
	}
	if err := errors.Join(write("old", nil), write("good", nil)); err != nil {
		t.Fatal(err)
	}
	err := write(strings.Repeat("half", 9000), errors.New("disk full"))
	data, _ := os.ReadFile(file)
	if entries, _ := os.ReadDir(dir); err == nil || string(data) != "good" || len(entries) != 1 {
		t.Errorf("error %v, the file holds %.20q, the folder holds %v", err, data, entries)
	}
}
