// Package vsync decides when a page gets its frames, as Chromium's compositor does.
package vsync

import (
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	// firstVsync is about when Chromium gives a new page its first frame.
	firstVsync = 5 * time.Millisecond
	// wakeUp is how long an idle compositor takes to answer a request with the vsync that has just passed.
	wakeUp = 800 * time.Microsecond
	// patience is how long after the last frame rendering starts to outrank other tasks.
	patience = 100 * time.Millisecond
	// inputHold is the longest that other tasks wait for the frame that input asked for.
	inputHold = 50 * time.Millisecond
)

// A Page is what frames are made of.
type Page interface {
	// UpdateTheRendering makes a frame, for the vsync at the given time.
	UpdateTheRendering(timestamp time.Duration)
	// WantsFrame reports whether a frame would have anything to do.
	WantsFrame() bool
	// FramesObserved reports whether a script could tell when the next frame comes.
	FramesObserved() bool
}

// A Compositor animates the last frame's picture, off the main thread.
type Compositor interface {
	// Moves reports whether the picture for a vsync differs from the one on the screen.
	Moves(vsync time.Duration) bool
	// Draw puts it in the trace.
	Draw(vsync time.Duration)
}

// A Pacer queues a rendering task at each vsync at which the page wants one.
// It sets no alarm otherwise, so an idle page costs nothing.
type Pacer struct {
	// Stats counts the frames. The page counts Painted.
	Stats Stats
	// Compositor, if set, fills in for the frames that the page drops.
	Compositor Compositor

	page    Page
	tasks   *tasks.Scheduler
	clock   *clock.Clock
	display Display

	wanted     bool
	wantedAt   time.Duration
	wantedBy   *tasks.Origin
	alarm      *clock.Alarm  // the next vsync
	last       int           // the last vsync that asked for a frame
	asked      bool          // that vsync has had no answer yet
	askedAt    time.Duration // since when
	task       *tasks.Task   // the answer, once it is queued
	rendering  bool
	blocked    bool
	paused     bool
	afterInput bool
	finished   time.Duration // when the last frame ended
	notBefore  time.Duration // one interval after the last frame that a script saw
}

// New returns a pacer whose frames are blocked until [Pacer.Unblock].
func New(page Page, scheduler *tasks.Scheduler, hz float64) *Pacer {
	return &Pacer{
		page: page, tasks: scheduler, clock: scheduler.Clock,
		display: Display{Hz: hz, Phase: firstVsync}, last: -1, blocked: true,
	}
}

// Display returns the times of the vsyncs.
func (p *Pacer) Display() Display { return p.display }

// Wanted reports whether a frame is on its way.
func (p *Pacer) Wanted() bool { return p.wanted }

// Request asks for a frame. Asking again before it has come changes nothing.
func (p *Pacer) Request() {
	if p.wanted || p.rendering || p.paused { // a frame asks the page what it wants when it ends
		return
	}
	now := p.clock.Now()
	p.want()
	if n := p.display.Last(now); n > p.last && now+wakeUp < p.display.Time(n+1) {
		p.alarm = p.clock.At(now+wakeUp, func() { p.vsync(n) })
	} else {
		p.await(n + 1)
	}
}

func (p *Pacer) want() {
	p.wanted, p.wantedAt, p.wantedBy = true, p.clock.Now(), p.tasks.Latest()
	p.tasks.Tracer.Note("frame", trace.Position{}, words.Say("hint.frame-asked"))
}

func (p *Pacer) await(n int) {
	p.alarm = p.clock.At(p.display.Time(n), func() { p.vsync(n) })
}

func (p *Pacer) vsync(n int) {
	now := p.clock.Now()
	// Rounding makes intervals differ by a nanosecond.
	dropped := p.asked && p.tasks.Busy() && now-p.askedAt >= p.display.Interval()-1
	if dropped {
		p.Stats.Dropped++
	}
	if t := p.tasks.Tracer; t.On() {
		composited := dropped && p.Compositor != nil && p.Compositor.Moves(p.display.Time(n))
		t.Emit(trace.Event{Kind: trace.Vsync, Pos: t.Here(), Detail: trace.Frame{Number: n, Dropped: dropped, Composited: composited}})
		if composited {
			p.Compositor.Draw(p.display.Time(n))
		}
	}
	if !p.asked {
		p.asked, p.askedAt = true, now
	}
	p.last = n
	p.await(n + 1)
	p.queueFrame()
}

