// Package recording writes down what a viewer shows at each step of a run, so that it can be stepped through with no engine.
// Its reader is web/viewer/recording.ts, which always travels with it, so the format may change freely.
//
// A recording is lines of text, in gzip. A line is a kind and some whole numbers, a tab, and JSON:
//
//	head                        a [Head]
//	file                        a [File]
//	step CURSOR TIME GRAIN KEY  a [Step], as a patch to the one before, or whole if KEY is 1
//	output                      the console's next [panes.Line]
//	job ID CAUSE                the job's part of a chain of causes, which goes on with the job CAUSE
//	picture NUMBER WIDTH HEIGHT how the pixels differ from the picture before: see difference
//	timeline THREAD             a [panes.Timeline] that is wider than a step's own
//	quiz                        a [Quiz]
//	notice                      a sentence on what is left out
//
// A step's cursor and time count from those of the step before.
package recording

import (
	"io"
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// MostBytes bounds a recording. In base64 and with the viewer, that is less than 24 MB.
const MostBytes = 17_000_000

const (
	mostSteps = 150_000
	// So many fine steps are kept of one callback, and in all.
	fineStepsEach, fineStepsInAll = 300, 5000
	// keyInterval bounds the patches that a reader applies to reach a step.
	keyInterval = 256
	mostNotices = 5
)

// Options says what a history cannot.
type Options struct {
	Language words.Language
	// End is how the run stands after its last event.
	End panes.Playback
	// Cut says that the run went on after the history ends.
	Cut bool
	// Edit, if set, is applied to every text but the sources.
	Edit func(string) string
}

// A Head has what is the same at every step.
type Head struct {
	// View is the first step's, in full.
	View   panes.View      `json:"view"`
	Lesson *gallery.Lesson `json:"lesson,omitzero"`
	// Held and Hurrying stand in for a step's sentence, as in [panes.Playback].
	Held     panes.Sentence `json:"held"`
	Hurrying panes.Sentence `json:"hurrying"`
	// MostCauses is how many jobs behind the selected one a chain lists.
	MostCauses int `json:"mostCauses"`
}

// A File is one of the program's.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type recorder struct {
	Options
	*writer
	history *history.History
	camera  *camera
	stepper stepper

	steps, fine, fineInAll int
	thinned                bool
	last                   history.Moment
	printed                int
	notices                []words.Message
}

// Write writes the recording of a history that has dropped nothing.
func Write(w io.Writer, h *history.History, o Options) error {
	r := &recorder{Options: o, writer: newWriter(o.Edit), history: h, camera: startCamera(h)}
	defer r.camera.stop()
	r.stepper = stepper{history: h, outs: map[place]panes.Leap{}, loops: loops{stages: map[history.Stage][]panes.Stage{}}}
	r.writeHead()
	r.writeFiles()
	r.writeQuiz()
	r.writeSteps()
	r.writeTimelines()
	r.writeNotices()
	return r.finish(w)
}

func (r *recorder) scene(c history.Cursor) *panes.Scene {
	v := panes.Viewpoint{Cursor: c, Language: r.Language}
	if c == r.history.Last() && !r.Cut {
		v.Playback = r.End
	}
	return panes.Open(r.history, v)
}

func (r *recorder) writeHead() {
	all := panes.Range{Count: mostRows}
	standing := func(p panes.Playback) panes.Sentence {
		return panes.Open(r.history, panes.Viewpoint{Language: r.Language, Playback: p}).Sentence()
	}
	head := Head{Held: standing(panes.Playback{Held: true}), Hurrying: standing(panes.Playback{Hurrying: true}), MostCauses: panes.MostCauses}
	head.View = panes.At(r.history, panes.Request{Viewpoint: r.scene(0).Viewpoint, Findings: all, Gaps: all})
	if files := r.history.Files(); len(files) > 0 {
		head.Lesson = gallery.Read(gallery.Text{Name: files[0], Source: r.history.Source(files[0]).Text, Saved: true}, r.Language).Lesson
	}
	r.line("head", &head)
}

func (r *recorder) writeFiles() {
	for _, name := range r.history.Files() {
		if !r.verbatim("file", File{name, r.history.Source(name).Text}, MostBytes/2) {
			r.notices = append(r.notices, words.Say("viewer.recording.no-source").Text("file", name))
		}
	}
}

