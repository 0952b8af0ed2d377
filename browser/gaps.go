package browser

import (
	"slices"

	"github.com/frameloop/frameloop/trace"
)

// Gaps returns what the run has left out so far. The page has run whole only if all of them are minor.
func (p *Page) Gaps() []trace.Gap {
	w := p.window
	gaps := slices.Concat(w.tracer.Gaps(), w.ignored.gaps())
	if w.uncaughts == 0 { // else the error speaks for itself
		gaps = append(gaps, w.engine.BrokenModules()...)
	}
	return gaps
}

// CutOff returns the further gaps that ending the run now would leave: the load event,
// a script on its way, or an action.
func (p *Page) CutOff() []trace.Gap {
	w := p.window
	if !w.loader.loaded {
		return []trace.Gap{{Kind: trace.CutOff}}
	}
	return append(w.scriptsOnTheirWay(), w.user.unfinished()...)
}

func (l *eventLoop) scriptsOnTheirWay() (gaps []trace.Gap) {
	for task := range l.tasks.All {
		switch task.Via {
		case "script", "import":
			gaps = append(gaps, trace.Gap{Kind: trace.CutOff, Via: task.Via, Subject: task.Name})
		case "async script":
			gaps = append(gaps, trace.Gap{Kind: trace.CutOff, Via: "script"})
		}
	}
	for _, w := range l.workers {
		if !w.ran {
			gaps = append(gaps, trace.Gap{Kind: trace.CutOff, Via: "Worker", Subject: w.url})
		}
	}
	return gaps
}