// queueFrame keeps at most one frame in the queue, so missed frames never pile up.
func (p *Pacer) queueFrame() {
	if !p.asked || p.task != nil || p.rendering || p.blocked {
		return
	}
	// However long the task waits, it keeps this vsync's timestamp, as Chromium's does.
	n, timestamp := p.last, p.display.Time(p.last)
	task := &tasks.Task{Queue: trace.Frames, Via: trace.ViaVsync, Detail: trace.Frame{Number: n}, Cause: p.wantedBy}
	task.Steps = func() { p.render(timestamp) }
	p.task = task
	p.tasks.Post(task)
}

func (p *Pacer) render(timestamp time.Duration) {
	if p.tasks.Chooser.Open() && p.page.FramesObserved() {
		p.notBefore = timestamp + p.display.Interval()
	}
	p.task, p.asked, p.afterInput = nil, false, false
	p.tasks.Release()
	p.Stats.Rendered++
	p.tasks.Chooser.Spend(clock.StepsPerFrame)

	p.rendering = true
	p.page.UpdateTheRendering(timestamp)
	p.rendering = false

	p.finished = p.clock.Now()
	if p.page.WantsFrame() {
		p.want()
		p.queueFrame() // a frame that ran past the next vsync is followed at once
	} else {
		p.wanted, p.asked = false, false
		p.alarm.Stop()
	}
}

// Unblock lets frames through, once the document has something to show.
// https://html.spec.whatwg.org/multipage/dom.html#render-blocking-mechanism
func (p *Pacer) Unblock() {
	if p.blocked {
		p.blocked, p.finished = false, p.clock.Now()
		p.queueFrame()
	}
}

// Pause stops all frames, for a page that is hidden.
func (p *Pacer) Pause() {
	p.tasks.Cancel(p.task)
	p.tasks.Release()
	p.alarm.Stop()
	p.paused, p.wanted, p.asked, p.task = true, false, false, nil
}

// Resume ends a Pause, with a frame.
func (p *Pacer) Resume() {
	p.paused = false
	p.Request()
}

// InputHandled makes the next frame urgent, and holds other tasks back if the input asked for one.
func (p *Pacer) InputHandled() {
	p.afterInput = true
	if p.wanted && !p.blocked {
		p.tasks.Hold(p.clock.Now() + inputHold)
	}
}

// Prioritize lets a queued frame jump the queue after input, or when the last was long ago.
func (p *Pacer) Prioritize() {
	switch {
	case p.task == nil || p.task.Priority == tasks.UrgentRendering:
		return
	case p.afterInput:
		p.task.Via = trace.ViaAfterInput
	case p.clock.Now()-p.finished <= patience:
		return
	case p.tasks.Ready() > 1:
		p.task.Via = trace.ViaOverdue
	}
	p.tasks.Reprioritize(p.task, trace.Frames, tasks.UrgentRendering)
}

// IdleWindow returns when the thread may next be idle, and when a frame will need it again.
// An idle period follows a frame; it does not come just before one.
func (p *Pacer) IdleWindow() (from, until time.Duration) {
	now := p.clock.Now()
	n := p.display.Last(now)
	switch {
	case p.task != nil || p.rendering || n == p.last && n >= 0 && !p.asked:
		return now, p.display.Time(n + 1)
	case p.wanted:
		return p.alarm.Time(), p.display.Time(n + 1)
	}
	return now, clock.Never
}

// Rival offers the wanted frame to an open chooser. No script knows where the
// vsyncs fall until it has seen a frame, so one that follows none may come at any time in an interval.
func (p *Pacer) Rival() (rival tasks.Rival, ok bool) {
	if !p.wanted || p.blocked {
		return rival, false
	}
	earliest, due := p.notBefore, p.notBefore
	if p.wantedAt > p.notBefore {
		earliest, due = p.wantedAt, p.wantedAt+p.display.Interval()
	}
	topic := clock.Mute
	if p.page.FramesObserved() {
		topic = ""
	}
	return tasks.Rival{
		Label: clock.Label{Noun: clock.TheFrame}, Varies: clock.VaryFrames, Topic: topic,
		Earliest: earliest, Due: due, Task: p.task, Cause: p.wantedBy,
		Hasten: func() *tasks.Task {
			if p.clock.AdvanceTo(earliest); p.task == nil {
				p.alarm.Stop()
				p.display.Phase += p.clock.Now() - p.display.Time(p.last+1)
				p.vsync(p.last + 1)
			}
			return p.task
		},
	}, true
}
