package session

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/guard/child"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/trace"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == Command {
		_ = Serve(os.Stdin, os.Stdout)
		return
	}
	m.Run()
}

func startScript(t *testing.T, source string) *Process {
	p := Start(program.Config{File: "a.js", Source: source, HasSource: true})
	t.Cleanup(p.Stop)
	return p
}

// collect reads reports until done is satisfied.
func collect(t *testing.T, p *Process, done func(Report) bool) (events []trace.Event, status Status) {
	t.Helper()
	for {
		select {
		case report, open := <-p.Reports:
			if !open {
				t.Fatalf("the simulation ended with %+v", status)
			}
			if events, status = append(events, report.Events...), report.Status; done(report) {
				return events, status
			}
		case <-time.After(time.Minute):
			t.Fatalf("the simulation went quiet with %+v", status)
		}
	}
}

func TestAPermitHoldsALongTaskWhichStillTakesInput(t *testing.T) {
	p := startScript(t, "const end = Date.now() + 3000; while (Date.now() < end) {}")
	p.Allow(Permit{Until: time.Second, Events: 1 << 30})
	_, status := collect(t, p, func(r Report) bool { return r.Status.Reached > time.Second })
	if status.Reached > time.Second+100*time.Millisecond {
		t.Fatalf("allowed a second, it ran to %v", status.Reached)
	}
	p.Send(program.TimedInput{Input: trace.UserInput{Type: trace.PointerDown}})
	p.Allow(Permit{Until: Forever, Events: 1 << 30})
	events, _ := collect(t, p, func(r Report) bool { return r.Status.Idle })
	i := slices.IndexFunc(events, func(e trace.Event) bool { return e.Kind == trace.Input })
	if i < 0 || events[i].Time < status.Reached || events[i].Time > 2*time.Second {
		t.Errorf("input for a time that had passed should arrive at once, during the task; it is event %d", i)
	}
}

func TestADeadChildIsReportedInPlainWords(t *testing.T) {
	p := startScript(t, "setInterval(() => {}, 1)")
	if err := p.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	if _, status := collect(t, p, func(r Report) bool { return r.Status.Failure != "" }); !strings.Contains(status.Failure, "killed the process") {
		t.Errorf("the failure is %q", status.Failure)
	}
	var dump child.Dump
	fmt.Fprint(&dump, "runtime: goroutine stack exceeds 1000000000-byte limit\nfatal error: stack overflow\n\ngoroutine 7 [running]:")
	if got := explainDeath(p.cmd.ProcessState, &dump); !strings.Contains(got, "recursion") || strings.Contains(got, "goroutine") {
		t.Errorf("a stack overflow is explained as %q", got)
	}
}

// stacks returns the call stack, as names, at each line of output.
func stacks(events []trace.Event) (all []string) {
	var stack []string
	for _, e := range events {
		switch e.Kind {
		case trace.Call:
			stack = append(stack, e.Name)
		case trace.Return:
			stack = stack[:len(stack)-1]
		case trace.Console:
			all = append(all, strings.Join(stack, " "))
		}
	}
	return all
}

func TestThinningKeepsTheStackTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		events, depth := []trace.Event{{Kind: trace.Start, Work: trace.Task}}, 0
		moves := rapid.SliceOfN(rapid.SampledFrom([]trace.Kind{trace.Call, trace.Return, trace.Statement, trace.Console}), 1, 60).Draw(t, "moves")
		idle := slices.Repeat([]trace.Kind{trace.Statement}, 200)
		for i, kind := range slices.Concat(idle, moves, idle, moves, idle) {
			if change := map[trace.Kind]int{trace.Call: 1, trace.Return: -1}[kind]; depth+change >= 0 {
				depth += change
				events = append(events, trace.Event{Kind: kind, Name: string(rune('a' + i%26)), Time: time.Duration(i) * time.Microsecond})
			}
		}
		var sent []trace.Event
		thin := &thinner{send: func(e trace.Event) { sent = append(sent, e) }, detailed: 220, threads: map[int32]*thread{}}
		for _, e := range events {
			thin.add(e)
		}
		if !slices.Equal(stacks(sent), stacks(events)) {
			t.Errorf("the stacks are %q, want %q", stacks(sent), stacks(events))
		}
		if len(sent) > len(events)-300 || !slices.IsSortedFunc(sent, func(a, b trace.Event) int { return int(a.Time - b.Time) }) {
			t.Errorf("%d of %d events were sent, or their times go back", len(sent), len(events))
		}
	})
}
