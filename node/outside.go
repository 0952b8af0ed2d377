package node

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/nodeapi"
	"github.com/frameloop/frameloop/internal/run/prepare"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/setup"
	"github.com/frameloop/frameloop/trace"
)

func newMachine(run prepare.Run, options Options) (*nodeapi.Machine, error) {
	latency := cmp.Or(options.Latency, 3*time.Millisecond)
	routes, err := run.Server(setup.Options(options))
	stdin := options.OpenStdin
	if stdin == nil {
		stdin = func() (string, error) { return options.Stdin, nil }
	}
	return &nodeapi.Machine{Routes: routes, Latency: latency, Seed: options.Seed, Stdin: stdin}, cmp.Or(err, words.Within(words.Say("options.latency"), latency, 0, time.Hour))
}

// Do gives the process actions, as --do spells them: "request /path", and "wait 200ms" between requests.
// They begin once the script has a server that listens.
func (p *Process) Do(actions ...string) error { return p.loop.api.Machine.Do(actions) }

// A Response is what has come back for a request action: its Status, Headers and Body, the Time that it took,
// whether it is Over, and whether it is Whole.
type Response = nodeapi.Response

// Responses returns one for each request action, in order.
func (p *Process) Responses() []Response { return p.loop.api.Machine.Responses() }

// Route adds a route, ahead of those that the script has.
func (p *Process) Route(r route.Route) error { return p.loop.api.Machine.Routes.Prepend(r) }

// CutOff returns a gap for each action that ending the run now would leave undone.
func (p *Process) CutOff() (gaps []trace.Gap) {
	actions, noServer := p.loop.api.Machine.Unsent()
	for _, action := range actions {
		gap := trace.Gap{Kind: trace.CutOff, Via: "action", Subject: action}
		if p.over || noServer && p.Left().IsZero() {
			gap.Kind = trace.NeverSent
		}
		gaps = append(gaps, gap)
	}
	return gaps
}

// Requests returns what the script has sent to routes and mocks, in order.
func (p *Process) Requests() []route.Request { return p.loop.api.Machine.Routes.Requests() }

// Expect implements [nodeapi.Loop].
func (l *loop) Expect(job nodeapi.Job, name string, delay time.Duration) {
	if l.world.running != l {
		l.post(job, 0, name, delay)
		return
	}
	e := &ioEvent{ready: l.clock.Now() + delay, outside: name}
	if name == "" {
		e.task = l.enqueue(job, trace.Task, trace.Poll)
	} else {
		e.task = l.await(job, name, trace.Delay{Asked: delay, Due: e.ready})
	}
	l.io.expect(e)
}

func (p *poller) expect(e *ioEvent) {
	p.expected = slices.Insert(p.expected, p.expectedBy(e.ready), e)
}

// expectedBy returns how many of the expected events have come by a time.
func (p *poller) expectedBy(t time.Duration) int {
	return sort.Search(len(p.expected), func(i int) bool { return p.expected[i].ready > t })
}

func (l *loop) await(job nodeapi.Job, name string, delay trace.Delay) task {
	l.chooser.Observe(betweenTopic)
	t, event := task{Job: job, lineage: l.descend()}, l.event(job, trace.Task, trace.Poll)
	if t.lineage != nil {
		t.lineage.arrival = true
	}
	if event.Name = name; l.tracer.On() {
		t.id = l.tracer.Wait(event, delay)
		l.clock.At(delay.Due, func() { l.tracer.Ready(t.id) })
	}
	return t
}

// admit lets the poll phase find what has come from outside by now.
func (l *loop) admit() {
	if len(l.io.expected) == 0 {
		return
	}
	came := l.io.expected[:l.io.expectedBy(l.clock.Now())]
	l.io.expected = l.io.expected[len(came):]
	// Node empties one port before it looks at the next.
	slices.SortStableFunc(came, func(a, b *ioEvent) int { return cmp.Compare(a.source, b.source) })
	for _, e := range came {
		if e.outside == "" || e.posted {
			e.ready = l.clock.Now()
		}
		l.io.add(e)
	}
	clear(came)
}

func (l *loop) nextArrival() time.Duration {
	if len(l.io.expected) == 0 {
		return clock.Never
	}
	return l.io.expected[0].ready
}

// onlyListens reports whether the run is a server that has nothing left to do but wait for a client.
func (w *world) onlyListens() bool {
	for l := range w.all {
		if !l.rests() || l.io.late.Len() > 0 {
			return false
		}
	}
	return len(w.config.Machine.Listening()) > 0 && w.config.Machine.Unanswered() == 0
}

// offerRequest says how to try a server that nothing has connected to, the first time that it has nothing else to do.
func (l *loop) offerRequest() {
	if m := l.api.Machine; !l.io.offered && l.world.onlyListens() && m.Untried() {
		l.io.offered = true
		l.tracer.Hint(trace.Position{}, words.Say("servers.hint.only-listening").Text("address", m.Listening()[0]))
	}
}
