package panes

import (
	"fmt"
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// The least room that things need, in pixels.
const (
	barRoom         = 2 // thinner neighbours are merged
	overviewBarRoom = 6
	labelledBarRoom = 5
	vsyncRoom       = 6
	vsyncLabelRoom  = 30
	tickRoom        = 100
)

// Overview is the whole run so far, to drag along.
type Overview struct {
	Stretch Stretch `json:"stretch"`
	// Bars has the main thread's outermost work, with no labels.
	Bars []Bar  `json:"bars,omitzero"`
	Tip  string `json:"tip"`
	// Warning says that the run's start has been forgotten.
	Warning string `json:"warning,omitzero"`
}

// Timeline is a stretch of one thread's work: nested bars between the vsync lines.
type Timeline struct {
	Title   string  `json:"title"`
	Stretch Stretch `json:"stretch"`
	// Rows is how deep the bars go.
	Rows  int    `json:"rows"`
	Bars  []Bar  `json:"bars,omitzero"`
	Ruler []Mark `json:"ruler,omitzero"`
	// Vsyncs has the frames, unless they are too close together. Dropped has each run of dropped ones.
	Vsyncs  []Mark `json:"vsyncs,omitzero"`
	Dropped []Mark `json:"dropped,omitzero"`
	// Hint stands in for all of this until the run has begun.
	Hint string `json:"hint,omitzero"`
}

// A Bar is a job, or a run of them that are too thin to tell apart. A click selects the first.
type Bar struct {
	Job      trace.ID      `json:"job"`
	Selected bool          `json:"selected,omitzero"`
	From     time.Duration `json:"from"`
	To       time.Duration `json:"to"`
	Depth    int32         `json:"depth,omitzero"`
	Role     colors.Role   `json:"role"`
	// Step is where it starts.
	Step history.Cursor `json:"step"`
	// Alarming marks a long task or a forced layout, and Ahead what the cursor has yet to come to.
	Alarming bool `json:"alarming,omitzero"`
	Ahead    bool `json:"ahead,omitzero"`
	// A bar that is too thin to point at has no Label or Tip.
	Label string `json:"label,omitzero"`
	Tip   string `json:"tip,omitzero"`
}

// A Mark is a line at From. Its label has the time until To.
type Mark struct {
	From  time.Duration `json:"from"`
	To    time.Duration `json:"to"`
	Role  colors.Role   `json:"role"`
	Label string        `json:"label,omitzero"`
}

// OverviewWarning returns the overview's Warning, which takes from its width.
func (s *Scene) OverviewWarning() string {
	if !s.history.Dropped() {
		return ""
	}
	return words.Say("panes.overview.dropped").Time("time", s.history.Time(s.history.First())).In(s.Language)
}

// Overview returns the whole run, for a width in pixels.
func (s *Scene) Overview(width float64) Overview {
	h := s.history
	first, end := h.Time(h.First()), max(s.Time, h.Time(h.Last()))
	o := Overview{Stretch: Stretch{float64(first), max(1, float64(end-first))}, Tip: s.Language.Say("panes.overview.tip"), Warning: s.OverviewWarning()}
	for _, span := range h.Spans(first, end, time.Duration(overviewBarRoom*o.Stretch.Length/width)) {
		if span.Job.Depth == 0 && span.Job.Thread == 0 {
			o.Bars = append(o.Bars, Bar{Job: span.Job.ID, From: span.From, To: span.To, Role: roleOf(span.Job), Step: span.Job.Started.Cursor, Alarming: span.Long})
		}
	}
	return o
}

// TimelineTitle returns the timeline's Title.
func (s *Scene) TimelineTitle() string { return s.Language.Say("panes.timeline.title") }

// Timeline returns a stretch of the run, for a width in pixels.
func (s *Scene) Timeline(stretch Stretch, width float64) Timeline {
	t := Timeline{Title: s.TimelineTitle(), Stretch: stretch, Rows: 1}
	if s.history.Len() == 0 || width < 1 {
		t.Hint = s.Language.Say("panes.timeline.hint")
		return t
	}
	if stretch.Length < 1 {
		return t
	}
	pixel := stretch.Length / width
	for _, span := range s.history.Spans(time.Duration(stretch.From), time.Duration(stretch.To()), time.Duration(barRoom*pixel)) {
		if span.Job.Thread == s.Thread {
			t.Bars, t.Rows = append(t.Bars, s.bar(span, pixel)), max(t.Rows, int(span.Job.Depth)+1)
		}
	}
	if t.Ruler = ruler(stretch, pixel); s.state.Device.Hz > 0 {
		t.Vsyncs, t.Dropped = s.frames(stretch, pixel)
	}
	return t
}

func (s *Scene) bar(span history.Span, pixel float64) Bar {
	job := span.Job
	bar := Bar{
		Job: job.ID, Selected: job.ID == s.Selected, From: span.From, To: span.To, Depth: job.Depth, Role: roleOf(job),
		Step: job.Started.Cursor, Alarming: span.Long || span.Forced, Ahead: job.Started.Cursor > s.Cursor,
	}
	if job.Work == trace.Callback {
		if caller := s.history.Job(job.Cause); caller != nil {
			bar.Role = roleOf(caller)
		}
	}
	if float64(span.To-span.From) < labelledBarRoom*pixel {
		return bar
	}
	text := explain.Label(job)
	switch {
	case span.Count > 1:
		text = words.Say("panes.bar.run").Phrase("job", text).Count(span.Count - 1)
	case span.Long:
		text = words.Say("panes.bar.long").Phrase("job", text)
	}
	bar.Label = text.In(s.Language)
	bar.Tip = words.Say("panes.bar.tip").Text("bar", bar.Label).Time("time", span.To-span.From).In(s.Language)
	return bar
}

// ruler marks round times: 1, 2 or 5 of some power of ten apart.
func ruler(stretch Stretch, pixel float64) (ticks []Mark) {
	step := math.Pow(10, math.Ceil(math.Log10(pixel*tickRoom)))
	for _, part := range []float64{5, 2} {
		if step/part/pixel >= tickRoom {
			step /= part
			break
		}
	}
	decimals := max(0, 6-int(math.Floor(math.Log10(step)+1e-9)))
	for at := math.Ceil(max(0, stretch.From)/step) * step; at < stretch.To() && at+step > at; at += step {
		ticks = append(ticks, Mark{time.Duration(at), time.Duration(at + step), colors.Muted, fmt.Sprintf("%.*f ms", decimals, at/1e6)})
	}
	return ticks
}

func (s *Scene) frames(stretch Stretch, pixel float64) (vsyncs, runs []Mark) {
	device := s.state.Device
	period := float64(time.Second) / device.Hz
	dropped := map[int]bool{}
	for _, vsync := range s.history.Vsyncs(time.Duration(stretch.From-period), time.Duration(stretch.To())) {
		if !vsync.Dropped {
			continue
		}
		label := s.Language.Say("panes.timeline.dropped")
		if vsync.Composited {
			label = s.Language.Say("panes.timeline.composited")
		}
		if !dropped[vsync.Number-1] || runs[len(runs)-1].Label != label {
			runs = append(runs, Mark{From: vsync.Time, Role: colors.Danger, Label: label})
		}
		dropped[vsync.Number], runs[len(runs)-1].To = true, vsync.Time+time.Duration(period)
	}
	if period < vsyncRoom*pixel {
		return nil, runs
	}
	for n := max(0, math.Ceil((stretch.From-float64(device.Phase))/period)); float64(device.Phase)+n*period <= stretch.To() && n+1 > n; n++ {
		at := device.Phase + time.Duration(n*period)
		vsync := Mark{From: at, To: at + time.Duration(period), Role: colors.Muted}
		if dropped[int(n)] {
			vsync.Role = colors.Danger
		} else if period >= vsyncLabelRoom*pixel {
			vsync.Label = words.Say("panes.timeline.vsync").Int("number", int(n)).In(s.Language)
		}
		vsyncs = append(vsyncs, vsync)
	}
	return vsyncs, runs
}
