package explore

import (
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// A Search is a walk whose caller makes the runs. It takes a batch, runs each, and finishes them in order.
type Search struct {
	options Options
	paths   *frontier
	bound   Bound
	// watched says that a test has looked at the screen, so that where each frame falls matters.
	watched               bool
	runs, steps, heaviest int
}

// A Run is one path of a search.
type Run struct {
	branch *branch
	log    *runLog
}

// Schedule returns the ID to run the program under.
func (r Run) Schedule() string { return r.log.schedule.String() }

// Observe takes the run's events, of which output alone may be left out.
func (r Run) Observe(e trace.Event) { r.log.observe(e) }

// LookedAtScreen is the event to give a search when a test waits for a frame, or asks what frames showed.
func LookedAtScreen() trace.Event { return trace.Event{Kind: trace.Observed, Name: screenTopic} }

const screenTopic = "screen"

// NewSearch returns a search that has made no run.
func NewSearch(options Options) (*Search, error) {
	options = options.filled()
	return &Search{options: options, paths: newFrontier(options.MaxRuns), heaviest: stepsPerRun}, options.Validate()
}

// Batch returns runs that may go on at once, or nil if the search is over.
func (s *Search) Batch() (batch []Run) {
	switch {
	case s.paths.Len() == 0:
		if s.paths.trimmed {
			s.bound = RunsBound
		}
	case s.runs >= s.options.MaxRuns:
		s.bound = RunsBound
	case s.steps/1e6 >= s.options.MaxWork:
		s.bound = WorkBound
	default:
		for _, b := range s.paths.take(min(s.options.MaxRuns-s.runs, batchRuns, max(2, batchSteps/s.heaviest))) {
			batch = append(batch, Run{b, newRunLog(clock.Schedule{Slack: s.options.Slack, Watched: s.watched, Turns: b.turns()}, s.options)})
		}
	}
	return batch
}

// Finish adds the ways that a run did not go, and returns the way that it did.
func (s *Search) Finish(r Run) Path {
	log := r.log
	s.runs, s.steps, s.heaviest = s.runs+1, s.steps+log.steps, max(s.heaviest, log.steps)
	switch {
	case log.schedule.Watched != s.watched: // the search has begun again since
	case log.observed[screenTopic] && !s.watched: // the choices so far passed over frames that no script sees
		s.watched, s.paths = true, newFrontier(s.options.MaxRuns)
	default:
		if s.paths.branch(r.branch, log); log.observed[clock.CrowdedTopic] {
			s.bound = CrowdBound
		}
	}
	return Path{Schedule: r.Schedule(), Reasons: log.reasons}
}

// Bound returns what ended a search that is over.
func (s *Search) Bound() Bound { return s.bound }
