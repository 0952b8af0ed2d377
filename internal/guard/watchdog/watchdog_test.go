package watchdog

import (
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

type deafEngine struct{ asked string }

func (e *deafEngine) Interrupt(stop limit.Error) { e.asked = stop.Flag }
func (e *deafEngine) StuckAt() trace.Position    { return trace.Position{File: "a.js", Line: 7} }

// watch looks once every 100 ms of a made-up ten seconds, and returns the first fatal verdict.
func watch(e Engine, at func(elapsed time.Duration) usage) *limit.Error {
	defer Watch(e)()
	w := &watchdog{Limits: Limits{Megabytes: 100, Busy: 2 * time.Second}}
	for elapsed := time.Duration(0); elapsed < 10*time.Second; elapsed += 100 * time.Millisecond {
		if stop := w.look(time.Unix(0, 0).Add(elapsed), at(elapsed)); stop != nil {
			return stop
		}
	}
	return nil
}

func TestSlowing(t *testing.T) {
	var doubling, steady Slowing
	for work := 20; work <= 320; work *= 2 {
		doubling.Add(work, 1000)
		doubling.Add(1, 1000)
		steady.Add(320, 1000)
	}
	if doubling.Passes(300, 1000) || !doubling.Passes(400, 1000) || steady.Passes(900, 1000) {
		t.Errorf("doubling is %+v and steady is %+v", doubling, steady)
	}
}

func TestWatchdog(t *testing.T) {
	for name, c := range map[string]struct {
		at           func(time.Duration) usage
		asked, fatal string
	}{
		"many tasks":       {at: func(d time.Duration) usage { return usage{cpu: d, beats: uint64(d / time.Second)} }},
		"a blocked task":   {at: func(d time.Duration) usage { return usage{cpu: d / 10} }},
		"a stuck task":     {func(d time.Duration) usage { return usage{cpu: d} }, BusyFlag, "a.js:7: stopped by an endless"},
		"growing memory":   {func(d time.Duration) usage { return usage{cpu: d, beats: uint64(d), live: 101 << 20} }, MemoryFlag, "over 100 MB"},
		"a leap in memory": {func(time.Duration) usage { return usage{memory: 4 << 30} }, "", "over 100 MB"},
		"a growing stack":  {func(time.Duration) usage { return usage{stacks: 512 << 20} }, "", "endless recursion"},
	} {
		engine := new(deafEngine)
		stop := watch(engine, c.at)
		if engine.asked != c.asked || (stop == nil) != (c.fatal == "") || stop != nil && !strings.Contains(stop.Error(), c.fatal) {
			t.Errorf("%s: interrupted with %q and ended with %v; want %q and %q", name, engine.asked, stop, c.asked, c.fatal)
		}
	}
}

func TestAnEngineThatHasStoppedIsLeftToSayWhere(t *testing.T) {
	w := &watchdog{Limits: Limits{Megabytes: 100, Busy: time.Hour}}
	unwatch := Watch(new(deafEngine))
	first := w.look(time.Unix(0, 0), usage{cpu: tick, live: 101 << 20})
	unwatch()
	if second := w.look(time.Unix(1, 0), usage{cpu: 2 * tick, memory: 200 << 20}); first != nil || second != nil {
		t.Errorf("the process was ended with %v and %v", first, second)
	}
}

func TestAHeldEngineIsNotBlamed(t *testing.T) {
	held, stuck := new(deafEngine), new(deafEngine)
	defer Watch(held)()
	defer SetAside()()
	if stop := watch(stuck, func(d time.Duration) usage { return usage{cpu: d} }); stop == nil || stuck.asked == "" || held.asked != "" {
		t.Errorf("ended with %v, after asking %q of the stuck engine and %q of the held one", stop, stuck.asked, held.asked)
	}
}
