package export

import (
	"bytes"
	"cmp"
	_ "embed" // for the page's own files
	"encoding/json"
	"html/template"
	"image/png"
	"io"
	"sort"

	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Bounds that keep a report small enough to send. It says so when it meets one.
const (
	maxReportSteps = 30_000
	maxReportBytes = 24 << 20
	// maxFineSteps is the most steps that are kept of one callback, such as a busy-wait.
	maxFineSteps = 300
	maxListItems = 8
)

var (
	//go:embed report.html
	reportHTML string
	//go:embed report.css
	reportCSS string
	//go:embed report.js
	reportJS string
)

// A Report exports one self-contained page that steps through a run.
type Report struct {
	follower *history.Follower
	language words.Language
	data     reportData
	err      error

	bytes     int
	fineSteps int
	parts     map[string]int
}

// reportData is all that the page's script knows. Steps mostly repeat one another, so they refer to Parts.
type reportData struct {
	Title    string            `json:"title"`
	Host     string            `json:"host"`
	Files    []reportFile      `json:"files"`
	Steps    []reportStep      `json:"steps"`
	Parts    []json.RawMessage `json:"parts"`
	Console  []reportLine      `json:"console"`
	Pictures [][]byte          `json:"pictures"`
	Findings []reportFinding   `json:"findings"`
	Notice   string            `json:"notice"`
	Texts    map[string]string `json:"texts"`
}

type reportFile struct {
	Name  string   `json:"name"`
	Lines []string `json:"lines"`
}

type reportStep struct {
	cursor history.Cursor

	Time  float64       `json:"time"`
	Grain history.Grain `json:"grain"`
	Stage history.Stage `json:"stage"`
	Phase string        `json:"phase,omitzero"`
	// Console and Pictures count those that there have been.
	Console  int  `json:"console"`
	Pictures int  `json:"pictures"`
	Stale    bool `json:"stale,omitzero"`
	// These are indexes of Parts: a string, a reportItem, a reportList and an array of them.
	Why    int `json:"why"`
	Place  int `json:"place"`
	Stack  int `json:"stack"`
	Queues int `json:"queues"`
}

type reportList struct {
	Name  string       `json:"name"`
	Items []reportItem `json:"items"`
	Count int          `json:"count"`
}

type reportItem struct {
	Label string       `json:"label,omitzero"`
	Kind  explain.Kind `json:"kind,omitzero"`
	File  string       `json:"file,omitzero"`
	Line  int32        `json:"line,omitzero"`
	Due   float64      `json:"due,omitzero"`
}

type reportLine struct {
	Text  string `json:"text"`
	Level string `json:"level"`
}

type reportFinding struct {
	Text   string `json:"text"`
	Advice string `json:"advice"`
	Step   int    `json:"step"`
}

// NewReport returns an empty report with the given title.
func NewReport(title string, language words.Language) *Report {
	r := &Report{language: language, data: reportData{Title: title, Texts: reportTexts(language)}, parts: map[string]int{}}
	r.follower = history.Follow(r.visit)
	return r
}

// Add implements Exporter.
func (r *Report) Add(e trace.Event) {
	if r.data.Notice == "" {
		r.follower.Add(e)
	}
}

func (r *Report) visit(c history.Cursor) {
	e, grain := r.follower.Event(c), r.follower.Grain(c)
	if r.data.Notice != "" || grain == history.ByEvent {
		return
	}
	if len(r.data.Steps) >= maxReportSteps || r.bytes >= maxReportBytes {
		r.data.Notice = words.Say("export.report.cut").Time("time", e.Time).In(r.language)
		return
	}
	if r.fineSteps++; grain > history.ByStatement {
		r.fineSteps = 0
	}
	switch picture, painted := e.Detail.(trace.Picture); {
	case painted:
		r.addPicture(picture)
	case e.Kind == trace.Console:
		r.addLine(e.Text, e.Name)
	case e.Kind == trace.Error:
		r.addLine(e.Text, "error")
	case r.fineSteps > maxFineSteps && e.Kind != trace.End && e.Kind != trace.Input:
		return
	}
	r.addStep(c, e, grain)
}

func (r *Report) addLine(text, level string) {
	r.bytes += len(text)
	r.data.Console = append(r.data.Console, reportLine{text, level})
}

func (r *Report) addPicture(picture trace.Picture) {
	var data bytes.Buffer
	if err := png.Encode(&data, picture.Image(1)); err != nil {
		r.err = err
	}
	r.bytes += data.Len()
	r.data.Pictures = append(r.data.Pictures, data.Bytes())
}

func (r *Report) addStep(c history.Cursor, e trace.Event, grain history.Grain) {
	state := r.follower.State(c)
	thread := state.Thread(e.Thread)
	why := explain.Sentence(r.follower.History, c)
	if r.fineSteps == maxFineSteps {
		why = why.Then(words.Say("export.report.thinned"))
	}
	if e.Thread > 0 {
		why = words.Say("export.report.in-worker").Int("number", int(e.Thread)).Phrase("sentence", why)
	}
	pos := thread.Pos()
	if e.Kind == trace.Start || e.Kind == trace.Error {
		pos = e.Pos
	}
	r.data.Host = state.Main().Name
	r.data.Steps = append(r.data.Steps, reportStep{
		cursor: c, Time: words.Milliseconds(e.Time), Grain: grain, Stage: thread.Stage(), Phase: thread.Phase(),
		Console: len(r.data.Console), Pictures: len(r.data.Pictures), Stale: state.DOM.Dirty(),
		Why:    share(r, why.In(r.language)),
		Place:  share(r, reportItem{File: pos.File, Line: pos.Line}),
		Stack:  share(r, r.stackList(thread)),
		Queues: share(r, r.queueLists(state, e.Thread)),
	})
}

// share returns the index of a value among the report's parts.
func share[T string | reportItem | reportList | []reportList](r *Report, value T) int {
	data, err := json.Marshal(value)
	if err != nil {
		r.err = err
	}
	index, ok := r.parts[string(data)]
	if !ok {
		index = len(r.data.Parts)
		r.parts[string(data)] = index
		r.data.Parts = append(r.data.Parts, data)
		r.bytes += len(data)
	}
	return index
}

func (r *Report) stackList(thread *history.Thread) reportList {
	list := reportList{Name: r.language.Say("export.report.call-stack"), Count: thread.StackDepth()}
	for call := range thread.Stack() {
		if len(list.Items) == maxListItems {
			break
		}
		item := reportItem{Label: call.Name, Kind: explain.KindScript, File: call.Pos.File, Line: call.Pos.Line}
		if item.Label == "" {
			item.Label = r.language.Say("export.report.anonymous")
		}
		list.Items = append(list.Items, item)
	}
	return list
}

func (r *Report) queueLists(state *history.State, thread int32) []reportList {
	var lists []reportList
	queues := []history.Queue{state.Queue(thread, trace.Microtasks)}
	for _, q := range state.Queues(thread) {
		if q.Name != trace.Microtasks && (q.Len > 0 || q.Name != trace.Parser) {
			queues = append(queues, q)
		}
	}
	for _, q := range append(queues, state.Queue(thread, history.Waiting)) {
		list := reportList{Name: explain.QueueName(q.Name).In(r.language), Count: q.Len}
		for _, job := range q.First(maxListItems) {
			item := reportItem{Label: explain.Label(job).In(r.language), Kind: explain.KindOf(job), File: job.Pos.File, Line: job.Pos.Line}
			if q.Name == history.Waiting {
				item.Due = words.Milliseconds(job.Delay.Due)
			}
			list.Items = append(list.Items, item)
		}
		lists = append(lists, list)
	}
	return lists
}

// Encode implements Exporter.
func (r *Report) Encode(w io.Writer) error {
	if r.follower.Flush(); r.err != nil {
		return r.err
	}
	for _, name := range r.follower.Files() {
		r.data.Files = append(r.data.Files, reportFile{name, r.follower.Source(name).Lines()})
	}
	for _, f := range r.follower.Findings() {
		step := sort.Search(len(r.data.Steps)-1, func(i int) bool { return int(r.data.Steps[i].cursor) >= f.Step })
		r.data.Findings = append(r.data.Findings, reportFinding{f.Summary().In(r.language), f.Kind.Remedy().In(r.language), step})
	}
	page, err := template.New("report").Parse(reportHTML)
	if err != nil {
		return err
	}
	// html/template writes Data as JSON that cannot end its script element, whatever users' text holds.
	return page.Execute(w, struct {
		Data     reportData
		Language words.Language
		Style    template.CSS
		Script   template.JS
	}{r.data, cmp.Or(r.language, words.English), template.CSS(reportCSS), template.JS(reportJS)})
}
