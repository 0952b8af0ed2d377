// Package watchdog stops what the limits on one task cannot: a program that fills the memory,
// spends real seconds inside a built-in function, or grows from task to task.
//
// Memory and processor time belong to the whole process, so this package's state
// does too. It does nothing until a command starts it; the library never does.
package watchdog

import (
	"cmp"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/frameloop/frameloop/internal/guard/cause"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// The defaults of Limits, and the flags that raise them.
const (
	DefaultMegabytes = 1000
	DefaultBusy      = 6 * time.Second
	MemoryFlag       = "--max-memory"
	BusyFlag         = "--max-busy"
)

const (
	tick = 5 * time.Millisecond
	// grace is how long an engine gets to stop by itself.
	grace = 500 * time.Millisecond
	// maxStack is far above what the engine's call limit needs, and below Go's own fatal limit.
	maxStack = 256 << 20
)

// Limits bounds a process. Zero fields take the defaults.
type Limits struct {
	// Megabytes is the most memory that the program may hold. With its garbage, the process may take 60% more.
	Megabytes int
	// Busy is the most real processor time between two beats. It also sets how long a [Growth] may go on.
	Busy time.Duration
	// Attended is for a program that runs for as long as somebody watches it. It may keep growing.
	Attended bool
}

// An Engine runs scripts. The watchdog calls it from another goroutine.
type Engine interface {
	// Interrupt asks it to stop at a limit, as soon as it can.
	Interrupt(stop limit.Error)
	// StuckAt returns the last statement that it began. It is called only just before the process ends.
	StuckAt() trace.Position
}

var process struct {
	start   sync.Once
	limits  atomic.Pointer[Limits]
	beats   atomic.Uint64
	span    atomic.Int64 // the work for which a [Growth] may go on, or 0 for any
	mu      sync.Mutex
	engines []Engine
}

// Watch adds an engine to those that are running, until the function that it returns is called.
func Watch(e Engine) (unwatch func()) {
	process.mu.Lock()
	defer process.mu.Unlock()
	process.engines = append(process.engines, e)
	Beat()
	return func() {
		process.mu.Lock()
		defer process.mu.Unlock()
		if i := slices.Index(process.engines, e); i >= 0 {
			process.engines = slices.Delete(process.engines, i, i+1)
		}
	}
}

// SetAside stops watching the engines that are running, until the function that it returns is called.
// It is for one that is held in the middle of a task: it is not slow, nor to blame for what runs meanwhile.
func SetAside() (resume func()) {
	process.mu.Lock()
	defer process.mu.Unlock()
	held := process.engines
	process.engines = nil
	return func() {
		process.mu.Lock()
		defer process.mu.Unlock()
		process.engines = append(process.engines, held...)
	}
}

// BeatWork is the most statements between two beats. They take a small share of
// Limits.Busy on any machine, so only time that is not counted can pass it.
const BeatWork = 1 << 18

// Beat says that a task has ended, or done BeatWork.
func Beat() { process.beats.Add(1) }

func running() []Engine {
	process.mu.Lock()
	defer process.mu.Unlock()
	return slices.Clone(process.engines)
}

// Start starts the watchdog. fatal must end the process: it is called when a limit is passed and
// the engine does not stop. Once the watchdog is running, Start only changes its limits.
func Start(limits Limits, fatal func(*limit.Error)) {
	limits.Megabytes, limits.Busy = cmp.Or(limits.Megabytes, DefaultMegabytes), cmp.Or(limits.Busy, DefaultBusy)
	if before := process.limits.Swap(&limits); before != nil && *before == limits {
		return
	}
	span := limits.Busy / statementTime
	if limits.Attended {
		span = 0
	}
	process.span.Store(int64(span))
	// The soft limit keeps garbage from counting as use.
	debug.SetMemoryLimit(int64(limits.Megabytes) << 20 * 13 / 10)
	process.start.Do(func() { go new(watchdog).run(fatal) })
}

func (w *watchdog) run(fatal func(*limit.Error)) {
	var pace pace
	for pause := tick; ; {
		pace.follow(w.last.live)
		time.Sleep(pause)
		w.Limits = *process.limits.Load()
		before := w.last.cpu
		if stop := w.look(time.Now(), measure()); stop != nil {
			fatal(stop)
		}
		if idle := w.last.cpu-before < pause/10; idle {
			pause = 10 * tick // so that a paused window costs next to nothing
		} else {
			pause = tick
		}
	}
}

// usage is what the process has taken.
type usage struct {
	live, memory, stacks uint64
	cpu                  time.Duration
	beats                uint64
}

func measure() usage {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
		{Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"},
		{Name: "/gc/heap/live:bytes"},
	}
	metrics.Read(samples)
	return usage{
		memory: samples[0].Value.Uint64() - samples[1].Value.Uint64() - samples[2].Value.Uint64(),
		stacks: samples[3].Value.Uint64(), live: samples[4].Value.Uint64(), cpu: cpuTime(), beats: process.beats.Load(),
	}
}

type watchdog struct {
	Limits
	last     usage
	lastTime time.Time
	busy     time.Duration // since the last beat
	warned   time.Duration // since the engines were interrupted
}

// look interrupts the engines if a limit is passed, and returns the limit if they cannot be waited for.
func (w *watchdog) look(now time.Time, u usage) *limit.Error {
	// Time in which the process was blocked, or starved by others, is not the program's doing.
	spent := min(now.Sub(w.lastTime), u.cpu-w.last.cpu)
	engines := running()
	if w.busy += spent; len(engines) == 0 || u.beats != w.last.beats {
		w.busy = 0
	}
	w.last, w.lastTime = u, now

	var stop *limit.Error
	most, urgent := uint64(w.Megabytes)<<20, false
	switch {
	case u.stacks > maxStack:
		stop, urgent = StoppedBy(cause.Cause{Kind: cause.NativeRecursion}), true
	case u.live > most, u.memory > most*3/2:
		stop = limit.Stop(words.Say("guard.over-memory").Int("megabytes", w.Megabytes), MemoryFlag)
		obeyed := w.warned > 0 && len(engines) == 0 // their own error, which knows the line, is on its way
		urgent = u.memory > most*8/5 && !obeyed
	case w.busy > w.Busy:
		stop = limit.Stop(words.Say("guard.busy").Text("time", w.Busy.String()), BusyFlag)
	default:
		w.warned = 0
		return nil
	}
	if w.warned += spent; !urgent && w.warned < grace {
		for _, e := range engines {
			e.Interrupt(*stop)
		}
		return nil
	}
	if len(engines) > 0 {
		stop.Pos = engines[len(engines)-1].StuckAt()
	}
	return stop
}

// StoppedBy returns the error for what kills a process.
func StoppedBy(c cause.Cause) *limit.Error {
	return limit.Stop(words.Say(string(c.Kind)).Text("line", c.Line), "")
}
