package trace

import (
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
)

// A Finding is something in a run that a user of the page would notice, or
// that its author is unlikely to have meant. Repeats from one line are one finding.
type Finding struct {
	Kind FindingKind
	// Pos is the code to change.
	Pos Position
	// Time and Step place the worst occurrence. Step is an index among the run's events.
	Time time.Duration
	Step int
	// Duration is the size of the worst occurrence, if its kind has one.
	Duration time.Duration
	// Count is the number of occurrences.
	Count int
	// Message says what happened at the worst occurrence.
	Message string
	// Wording is the message behind Message. [Finding.What] reads it.
	Wording words.Packed
}

// What returns Message, for any language.
func (f Finding) What() Message { return f.Wording.Or(f.Message) }

// Summary returns what String does, for any language.
func (f Finding) Summary() Message { return f.Pos.Locate(f.What().At(string(f.Kind))) }

// String returns "file:line:column: kind: message".
func (f Finding) String() string {
	f.Wording = "" // the caller may have changed Message
	return f.Summary().String()
}

// A FindingKind names a kind of [Finding].
type FindingKind string

// The kinds of finding. Later releases may add more.
const (
	// LongTask is a task that, with its microtasks, ran for more than [LongTaskTime].
	LongTask FindingKind = "long-task"
	// DroppedFrames is work that kept the page from drawing frames that it wanted.
	DroppedFrames FindingKind = "dropped-frames"
	// MicrotaskStarvation is a chain of microtasks that held up the loop.
	MicrotaskStarvation FindingKind = "microtask-starvation"
	// LayoutThrashing is a task that forced layout again and again.
	LayoutThrashing FindingKind = "layout-thrashing"
	// NeverPainted is text that a script replaced before any frame had shown it.
	NeverPainted FindingKind = "never-painted"
	// TimerClamped is a nested timer whose delay the browser raised to 4 ms.
	TimerClamped FindingKind = "timer-clamped"
	// TimerLate is a timer that ran more than [LongTaskTime] after it was due.
	TimerLate FindingKind = "timer-late"
	// UnhandledRejection is a rejected promise that nothing handled.
	UnhandledRejection FindingKind = "unhandled-rejection"
	// NeverResumed is an async function that is still paused when nothing is left to run. See [Analysis.SetIdle].
	NeverResumed FindingKind = "never-resumed"
)

// LongTaskTime is the longest that a task can take without being long.
// See https://w3c.github.io/longtasks/#long-task.
const LongTaskTime = 50 * time.Millisecond

// Advice says what to do about a finding of this kind.
func (k FindingKind) Advice() string { return k.Remedy().String() }

// Remedy returns Advice, for any language.
func (k FindingKind) Remedy() Message {
	switch k {
	case LongTask:
		return words.Say("finding.advice.long-task")
	case DroppedFrames:
		return words.Say("finding.advice.dropped-frames")
	case MicrotaskStarvation:
		return words.Say("finding.advice.microtask-starvation")
	case LayoutThrashing:
		return words.Say("finding.advice.layout-thrashing")
	case NeverPainted:
		return words.Say("finding.advice.never-painted")
	case TimerClamped:
		return words.Say("finding.advice.timer-clamped")
	case RequestDelayed:
		return words.Say("servers.advice.request-delayed")
	case BackPressureIgnored:
		return words.Say("servers.advice.back-pressure")
	case PoolFull:
		return words.Say("pool.advice")
	case TimerLate:
		return words.Say("finding.advice.timer-late")
	case UnhandledRejection:
		return words.Say("finding.advice.unhandled-rejection")
	case NeverResumed:
		return words.Say("promise.finding.advice")
	}
	return Message{}
}

// Stats sums up how smoothly a run went. Times are virtual: they come from a
// cost model, and are not measurements of a device.
type Stats struct {
	// Painted counts the frames that put a new picture on the screen, and
	// Dropped the ones that the page wanted and missed.
	Painted, Dropped int
	// LongestTask is the main thread's longest task, with its microtasks.
	LongestTask time.Duration
	// InputDelay is the longest time from an input to the end of the frame that
	// answered it, or to the end of its listeners if they needed no frame.
	InputDelay time.Duration
}
