package report

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/recording"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

func page(source string) program.Config {
	config := program.Config{File: "page.html", Source: source, HasSource: true}
	config.For = time.Minute
	return config
}

// written returns a report's history, its page, and the text of the recording in that.
func written(t testing.TB, config program.Config) (h *history.History, page []byte, recorded string) {
	t.Helper()
	r, err := Run(config, words.English)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := r.Encode(&out); err != nil {
		t.Fatal(err)
	}
	_, packed, _ := strings.Cut(out.String(), `id="recording">`)
	packed, _, _ = strings.Cut(packed, "<")
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(zip)
	if err != nil {
		t.Fatal(err)
	}
	return r.history, out.Bytes(), string(text)
}

// eachStep visits the cursor of each step, with whether it is whole, and its JSON.
func eachStep(recorded string, visit func(c history.Cursor, key bool, patch string)) {
	var c history.Cursor
	for line := range strings.Lines(recorded) {
		head, patch, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); fields[0] == "step" {
			delta, _ := strconv.Atoi(fields[1])
			c += history.Cursor(delta)
			visit(c, fields[4] == "1", patch)
		}
	}
}

func patched(old, patch any) any {
	changes, isPatch := patch.(map[string]any)
	switch old := old.(type) {
	case map[string]any:
		next := maps.Clone(old)
		for key, change := range changes {
			if next[key] = patched(old[key], change); change == nil {
				delete(next, key)
			}
		}
		if isPatch {
			return next
		}
	case []any:
		length, ok := changes["length"].(float64)
		if !ok {
			length = float64(len(old))
		}
		next := make([]any, int(length))
		copy(next, old)
		for key, change := range changes {
			if i, err := strconv.Atoi(key); err == nil {
				next[i] = patched(next[i], change)
			}
		}
		if isPatch {
			return next
		}
	}
	return patch
}

// The recorder makes a pane again only when it may have changed, so this holds each step to a view that is made afresh.
func TestEachStepIsTheLiveView(t *testing.T) {
	for _, example := range gallery.All() {
		t.Run(example.Name(), func(t *testing.T) {
			config := program.Config{File: example.File, Source: example.Source(), HasSource: true, Host: program.Host(example.Host), Actions: example.Do}
			config.For, config.Limits.Statements = 600*time.Millisecond, 2000
			h, _, recorded := written(t, config)
			var model any
			count := 0
			eachStep(recorded, func(c history.Cursor, key bool, text string) {
				if count++; t.Failed() || count > 150 || c == h.Last() {
					return
				}
				var patch any
				if err := json.Unmarshal([]byte(text), &patch); err != nil {
					t.Fatal(err)
				}
				if key {
					model = nil
				}
				model = patched(model, patch)
				var step recording.Step
				if data, _ := json.Marshal(model); json.Unmarshal(data, &step) != nil {
					t.Fatalf("step %d is %s", c, data)
				}
				got, want := step.Threads[0], liveSight(h, c, step.Threads[0])
				a, _ := json.Marshal(got)
				if b, _ := json.Marshal(want); !bytes.Equal(a, b) {
					t.Errorf("step %d differs:\n%s", c, cmp.Diff(want, got, cmpopts.EquateEmpty()))
				}
			})
			if count < 5 {
				t.Errorf("there are only %d steps", count)
			}
		})
	}
}

func liveSight(h *history.History, c history.Cursor, like recording.Sight) recording.Sight {
	all := panes.Range{Count: 300, Follow: true}
	request := panes.Request{Viewpoint: panes.Viewpoint{Cursor: c}, Console: panes.Range{From: -1}, Tree: all, Promises: all, Variables: all, Traffic: all, Width: 1200}
	for _, row := range like.Calls[0].Rows {
		if row.Open {
			request.Opened = append(request.Opened, row.Path)
		}
	}
	v := panes.At(h, request)
	if v.Steps.Moves, v.Steps.Opening = []panes.Move{}, 0; v.Page != nil {
		v.Page.Drawing = nil
	}
	for i := range v.Timeline.Bars {
		v.Timeline.Bars[i].Ahead = false
	}
	return recording.Sight{
		Steps: v.Steps, Sentence: v.Sentence, Console: v.Console, Page: v.Page, Tree: v.Tree, Phases: v.Phases, Pool: v.Pool, Traffic: v.Traffic,
		Source: v.Source, Loop: v.Loop, Promises: &v.Promises, Timeline: &v.Timeline, Calls: slices.Concat([]panes.Variables{v.Variables}, like.Calls[1:]),
	}
}

