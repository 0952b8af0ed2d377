package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// tick is the unit of a Chrome trace's times. An eighth of a microsecond is exact
// as a float, so that a viewer's sum of start and duration cannot stray past a parent's end.
const tick = time.Microsecond / 8

// A ChromeTrace exports a run in the Trace Event Format, for DevTools and Perfetto.
//
// https://docs.google.com/document/d/1CvAClvFfyA5R-PhYUmn5OOQtYMH4h6I0nSsKchNAySU
type ChromeTrace struct {
	follower *history.Follower
	language words.Language
	events   bytes.Buffer
	err      error
	threads  map[int32]*chromeThread
	arrows   map[trace.ID]chromeEvent // the tail of each waiting job's arrow
}

type chromeThread struct {
	now  time.Duration
	open []chromeEvent
}

type chromeEvent struct {
	Name     string     `json:"name"`
	Category string     `json:"cat"`
	Phase    string     `json:"ph"`
	Time     float64    `json:"ts"`
	Duration float64    `json:"dur,omitzero"`
	Process  int        `json:"pid"`
	Thread   int32      `json:"tid"`
	ID       trace.ID   `json:"id,omitzero"`
	Scope    string     `json:"s,omitzero"`
	Binding  string     `json:"bp,omitzero"`
	Args     chromeArgs `json:"args"`
}

type chromeArgs struct {
	Name   string `json:"name,omitzero"`
	Source string `json:"source,omitzero"`
	Queue  string `json:"queue,omitzero"`
	Text   string `json:"text,omitzero"`
}

// NewChromeTrace returns an empty trace.
func NewChromeTrace(language words.Language) *ChromeTrace {
	t := &ChromeTrace{language: language, threads: map[int32]*chromeThread{}, arrows: map[trace.ID]chromeEvent{}}
	t.follower = history.Follow(t.visit)
	t.write(chromeEvent{Name: "process_name", Category: "__metadata", Phase: "M", Process: 1, Args: chromeArgs{Name: "frameloop"}})
	return t
}

// Add implements Exporter.
func (t *ChromeTrace) Add(e trace.Event) {
	if e.Kind != trace.Statement && e.Kind != trace.Call && e.Kind != trace.Return {
		t.follower.Add(e)
	}
}

func (t *ChromeTrace) visit(c history.Cursor) {
	e, job := t.follower.Event(c), t.follower.JobAt(c)
	if t.threads[e.Thread] == nil {
		t.threads[e.Thread] = &chromeThread{}
	}
	thread := t.threads[e.Thread]
	switch e.Kind {
	case trace.Begin:
		t.write(chromeEvent{Name: "thread_name", Category: "__metadata", Phase: "M", Process: 1, Thread: e.Thread + 1, Args: chromeArgs{Name: e.Name}})
	case trace.Wait, trace.Enqueue:
		if job.Asked.Cursor == c && job.Cause != 0 && len(thread.open) > 0 {
			t.ask(thread, e, job)
		}
	case trace.Cancel:
		delete(t.arrows, e.ID)
	case trace.Start:
		t.start(thread, e, job)
	case trace.End:
		t.end(thread, e, job)
	case trace.Console, trace.Error:
		first, _, _ := strings.Cut(e.Text, "\n")
		t.instant(thread, e, words.Say("export.trace.console").Text("text", words.Shorten(first, 60)).In(t.language))
	case trace.Input:
		input, _ := e.Detail.(trace.UserInput)
		t.instant(thread, e, input.Type.String())
	case trace.Vsync:
		if frame, _ := e.Detail.(trace.Frame); frame.Dropped {
			t.instant(thread, e, t.language.Say("export.trace.dropped"))
		} else {
			t.instant(thread, e, t.language.Say("via.vsync"))
		}
	}
}

// event stamps an event at least a tick after the thread's last. With no ties, nesting is strict.
func (th *chromeThread) event(e trace.Event, phase, name, category string) chromeEvent {
	th.now = max(e.Time.Truncate(tick), th.now+tick)
	return chromeEvent{
		Name: name, Category: category, Phase: phase,
		Time: float64(th.now) / float64(time.Microsecond), Process: 1, Thread: e.Thread + 1,
	}
}

// ask marks where a job is asked for. DevTools ties a flow to an event with its very time and category.
func (t *ChromeTrace) ask(thread *chromeThread, e trace.Event, job *history.Job) {
	mark := thread.event(e, "I", words.Say("export.trace.asks").Phrase("job", explain.Label(job)).In(t.language), string(explain.KindOf(job)))
	mark.Scope, mark.Args.Source = "t", e.Pos.String()
	t.write(mark)
	t.arrows[e.ID] = chromeEvent{
		Name: "cause", Category: mark.Category, Phase: "s", ID: e.ID, Time: mark.Time, Process: 1, Thread: mark.Thread,
	}
}

func (t *ChromeTrace) start(thread *chromeThread, e trace.Event, job *history.Job) {
	slice := thread.event(e, "X", "", string(explain.KindOf(job)))
	if tail, ok := t.arrows[e.ID]; ok {
		delete(t.arrows, e.ID)
		head := tail
		head.Phase, head.Binding, head.Time, head.Thread = "f", "e", max(slice.Time, tail.Time), slice.Thread
		t.write(tail)
		t.write(head)
	}
	thread.open = append(thread.open, slice)
}

func (t *ChromeTrace) end(thread *chromeThread, e trace.Event, job *history.Job) {
	if len(thread.open) == 0 {
		return
	}
	slice := thread.open[len(thread.open)-1]
	thread.open = thread.open[:len(thread.open)-1]
	slice.Name, slice.Duration = explain.Label(job).In(t.language), thread.event(e, "", "", "").Time-slice.Time
	slice.Args = chromeArgs{Source: job.Pos.String(), Queue: string(job.Queue)}
	t.write(slice)
}

func (t *ChromeTrace) instant(thread *chromeThread, e trace.Event, name string) {
	instant := thread.event(e, "I", name, e.Kind.String())
	instant.Scope, instant.Args = "t", chromeArgs{Source: e.Pos.String(), Text: e.Text}
	t.write(instant)
}

func (t *ChromeTrace) write(e chromeEvent) {
	data, err := json.Marshal(e)
	if err != nil {
		t.err = err
	}
	if t.events.Len() > 0 {
		t.events.WriteString(",\n")
	}
	t.events.Write(data)
}

// Encode implements Exporter.
func (t *ChromeTrace) Encode(w io.Writer) error {
	if t.follower.Flush(); t.err != nil {
		return t.err
	}
	_, err := fmt.Fprintf(w, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n%s\n]}\n", t.events.Bytes())
	return err
}
