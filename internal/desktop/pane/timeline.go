package pane

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	rulerHeight = 16
	barHeight   = 18
)

var tiny = ui.Font{Size: 11}

// axis maps a stretch of time, in nanoseconds, onto a rectangle.
type axis struct {
	ui.Rect
	stretch
}

func (a axis) x(t time.Duration) float64 { return a.X + (float64(t)-a.from)/a.length*a.W }

func (a axis) time(x float64) time.Duration { return time.Duration(a.from + (x-a.X)/a.W*a.length) }

// between is the part of the axis from one time to another, and never too thin to see.
func (a axis) between(from, to time.Duration) ui.Rect {
	left, right := max(a.x(from), a.X-8), min(a.x(to), a.Right()+8)
	return ui.Rect{X: left, Y: a.Y, W: max(1.5, right-left), H: a.H}
}

// Overview draws the whole run as a thin bar to drag along.
func (t *Timeline) Overview(s *Scene, r ui.Rect, end time.Duration) {
	first := s.History.Time(s.History.First())
	if s.History.Dropped() {
		s.Lead(&r, "History before "+words.Duration(first)+" was dropped to save memory", ui.Small, s.Theme.Warning, 12)
	}
	a := axis{r.Inset(6, 0).Centered(max(1, r.W-12), 8), stretch{float64(first), max(1, float64(end-first))}}
	scrub := func(e ui.Event) { t.Scrub(a.time(e.At.X)) }
	s.Add(ui.Region{Name: "overview", Rect: r, Cursor: ui.Hand, Tip: "The whole run. Drag to go to any moment.", Press: scrub, Drag: scrub})
	s.Fill(a.Rect, 2, s.Theme.Border)
	for _, span := range s.History.Spans(first, end, time.Duration(6*a.length/a.W)) {
		if span.Job.Depth == 0 && span.Job.Thread == 0 {
			color := s.Color(span.Job)
			if span.Long {
				color = s.Theme.Danger
			}
			s.Fill(a.between(span.From, span.To), 0, color)
		}
	}
	knob := ui.Rect{X: a.x(s.Time), Y: a.Center().Y}.Centered(14, 14)
	s.Fill(knob, 7, s.Theme.Panel)
	s.Stroke(knob, 7, 3, s.Theme.Text)
}

// Draw draws the stretch around the cursor: nested bars between the vsync lines.
func (t *Timeline) Draw(s *Scene, r ui.Rect) {
	if s.History.Len() == 0 || r.W < 1 {
		s.Hint(r, "Tasks, microtasks and frames appear here as the program runs.")
		return
	}
	t.axis = axis{r, t.shown}
	s.Clipped(r, func() {
		s.Add(t.region("timeline", r))
		bars := t.layOutBars(s)
		t.drawVsyncs(s, bars)
		t.drawRuler(s)
		for _, bar := range bars {
			t.drawSpan(s, bar.Rect, bar.span)
		}
		x := t.axis.x(s.Time)
		top := r.Y + rulerHeight - 3
		s.Fill(ui.Rect{X: x - 1, Y: top, W: 2, H: r.H}, 0, s.Theme.Text)
		s.Polygon(s.Theme.Text, ui.Point{X: x - 5, Y: top}, ui.Point{X: x + 5, Y: top}, ui.Point{X: x, Y: top + 6})
	})
}

func (t *Timeline) drawRuler(s *Scene) {
	a := t.axis
	step := math.Pow(10, math.Ceil(math.Log10(a.length/a.W*100)))
	for _, part := range []float64{5, 2} {
		if step/part/a.length*a.W >= 100 {
			step /= part
			break
		}
	}
	decimals := max(0, 6-int(math.Floor(math.Log10(step)+1e-9)))
	for at := math.Ceil(max(0, a.from)/step) * step; at < a.from+a.length; at += step {
		x, text := a.x(time.Duration(at)), fmt.Sprintf("%.*f ms", decimals, at/1e6)
		s.Fill(ui.Rect{X: x, Y: a.Y + rulerHeight - 6, W: 1, H: 6}, 0, s.Theme.Muted)
		if x+4+s.Width(text, tiny) < a.Right() {
			s.Text(text, ui.Point{X: x + 4, Y: a.Y + rulerHeight/2 - 1}, tiny, s.Theme.Muted)
		}
	}
}

