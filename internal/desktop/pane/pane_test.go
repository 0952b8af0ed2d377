package pane

import (
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/desktop/uitest"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/trace"
)

var bounds = ui.Rect{W: 420, H: 440}

func record(t *testing.T, budget int, source string) *history.History {
	t.Helper()
	h := history.New(budget)
	if _, err := program.Run(program.Config{File: "a.js", Source: source, HasSource: true}, program.Output{Trace: h.Append}); err != nil {
		t.Fatal(err)
	}
	return h
}

// firstOutput is the cursor of the first console line.
func firstOutput(h *history.History) history.Cursor { return h.State(h.Last()).Console[0].Cursor }

func expect(t *testing.T, h *history.History, c history.Cursor, draw func(*Scene), texts ...string) {
	t.Helper()
	canvas := &uitest.Canvas{}
	s := &Scene{UI: &ui.UI{}, Model: panes.Open(h, panes.Viewpoint{Cursor: c})}
	s.Begin(canvas, bounds)
	draw(s)
	for _, text := range texts {
		if shown := canvas.In(bounds); !strings.Contains(shown, text) {
			t.Errorf("%q is not in: %s", text, shown)
		}
	}
}

func TestLongQueuesSayHowMuchIsNotShown(t *testing.T) {
	h := record(t, 0, `for (let i = 0; i < 1000; i++) { queueMicrotask(() => i); setTimeout(function tick() {}) }
		(function down(n) { n ? down(n - 1) : console.log('deep') })(50)`)
	expect(t, h, firstOutput(h), func(s *Scene) { s.Loop(bounds) },
		"Call stack 52", "and 49 more", "Microtasks 1,000", "and 996 more", "Task queues (macrotasks) 1,000", "setTimeout tick")
}

func TestTheTimelineSaysWhenHistoryWasDropped(t *testing.T) {
	h := record(t, 1<<20, "let n = 0; (function frame() { if (++n < 3000) requestAnimationFrame(frame) })()")
	expect(t, h, h.Last(), func(s *Scene) { new(Timeline).Overview(s, ui.Rect{W: 900, H: 20}) }, "History before", "dropped")
}

func TestTheTimelineFindsALongTaskAndItsDroppedFrames(t *testing.T) {
	h := record(t, 0, `setTimeout(() => {
		requestAnimationFrame(() => {});
		for (const end = Date.now() + 200; Date.now() < end; );
		console.log('done') }, 50)`)
	var timeline Timeline
	c := firstOutput(h)
	timeline.Update(panes.Open(h, panes.Viewpoint{Cursor: c}), time.Second)
	expect(t, h, c, func(s *Scene) { timeline.Draw(s, bounds) }, "long task: setTimeout", "dropped")
}

func TestAWheelZoomKeepsThePointUnderThePointer(t *testing.T) {
	h := record(t, 0, "")
	var sent []trace.UserInput
	page := Page{Send: func(input trace.UserInput) { sent = append(sent, input) }}
	at := ui.Point{X: 300, Y: 220}
	for _, e := range []ui.Event{{Kind: ui.MouseMove}, {Kind: ui.Wheel, Modifiers: ui.Command, Scroll: ui.Point{Y: -5}}, {Kind: ui.MouseMove}} {
		e.At = at
		expect(t, h, h.Last(), func(s *Scene) {
			page.Draw(s, bounds, s.Model.Page(), false)
			s.Handle(e)
		}, "nothing on the page")
	}
	if len(sent) != 2 || page.Zoom() < 1.5 || sent[0].X != sent[1].X || sent[0].Y != sent[1].Y {
		t.Errorf("at a zoom of %v, the page was sent %+v", page.Zoom(), sent)
	}
}
