// Package player moves a cursor through a run: it plays, pauses, steps and jumps, keeps the
// simulation just ahead of the cursor, and replays the run when input comes in its past.
package player

import (
	"io"
	"time"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	// historyBytes is about how much of a run is kept.
	historyBytes = 96 << 20
	// lookAhead is how far the simulation runs past the cursor. It is enough to learn which
	// function a queued microtask will run, and too little to be felt as a delay to input.
	lookAhead = 20 * time.Millisecond
	// eventsAhead bounds the same thing in events.
	eventsAhead = 30_000
	// eventsPerUpdate keeps the window responsive while events flood in.
	eventsPerUpdate = 4096
	// longestSearch is how much virtual time a step forward looks through before it gives up.
	longestSearch = time.Minute
	// A simulation is stalled when it has been stalledRatio times slower than real time for longestStall.
	stalledRatio = 1000
	longestStall = time.Second
)

// Options are what a Player needs besides the program.
type Options struct {
	// Stdout and Stderr get each console line once, as the simulation prints it.
	Stdout, Stderr io.Writer
	// Language is that of the hints on Stderr.
	Language words.Language
	// Hold keeps the cursor and the output at the start, until the user plays, steps or gives input.
	Hold bool
	// Breakpoint reports whether to pause at a statement.
	Breakpoint func(trace.Position) bool
}

// Player is one run and a cursor in it.
type Player struct {
	Speed Speed
	// Grain is the size of a step.
	Grain history.Grain

	config  program.Config
	options Options
	run     *run
	// shown is the history on the screen. It is an earlier run's while a replay catches up.
	shown *history.History
	echo  echo

	cursor     history.Cursor
	frontier   history.Cursor // the furthest that the cursor has been
	time       time.Duration  // at the cursor or after it, and not after the next event
	playing    bool
	opening    bool
	openingFor time.Duration
	goal       func() (reached bool) // a move that is waiting for events
	goalFrom   time.Duration
	stalledFor time.Duration
	idleFor    time.Duration
	pace       pace
	inputs     []given
	search     search
}

// New starts a run, and plays it.
func New(config program.Config, options Options) *Player { return newPlayer(config, options, nil) }

func newPlayer(config program.Config, options Options, inputs []given) *Player {
	p := &Player{Grain: history.ByStatement, config: config, options: options, playing: !options.Hold, opening: true, inputs: inputs}
	p.echo.holding = options.Hold
	for _, in := range inputs {
		config.Inputs = append(config.Inputs, in.TimedInput)
	}
	p.cursor, p.frontier = history.Never, history.Never
	p.echo.output = program.Output{Stdout: options.Stdout, Stderr: options.Stderr, Language: options.Language}
	p.run = start(config)
	p.shown = p.run.history
	return p
}

// Config is what is being run.
func (p *Player) Config() program.Config { return p.config }

// History is the run so far.
func (p *Player) History() *history.History { return p.shown }

// State is how things stand at the cursor.
func (p *Player) State() *history.State { return p.shown.State(p.cursor) }

// Time is the virtual time at the cursor. Between events it is later than the state's.
func (p *Player) Time() time.Duration { return p.time }

// End is the latest time that can be jumped to.
func (p *Player) End() time.Duration { return max(p.time, p.shown.Time(p.shown.Last())) }

// Playing reports whether the cursor moves by itself.
func (p *Player) Playing() bool { return p.playing }

// Held reports whether the run has yet to be let go from its start.
func (p *Player) Held() bool { return p.echo.holding }

// Flowing reports whether time is passing steadily, rather than a step at a time.
func (p *Player) Flowing() bool { return p.playing && p.pace.flowing() && !p.Finished() }

// Replaying reports whether the run is being made again, up to the cursor, to take input there.
func (p *Player) Replaying() bool { return p.shown != p.run.history }

// Running reports whether the simulation has work left, and so can be stopped.
func (p *Player) Running() bool { return !p.run.over() && !p.run.idle() }

// Finished reports whether the cursor is at the end, and nothing more will happen by itself.
func (p *Player) Finished() bool { return !p.Running() && !p.Replaying() && p.cursor == p.shown.Last() }

// Failure says what ended the run early, and where, once the cursor has got that far.
func (p *Player) Failure() (words.Message, trace.Position) {
	if !p.Finished() {
		return words.Message{}, trace.Position{}
	}
	return p.run.failure, p.run.failedAt
}

// Play makes the cursor move by itself.
func (p *Player) Play() {
	p.echo.release()
	p.playing, p.goal, p.pace.dwell = true, nil, 0
}

// Pause holds the cursor where it is.
func (p *Player) Pause() {
	p.echo.release()
	p.playing, p.opening, p.goal = false, false, nil
}

// Stop ends the simulation, whatever it is doing. The history stays.
func (p *Player) Stop() {
	if !p.Running() {
		return
	}
	p.run.stop(words.Say("stop.button"))
	p.shown = p.run.history
	p.Seek(p.shown.Last())
	p.run.failedAt = p.State().Main().Pos()
	p.echo.output.Send(trace.Event{Kind: trace.Hint}.Saying(p.run.failure))
}

// Close ends the simulation's process, and any search.
func (p *Player) Close() {
	p.search.errand.Stop()
	p.run.stop(words.Say("stop.closed"))
}

// Seek pauses, and moves the cursor.
func (p *Player) Seek(c history.Cursor) {
	p.Pause()
	p.pace.forget()
	p.moveTo(c)
}

