package panes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/trace"
)

func watch(t *testing.T, file, source string) *history.History {
	t.Helper()
	h := history.New(0)
	config := program.Config{File: file, Source: source, HasSource: true}
	if _, err := program.Run(config, program.Output{Trace: h.Append, Level: trace.WithVariables}); err != nil {
		t.Fatal(err)
	}
	return h
}

func wantRows(t *testing.T, got []string, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(want), "\n"), got); diff != "" {
		t.Error(diff)
	}
}

func promiseRows(h *history.History, c history.Cursor) (rows []string) {
	for _, p := range panes.At(h, panes.Request{Viewpoint: at(c)}).Promises.Rows {
		rows = append(rows, strings.Repeat(". ", p.Depth)+strings.Join(strings.Fields(fmt.Sprint(p.State, " ", p.Name, " ", p.Maker, p.Place, " ", p.Value, " | ", p.Note)), " "))
	}
	return rows
}

const chains = `let open;
const gate = new Promise((resolve) => { open = resolve });
const last = gate.then(function twice(n) { return 2 * n }).catch(() => {});
const both = Promise.all([gate, last]);
async function wait() { console.log('got', await both) }
function* count() { yield 1 }
wait(); count().next(); for (const n of count()) break;
console.log('here');
setTimeout(() =>
  open(4), 10);`

func TestPromisesReadAsChains(t *testing.T) {
	h := watch(t, "a.js", chains)
	wantRows(t, promiseRows(h, printing(t, h, "here")), `
paused wait() await:5 | waits for promise #4
paused count() yield:6 | waits for a call of next()
pending #1 gate new Promise:2 | will wake then · twice → #2, Promise.all → #4
. pending #2 then:3 | waits for #1; will wake catch → #3
. . pending #3 last catch:3 | waits for #2; will wake Promise.all → #4
. . . pending #4 both Promise.all:4 | waits for #1, #3; will wake wait()
pending #5 async wait():5 | waits for #4`)
	wantRows(t, promiseRows(h, printing(t, h, "got [ 4, 8 ]")), `
paused count() yield:6 | waits for a call of next()
fulfilled #1 gate new Promise:2 4 | settled on line 10
. fulfilled #2 then:3 8 | settled on line 3
. . fulfilled #3 last catch:3 8 | settled on line 3
. . . fulfilled #4 both Promise.all:4 [4, 8] | settled on line 4
pending #5 async wait():5 |`)
}

func TestCausesLeadBackToResolve(t *testing.T) {
	h := watch(t, "a.js", chains)
	view := at(printing(t, h, "got [ 4, 8 ]"))
	view.Selected = h.State(view.Cursor).Main().Innermost(trace.Microtask).ID
	var codes []string
	for _, cause := range panes.At(h, panes.Request{Viewpoint: view}).Causes.Rows {
		codes = append(codes, cause.Label+" "+cause.Code)
	}
	if got := strings.Join(codes, "\n"); !strings.Contains(got, "promise #1: 4 open(4), 10);\nsetTimeout 10 ms") {
		t.Error(got)
	}
}

func TestAFunctionIsStrandedOnlyWhenNothingIsLeft(t *testing.T) {
	h := watch(t, "a.js", "async function stuck() { await new Promise(() => {}) }\nstuck(); stuck();\n(async () => await 1)(); (async function* () { yield })().next()")
	if found := h.Findings(); len(found) > 0 {
		t.Errorf("while there may be more to run: %v", found)
	}
	h.SetIdle(true)
	if found := h.Findings(); len(found) != 1 || found[0].Kind != trace.NeverResumed || found[0].Count != 2 || found[0].Pos.Line != 1 {
		t.Errorf("got %+v", found)
	}
}
