package nodeapi

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/performance"
)

// Vitals is what perf_hooks reads of the loop. The loop keeps it up to date.
type Vitals struct {
	turning     bool
	since, idle time.Duration
	monitors    []*delayMonitor
}

// Turned says that the loop has come to its timers.
func (v *Vitals) Turned(now time.Duration) {
	if !v.turning {
		v.turning, v.since = true, now
	}
	for _, m := range v.monitors {
		m.ring(now, now)
	}
}

// Waits says that the poll phase has nothing to do between two times.
func (v *Vitals) Waits(from, to time.Duration) {
	if to <= from {
		return
	}
	v.idle += to - from
	for _, m := range v.monitors {
		m.ring(from, to)
	}
}

// A delayMonitor stands for a repeating timer that notes the time between its rings. It is
// worked out rather than set, so it adds nothing to the trace or to a search.
type delayMonitor struct {
	period, due time.Duration
	last        time.Duration // 0 before the first ring
	counts      map[time.Duration]int64
}

// ring rings as often as is due while the loop is free between two times.
func (m *delayMonitor) ring(from, to time.Duration) {
	first := max(m.due, from)
	if first > to {
		return
	}
	if m.last > 0 {
		m.counts[first-m.last]++
	}
	more := (to - first) / m.period
	if more > 0 {
		m.counts[m.period] += int64(more)
	}
	m.last = first + more*m.period
	m.due = m.last + m.period
}

// Take returns each delay since the last call, in nanoseconds, with its count.
func (m *delayMonitor) Take() (samples [][2]int64) {
	for delay, count := range m.counts {
		samples = append(samples, [2]int64{delay.Nanoseconds(), count})
	}
	clear(m.counts)
	return samples
}

// Forget makes the next ring the first.
func (m *delayMonitor) Forget() { m.last = 0 }

// PerfHooks returns the natives of internal/vitals.js and internal/histogram.js.
func (n natives) PerfHooks() map[string]any {
	a, v := n.api, &n.api.Vitals
	return map[string]any{
		"loopStart": func() float64 {
			if !v.turning {
				return -1
			}
			return v.since.Seconds() * 1000
		},
		"idleTime": func() float64 { return v.idle.Seconds() * 1000 },
		"startMonitor": func(milliseconds int32) *delayMonitor {
			period := time.Duration(milliseconds) * time.Millisecond
			m := &delayMonitor{period: period, due: a.engine.Clock().Now() + period, counts: map[time.Duration]int64{}}
			v.monitors = append(v.monitors, m)
			return m
		},
		"stopMonitor": func(m *delayMonitor) {
			v.monitors = slices.DeleteFunc(v.monitors, func(other *delayMonitor) bool { return other == m })
		},
		"timed": func(name string, start, duration float64, args goja.Value) {
			a.timeline.ReportCall(name, start, duration, args)
		},
	}
}

// installPerformance adds the web's performance, with what Node adds to it.
func (a *API) installPerformance() {
	a.timeline = performance.Install(a.realm)
	a.realm.Extend(func(i *idl.Interface) {
		for _, name := range []string{"eventLoopUtilization", "timerify", "nodeTiming"} {
			idl.On[*performance.Timeline](i).Attribute(name, func(*performance.Timeline) idl.Value {
				return a.library("internal/vitals").(*goja.Object).Get(name)
			}, nil)
		}
	}, "Performance")
}
