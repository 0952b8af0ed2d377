package panes_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

func record(t testing.TB, file, source, action string) *history.History {
	t.Helper()
	config := program.Config{File: file, Source: source, HasSource: true}
	if action != "" {
		config.Actions = []string{action}
	}
	if strings.HasSuffix(file, ".cjs") {
		config.Host = program.Node
	}
	h := history.New(0)
	if _, err := program.Run(config, program.Output{Trace: h.Append}); err != nil {
		t.Fatal(err)
	}
	return h
}

func printing(t *testing.T, h *history.History, text string) history.Cursor {
	t.Helper()
	for _, line := range h.State(h.Last()).Console {
		if strings.TrimSpace(line.Text) == text {
			return line.Cursor
		}
	}
	t.Fatalf("the run never printed %q", text)
	return history.Never
}

func encode(t *testing.T, v panes.View) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// eachText visits every string in a model, with the name of the field that holds it.
func eachText(v reflect.Value, field string, visit func(field string, text reflect.Value)) {
	switch v.Kind() {
	case reflect.String:
		visit(field, v)
	case reflect.Pointer:
		eachText(v.Elem(), field, visit)
	case reflect.Slice:
		for i := range v.Len() {
			eachText(v.Index(i), field, visit)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			eachText(v.Field(i), v.Type().Field(i).Name, visit)
		}
	}
}

func TestEveryViewOfTheGalleryIsWholeAndTranslatable(t *testing.T) {
	prose := []string{"Title", "Subtitle", "Tip", "Hint", "Hints", "More", "Footer", "Free", "When", "Lead", "Advice", "Warning"}
	for _, e := range gallery.All() {
		t.Run(e.Name(), func(t *testing.T) {
			t.Parallel()
			config := program.Config{File: e.File, Source: e.Source(), HasSource: true, Host: program.Host(e.Host), Actions: e.Do, For: 300 * time.Millisecond}
			config.Limits.Statements = 50_000
			h := history.New(0)
			_, _ = program.Run(config, program.Output{Trace: h.Append}) // some lessons are about reaching a limit
			for i := range history.Cursor(13) {
				request := panes.Request{Viewpoint: at(h.Last() * i / 12)}
				if job := h.JobAt(request.Cursor); job != nil {
					request.Selected = job.ID
				}
				view := panes.At(h, request)
				eachText(reflect.ValueOf(view), "", func(field string, text reflect.Value) {
					if role, ok := text.Interface().(colors.Role); ok && role != "" && colors.Dark.Of(role).A == 0 {
						t.Errorf("%q is not a role", role)
					}
					if strings.Contains(text.String(), "panes.") {
						t.Errorf("the catalogue could not write a %s: %s", field, text)
					}
				})
				// A language that has no catalogue shows IDs, so English here has gone round it.
				request.Language = "eo"
				eachText(reflect.ValueOf(panes.At(h, request)), "", func(field string, text reflect.Value) {
					if slices.Contains(prose, field) && text.Len() > 0 && !strings.Contains(text.String(), "not found") {
						t.Errorf("a %s is not from the catalogue: %s", field, text)
					}
				})
				var sent panes.View
				if err := json.Unmarshal([]byte(encode(t, view)), &sent); err != nil {
					t.Fatal(err)
				}
				request.Language = ""
				h.State(h.Last() - request.Cursor)
				if diff := cmp.Diff(encode(t, sent), encode(t, panes.At(h, request))); diff != "" {
					t.Fatalf("step %d differs when it is come to again:\n%s", request.Cursor, diff)
				}
			}
		})
	}
}

const flood = `for (let i = 0; i < 3000; i++) { console.log(i); document.body.append(document.createElement('p')); setTimeout(() => {}, 5) }
document.body.children[2000].id = 'far'
console.log('here')`

func TestLongListsGiveOnlyWhatIsAsked(t *testing.T) {
	h := record(t, "a.js", flood, "")
	c := printing(t, h, "here")
	view := panes.At(h, panes.Request{Viewpoint: at(c)})
	if size := len(encode(t, view)); size > 40_000 {
		t.Errorf("the view takes %d bytes", size)
	}
	console := view.Console
	if last := console.At(console.Total - 1); last.Text != "here" || !last.Current || last.Step != c || console.Hint != "2,001 earlier lines are in the terminal only." {
		t.Errorf("the console ends in %+v, under %q", last, console.Hint)
	}
	if waiting := view.Loop.Waiting; waiting.Total+view.Loop.Tasks.Total < 3000 || len(waiting.Jobs) > 12 {
		t.Errorf("%d of %d waiting jobs are listed", len(waiting.Jobs), waiting.Total)
	}
	if rows := panes.Open(h, at(c)).Console(panes.Range{From: 10, Count: 2}).Rows; len(rows) != 2 || rows[0].Text != "2011" {
		t.Errorf("lines 10 and 11 are %+v", rows)
	}
	for h.Event(c).Kind != trace.Mutation {
		c--
	}
	if tree := panes.At(h, panes.Request{Viewpoint: at(c)}).Tree; len(tree.Rows) != 50 || tree.At(tree.FocusRow).Pieces[0].Text != "p#far" {
		t.Errorf("the tree shows %d rows from %d, and its focus is %d", len(tree.Rows), tree.From, tree.FocusRow)
	}
}

