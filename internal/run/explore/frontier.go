package explore

import (
	"math/bits"
	"slices"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A runLog is what a walk learns from one run.
type runLog struct {
	schedule clock.Schedule
	options  Options
	reasons  words.List
	forks    []fork // the choices after the schedule's last turn
	observed map[string]bool
	asked    int
	steps    int
	threads  uint64 // a digest of which thread printed each line
}

type fork struct {
	at int
	trace.Decision
}

func newRunLog(schedule clock.Schedule, options Options) *runLog {
	return &runLog{schedule: schedule, options: options, observed: map[string]bool{"": true}, steps: stepsPerRun}
}

func (l *runLog) observe(e trace.Event) {
	switch e.Kind {
	case trace.Observed:
		l.observed[e.Name] = true
	case trace.Console, trace.Error:
		// Threads' histories leave open how their lines interleave.
		l.threads = clock.Digest(l.threads, uint64(e.Thread))
		if e.Thread > 0 {
			l.observed[clock.WorkerTopic] = true
		}
	case trace.Worked:
		l.steps += clock.StepsPerReport
	case trace.Choice:
		decision, _ := e.Detail.(trace.Decision)
		if decision.Taken > 0 {
			l.reasons = append(l.reasons, decision.Way(decision.Taken))
		} else if len(l.reasons) == len(l.schedule.Turns) {
			decision.State = clock.Digest(decision.State, l.threads)
			l.forks = append(l.forks, fork{l.asked, decision})
		}
		l.asked++
	}
}

// wants reports whether an option is worth a run. If nothing saw a topic in this run, nothing would in one that only moves it.
func (l *runLog) wants(f fork, option int) bool {
	return slices.Contains(l.options.Vary, f.Varies[option]) && (l.options.Unpruned || l.observed[f.MootUnless[option]])
}

// A branch is a path: another, and one more turn.
type branch struct {
	from *branch // nil for the usual order
	turn clock.Turn
	// oddness sums up how far the turns are from usual. The least odd paths go first.
	oddness, depth int
	ticket         clock.Ticket
}

func (b *branch) turns() []clock.Turn {
	turns := make([]clock.Turn, b.depth)
	for ; b.from != nil; b = b.from {
		turns[b.depth-1] = b.turn
	}
	return turns
}

// A frontier holds the paths that have yet to be run.
type frontier struct {
	clock.Heap[*branch]
	serial uint64
	// expanded holds the states whose other ways are in the frontier, or have been.
	expanded map[uint64]bool
	most     int // paths that there may be runs for
	trimmed  bool
}

func newFrontier(most int) *frontier {
	f := &frontier{expanded: map[uint64]bool{}, most: most}
	f.add(&branch{})
	return f
}

func (f *frontier) add(b *branch) {
	f.serial++
	b.ticket = f.Push(b, clock.Rank{Key: int64(b.oddness)<<32 + int64(b.depth), Serial: f.serial})
}

func (f *frontier) pop() *branch {
	b := f.First()
	f.Remove(b.ticket)
	return b
}

// take removes up to n of the least odd paths. They are equally odd, so nothing that one leads to should go before another.
func (f *frontier) take(n int) []*branch {
	batch := []*branch{f.pop()}
	for len(batch) < n && f.Len() > 0 && f.First().oddness == batch[0].oddness {
		batch = append(batch, f.pop())
	}
	return batch
}

// branch adds the ways that a run did not go, as far as a state that another run has reached.
func (f *frontier) branch(from *branch, log *runLog) {
	repeats := map[string]uint{}
	for _, fork := range log.forks {
		if f.expanded[fork.State] && !log.options.Unpruned {
			break
		}
		f.expanded[fork.State] = true
		for option := 1; option < len(fork.Options); option++ {
			if !log.wants(fork, option) {
				continue
			}
			// Late arrivals are behind most real races. A way that a loop offers again and again seldom shows more than it first did.
			repeats[fork.Options[option]]++
			oddness := bits.Len(repeats[fork.Options[option]])
			if !fork.Arrival {
				oddness++
			}
			f.add(&branch{from: from, turn: clock.Turn{At: fork.at, Option: option}, oddness: from.oddness + oddness, depth: from.depth + 1})
		}
	}
	if f.Len()/4 > f.most {
		f.trim()
	}
}

// trim forgets the paths that no run is left for.
func (f *frontier) trim() {
	kept := make([]*branch, f.most)
	for i := range kept {
		kept[i] = f.pop()
	}
	f.Heap, f.trimmed = clock.Heap[*branch]{}, true
	for _, b := range kept {
		f.add(b)
	}
}
