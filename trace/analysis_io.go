package trace

import (
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
)

// The findings about a Node script's servers, streams and pool.
const (
	// RequestDelayed is a request that waited more than [LongTaskTime] for the loop.
	RequestDelayed FindingKind = "request-delayed"
	// BackPressureIgnored is writes that went on after write had returned false, until the buffer was far past its mark.
	BackPressureIgnored FindingKind = "back-pressure-ignored"
	// PoolFull is work that waits more than [LongTaskTime] for a thread of the pool.
	PoolFull FindingKind = "pool-full"
)

// A few writes past the mark, such as a large body and then its footer, do no harm.
const (
	ignoredWrites = 4
	overfull      = 2 // times the high-water mark
)

// noteRequestWait takes the start of a job that has been ready since a time, and what last held up its loop.
func (a *Analysis) noteRequestWait(e Event, ready time.Duration, blocker blame) {
	waited := e.Time - ready
	if e.Queue != Poll || waited <= LongTaskTime || e.Via != ViaRequest && e.Via != ViaAccept && e.Via != ViaHTTPRequest {
		return
	}
	pos, behind := e.Pos, words.Say("finding.culprit.other-tasks")
	if blocker.end > ready {
		pos, behind = blocker.pos, blocker.name
	}
	a.report(Finding{Kind: RequestDelayed, Pos: pos, Time: e.Time, Step: a.step, Duration: waited},
		words.Say("servers.finding.request-delayed").Time("time", waited).Phrase("culprit", behind))
}

func (a *Analysis) notePoolWait(e Event) {
	delay, _ := e.Detail.(Delay)
	if wait := delay.Due - delay.Asked - e.Time; e.Work == PoolWork && wait > LongTaskTime {
		a.report(Finding{Kind: PoolFull, Pos: e.Pos, Time: e.Time, Step: a.step, Duration: wait},
			words.Say("pool.finding").Text("via", e.Via).Time("time", wait).Count(delay.Threads))
	}
}

func (a *Analysis) noteBackPressure(e Event) {
	fill, _ := e.Detail.(Fill)
	if fill.Ignored < ignoredWrites || fill.Length <= overfull*fill.HighWaterMark {
		return
	}
	key := findingKey{BackPressureIgnored, e.Pos.File, e.Pos.Line}
	what := words.Say("servers.finding.back-pressure").Text("stream", e.Name).Count(fill.Ignored).
		Phrase("length", fill.Amount(fill.Length)).Phrase("mark", fill.Amount(fill.HighWaterMark))
	found := Finding{Kind: BackPressureIgnored, Pos: e.Pos, Time: e.Time, Step: a.step}
	// Each write is an occurrence, and the one that left most in the buffer is the worst.
	if a.report(found, what); fill.Length > a.fullest[key] {
		if a.fullest == nil {
			a.fullest = map[findingKey]int{}
		}
		kept := &a.findings[a.index[key]]
		found.Count, found.Message, found.Wording = kept.Count, what.String(), what.Pack()
		a.fullest[key], *kept = fill.Length, found
	}
}

// Amount returns a number of the buffer's units, for any language.
func (f Fill) Amount(n int) Message {
	const kb = 1 << 10
	switch {
	case f.Objects:
		return words.Say("servers.amount.objects").Count(n)
	case n < 10*kb:
		return words.Say("servers.amount.bytes").Count(n)
	}
	return words.Say("servers.amount.kilobytes").Count((n + kb/2) / kb)
}