func (r *recorder) writeSteps() {
	h, found := r.history, map[history.Cursor]bool{}
	for _, finding := range h.Findings() {
		found[history.Cursor(finding.Step)] = true
	}
	for c := history.Cursor(0); c <= h.Last(); c++ {
		e, job := h.Event(c), h.JobAt(c)
		if r.stepper.note(c, e, job); job != nil && job.Asked.Cursor == c {
			r.writeJob(job)
		}
		if (r.keeps(c, e) || found[c] || c == 0 || c == h.Last()) && !r.writeStep(c) {
			r.Cut = true
			return
		}
	}
}

func (r *recorder) keeps(c history.Cursor, e trace.Event) bool {
	switch grain := r.history.Grain(c); {
	case grain == history.ByEvent:
		return false
	case isFine(e):
		if r.fine >= fineStepsEach || r.fineInAll >= fineStepsInAll {
			r.thinned = true
			return false
		}
		r.fine++
		r.fineInAll++
	case grain > history.ByStatement:
		r.fine = 0
	}
	return true
}

// isFine reports whether a step only runs a statement, changes the DOM, or is a part of rendering.
func isFine(e trace.Event) bool {
	switch e.Kind {
	case trace.Statement, trace.Mutation, trace.Vsync:
		return true
	case trace.Note:
		return e.Name == history.FrameNote
	}
	return e.Work == trace.RenderingStep || e.Work == trace.Style || e.Work == trace.Layout || e.Work == trace.Paint
}

func (r *recorder) writeJob(job *history.Job) {
	var cause trace.ID
	if chain := r.history.Causes(job.ID, 1); len(chain) > 0 {
		cause = chain[0].ID
	}
	links := r.scene(r.last.Cursor).Links(job) // any scene will do, and this one costs nothing
	r.line("job", &links, int64(job.ID), int64(cause))
}

func (r *recorder) writeStep(c history.Cursor) (written bool) {
	s := r.scene(c)
	step := r.stepper.step(s, r.steps < detailedSteps)
	r.writeOutput(s, step.Threads[0].Console)
	if page := step.Threads[0].Page; page != nil && !r.camera.writeUpTo(page.Picture, r.writer) {
		page.Picture, page.Hint = 0, r.Language.Say("viewer.recording.no-picture")
	}
	key := int64(0)
	if r.steps%keyInterval == 0 {
		key, r.before = 1, nil
	}
	if r.steps == mostSteps || !r.patch("step", step, int64(c-r.last.Cursor), int64(s.Time-r.last.Time), int64(r.history.Grain(c)), key) {
		return false
	}
	r.steps, r.last = r.steps+1, history.Moment{Cursor: c, Time: s.Time}
	return true
}

func (r *recorder) writeOutput(s *panes.Scene, console panes.Console) {
	if fresh := console.Earlier + console.Total - r.printed; fresh > 0 {
		for _, line := range s.Console(panes.Range{From: console.Total - fresh, Count: fresh}).Rows {
			r.line("output", &line)
		}
		r.printed += fresh
	}
}

// The wide timelines tile the run at lengths from narrowest up, each so many times the last.
const (
	narrowest, widening = panes.FlowingLength, 8
	timelineWidth       = 1200
)

func (r *recorder) writeTimelines() {
	h, end := r.history, float64(r.last.Time)
	for thread := range min(len(h.State(r.last.Cursor).Threads), mostThreads) {
		s := r.scene(r.last.Cursor)
		s.Thread = int32(thread)
		for length := narrowest; length < end; length *= widening {
			for from := 0.0; from <= end && !r.full; {
				r.line("timeline", new(s.Timeline(panes.Stretch{From: from, Length: length}, timelineWidth)), int64(thread))
				from = r.nextTile(from, length)
			}
		}
		whole := panes.Stretch{From: -0.01 * end, Length: max(1, 1.02*end)}
		r.line("timeline", new(s.Timeline(whole, timelineWidth)), int64(thread))
	}
}

// nextTile passes over the tiles in which nothing happens.
func (r *recorder) nextTile(from, length float64) float64 {
	next := r.history.Time(r.history.CursorAt(time.Duration(from+length)-1) + 1)
	return max(from+length, math.Floor(float64(next)/length)*length)
}

func (r *recorder) writeNotices() {
	if r.thinned {
		r.notices = append(r.notices, words.Say("viewer.recording.thinned"))
	}
	if r.Cut {
		r.notices = append(r.notices, words.Say("viewer.recording.cut").Time("time", r.last.Time))
	}
	for _, notice := range r.notices[max(0, len(r.notices)-mostNotices):] {
		r.lastLine("notice", notice.In(r.Language))
	}
}
