package animation

// https://drafts.csswg.org/web-animations-1/#updating-the-finished-state
func (a *Animation) updateFinished(didSeek, notifyNow bool) {
	a.clampToEnds(didSeek)
	a.checkFinished(notifyNow)
	a.changed()
}

func (a *Animation) clampToEnds(didSeek bool) {
	now, end := a.playedTime(), a.endTime()
	if didSeek {
		now = a.CurrentTime()
	}
	if resolved(now) && resolved(a.start) && !a.Pending() {
		switch {
		case a.rate > 0 && now >= end-tolerance, a.rate < 0 && now <= tolerance:
			limit := end
			if a.rate < 0 {
				limit = 0
			}
			switch {
			case didSeek:
				a.hold = now
			case (a.previous-limit)*a.rate > 0:
				a.hold = a.previous
			default:
				a.hold = limit
			}
		case a.rate != 0:
			if didSeek && resolved(a.hold) {
				a.start = a.timeline.CurrentTime() - a.hold/a.rate
			}
			a.hold = unresolved()
		}
	}
	a.previous = a.CurrentTime()
}

func (a *Animation) checkFinished(notifyNow bool) {
	switch finished := a.PlayState() == "finished"; {
	case !finished && a.Finished.Resolved:
		a.Finished = &Promise{}
	case !finished || a.Finished.Resolved:
	case notifyNow, a.Handle == nil && !a.finishQueued: // with no handle, no script could see the microtask
		a.finishQueued = true
		a.notifyFinished()
	case !a.finishQueued:
		a.finishQueued = true
		a.timeline.host.QueueMicrotask(a.notifyFinished)
	}
}

func (a *Animation) notifyFinished() {
	if a.finishQueued && a.PlayState() == "finished" {
		if a.Pending() { // Chromium does not wait for a frame, so that ready comes first
			a.commit(a.timeline.CurrentTime())
		}
		a.Finished.settle(true)
		a.timeline.queuePlayback(a, "finish")
	}
	a.finishQueued = false
}
