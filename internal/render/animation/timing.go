package animation

import (
	"math"

	"github.com/frameloop/frameloop/internal/render/css"
)

// Times in this package are in milliseconds. NaN is a time that is unresolved, which scripts see as null.

func unresolved() float64     { return math.NaN() }
func resolved(t float64) bool { return !math.IsNaN(t) }

// tolerance keeps a rounding error from holding an animation back for a whole frame.
const tolerance = 0.001

// Timing says when an effect plays.
//
// https://drafts.csswg.org/web-animations-1/#the-effecttiming-dictionaries
type Timing struct {
	Delay, EndDelay, Duration  float64
	Iterations, IterationStart float64
	Fill                       string // auto, none, forwards, backwards or both
	Direction                  string // normal, reverse, alternate or alternate-reverse
	Easing                     *css.Value
}

// ActiveDuration returns how long all the iterations take.
func (t *Timing) ActiveDuration() float64 {
	if t.Duration == 0 || t.Iterations == 0 {
		return 0
	}
	return t.Duration * t.Iterations
}

// EndTime returns the local time at which the effect ends.
func (t *Timing) EndTime() float64 { return max(t.Delay+t.ActiveDuration()+t.EndDelay, 0) }

type phase uint8

const (
	idle phase = iota
	before
	active
	after
)

// A Sample is where an effect stands at one time. Its numbers are NaN unless it is in effect.
type Sample struct {
	Progress   float64 // after direction and easing
	Iteration  float64
	activeTime float64
	phase      phase
}

// https://drafts.csswg.org/web-animations-1/#core-animation-effect-calculations
func (t *Timing) sample(local float64, backwards bool) Sample {
	s := Sample{Progress: unresolved(), Iteration: unresolved(), activeTime: unresolved()}
	duration := t.ActiveDuration()
	start, end := max(min(t.Delay, t.EndTime()), 0), max(min(t.Delay+duration, t.EndTime()), 0)
	switch {
	case !resolved(local):
	case local < start-tolerance || backwards && local <= start+tolerance:
		if s.phase = before; t.Fill == "backwards" || t.Fill == "both" {
			s.activeTime = max(local-t.Delay, 0)
		}
	case local > end+tolerance || !backwards && local >= end-tolerance:
		if s.phase = after; t.Fill == "forwards" || t.Fill == "both" {
			s.activeTime = max(min(max(local, end)-t.Delay, duration), 0)
		}
	default:
		s.phase, s.activeTime = active, max(local-t.Delay, 0)
	}
	if !resolved(s.activeTime) {
		return s
	}

	overall, atEnd := t.IterationStart, s.phase != before && s.activeTime >= duration-tolerance
	if atEnd {
		overall += t.Iterations
	} else if t.Duration > 0 {
		overall += s.activeTime / t.Duration
	}
	s.Iteration, s.Progress = math.Floor(overall), overall-math.Floor(overall)
	if math.IsInf(overall, 1) {
		s.Progress = math.Mod(t.IterationStart, 1)
	}
	if s.Progress == 0 && atEnd && t.Iterations != 0 {
		s.Iteration, s.Progress = s.Iteration-1, 1
	}
	odd := math.Mod(s.Iteration, 2) == 1
	reversed := t.Direction == "reverse" || t.Direction == "alternate" && odd || t.Direction == "alternate-reverse" && !odd
	if reversed {
		s.Progress = 1 - s.Progress
	}
	s.Progress = ease(t.Easing, s.Progress, s.phase == before && !reversed || s.phase == after && reversed)
	return s
}
