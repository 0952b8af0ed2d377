package animation

// queuePhaseEvents compares a transition or a CSS animation with how it stood at the last frame.
//
// https://drafts.csswg.org/css-transitions-2/#event-dispatch
// https://drafts.csswg.org/css-animations-2/#event-dispatch
func (t *Timeline) queuePhaseEvents(a *Animation, now Sample) {
	was, timing := a.sampled, &a.effect.Timing
	a.sampled = now
	prefix := "animation"
	if a.Kind == CSSTransition {
		prefix = "transition"
	}
	queue := func(suffix string, elapsed float64) {
		t.events = append(t.events, Event{Type: prefix + suffix, Animation: a, Target: a.origin, Elapsed: elapsed})
	}
	start := max(min(-timing.Delay, timing.ActiveDuration()), 0)
	end := max(min(timing.EndTime()-timing.Delay, timing.ActiveDuration()), 0)

	switch now.phase {
	case idle:
		if was.phase == before || was.phase == active {
			queue("cancel", a.canceledAt)
		}
	case was.phase:
		if now.phase == active && now.Iteration != was.Iteration && a.Kind == CSSAnimation {
			boundary := now.Iteration
			if was.Iteration > now.Iteration {
				boundary++
			}
			queue("iteration", (boundary-timing.IterationStart)*timing.Duration)
		}
	default:
		if was.phase == idle {
			if was.phase = before; a.Kind == CSSTransition {
				queue("run", start)
			}
		}
		if now.phase < was.phase {
			start, end = end, start
		}
		if now.phase != was.phase && was.phase != active {
			queue("start", start)
		}
		if now.phase != was.phase && now.phase != active {
			queue("end", end)
		}
	}
}
