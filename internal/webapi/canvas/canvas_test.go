package canvas_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/limit"
)

// What Chromium can be asked is in testdata/cases/canvas, at the top of the repository.

func run(t *testing.T, script string, limits limit.Limits) (page *browser.Page, output string, err error) {
	t.Helper()
	var printed strings.Builder
	source := `<canvas></canvas><script>const canvas = document.querySelector('canvas'), c = canvas.getContext('2d');` + script + `</script>`
	page, err = browser.OpenSource("page.html", source, browser.Options{Stdout: &printed, Stderr: &printed, Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	err = page.RunUntil(time.Minute)
	return page, strings.TrimSpace(printed.String()), err
}

func TestOnlyDrawingThatShowsAsksForAFrame(t *testing.T) {
	painted := func(script string) int {
		page, _, err := run(t, "setTimeout(() => {"+script+"}, 100)", limit.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		return page.Frames().Painted
	}
	idle := painted("")
	for script, want := range map[string]int{
		"c.fillRect(0, 0, 9, 9)":                                                 1,
		"c.clearRect(0, 0, 300, 150)":                                            1,
		"c.rect(0, 0, 9, 9); c.fillStyle = 'red'":                                0,
		"document.createElement('canvas').getContext('2d').fillRect(0, 0, 9, 9)": 0,
	} {
		if got := painted(script) - idle; got != want {
			t.Errorf("%s: painted %d frames, want %d", script, got, want)
		}
	}
}

func TestAnOversizedCanvasStaysBlank(t *testing.T) {
	_, output, err := run(t, `canvas.width = canvas.height = 1e6; c.fillRect(0, 0, 9, 9);
		console.log(c.getImageData(0, 0, 1, 1).data.join(), canvas.toDataURL())`, limit.Limits{})
	if err != nil || output != "0,0,0,0 data:," {
		t.Errorf("got %q, %v", output, err)
	}
}

func TestAFileThatIsNoImageIsExplained(t *testing.T) {
	_, output, err := run(t, `Object.assign(new Image(), { src: 'data:image/svg+xml,<svg/>', onerror: e => console.log(e.type) })`, limit.Limits{})
	if err != nil || !strings.Contains(output, "not a PNG") || !strings.HasSuffix(output, "error") {
		t.Errorf("got %q, %v", output, err)
	}
}

func TestRunawayDrawingStops(t *testing.T) {
	for script, cause := range map[string]string{
		"const p = new Path2D('M0 0h1'); for (;;) p.addPath(p)": "beginPath",
		"for (;;) c.getImageData(0, 0, 300, 150)":               "endless",
	} {
		_, _, err := run(t, script, limit.Limits{Statements: 100_000})
		if stop, ok := errors.AsType[*limit.Error](err); !ok || !strings.Contains(stop.Cause, cause) {
			t.Errorf("%s: got %v", script, err)
		}
	}
}
