package player

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

const (
	// longestDelay is the longest, in wall time, that input may wait for the cursor to reach it.
	longestDelay = 250 * time.Millisecond
	// quickReplay is the most events that are replayed only to make input land at a paused cursor
	// rather than a few milliseconds after it.
	quickReplay = 100_000
)

// given is a piece of input, and where the cursor was when the user gave it.
type given struct {
	program.TimedInput
	cursor history.Cursor
	time   time.Duration
}

// Send gives the page input at the cursor. If the simulation is well past that, what came after
// the cursor is dropped, and the run goes on from there. A move of the pointer never does that,
// nor a modifier key, which is more likely the start of one of the window's own shortcuts.
func (p *Player) Send(input trace.UserInput) {
	slight := input.Type == trace.PointerMove || slices.Contains([]string{"Shift", "Control", "Alt", "Meta"}, input.Key)
	if p.Held() && !slight {
		p.Play()
	}
	past := p.inPast()
	if slight && (past || !p.playing) || p.run.over() && p.Finished() {
		return
	}
	if past {
		p.fork()
	}
	// The clock is not shown running while nothing happens, but the page sees that time has passed.
	p.time, p.idleFor = p.time+p.idleFor, 0
	timed := program.TimedInput{Time: p.time + 1, Input: input}
	if n := len(p.inputs); n > 0 {
		timed.Time = max(timed.Time, p.inputs[n-1].Time+1)
	}
	if !p.run.send(timed) {
		return
	}
	p.inputs = append(p.inputs, given{timed, p.cursor, p.time})
	if !slight {
		p.forgetRaces()
	}
	if !p.playing {
		p.goal, p.goalFrom = p.showInput, p.time
	}
}

func (p *Player) inPast() bool {
	switch {
	case p.Replaying() || p.opening:
		return false
	case p.run.over() || p.cursor < p.frontier:
		return true
	case !p.playing && p.cursor < p.shown.Last() && p.cursor < quickReplay:
		return true
	case !p.playing:
		return p.run.reached() > p.time+longestDelay
	}
	return p.run.reached() > p.time+p.idleFor+p.Speed.scale(longestDelay)
}

// fork starts the run again, with the input that came before the cursor.
func (p *Player) fork() {
	p.inputs = slices.DeleteFunc(p.inputs, func(in given) bool { return in.cursor > p.cursor || in.time > p.time })
	config := p.config
	for _, in := range p.inputs {
		config.Inputs = append(config.Inputs, in.TimedInput)
	}
	p.Close()
	p.echo.fork(p.cursor, p.frontier)
	p.run, p.frontier = start(config), p.cursor
}

// showInput moves a paused cursor on to where the latest input has joined its queue.
func (p *Player) showInput() bool {
	at := p.inputs[len(p.inputs)-1].Time
	if p.Running() && (p.run.status.Inputs < p.run.sent || p.run.reached() <= at) {
		return false
	}
	for c := p.cursor + 1; c <= p.shown.Last() && p.shown.Time(c) <= at; c++ {
		if kind := p.shown.Event(c).Kind; kind == trace.Input || kind == trace.Enqueue {
			p.moveTo(c)
		}
	}
	return true
}
