package driver

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/locate"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A Topic is a kind of thing that a test may ask whether there has been.
type Topic string

// The topics.
const (
	PaintedText  Topic = "painted-text"
	DroppedFrame Topic = "dropped-frame"
	LongTask     Topic = "long-task"
	LayoutShift  Topic = "layout-shift"
)

// A record is what a test may ask about its whole run. Unlike a history it forgets nothing, or "never" could be false.
type record struct {
	document *dom.Document // nil on Node
	places   places
	// screens has the text on the screen, each time that it changed.
	screens   []screen
	incidents map[Topic][]incident
}

type screen struct {
	at   history.Moment
	text string
}

type incident struct {
	at   history.Cursor
	said words.Message
	// began is where a finding about it would stand.
	began history.Cursor
}

// Watch makes the log keep what [Log.Seek] needs. The program must not have run yet.
func (l *Log) Watch(p program.Program) {
	l.record = &record{incidents: map[Topic][]incident{}}
	if page, ok := p.(program.Page); ok {
		l.record.document = page.Document()
	}
}

func (r *record) add(h *history.History, e trace.Event) {
	at := h.Last()
	note := func(topic Topic, began history.Cursor, said words.Message) {
		r.incidents[topic] = append(r.incidents[topic], incident{at, said, began})
	}
	switch detail := e.Detail.(type) {
	case trace.Frame:
		if e.Kind == trace.Vsync && detail.Dropped {
			note(DroppedFrame, history.Never, words.Say("driver.dropped").Time("time", e.Time))
		}
	case trace.Picture:
		list, _ := detail.Drawing.(*display.List)
		if text := list.Text(); len(r.screens) == 0 || text != r.screens[len(r.screens)-1].text {
			r.screens = append(r.screens, screen{history.Moment{Cursor: at, Time: e.Time}, text})
		}
		if e.Name == trace.ByCompositor {
			return
		}
		if s, shifted := r.places.update(r.document); shifted {
			note(LayoutShift, history.Never, words.Say("driver.shifted").Time("time", e.Time).Text("element", s.element).Text("x", pixels(s.by.X)).Text("y", pixels(s.by.Y)))
		}
	}
	if e.Kind != trace.End || e.Thread != 0 {
		return
	}
	if job := h.JobAt(at); job != nil && job.IsTask() && job.Duration() > trace.LongTaskTime {
		note(LongTask, job.Started.Cursor, words.Say("driver.long-task").Time("time", job.Started.Time).Time("length", job.Duration()))
	}
}

func pixels(length float64) string { return strconv.FormatFloat(length, 'g', 5, 64) }

// A Question asks whether something came after the cursor From, and no later than To. A text that was on the screen at From counts.
type Question struct {
	Topic    Topic
	From, To history.Cursor
	// Text is the one to look for, and may be part of a longer one. If it is a Pattern, it is spelt as in a locator.
	Text    string
	Pattern bool
}

// Evidence answers a question. Said tells what was found, or that nothing was, and Cursor is the step to show with it.
type Evidence struct {
	Found  bool
	Said   words.Message
	Cursor history.Cursor
}

// Seek answers a question about a watched program.
func (l *Log) Seek(q Question) (Evidence, error) {
	none := map[Topic]words.Message{
		DroppedFrame: words.Say("driver.none-dropped"), LongTask: words.Say("driver.none-long"), LayoutShift: words.Say("driver.none-shifted"),
	}
	switch {
	case l.record == nil, q.Topic != PaintedText && none[q.Topic].IsZero():
		return Evidence{}, words.Say("driver.unwatched").Text("topic", string(q.Topic)).Err()
	case l.record.document == nil && q.Topic != LongTask:
		return Evidence{}, words.Say("driver.no-page").Err()
	case q.From > q.To:
		return Evidence{}, words.Say("driver.backwards").Err()
	case q.Topic == PaintedText:
		return l.seekText(q)
	}
	for _, found := range l.record.incidents[q.Topic] {
		if found.at > q.From && found.at <= q.To {
			return Evidence{true, found.said.Then(l.blame(q.Topic, found)), found.at}, nil
		}
	}
	return Evidence{Said: none[q.Topic], Cursor: q.To}, nil
}

// blame returns the finding about an incident, if there is one.
func (l *Log) blame(topic Topic, i incident) words.Message {
	for _, f := range l.Findings() {
		began := history.Cursor(f.Step)
		if topic == LongTask && f.Kind == trace.LongTask && began == i.began ||
			topic == DroppedFrame && f.Kind == trace.DroppedFrames && began <= i.at && i.at <= l.EndOf(f) {
			return words.Say("driver.blame").Phrase("finding", f.Summary()).Phrase("advice", f.Kind.Remedy())
		}
	}
	return words.Message{}
}

// EndOf returns the cursor at which the work that a finding is about was over.
func (l *Log) EndOf(f trace.Finding) history.Cursor {
	at := history.Cursor(f.Step)
	if job := l.JobAt(at); job != nil && at >= l.First() && job.Started.Cursor == at && job.Ended.Happened() {
		return job.Ended.Cursor
	}
	return at
}

func (l *Log) seekText(q Question) (e Evidence, err error) {
	wanted, name := locate.Containing(q.Text), strconv.Quote(q.Text)
	if q.Pattern {
		if wanted, err = locate.ParsePattern(q.Text); err != nil {
			return e, err
		}
		name = q.Text
	}
	upTo := func(at history.Cursor) int {
		n, _ := slices.BinarySearchFunc(l.record.screens, at+1, func(s screen, c history.Cursor) int { return cmp.Compare(s.at.Cursor, c) })
		return n
	}
	screens := l.record.screens[max(upTo(q.From)-1, 0):upTo(q.To)]
	if i := slices.IndexFunc(screens, func(s screen) bool { return wanted.Match(s.text) }); i >= 0 {
		return Evidence{true, words.Say("driver.painted").Text("text", name).Time("time", screens[i].at.Time), screens[i].at.Cursor}, nil
	}
	e = Evidence{Said: words.Say("driver.not-painted").Text("text", name), Cursor: q.To}
	if len(screens) == 0 {
		e.Said = e.Said.Then(words.Say("driver.no-frame"))
	} else {
		const longest = 300
		e.Said = e.Said.Then(words.Say("driver.last-painted").Text("text", strconv.Quote(words.Shorten(screens[len(screens)-1].text, longest))))
	}
	if q.To >= l.Last() && l.State(q.To).DOM.Dirty() {
		e.Said = e.Said.Then(words.Say("driver.stale"))
	}
	return e, nil
}
