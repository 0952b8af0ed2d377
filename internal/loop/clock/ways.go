package clock

import (
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A Way is one answer to a choice.
type Way struct {
	// Fact is what happens. Subject and Other name what it happens to.
	Fact           Fact
	Subject, Other Label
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

// The facts. Their sentences in the catalogue say what they mean.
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
	CameFirst:      "way.came-first",
	CameBefore:     "way.came-before",
	CameOnTime:     "way.came-on-time",
	CameLate:       "way.came-late",
	NothingCame:    "way.nothing-came",
	CameAfter:      "way.came-after",
	WentOn:         "way.went-on",
	Paused:         "way.paused",
	StillRunning:   "way.still-running",
	BeatImmediates: "way.beat-immediates",
	StartedSlowly:  "way.started-slowly",
	StartedQuickly: "way.started-quickly",
	SetAtOnce:      "way.set-at-once",
	SetLater:       "way.set-later",
	KeptPace:       "way.kept-pace",
	AlreadyDue:     "way.already-due",
	WasDue:         "way.was-due",
	NotDueYet:      "way.not-due-yet",
}

// Message says what happens: "the frame came before the timer".
func (w Way) Message() words.Message {
	return words.Say(sentences[w.Fact]).Phrase("subject", w.Subject.message()).Phrase("other", w.Other.message())
}

// A Label names what a choice is about. With no Noun it is just the Name.
type Label struct {
	Noun Noun
	Name string
	// Line is where it was asked for, or 0.
	Line int32
}

// A Noun is the ID of a phrase in the catalogue.
type Noun string

// The nouns. Those whose phrase has a place for a name need one.
const (
	TheFrame              Noun = "way.noun.frame"
	TheWorker             Noun = "way.noun.worker"
	TheWorkerStart        Noun = "way.noun.worker-start"
	TheProcessStart       Noun = "way.noun.process-start"
	TheInput              Noun = "way.noun.input"
	TheBrowser            Noun = "way.noun.browser"
	TheParser             Noun = "way.noun.parser"
	TheNextScript         Noun = "way.noun.next-script"
	TheNextDeferredScript Noun = "way.noun.next-deferred-script"
	TheTimer              Noun = "way.noun.timer"
	TheTimerOf            Noun = "way.noun.timer-of"
	TheMessage            Noun = "way.noun.message"
	TheBody               Noun = "way.noun.body"
	TheResponse           Noun = "way.noun.response"
	TheIdleCallback       Noun = "way.noun.idle-callback"
	TheCallback           Noun = "way.noun.callback"
	TheTask               Noun = "way.noun.task"
)

func (l Label) message() words.Message {
	m := words.Say(string(l.Noun))
	switch {
	case l == Label{}:
	case l.Noun == "":
		m = words.Verbatim(l.Name)
	case l.Noun == TheTask:
		m = m.Phrase("name", trace.ViaLabel(trace.Task, l.Name))
	default:
		m = m.Text("name", l.Name)
	}
	if l.Line > 0 {
		m = words.Say("way.at-line").Phrase("subject", m).Int("line", int(l.Line))
	}
	return m
}
