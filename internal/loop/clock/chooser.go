package clock

import (
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A search measures its work in steps. One takes about as long to simulate as a statement does.
const (
	// StepsPerReport is how many steps a [trace.Worked] event stands for.
	StepsPerReport = 100_000
	// StepsPerTask is the work of picking a task, besides a step or so for each that waits.
	StepsPerTask = 150
	// StepsPerFrame is the work of a frame, besides its style, layout and callbacks.
	StepsPerFrame = 500
	stepsPerWay   = 20
	// mostWeighing is how many steps of one run may go on weighing ways. Each pick looks at all
	// that waits, so a crowd of timers would otherwise cost its size squared.
	mostWeighing = 50_000_000
)

// CrowdedTopic is observed by a run whose chooser has stopped asking.
const CrowdedTopic = "crowded"

// LongestStall is how much time may pass between two timers that one of Node's callbacks sets.
const LongestStall = 3 * time.Millisecond

// A Chooser answers wherever a real engine may go more than one way. A nil
// Chooser always takes the usual way, and so a host asks only if Open says so.
type Chooser struct {
	// Situation returns a digest of what is waiting, and for when. The host sets it.
	Situation func() uint64

	schedule Schedule
	asked    int
	emit     func(trace.Event)
	observed map[string]bool
	worded   map[Way]wording
	// A thread's scripts are in one state after the same tasks in the same order, whatever choices led there.
	// So history digests each thread's tasks, and recent only the choices since the last began.
	threads         map[uint64]threadHistory
	history, recent uint64
	steps, weighed  int
	err             error
}

// NewChooser returns a chooser that follows a schedule, and emits what a search needs to know of the run.
func NewChooser(schedule Schedule, emit func(trace.Event)) *Chooser {
	return &Chooser{schedule: schedule, emit: emit, observed: map[string]bool{}, worded: map[Way]wording{}, threads: map[uint64]threadHistory{}}
}

// Open reports whether any way but the usual one may be taken.
func (c *Chooser) Open() bool { return c != nil }

// Asking reports whether the chooser is open, and still wants to hear of other ways.
func (c *Chooser) Asking() bool { return c != nil && c.weighed < mostWeighing }

// Slack returns how late a timer or a task may be.
func (c *Chooser) Slack() time.Duration { return c.schedule.Slack }

// Watched reports whether a test looks at the screen, and so sees frames that no script does.
func (c *Chooser) Watched() bool { return c != nil && c.schedule.Watched }

// Choose returns the index of the way to go. The first is the usual one.
func (c *Chooser) Choose(ways ...Way) int { return c.decide(ways, false) }

func (c *Chooser) decide(ways []Way, arrival bool) int {
	if !c.Asking() || len(ways) < 2 {
		return 0
	}
	d := trace.Decision{Arrival: arrival, State: Digest(c.history, c.recent)}
	if c.Situation != nil {
		d.State = Digest(d.State, c.Situation())
	}
	if turns := c.schedule.Turns; len(turns) > 0 && turns[0].At == c.asked {
		d.Taken, c.schedule.Turns = turns[0].Option, turns[1:]
	}
	if d.Taken >= len(ways) {
		c.err = words.Say("options.schedule-misfit").Int("choice", c.asked+1).Int("ways", len(ways)).Err()
		d.Taken = 0
	}
	for _, way := range ways {
		said := c.word(way)
		d.Ways, d.Options = append(d.Ways, said.message), append(d.Options, said.english)
		d.MootUnless, d.Varies = append(d.MootUnless, way.MootUnless), append(d.Varies, way.Varies)
		d.State = Digest(d.State, uint64(way.Fact))
	}
	c.asked++
	c.recent = Digest(c.recent, uint64(ways[0].Fact), uint64(d.Taken))
	c.emit(trace.Event{Kind: trace.Choice, Detail: d})
	c.Weigh(stepsPerWay * len(ways))
	return d.Taken
}

type wording struct {
	message words.Message
	english string
}

// word puts a way into words once, since a run offers the same few again and again.
func (c *Chooser) word(way Way) wording {
	said, known := c.worded[way]
	if !known {
		said.message = way.Message()
		said.english = said.message.String()
		c.worded[way] = said
	}
	return said
}

// Ran says that a task begins which a script could notice. Runs with one history must give it one ID.
func (c *Chooser) Ran(thread, id uint64) {
	before := c.threads[thread]
	c.rewrite(thread, threadHistory{ordered: Digest(before.ordered+before.unordered, id), earlier: [2]uint64{before.ordered, before.unordered}, last: id})
}

// Unnoticed says that a task has ended which ran none of the script. Between two tasks that do, the order of such ones is no part of the history.
func (c *Chooser) Unnoticed(thread, id uint64) {
	if h := c.threads[thread]; h.last == id {
		c.rewrite(thread, threadHistory{ordered: h.earlier[0], unordered: h.earlier[1] + Digest(id)})
	}
}

// A threadHistory digests a thread's tasks, and keeps what it was before the last began.
type threadHistory struct {
	ordered, unordered, last uint64
	earlier                  [2]uint64
}

func (c *Chooser) rewrite(thread uint64, h threadHistory) {
	before := c.threads[thread]
	c.threads[thread] = h
	c.history, c.recent = c.history-before.ordered-before.unordered+h.ordered+h.unordered, 0
}

// Observe says that a script can tell when a topic happens.
func (c *Chooser) Observe(topic string) {
	if c != nil && !c.observed[topic] {
		c.observed[topic] = true
		c.emit(trace.Event{Kind: trace.Observed, Name: topic})
	}
}

// Observed reports whether Observe has been called for a topic.
func (c *Chooser) Observed(topic string) bool { return c != nil && c.observed[topic] }

// Weigh counts steps of the work of finding ways.
func (c *Chooser) Weigh(steps int) {
	if c.weighed += steps; !c.Asking() {
		c.Observe(CrowdedTopic)
	}
	c.Spend(steps)
}

// Spend counts steps of the program's own work.
func (c *Chooser) Spend(steps int) {
	if c == nil {
		return
	}
	for c.steps += steps; c.steps >= StepsPerReport; c.steps -= StepsPerReport {
		c.emit(trace.Event{Kind: trace.Worked})
	}
}

// Err reports a schedule that asked for a way that the program did not offer.
func (c *Chooser) Err() error {
	if c == nil {
		return nil
	}
	return c.err
}

// Digest mixes numbers into one, which depends on their order.
func Digest(numbers ...uint64) (digest uint64) {
	for _, n := range numbers {
		digest = (digest + n + 1) * 0x9e3779b97f4a7c15
		digest = (digest ^ digest>>29) * 0xbf58476d1ce4e5b9
		digest ^= digest >> 32
	}
	return digest
}
