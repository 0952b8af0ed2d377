package clock

import "strings"

// A Way is one answer to a choice.
type Way struct {
	// Fact is what happens. Subject and Other name what it happens to, in plain words.
	Fact           Fact
	Subject, Other string
	// Varies is the freedom that the way uses. The usual way has none.
	Varies string
	// MootUnless is a topic, if the way changes nothing in a run that does not observe it.
	MootUnless string
}

// The freedoms that a search can be limited to.
const (
	VaryIO     = "io"
	VaryTimers = "timers"
	VaryFrames = "frames"
	VaryTasks  = "tasks"
)

// Freedoms returns them all.
func Freedoms() []string { return []string{VaryIO, VaryTimers, VaryFrames, VaryTasks} }

// Mute is the topic of work that no script can observe.
const Mute = "nothing"

// WorkerTopic is when a worker's own tasks run. It is observed by a worker that prints, or has tasks from two
// sources. For any other, a late task is the same as a late answer.
const WorkerTopic = "worker"

// A Fact is a kind of thing that may happen at a choice.
type Fact uint8

// The facts. Their sentences say what they mean.
const (
	CameFirst Fact = iota
	CameBefore
	CameOnTime
	CameLate
	NothingCame
	CameAfter
	WentOn
	Paused
	StillRunning
	BeatImmediates
	StartedSlowly
	StartedQuickly
	SetAtOnce
	SetLater
	KeptPace
	AlreadyDue
	WasDue
	NotDueYet
)

var sentences = [...]string{
	CameFirst:      "{subject} came first",
	CameBefore:     "{subject} came before {other}",
	CameOnTime:     "{subject} came on time",
	CameLate:       "{subject} came late",
	NothingCame:    "what was late was still on its way",
	CameAfter:      "{subject} came next after {other}",
	WentOn:         "{subject} went straight on to {other}",
	Paused:         "{subject} paused before {other}",
	StillRunning:   "{subject} was still running",
	BeatImmediates: "{subject} ended before the immediates ran",
	StartedSlowly:  "a millisecond passed before the loop started",
	StartedQuickly: "the loop started within the timer's millisecond",
	SetAtOnce:      "{subject} was set with no delay",
	SetLater:       "the clock passed {other} more before {subject} was set",
	KeptPace:       "the loop kept its usual pace",
	AlreadyDue:     "the loop was slow, so {subject} was already due",
	WasDue:         "{subject} was due",
	NotDueYet:      "the loop was quick, so {subject} was not due yet",
}

// The names of the subjects that are not a task.
const (
	TheFrame  = "the frame"
	TheWorker = "the worker"
	TheInput  = "the user's next input"
)

// String says in plain words what happens: "the frame came before the timer".
func (w Way) String() string {
	before, after, hasOther := strings.Cut(sentences[w.Fact], "{other}")
	fill := func(part string) string { return strings.Replace(part, "{subject}", w.Subject, 1) }
	if !hasOther {
		return fill(before)
	}
	return fill(before) + w.Other + fill(after)
}