// Reach pauses, and moves to a cursor as soon as the simulation has got there.
func (p *Player) Reach(c history.Cursor) {
	p.Pause()
	p.goalFrom = p.time
	p.goal = func() bool {
		p.moveTo(c)
		return p.cursor >= c || p.Finished()
	}
}

// SeekTime pauses, and moves the cursor to a time.
func (p *Player) SeekTime(t time.Duration) {
	t = max(p.shown.Time(p.shown.First()), min(t, p.End()))
	p.Seek(p.shown.CursorAt(t))
	p.time = max(p.time, t)
}

// StepBack pauses, and moves to the step before the cursor.
func (p *Player) StepBack() {
	previous, _ := p.shown.Prev(p.cursor, p.Grain)
	p.Seek(previous)
}

// StepForward pauses, and moves to the next step or breakpoint, as soon as the simulation has got there.
func (p *Player) StepForward() {
	grain := p.Grain
	p.stepTo(func(h *history.History, _ history.Cursor) history.Stop {
		return func(c history.Cursor) bool { return h.Grain(c) >= grain }
	})
}

// StepOver is StepForward to the next statement that is not in a deeper call.
func (p *Player) StepOver() { p.stepTo((*history.History).Over) }

// StepOut is StepForward to where the innermost function has left the call stack.
func (p *Player) StepOut() { p.stepTo((*history.History).Out) }

func (p *Player) stepTo(stopFrom func(*history.History, history.Cursor) history.Stop) {
	// Steps that are asked for faster than the simulation answers all count.
	earlier := p.goal
	var stop history.Stop
	p.Pause()
	p.goalFrom = p.time
	p.goal = func() bool {
		if earlier != nil {
			if !earlier() {
				return false
			}
			earlier = nil
		}
		if stop == nil {
			stop = stopFrom(p.shown, p.cursor)
		}
		for range eventsAhead {
			if p.cursor == p.shown.Last() {
				return p.Finished() || p.time > p.goalFrom+longestSearch
			}
			if p.moveTo(p.cursor + 1); stop(p.cursor) || p.atBreakpoint() {
				return true
			}
		}
		return false
	}
	p.pursue()
}

// Busy reports whether a move is still waiting for the simulation.
func (p *Player) Busy() bool { return p.goal != nil || p.opening || p.Replaying() }

// Update lets wall time pass, and reports whether there is anything new to show.
func (p *Player) Update(elapsed time.Duration) (changed bool) {
	cursorBefore, timeBefore := p.cursor, p.time
	flowed, stalled := p.Flowing(), p.Stalled()
	changed = p.receive()
	changed = p.updateSearch(elapsed) || changed
	switch {
	case p.Replaying():
		p.run.allow(p.time, int(p.cursor)+1)
		return changed
	case p.opening:
		p.open(elapsed)
	case p.goal != nil:
		p.pursue()
	case p.playing:
		p.play(elapsed)
	}
	p.permit(elapsed)
	if p.stalledFor += elapsed; p.time-timeBefore > elapsed/stalledRatio || !p.Running() || !p.wantsEvents() {
		p.stalledFor = 0
	}
	return changed || flowed != p.Flowing() || stalled != p.Stalled() || p.cursor != cursorBefore || p.time != timeBefore
}

// Stalled reports whether the cursor is waiting for a simulation that gets almost nowhere.
func (p *Player) Stalled() bool { return p.stalledFor > longestStall }

func (p *Player) wantsEvents() bool {
	return (p.playing || p.goal != nil) && p.cursor == p.shown.Last()
}

func (p *Player) receive() (changed bool) {
	changed = p.run.receive(p.echo.print, func(index int, at time.Duration) { p.inputs[index].Time = at })
	if p.Replaying() && (p.run.history.Last() >= p.cursor || !p.Running()) {
		p.shown, changed = p.run.history, true
	}
	if p.cursor != history.Never && p.shown.Clamp(p.cursor) != p.cursor {
		p.moveTo(p.cursor)
	}
	return changed
}

func (p *Player) pursue() {
	if !p.Replaying() && p.goal() {
		p.goal = nil
	}
}

// permit tells the simulation how far to run.
func (p *Player) permit(elapsed time.Duration) {
	ahead := lookAhead
	switch {
	case p.opening:
		ahead = openingTime
	case p.goal != nil:
		ahead = max(ahead, p.time-p.goalFrom)
		if p.cursor == p.shown.Last() && p.run.reached() > p.time+ahead {
			p.run.allow(session.Forever, p.shown.Len()+1) // all is quiet, so skip to whatever comes next
			return
		}
	case p.playing:
		ahead = p.Speed.scale(max(ahead, min(2*elapsed, longestUpdate)))
	}
	p.run.allow(p.time+ahead, int(p.cursor)+eventsAhead)
}

func (p *Player) moveTo(c history.Cursor) {
	p.cursor = p.shown.Clamp(c)
	p.time, p.frontier, p.idleFor = p.shown.Time(p.cursor), max(p.frontier, p.cursor), 0
}

func (p *Player) atBreakpoint() bool {
	e := p.shown.Event(p.cursor)
	return e.Kind == trace.Statement && p.options.Breakpoint != nil && p.options.Breakpoint(e.Pos)
}

// SetLanguage changes the language of the hints that are yet to go to Stderr.
func (p *Player) SetLanguage(l words.Language) { p.echo.output.Language = l }
