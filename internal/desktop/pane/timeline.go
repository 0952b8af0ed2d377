package pane

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/panes"
)

const (
	rulerHeight = 16
	barHeight   = 18
)

var tiny = ui.Font{Size: 11}

// axis maps a stretch of time onto a rectangle.
type axis struct {
	ui.Rect
	panes.Stretch
}

func (a axis) x(t time.Duration) float64 { return a.X + (float64(t)-a.From)/a.Length*a.W }

func (a axis) time(x float64) time.Duration { return time.Duration(a.From + (x-a.X)/a.W*a.Length) }

// between is the part of the axis from one time to another, and never too thin to see.
func (a axis) between(from, to time.Duration) ui.Rect {
	left, right := max(a.x(from), a.X-8), min(a.x(to), a.Right()+8)
	return ui.Rect{X: left, Y: a.Y, W: max(1.5, right-left), H: a.H}
}

// Overview draws the whole run as a thin bar to drag along.
func (t *Timeline) Overview(s *Scene, r ui.Rect) {
	s.Lead(&r, s.Model.OverviewWarning(), ui.Small, s.Theme.Warning, 12)
	track := r.Inset(6, 0).Centered(max(1, r.W-12), 8)
	overview := s.Model.Overview(track.W)
	a := axis{track, overview.Stretch}
	scrub := func(e ui.Event) { t.Scrub(a.time(e.At.X)) }
	s.Add(ui.Region{Name: "overview", Rect: r, Cursor: ui.Hand, Tip: overview.Tip, Press: scrub, Drag: scrub})
	s.Fill(track, 2, s.Theme.Border)
	for _, bar := range overview.Bars {
		color := s.Theme.Of(bar.Role)
		if bar.Alarming {
			color = s.Theme.Danger
		}
		s.Fill(a.between(bar.From, bar.To), 0, color)
	}
	knob := ui.Rect{X: a.x(s.Model.Time), Y: a.Center().Y}.Centered(14, 14)
	s.Fill(knob, 7, s.Theme.Panel)
	s.Stroke(knob, 7, 3, s.Theme.Text)
}

// Draw draws the stretch around the cursor: nested bars between the vsync lines.
func (t *Timeline) Draw(s *Scene, r ui.Rect) {
	timeline := s.Model.Timeline(t.shown, r.W)
	if timeline.Hint != "" {
		s.Hint(r, timeline.Hint)
		return
	}
	t.axis = axis{r, t.shown}
	s.Clipped(r, func() {
		s.Add(t.region("timeline", r))
		places := t.placeBars(timeline)
		t.drawVsyncs(s, timeline, places)
		t.drawRuler(s, timeline.Ruler)
		for i, bar := range timeline.Bars {
			t.drawBar(s, places[i], bar)
		}
		x := t.axis.x(s.Model.Time)
		top := r.Y + rulerHeight - 3
		s.Fill(ui.Rect{X: x - 1, Y: top, W: 2, H: r.H}, 0, s.Theme.Text)
		s.Polygon(s.Theme.Text, ui.Point{X: x - 5, Y: top}, ui.Point{X: x + 5, Y: top}, ui.Point{X: x, Y: top + 6})
	})
}

func (t *Timeline) drawRuler(s *Scene, ticks []panes.Mark) {
	a := t.axis
	for _, tick := range ticks {
		x, color := a.x(tick.From), s.Theme.Of(tick.Role)
		s.Fill(ui.Rect{X: x, Y: a.Y + rulerHeight - 6, W: 1, H: 6}, 0, color)
		if x+4+s.Width(tick.Label, tiny) < a.Right() {
			s.Text(tick.Label, ui.Point{X: x + 4, Y: a.Y + rulerHeight/2 - 1}, tiny, color)
		}
	}
}

func (t *Timeline) drawVsyncs(s *Scene, timeline panes.Timeline, bars []ui.Rect) {
	a := t.axis
	a.CutTop(rulerHeight)
	// label writes along the bottom, unless a bar is in the way.
	label := func(mark panes.Mark) {
		r := a.between(mark.From, mark.To).Intersect(a.Rect)
		r = r.CutBottom(14).Inset(4, 0)
		box := ui.Rect{X: r.X, Y: r.Y, W: s.Width(mark.Label, tiny), H: r.H}
		if mark.Label != "" && box.W <= r.W && !slices.ContainsFunc(bars, func(b ui.Rect) bool { return !b.Intersect(box).Empty() }) {
			s.Label(r, mark.Label, tiny, s.Theme.Of(mark.Role))
		}
	}
	for _, run := range timeline.Dropped {
		s.Fill(a.between(run.From, run.To), 0, ui.Mix(s.Theme.Panel, s.Theme.Of(run.Role), 0.18))
		label(run)
	}
	for _, vsync := range timeline.Vsyncs {
		line, opacity := ui.Rect{X: a.x(vsync.From), Y: a.Y, W: 1, H: a.H}, 0.55
		if vsync.Role == colors.Danger { // it stops short of its run's label
			line.H, opacity = a.H-14, 0.5
		}
		s.Fill(line, 0, ui.Fade(s.Theme.Of(vsync.Role), opacity))
		label(vsync)
	}
}

func (t *Timeline) placeBars(timeline panes.Timeline) []ui.Rect {
	a := t.axis
	a.CutTop(rulerHeight + 2)
	height := ui.Clamp(math.Floor(a.H/float64(timeline.Rows)), 4, barHeight)
	places := make([]ui.Rect, len(timeline.Bars))
	for i, bar := range timeline.Bars {
		places[i] = a.between(bar.From, bar.To)
		places[i].Y, places[i].H = a.Y+float64(bar.Depth)*height, height-1
	}
	return places
}

func (t *Timeline) drawBar(s *Scene, r ui.Rect, bar panes.Bar) {
	color, ink := s.Theme.Of(bar.Role), s.Theme.Text
	if bar.Ahead {
		color, ink = ui.Mix(s.Theme.Panel, color, 0.5), s.Theme.Muted
	}
	if r.W < 5 {
		if bar.Alarming {
			color = s.Theme.Danger
		}
		s.Fill(r, 0, color)
		return
	}
	r.W--
	s.Fill(r, 2, ui.Mix(s.Theme.Panel, color, 0.26))
	switch {
	case bar.Selected:
		s.Stroke(r, 2, 2, s.Theme.Text)
	case bar.Alarming:
		s.Stroke(r, 2, 2, s.Theme.Danger)
	default:
		s.Stroke(r, 2, 1, color)
	}
	if inside := r.Intersect(t.axis.Rect).Inset(4, 0); inside.W > 24 && r.H >= 11 {
		s.Label(inside, bar.Label, ui.Font{Size: 11, Bold: bar.Alarming}, ink)
	}
	region := t.region(fmt.Sprint("span ", bar.Job), r)
	region.Tip, region.Click = bar.Tip, func() {
		if !t.dragged {
			s.Select(bar.Job)
		}
	}
	s.Add(region)
}
