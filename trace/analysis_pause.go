package trace

import (
	"maps"
	"slices"

	"github.com/frameloop/frameloop/internal/view/words"
)

// pauses follows the main thread's async functions that wait at an await.
type pauses struct {
	waiting map[PauseID]Finding
	idle    bool
	// drained says that Node is ending for want of work, and not by process.exit() or an error.
	drained bool
}

// SetIdle says whether the program has nothing left to run. Only then is a function that is still paused a finding.
func (a *Analysis) SetIdle(idle bool) { a.pauses.idle = idle }

func (a *Analysis) notePause(e Event) {
	reaction, _ := e.Detail.(Reaction)
	switch {
	case e.Kind == Pause && e.Via == "await":
		what := words.Say("promise.finding.function").Text("name", e.Name)
		if reaction.TopLevel {
			what = words.Say("promise.finding.module")
		} else if e.Name == "" {
			what = words.Say("promise.finding.anonymous")
		}
		if a.pauses.waiting == nil {
			a.pauses.waiting = map[PauseID]Finding{}
		}
		a.pauses.waiting[reaction.Pause] = Finding{Kind: NeverResumed, Pos: e.Pos, Time: e.Time, Step: a.step, Wording: what.Pack()}
	case e.Kind == Enqueue && reaction.Pause != 0:
		delete(a.pauses.waiting, reaction.Pause)
	case e.Kind == Start && e.Work == Task && e.Via == "exit":
		a.pauses.drained = true
	}
}

// stranded returns the findings of the functions that nothing is left to resume.
func (a *Analysis) stranded() []Finding {
	if onNode := a.device.Hz == 0; !a.pauses.idle || onNode && !a.pauses.drained {
		return nil
	}
	var counted Analysis
	for _, id := range slices.Sorted(maps.Keys(a.pauses.waiting)) {
		f := a.pauses.waiting[id]
		counted.report(f, f.What())
	}
	return counted.findings
}
