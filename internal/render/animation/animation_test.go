package animation

import (
	"fmt"
	"slices"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A stage makes frames by hand, and logs the events of the element whose ID is a.
type stage struct {
	element  *dom.Node
	engine   *style.Engine
	timeline *Timeline
	now      float64
	events   []string
}

func newStage(t *testing.T, page string) *stage {
	t.Helper()
	doc := dom.NewDocument()
	s := &stage{engine: style.NewEngine(doc, style.Options{Width: 800, Height: 600})}
	s.timeline = NewTimeline(s.engine, Host{
		Now: func() float64 { return s.now }, RequestFrame: func() {},
		Size: func(style.Target) (width, height float64) { return 10, 10 },
	})
	if _, err := markup.NewParser(doc, "page.html", "<!doctype html>"+page).Next(); err != nil {
		t.Fatal(err)
	}
	s.element = doc.ElementByID("a")
	s.frame(0)
	return s
}

func (s *stage) frame(now float64) style.Result {
	s.now = now
	s.timeline.Tick()
	for _, e := range s.timeline.TakeEvents() {
		s.events = append(s.events, fmt.Sprintf("%s %.6g at %g", e.Type, e.Elapsed, now))
	}
	defer s.timeline.Commit()
	return s.engine.Update()
}

func (s *stage) expect(t *testing.T, now float64, property, want string) {
	t.Helper()
	s.frame(now)
	if got := style.Of(s.element).Get(property).String(); got != want {
		t.Errorf("%s at %g is %s, want %s", property, now, got, want)
	}
}

func TestReversedTransitionTakesOnlyAsLongAsItHadRun(t *testing.T) {
	s := newStage(t, "<style>p{top:0;transition:top 1s linear} .on{top:100px}</style><p id=a>")
	s.element.SetAttr("class", "on")
	s.expect(t, 100, "top", "0px")
	s.element.SetAttr("class", "")
	s.expect(t, 500, "top", "40px")
	s.expect(t, 600, "top", "30px")
	s.expect(t, 900, "top", "0px")
	want := []string{
		"transitionrun 0 at 500", "transitionstart 0 at 500", "transitioncancel 400 at 600",
		"transitionrun 0 at 600", "transitionstart 0 at 600", "transitionend 400 at 900",
	}
	if !slices.Equal(s.events, want) {
		t.Errorf("got %q", s.events)
	}
}

func TestAnimationComesToRest(t *testing.T) {
	s := newStage(t, "<style>@keyframes k{to{font-size:20px}} p{font-size:10px;width:1em;animation:k 1s linear .5s 2 alternate}</style><p id=a><p>")
	if result := s.frame(250); result.Restyled != 0 {
		t.Errorf("restyled %d elements during the delay", result.Restyled)
	}
	s.expect(t, 1000, "width", "15px")
	s.expect(t, 1750, "width", "17.5px")
	s.expect(t, 2500, "width", "10px")
	if s.timeline.WantsFrame() || s.engine.Dirty() || len(stackOf(style.Target{Element: s.element}).animations) > 0 {
		t.Error("the finished animation is still at work")
	}
}

func TestInheritedTransitionStartsOnce(t *testing.T) {
	s := newStage(t, "<style>div,p{transition:font-size 1s linear} .on{font-size:116px}</style><div><p id=a>")
	s.element.Parent().SetAttr("class", "on")
	for now := 0.0; now <= 1200; now += 100 {
		s.frame(now)
	}
	s.expect(t, 1300, "font-size", "116px")
	if len(s.events) != 6 {
		t.Errorf("got %q, want three events for each element", s.events)
	}
}

func TestRemovedElementStopsItsAnimation(t *testing.T) {
	s := newStage(t, "<style>@keyframes k{to{top:1px}} p{animation:k 1s infinite}</style><p id=a>")
	s.frame(100)
	s.element.Remove()
	s.frame(200)
	if want := []string{"animationstart 0 at 100", "animationcancel 100 at 200"}; !slices.Equal(s.events, want) || s.timeline.WantsFrame() {
		t.Errorf("got %q", s.events)
	}
}