func (t *Timeline) drawVsyncs(s *Scene, bars []bar) {
	device, a := s.State.Device, t.axis
	if device.Hz == 0 {
		return
	}
	a.CutTop(rulerHeight)
	period := float64(time.Second) / device.Hz
	// label writes along the bottom, unless a bar is in the way.
	label := func(r ui.Rect, text string, color ui.Color) {
		r = r.Intersect(a.Rect)
		r = r.CutBottom(14).Inset(4, 0)
		box := ui.Rect{X: r.X, Y: r.Y, W: s.Width(text, tiny), H: r.H}
		if box.W <= r.W && !slices.ContainsFunc(bars, func(b bar) bool { return !b.Intersect(box).Empty() }) {
			s.Label(r, text, tiny, color)
		}
	}
	vsyncs := s.History.Vsyncs(time.Duration(a.from-period), time.Duration(a.from+a.length))
	dropped := map[int]bool{}
	for i := 0; i < len(vsyncs); i++ {
		first := i
		if !vsyncs[i].Dropped {
			continue
		}
		for dropped[vsyncs[i].Number] = true; i+1 < len(vsyncs) && vsyncs[i+1].Dropped && vsyncs[i+1].Number == vsyncs[i].Number+1; i++ {
			dropped[vsyncs[i+1].Number] = true
		}
		band := a.between(vsyncs[first].Time, vsyncs[i].Time+time.Duration(period))
		s.Fill(band, 0, ui.Mix(s.Theme.Panel, s.Theme.Danger, 0.18))
		label(band, "dropped", s.Theme.Danger)
	}
	if period/a.length*a.W < 6 {
		return
	}
	for n := max(0, math.Ceil((a.from-float64(device.Phase))/period)); ; n++ {
		at := device.Phase + time.Duration(n*period)
		if a.x(at) > a.Right() {
			return
		}
		if dropped[int(n)] {
			s.Fill(ui.Rect{X: a.x(at), Y: a.Y, W: 1, H: a.H - 14}, 0, ui.Fade(s.Theme.Danger, 0.5))
			continue
		}
		s.Fill(ui.Rect{X: a.x(at), Y: a.Y, W: 1, H: a.H}, 0, ui.Fade(s.Theme.Muted, 0.55))
		label(a.between(at, at+time.Duration(period)), fmt.Sprint("vsync ", n), s.Theme.Muted)
	}
}

// bar is a span and its place.
type bar struct {
	ui.Rect
	span history.Span
}

func (t *Timeline) layOutBars(s *Scene) (bars []bar) {
	a := t.axis
	a.CutTop(rulerHeight + 2)
	spans := s.History.Spans(time.Duration(a.from), time.Duration(a.from+a.length), time.Duration(2*a.length/a.W))
	rows := 1.0
	for _, span := range spans {
		if span.Job.Thread == s.Thread {
			rows = max(rows, float64(span.Job.Depth)+1)
		}
	}
	height := ui.Clamp(math.Floor(a.H/rows), 4, barHeight)
	for _, span := range spans {
		if span.Job.Thread == s.Thread {
			r := a.between(span.From, span.To)
			r.Y, r.H = a.Y+float64(span.Job.Depth)*height, height-1
			bars = append(bars, bar{r, span})
		}
	}
	return bars
}

func (t *Timeline) drawSpan(s *Scene, bar ui.Rect, span history.Span) {
	job, color := span.Job, s.Color(span.Job)
	if job.Work == trace.Callback {
		if caller := s.History.Job(job.Cause); caller != nil {
			color = s.Color(caller)
		}
	}
	alarming, ink := span.Long || span.Forced, s.Theme.Text
	if job.Started.Cursor > s.State.Cursor { // what is still to come is paler
		color, ink = ui.Mix(s.Theme.Panel, color, 0.5), s.Theme.Muted
	}
	if bar.W < 5 {
		if alarming {
			color = s.Theme.Danger
		}
		s.Fill(bar, 0, color)
		return
	}
	bar.W--
	s.Fill(bar, 2, ui.Mix(s.Theme.Panel, color, 0.26))
	switch {
	case job.ID == s.Selected:
		s.Stroke(bar, 2, 2, s.Theme.Text)
	case alarming:
		s.Stroke(bar, 2, 2, s.Theme.Danger)
	default:
		s.Stroke(bar, 2, 1, color)
	}
	text := explain.Label(job).String()
	switch {
	case span.Count > 1:
		text = fmt.Sprintf("%s and %s more", text, words.Number(span.Count-1))
	case span.Long:
		text = "long task: " + text
	}
	if inside := bar.Intersect(t.axis.Rect).Inset(4, 0); inside.W > 24 && bar.H >= 11 {
		s.Label(inside, text, ui.Font{Size: 11, Bold: alarming}, ink)
	}
	region := t.region(fmt.Sprint("span ", job.ID), bar)
	region.Tip = text + ", " + words.Duration(span.To-span.From)
	region.Click = func() {
		if !t.dragged {
			s.Select(job.ID)
		}
	}
	s.Add(region)
}
