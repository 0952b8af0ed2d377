// Package clock holds what both hosts schedule with: the virtual clock, the
// cost model, queues, and the chooser.
package clock

import (
	"cmp"
	"math"
	"time"
)

// Never is a time that no run reaches.
const Never = time.Duration(math.MaxInt64)

// Delay converts a script's milliseconds. It stops at a century, so that the clock cannot overflow.
func Delay(milliseconds int64) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	return time.Duration(min(milliseconds, century.Milliseconds())) * time.Millisecond
}

// A Clock is one thread's virtual time, and the alarms set on it.
//
// Alarms stand for the world outside the thread: a timer falling due, a vsync,
// a click. Each rings at its exact time, even in the middle of a task, so it
// may queue work but must not run the thread's scripts or spend its time.
type Clock struct {
	now      time.Duration
	next     time.Duration // the first alarm's time, kept here for Spend's sake
	worked   time.Duration // the sum of the costs that have been spent
	slowdown float64
	read     time.Duration // when a script last did
	alarms   Heap[*Alarm]
	serial   uint64
	ringing  bool
}

// NewClock returns a clock at time zero, on a processor slowdown times slower than the model's. Zero means 1.
func NewClock(slowdown float64) *Clock {
	return &Clock{next: Never, slowdown: cmp.Or(slowdown, 1)}
}

// Fork returns a clock for a new thread, at the same time and speed, with no alarms.
func (c *Clock) Fork() *Clock {
	fork := NewClock(c.slowdown)
	fork.now = c.now
	return fork
}

// Now returns the time since the run began.
func (c *Clock) Now() time.Duration { return c.now }

// Read is Now for a script.
func (c *Clock) Read() time.Duration {
	c.read = c.now
	return c.now
}

// IsAwaited reports whether something is yet to fall due, or a script keeps reading the time.
func (c *Clock) IsAwaited() bool {
	return c.next != Never || c.read > 0 && c.now-c.read < time.Millisecond
}

// Worked returns the sum of the costs that have been spent.
func (c *Clock) Worked() time.Duration { return c.worked }

// After returns what the time would be after work of some cost. The sum is what gets
// rounded, so many small costs take exactly as long as one large one.
func (c *Clock) After(cost time.Duration) time.Duration {
	if c.slowdown == 1 {
		return c.now + cost
	}
	return c.now + time.Duration(float64(c.worked+cost)*c.slowdown) - time.Duration(float64(c.worked)*c.slowdown)
}

// Spend lets the time pass that some work costs.
func (c *Clock) Spend(cost time.Duration) {
	t := c.After(cost)
	if c.worked += cost; t < c.next {
		c.now = t
	} else {
		c.AdvanceTo(t)
	}
}

// SpendQuietly is Spend if no alarm would ring and the processor is the model's. Otherwise it reports false.
func (c *Clock) SpendQuietly(cost time.Duration) bool {
	if c.now+cost >= c.next || c.slowdown != 1 {
		return false
	}
	c.now, c.worked = c.now+cost, c.worked+cost
	return true
}

// AdvanceTo rings every alarm that is due by t, in order, and stops at t. It never goes back.
func (c *Clock) AdvanceTo(t time.Duration) {
	t = max(t, c.now)
	for c.alarms.Len() > 0 && c.next <= t {
		alarm := c.alarms.First()
		alarm.Stop()
		c.now = max(c.now, alarm.at)
		c.ring(alarm)
	}
	c.now = t
}

func (c *Clock) ring(alarm *Alarm) {
	c.ringing = true
	defer func() { c.ringing = false }() // an alarm that finds a limit passed unwinds the run
	alarm.ring()
}

// Ringing reports whether the caller is inside an alarm, and so outside the thread.
func (c *Clock) Ringing() bool { return c.ringing }

// Next returns the time of the first alarm, or Never.
func (c *Clock) Next() time.Duration { return c.next }

// Alarms returns the number of alarms that are set.
func (c *Clock) Alarms() int { return c.alarms.Len() }

// Clear stops every alarm.
func (c *Clock) Clear() {
	for c.alarms.Len() > 0 {
		c.alarms.First().Stop()
	}
}

// At sets an alarm. Alarms for one time ring in the order that they were set.
// One for a time that has passed rings when the clock next moves.
func (c *Clock) At(t time.Duration, ring func()) *Alarm {
	c.serial++
	alarm := &Alarm{clock: c, at: t, ring: ring}
	alarm.ticket = c.alarms.Push(alarm, Rank{int64(t), c.serial})
	c.next = c.alarms.First().at
	return alarm
}

// An Alarm is a call that a Clock will make.
type Alarm struct {
	clock  *Clock // nil once the alarm has rung or been stopped
	at     time.Duration
	ticket Ticket
	ring   func()
}

// Time returns when the alarm rings.
func (a *Alarm) Time() time.Duration { return a.at }

// Pending reports whether the alarm has yet to ring. A nil alarm has not.
func (a *Alarm) Pending() bool { return a != nil && a.clock != nil }

// Stop keeps the alarm from ringing, if it has yet to.
func (a *Alarm) Stop() {
	if !a.Pending() {
		return
	}
	c := a.clock
	a.clock = nil
	c.alarms.Remove(a.ticket)
	c.next = Never
	if c.alarms.Len() > 0 {
		c.next = c.alarms.First().at
	}
}
