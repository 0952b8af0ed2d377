package raf

import (
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/loop/vsync"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// A Loop is a page's frames and timers, with Go functions in place of scripts. Time passes only in
// [Loop.Advance] and [Loop.Work]. It is for one goroutine at a time.
type Loop struct {
	clock  *clock.Clock
	tasks  *tasks.Scheduler
	pacer  *vsync.Pacer
	frames frames
}

// frames is what the pacer takes for a page.
type frames struct{ Callbacks[func(time.Duration)] }

func (f *frames) WantsFrame() bool     { return f.Len() > 0 }
func (f *frames) FramesObserved() bool { return f.Len() > 0 }

func (f *frames) UpdateTheRendering(timestamp time.Duration) {
	for callback := range f.Snapshot() {
		callback(timestamp)
	}
}

// NewLoop returns a loop for a display with a refresh rate from 1 to 1000 Hz.
func NewLoop(hz float64) (*Loop, error) {
	if err := vsync.CheckRate(hz); err != nil {
		return nil, err
	}
	l := &Loop{clock: clock.NewClock(1)}
	l.tasks = tasks.New(tasks.Config{
		Clock: l.clock, Tracer: tracer.New(l.clock, trace.OutputOnly, func(trace.Event) {}),
		Limits: limit.Limits{Pending: math.MaxInt, Tasks: math.MaxInt}, // each task takes time, so Advance always ends
	})
	l.pacer = vsync.New(&l.frames, l.tasks, hz)
	l.tasks.BeforePick = l.pacer.Prioritize
	l.pacer.Unblock()
	return l, nil
}

// Request is requestAnimationFrame. The callback gets the time of its frame's vsync, which may be well before Now.
func (l *Loop) Request(callback func(timestamp time.Duration)) (handle int) {
	l.pacer.Request()
	return l.frames.Add(callback)
}

// Cancel is cancelAnimationFrame.
func (l *Loop) Cancel(handle int) { l.frames.Remove(handle) }

// After runs a task once a delay has passed. Unlike setTimeout, it never lengthens the delay.
func (l *Loop) After(delay time.Duration, task func()) {
	l.tasks.PostTimer(&tasks.Task{Queue: trace.Timers, Steps: task}, trace.Delay{Asked: delay, Due: l.later(delay)}, 0)
}

// Work keeps the thread busy. Vsyncs still come, and no callback or task runs.
func (l *Loop) Work(d time.Duration) { l.clock.AdvanceTo(l.later(d)) }

// Advance lets a length of time pass. It finishes a frame or a task that has begun, and so may overshoot.
// A callback or a task must not call it.
func (l *Loop) Advance(d time.Duration) {
	for end := l.later(d); l.Now() <= end; {
		if task := l.tasks.Next(); task != nil {
			l.tasks.Begin(task)
			task.Steps()
			l.tasks.End(task)
		} else if l.Now() < end {
			l.clock.AdvanceTo(min(l.clock.Next(), end))
		} else {
			return
		}
	}
}

// later returns the time after d, which is never in the past and never overflows.
func (l *Loop) later(d time.Duration) time.Duration {
	return l.Now() + min(max(d, 0), clock.Never-1-l.Now())
}

// Now returns the virtual time since the loop was made.
func (l *Loop) Now() time.Duration { return l.clock.Now() }

// Stats counts the frames so far. Painted stays zero, since there is no page.
func (l *Loop) Stats() Stats { return Stats(l.pacer.Stats) }
