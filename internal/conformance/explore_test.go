package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/trace"
)

func script(host program.Host, source string) program.Config {
	return program.Config{File: "generated.js", Host: host, Source: "const log = console.log;\n" + source, HasSource: true}
}

func ordersOf(t *testing.T, config program.Config, options explore.Options) (orders [][]string) {
	t.Helper()
	result, err := explore.Orders(config, options, nil)
	if err != nil || !result.Complete {
		t.Fatalf("complete: %v, after %d runs; error: %v", result.Complete, result.Runs, err)
	}
	for _, order := range result.Orders {
		orders = append(orders, order.Lines)
	}
	return orders
}

func TestExploreInventsNoOrder(t *testing.T) {
	const (
		timer     = "setTimeout(() => log('timer'));"
		another   = "setTimeout(() => log('another'));"
		frame     = "requestAnimationFrame(() => log('frame'));"
		immediate = "setImmediate(() => log('immediate'));"
	)
	for _, c := range []struct {
		host   program.Host
		source string
		orders int
	}{
		{program.Browser, timer + another, 1},
		{program.Browser, timer + frame, 2},
		{program.Browser, timer + another + frame, 3},
		{program.Browser, "Promise.resolve().then(() => log(1)).then(() => log(2)); queueMicrotask(() => log(3))", 1},
		{program.Browser, "setTimeout(() => log('late'), 500);" + frame, 1},
		{program.Browser, "setTimeout(() => log(2), 2); setTimeout(() => log(1), 1)", 1},
		{program.Browser, frame + "requestAnimationFrame(() => log('same frame'))", 1},
		{program.Browser, timer + "requestIdleCallback(() => log('idle'))", 1},
		{program.Browser, "for (const priority of ['background', 'user-blocking']) scheduler.postTask(() => log(priority), {priority})", 1},
		{program.Browser, "onmessage = (e) => log(e.data); postMessage(1); postMessage(2);" + timer, 3},
		{program.Browser, "setTimeout(() => log(document.readyState))", 3},
		{program.Node, timer + immediate, 2},
		{program.Node, "require('fs').readFile('doc.go', () => {" + timer + immediate + "})", 1},
	} {
		if got := ordersOf(t, script(c.host, c.source), explore.Options{}); len(got) != c.orders {
			t.Errorf("%s\ngot %q, want %d orders", c.source, got, c.orders)
		}
	}
}

func TestExploreMovesAFrameThatOnlyEventsGiveAway(t *testing.T) {
	for name, c := range map[string]struct {
		html, first, second string
		want                []string
	}{
		"a transition needs a frame between two styles": {
			`<p id=a hidden style="width: 0; transition: width 1ms" ontransitionend="log('end')">`,
			"a.hidden = false", "a.style.width = '9px'", []string{"end", ""},
		},
		"a hidden element loses the focus": {
			`<input id=a onblur="log('blur')">`, "a.focus(); a.style.display = 'none'", "a.style.display = ''", []string{"blur", ""},
		},
		"autofocus": {
			"", `document.body.innerHTML = '<input autofocus onfocus="log(1)">'`, "log(2)", []string{"1 2", "2 1"},
		},
		"a frame leaves time to be idle in": {
			"", "requestAnimationFrame(() => log(1)); requestIdleCallback(() => log(3)); setTimeout(log, 2, 2)", "", []string{"1 2 3", "1 3 2", "2 1 3", "2 3 1", "3 1 2", "3 2 1"},
		},
		"a dialog closes": {
			`<dialog id=a open onclose="log('close')">`, "a.close()", "log('timer')", []string{"close timer", "timer close"},
		},
	} {
		source := fmt.Sprintf("document.body.innerHTML = %q; setTimeout(() => { %s; setTimeout(() => { %s }) }, 100)", c.html, c.first, c.second)
		var got []string
		for _, lines := range ordersOf(t, script(program.Browser, source), explore.Options{}) {
			got = append(got, strings.Join(lines, " "))
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(c.want))) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestExploreSaysWhenItIsCutShort(t *testing.T) {
	config := script(program.Browser, "for (const n of [1, 2, 3]) setTimeout(log, 0, n); requestAnimationFrame(() => log('frame'))")
	for runs, complete := range map[int]bool{3: false, 4: true} {
		result, err := explore.Orders(config, explore.Options{MaxRuns: runs}, nil)
		if err != nil || result.Complete != complete || result.Runs != runs {
			t.Errorf("with %d runs: %+v, %v", runs, result, err)
		}
	}
}

// schedulers are the ways in which a generated program puts work off. Each takes a function's body.
var schedulers = []string{
	"setTimeout(() => {%s})", "setTimeout(() => {%s}, 2)", "setTimeout(() => {%s}, 40)",
	"queueMicrotask(() => {%s})", "Promise.resolve().then(() => {%s})",
	"requestAnimationFrame(() => {%s})", "requestIdleCallback(() => {%s})", "scheduler.postTask(() => {%s})",
	"{ const c = new MessageChannel(); c.port1.onmessage = () => {%s}; c.port2.postMessage(0) }",
	"addEventListener('load', () => {%s})", "document.body.append('x'); %s", "log(document.readyState); %s",
}

// generated returns a program of a few nested steps, each of which prints its number.
func generated(t *rapid.T, steps int) program.Config {
	number := 0
	var body func(budget int) string
	body = func(budget int) string {
		var text strings.Builder
		for budget > 0 {
			inner := rapid.IntRange(0, budget-1).Draw(t, "nested")
			number++
			own := fmt.Sprintf("log(%d); ", number)
			fmt.Fprintf(&text, rapid.SampledFrom(schedulers).Draw(t, "scheduler")+";\n", own+body(inner))
			budget -= inner + 1
		}
		return text.String()
	}
	return script(program.Browser, body(rapid.IntRange(1, steps).Draw(t, "steps")))
}

func TestPruningLosesNoOrder(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		config := generated(t, 3)
		pruned, err := explore.Orders(config, explore.Options{}, nil)
		if err != nil || !pruned.Complete {
			t.Fatalf("%s\ncomplete: %v; error: %v", config.Source, pruned.Complete, err)
		}
		var found [][]string
		for _, order := range pruned.Orders {
			found = append(found, order.Lines)
			replay := config
			replay.Schedule = order.Schedule
			if got, _ := printed(t, replay); !slices.Equal(got, order.Lines) {
				t.Fatalf("%s\n%s replays as %q, not %q", config.Source, order.Schedule, got, order.Lines)
			}
		}
		brute, err := explore.Orders(config, explore.Options{Unpruned: true}, nil)
		if err != nil || !brute.Complete {
			t.Fatalf("%s\nbrute force complete: %v; error: %v", config.Source, brute.Complete, err)
		}
		for _, order := range brute.Orders {
			if !contains(found, order.Lines) {
				t.Fatalf("%s\npruning lost %q (%s: %q)", config.Source, order.Lines, order.Schedule, order.Reasons)
			}
		}
	})
}

func TestEveryScheduleKeepsTheRules(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		config := generated(t, 7)
		_, err := explore.Walk(explore.Options{MaxRuns: 12}, func(schedule string, observe func(trace.Event)) ([]string, error) {
			rules, config := newRules(false), config
			config.Schedule = schedule
			_, err := program.Run(config, program.Output{Trace: func(e trace.Event) {
				observe(e)
				rules.check(e)
			}})
			return rules.finish(), err
		}, func(path explore.Path, broken []string) {
			if len(broken) > 0 {
				t.Fatalf("%s\nunder %s: %s", config.Source, path.Schedule, strings.Join(broken, "\n"))
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}
