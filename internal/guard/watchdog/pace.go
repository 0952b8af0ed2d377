package watchdog

import "runtime/debug"

// pace is the collector's: the garbage that it lets gather, as a percentage of what is in use.
type pace int

// paceFor collects seldom, which is much faster. A large heap gets less room, or its garbage would take gigabytes.
func paceFor(live uint64) pace {
	const least, most, roomBytes = 75, 400, 160 << 20
	return pace(min(max(100*roomBytes/max(live, 1), least), most))
}

func (p *pace) follow(live uint64) {
	if next := paceFor(live); next != *p {
		*p = next
		debug.SetGCPercent(int(next))
	}
}