func TestClicksAndMovesLeadToTheirSteps(t *testing.T) {
	h := record(t, "a.js", `function ask() { setTimeout(function slow() {
		requestAnimationFrame(() => {})
		for (const end = Date.now() + 100; Date.now() < end; );
		console.log('here') }, 50) }
	Promise.resolve().then(ask)`, "")
	request := panes.Request{Viewpoint: at(printing(t, h, "here"))}
	request.Selected = panes.At(h, request).Loop.Stack.Job.ID
	view := panes.At(h, request)

	if causes := view.Causes.Rows; len(causes) < 2 || h.Event(causes[0].Step).Kind != trace.Wait || causes[1].Place != ":5" || view.Source.Origin.Line != 1 {
		t.Errorf("the causes are %+v, from %+v", causes, view.Source.Origin)
	}
	if !slices.ContainsFunc(view.Findings.Rows, func(f panes.Finding) bool { return f.Kind == trace.LongTask && f.Count == "1 time" }) {
		t.Errorf("the findings are %+v", view.Findings.Rows)
	}
	if bar := view.Timeline.Bars[slices.IndexFunc(view.Timeline.Bars, func(b panes.Bar) bool { return b.Selected })]; !bar.Alarming ||
		!strings.HasPrefix(bar.Label, "long task: setTimeout") || len(view.Timeline.Dropped) != 1 {
		t.Errorf("the selected bar is %+v, over %+v", bar, view.Timeline.Dropped)
	}
	if !strings.HasPrefix(view.Page.Status.Text, "frozen for ") {
		t.Errorf("the page is %q", view.Page.Status.Text)
	}
	task := view.Steps.Moves[2]
	if task.ID != "task" || task.Back != h.Job(request.Selected).Started.Cursor || !task.Found || task.Forward <= h.Job(request.Selected).Ended.Cursor {
		t.Errorf("a step by task is %+v", task)
	}
}

func TestRequestsWaitOnlyWhileThePoolIsFull(t *testing.T) {
	h := record(t, "a.cjs", "const fs = require('fs'); for (let i = 0; i < 9; i++) fs.stat('.', () => {})", "")
	waited := false
	for c := range h.Last() {
		if pool := panes.Open(h, at(c)).Pool(1); pool.Waiting.Total > 0 {
			waited = true
			if slices.ContainsFunc(pool.Threads, func(thread panes.PoolThread) bool { return thread.Job == nil }) {
				t.Errorf("at step %d a request waits beside a free thread: %+v", c, pool)
			}
		}
	}
	if !waited {
		t.Error("no request ever waited")
	}
}

func TestThePlaybackComesBeforeTheStep(t *testing.T) {
	h := record(t, "a.js", "console.log('here')", "")
	failed := panes.Playback{Finished: true, Failure: words.Verbatim("a.js:1:1: stopped"), FailedAt: panes.Position{File: "a.js", Line: 1, Column: 1}}
	for tag, playback := range map[string]panes.Playback{
		"task": {}, "stopped": failed, "idle": {Finished: true, HasPage: true}, "done": {Finished: true, Node: true},
		"replay": {Replaying: true}, "busy": {Stalled: true}, "playing": {Flowing: true, Hurrying: true},
	} {
		if got := panes.Open(h, panes.Viewpoint{Cursor: printing(t, h, "here"), Playback: playback}).Sentence(); got.Tag != tag || got.Text == "" {
			t.Errorf("%+v says %+v", playback, got)
		}
	}
	view := panes.At(h, panes.Request{Viewpoint: panes.Viewpoint{Cursor: h.Last(), Playback: failed}})
	if line := view.Console.At(1); line.Role != colors.Danger || line.Step != history.Never || view.Source.Errors["a.js"] != (panes.Error{Line: 1, Text: "stopped"}) {
		t.Errorf("the failure shows as %+v and %+v", line, view.Source.Errors)
	}
}

func TestARequestOutOfRangeGetsTheNearestView(t *testing.T) {
	odd := panes.Range{From: 1 << 40, Count: 1 << 40}
	for _, h := range []*history.History{history.New(0), record(t, "a.js", "console.log(1)", "")} {
		for _, r := range []panes.Request{
			{Viewpoint: panes.Viewpoint{Cursor: 1 << 40, Thread: 9, Selected: 1 << 30}, Console: odd, Tree: odd, Width: 1e18, Stretch: panes.Stretch{From: 1e30, Length: 1}},
			{Viewpoint: panes.Viewpoint{Cursor: -9, Thread: -1}, Jobs: -1, Console: panes.Range{From: -1, Count: -1}, Width: -1, Stretch: panes.Stretch{From: -1e30, Length: 1e40}},
		} {
			if view := panes.At(h, r); view.Steps.Cursor != h.Clamp(r.Cursor) || !view.Loop.Threads[0].Chosen || len(encode(t, view)) > 40_000 {
				t.Errorf("%+v gets %s", r, encode(t, view))
			}
		}
	}
}

// BenchmarkView makes the whole view of each step in turn, near the end of a long run.
func BenchmarkView(b *testing.B) {
	h := record(b, "a.js", flood, "")
	for i := history.Cursor(0); b.Loop(); i++ {
		panes.At(h, panes.Request{Viewpoint: at(h.Last() - 1000 + i%1000)})
	}
}
