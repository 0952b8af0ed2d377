package session_test

import (
	"encoding/base64"
	"strings"
	"testing"
)

func TestAViewerGetsSourcesAndPixels(t *testing.T) {
	c := connect(t)
	const page = `<body style="background: #0f0; overflow: hidden">`
	c.tell("open", `"config":$`, map[string]any{"file": "a.html", "source": page, "files": map[string]string{}, "width": 10, "height": 5})
	c.tell("advance", `"program":1,"to":"idle"`)
	if got := c.tell("source", `"program":1,"file":"a.html"`); got["text"] != page {
		t.Errorf("the source is %v", got)
	}
	if got := c.tell("source", `"program":1,"file":"b.js"`); got.get("error.text") != `the program has no file "b.js"` {
		t.Errorf("a file that is not there gives %v", got)
	}
	if got := c.tell("paint", `"program":1,"cursor":0`); got["pixels"] != nil || got["error"] != nil {
		t.Errorf("before the first frame, paint gives %v", got)
	}
	got := c.tell("paint", `"program":1`)
	if want := base64.StdEncoding.EncodeToString([]byte(strings.Repeat("\x00\xff\x00\xff", 20*10))); got.number("width") != 20 || got["pixels"] != want {
		t.Errorf("paint gives %v", got)
	}
}

func TestRacesComeFromAnotherSession(t *testing.T) {
	config := script("node", "setTimeout(say('a')); setImmediate(say('b'))")
	races := connect(t).tell("races", `"config":$`, config)["races"]
	c := connect(t)
	c.tell("open", `"config":$,"statements":true`, config)
	c.tell("advance", `"program":1,"to":"idle"`)
	if got := c.tell("learn", `"program":1,"races":$`, races); got["error"] != nil {
		t.Fatal(got["error"])
	}
	view := c.tell("view", `"program":1`)
	if view.get("view.orders.rows.length") != 2 || view.number("view.orders.rows.1.step") < 0 {
		t.Errorf("the orders are %v", view.get("view.orders"))
	}
}

func TestAHaltedProgramSaysWhyAndGoesNoFurther(t *testing.T) {
	c, counted := connect(t), 0
	c.session.Counted = func(events int) { counted = events }
	c.tell("open", `"config":$,"statements":true`, script("browser", "setInterval(say('a'), 1)"))
	c.tell("advance", `"program":1,"permit":{"until":1000,"events":50}`)
	c.tell("halt", `"program":1,"why":{"id":"stop.button"}`)
	got := c.tell("advance", `"program":1,"permit":{"until":1000}`)
	if got.number("status.events") != 50 || counted != 50 || got.get("error.limit") != true {
		t.Errorf("after %d events, advance gives %v", counted, got)
	}
	if text := c.tell("view", `"program":1`).get("view.sentence.text"); !strings.Contains(text.(string), "Stop button") {
		t.Errorf("the last step says %q", text)
	}
}
