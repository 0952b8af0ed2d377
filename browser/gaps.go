package browser

import (
	"maps"
	"slices"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Gaps returns what the run has left out so far. The page has run whole only if all of them are minor.
func (p *Page) Gaps() []trace.Gap {
	w := p.window
	gaps := w.tracer.Gaps()
	for _, each := range w.windows() {
		gaps = append(gaps, each.ignored.gaps()...)
	}
	if w.uncaughts == 0 { // else the error speaks for itself
		gaps = append(gaps, w.modules.Broken()...)
	}
	return gaps
}

// Remaining says in plain words what the page has left to do, or returns "".
func (p *Page) Remaining() string { return p.Left().String() }

// Left is the message behind [Page.Remaining].
func (p *Page) Left() trace.Message {
	w := p.window
	counts := map[string]int{"requestAnimationFrame": w.animationFrames.Len()}
	for task := range w.tasks.All {
		if task.Queue != trace.Frames {
			counts[task.Via]++
		}
	}
	var parts []words.Message
	for _, via := range slices.Sorted(maps.Keys(counts)) {
		if counts[via] > 0 {
			parts = append(parts, words.Say("left.tasks").Int("number", counts[via]).Phrase("api", trace.ViaLabel(trace.Task, via)))
		}
	}
	if w.pacer.Wanted() && w.animationFrames.Len() == 0 {
		parts = append(parts, words.Say("left.frame"))
	}
	if slices.ContainsFunc(w.workers, (*worker).working) {
		parts = append(parts, words.Say("left.worker"))
	}
	if !w.user.done() {
		parts = append(parts, words.Say("left.actions"))
	}
	if len(parts) == 0 {
		return words.Message{}
	}
	return words.Say("left.list").Phrase("items", parts...)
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
		case trace.ViaScript, "import":
			gaps = append(gaps, trace.Gap{Kind: trace.CutOff, Via: task.Via, Subject: task.Name})
		case trace.ViaAsyncScript:
			gaps = append(gaps, trace.Gap{Kind: trace.CutOff, Via: trace.ViaScript})
		}
	}
	for _, w := range l.workers {
		if !w.ran {
			gaps = append(gaps, trace.Gap{Kind: trace.CutOff, Via: "Worker", Subject: w.url})
		}
	}
	return gaps
}
