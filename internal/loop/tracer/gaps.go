package tracer

import (
	"slices"

	"github.com/frameloop/frameloop/trace"
)

// maxGaps bounds the list, since a page that polls can ask for any number of URLs.
// Minor gaps are counted apart, so that they never crowd out one that decides a verdict.
const maxGaps = 100

// Gap adds to the list of what the run left out, and tells the user the first time.
func (t *Tracer) Gap(gap trace.Gap) {
	if t.QuietGap(gap) {
		t.Emit(trace.Event{Kind: trace.Hint, Name: string(gap.Kind), Pos: gap.Pos}.Saying(gap.Message()))
	}
}

// QuietGap is Gap for one that an error will speak for. It reports whether the list grew.
func (t *Tracer) QuietGap(gap trace.Gap) bool {
	alike := 0
	for _, known := range t.gaps {
		if known == gap || gap.Kind == trace.Unsimulated && known.Kind == gap.Kind && known.Via == gap.Via && known.Subject == gap.Subject {
			return false
		}
		if known.Minor == gap.Minor && (known.Kind == trace.Unsimulated) == (gap.Kind == trace.Unsimulated) {
			alike++
		}
	}
	if alike == maxGaps {
		return false
	}
	t.gaps = append(t.gaps, gap)
	return true
}

// Gaps returns what the run's threads have left out so far.
func (t *Tracer) Gaps() []trace.Gap { return slices.Clone(t.gaps) }

// Unsimulated lists a feature that has no effect here, at the first place that uses it.
func (t *Tracer) Unsimulated(via, name string, pos trace.Position) {
	t.QuietGap(trace.Gap{Kind: trace.Unsimulated, Via: via, Subject: name, Pos: pos, Minor: true})
}
