package browser

import (
	"time"

	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// hiddenWakeUps is how often the timers of a hidden tab may run.
// Departure: Chromium later cuts that to once a minute, for timers that have been set by timers.
const hiddenWakeUps = time.Second

// handleTab takes the input that goes to the browser around the page, and reports whether it was of that sort.
func (w *window) handleTab(input trace.UserInput) bool {
	switch input.Type {
	case trace.Resize:
		if width, height := int(input.X), int(input.Y); pipeline.CheckViewport(width, height) == nil {
			w.pipeline.Resize(width, height)
		}
	case trace.HideTab, trace.ShowTab:
		w.setHidden(input.Type == trace.HideTab)
	case trace.GoBack:
		w.goThroughHistory(-1, "back")
	case trace.GoForward:
		w.goThroughHistory(+1, "forward")
	default:
		return false
	}
	return true
}

// https://html.spec.whatwg.org/multipage/interaction.html#update-the-visibility-state
func (w *window) setHidden(hidden bool) {
	if hidden == w.hidden {
		return
	}
	w.input.SetTabFocus(!hidden)
	if w.hidden = hidden; hidden {
		w.pacer.Pause()
		w.tasks.Throttle(hiddenWakeUps)
	} else {
		w.pacer.Resume()
		w.tasks.Throttle(0)
	}
	w.events.Dispatch(w.document.Node, events.Init{Type: "visibilitychange", Bubbles: true})
}

func (w *window) goThroughHistory(delta int, verb string) {
	if !w.history.Go(delta) {
		w.tracer.Gap(trace.Gap{Kind: trace.NoHistory, Via: "action", Subject: verb})
	}
}