func TestEveryStepThatQueuesOrSettlesIsKept(t *testing.T) {
	h, _, recorded := written(t, page(`<p></p><script>
		for (let i = 0; i < 5000; i++) document.querySelector('p').id = i;
		for (let i = 0; i < 500; i++) { setTimeout(() => {}, i); new Promise((resolve) => resolve()).then(() => {}) }
	</script>`))
	kept, telling := map[history.Cursor]bool{}, 0
	eachStep(recorded, func(c history.Cursor, _ bool, _ string) { kept[c] = true })
	for c := range h.Last() {
		if kind := h.Event(c).Kind; kind == trace.Wait || kind == trace.Enqueue || kind == trace.Settle {
			if telling++; !kept[c] {
				t.Fatalf("step %d, which is a %s, is left out", c, kind)
			}
		}
	}
	if telling < 2000 || len(kept) > 6000 || !strings.Contains(recorded, "notice\t\"In long or often repeated work") {
		t.Errorf("%d steps are kept, of which %d queue or settle, and the recording ends %q", len(kept), telling, recorded[len(recorded)-200:])
	}
}

func TestAReportStaysUnderItsSize(t *testing.T) {
	if testing.Short() {
		t.Skip("it fills a report")
	}
	_, report, recorded := written(t, page(`<script>
		const noise = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(2900))));
		for (let i = 0; i < 6000; i++) console.log(noise());
	</script>`))
	if len(report) < 20_000_000 || len(report) > 24_000_000 || !strings.Contains(recorded, "notice\t\"The run went on") {
		t.Errorf("the report has %d bytes, and its recording ends %q", len(report), recorded[len(recorded)-200:])
	}
}

func TestUsersTextIsNoMarkup(t *testing.T) {
	config := page(`<script>console.log('<\/script><\/noscript><!-- <img src=x>')</script>`)
	config.File = "<b>.html"
	_, report, _ := written(t, config)
	if bytes.Count(report, []byte("</script")) != 3 || regexp.MustCompile(`<b>|<img src|</noscript><!`).Match(report) {
		t.Errorf("the report holds markup that is not its own:\n%s", report)
	}
}

func TestNoFolderIsNamed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "secret-folder", "page.html")
	if err := os.Mkdir(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	source := `<script src="gone.js"></script><script>const error = new Error(); setTimeout(() => { throw error }); setTimeout(() => { for (;;); }, 9)</script>`
	if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	config := program.Config{File: file}
	config.Limits.Statements = 1000
	if _, report, recorded := written(t, config); strings.Contains(string(report)+recorded, "secret-") || !strings.Contains(recorded, "gone.js") {
		t.Errorf("the recording has %q", regexp.MustCompile(`.{0,80}secret-.{0,80}`).FindString(string(report)+recorded))
	}
}

func BenchmarkFrames(b *testing.B) {
	config := page(`<div id="box" style="position: absolute; width: 50px; height: 50px; background: tomato"></div><p id="count"></p><script>
		let i = 0;
		requestAnimationFrame(function frame() {
			box.style.left = i % 700 + 'px';
			count.textContent = 'frame ' + i;
			if (++i < 3000) requestAnimationFrame(frame);
		});
	</script>`)
	for b.Loop() {
		r, err := Run(config, words.English)
		if err != nil || r.Encode(io.Discard) != nil {
			b.Fatal(err)
		}
	}
}

func TestAViewOpensAtTheFirstFrameAndIsGuidedPastRepeats(t *testing.T) {
	h, _, _ := written(t, page(`<p>Hi</p><script>let n = 0; const id = setInterval(() => ++n < 20 || clearInterval(id), 100)</script>`))
	steps := panes.At(h, panes.Request{}).Steps
	if kind := h.Event(steps.Opening).Kind; kind != trace.Painted {
		t.Errorf("it opens at a %s", kind)
	}
	steps = panes.At(h, panes.Request{Seek: true, Viewpoint: panes.Viewpoint{Time: 550 * time.Millisecond}}).Steps
	if at := h.Time(steps.Cursor).Truncate(100 * time.Millisecond); at != 500*time.Millisecond || steps.Linger != 0 || steps.Until < 2*time.Second {
		t.Errorf("after five rounds the cursor is at %v, and the steps are %+v", at, steps)
	}
}
