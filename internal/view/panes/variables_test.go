package panes_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/trace"
)

// reaching returns the last step that is about to run a line.
func reaching(t *testing.T, h *history.History, line int32) history.Cursor {
	t.Helper()
	for c := h.Last(); c >= 0; c-- {
		if e := h.Event(c); e.Kind == trace.Statement && e.Pos.Line == line {
			return c
		}
	}
	t.Fatalf("line %d never runs", line)
	return 0
}

// variableRows opens the named objects in turn, as clicks would.
func variableRows(h *history.History, view panes.Viewpoint, open ...string) (rows []string) {
	request := panes.Request{Viewpoint: view}
	for _, name := range open {
		listed := panes.At(h, request).Variables.Rows
		request.Opened = append(request.Opened, listed[slices.IndexFunc(listed, func(v panes.Variable) bool { return v.Name == name })].Path)
	}
	for _, v := range panes.At(h, request).Variables.Rows {
		row := strings.Repeat(". ", v.Depth) + v.Note
		if v.Name != "" {
			row += v.Name + " = " + v.Value
		}
		if v.Changed {
			row += " *"
		}
		rows = append(rows, row)
	}
	return rows
}

const scopes = `var total = 0;
function counter(step) {
  const log = { seen: [] };
  return function add(n) {
    for (let i = 0; i < n; i++) {
      log.seen.push(i);
      total += step;
    }
    let late = 1;
  };
}
counter(5)(2);
console.log('end');`

func TestVariablesAtAnyStep(t *testing.T) {
	h := watch(t, "a.js", scopes)
	wantRows(t, variableRows(h, at(h.Last())), "Top level\ncounter = ƒ counter()\ntotal = 10")
	view := at(reaching(t, h, 7))
	wantRows(t, variableRows(h, view, "log", "seen"), `
Local to add()
i = 1
n = 2
late = (not yet declared)
add = ƒ add()
Closure
step = 5
log = {seen: […]} *
. seen = [0, 1] *
. . 0 = 0
. . 1 = 1 *
Top level
counter = ƒ counter()
total = 5`)
	view.Frame = 1
	wantRows(t, variableRows(h, view), "Top level\ncounter = ƒ counter()\ntotal = 5")
}

func TestLookingRunsNoScript(t *testing.T) {
	h := watch(t, "a.js", `const caught = () => console.log('ran');
const proxy = new Proxy({}, new Proxy({}, { get: caught }));
class Sly { static get name() { caught() } get [Symbol.toStringTag]() { caught() } toString() { caught() } }
const error = Object.defineProperty(new Error(), 'message', { get: caught });
const array = Object.defineProperty([1], 0, { get: caught });
const all = { get x() { caught() }, sly: new Sly(), heir: Object.create(proxy), map: new Map([[proxy, -0]]), nodes: document.childNodes };
Object.defineProperty(globalThis, 'lazy', { get: caught });
Promise.resolve(all); Promise.reject(proxy).catch(() => {}); all.self = all;`)
	if printed := h.State(h.Last()).Console; len(printed) > 0 {
		t.Errorf("looking printed %v", printed)
	}
	wantRows(t, variableRows(h, at(h.Last()), "all"), `
Top level
Sly = ƒ ()
caught = ƒ caught()
proxy = Proxy
error = Error
array = [(…)]
all = {x: (…), sly: {…}, heir: {…}, map: Map, nodes: NodeList, …}
. x = (getter, not run)
. sly = {}
. heir = {}
. map = Map(1) {Proxy => -0}
. nodes = NodeList
. self = {x: (…), sly: {…}, heir: {…}, map: Map, nodes: NodeList, …}
lazy = (getter, not run)`)
}

func TestVariablesAreNeverStale(t *testing.T) {
	h := watch(t, "a.js", "let n = 0;\nfor (const one of Array(30000).fill(1)) n += one;\nconsole.log('here');\nsetTimeout(() =>\n n++)")
	if got := panes.At(h, panes.Request{Viewpoint: at(printing(t, h, "here"))}).Variables; got.Total > 0 || !strings.Contains(got.Hint, "too long") {
		t.Errorf("deep in a long task: %+v", got)
	}
	wantRows(t, variableRows(h, at(reaching(t, h, 5))), "Top level\nn = 30000")
}

func TestSteppingOverAndOut(t *testing.T) {
	h := watch(t, "a.js", scopes)
	for _, c := range []struct{ from, over, out int32 }{{12, 13, 0}, {3, 4, 5}, {7, 9, 13}} {
		steps := panes.Open(h, at(reaching(t, h, c.from))).Steps()
		if over, out := h.Event(steps.Over.Forward).Pos.Line, h.Event(steps.Out.Forward).Pos.Line; over != c.over || c.out != 0 && out != c.out {
			t.Errorf("from line %d, over leads to %d and out to %d", c.from, over, out)
		}
	}
}

func TestAHeavyLoopIsSteppedOverWhole(t *testing.T) {
	h := watch(t, "a.js", `let n = 0;
for (let i = 0; i < 3; i++)
  n++;
for (let i = 0; i < 3e6; i++) {
  n++;
  n--;
}
console.log(n)`)
	for from, want := range map[int32]int32{1: 2, 2: 3, 4: 8} {
		if got := h.Event(panes.Open(h, at(reaching(t, h, from))).Steps().Over.Forward).Pos.Line; got != want {
			t.Errorf("from line %d, over leads to %d, not %d", from, got, want)
		}
	}
	if got := panes.At(h, panes.Request{Viewpoint: at(reaching(t, h, 8) - 1)}).Variables; got.Total > 0 {
		t.Errorf("the compiled rounds show stale variables: %+v", got)
	}
	wantRows(t, variableRows(h, at(reaching(t, h, 8))), "Top level\nn = 3 *")
}

func TestTheStripAndTheRouteOnlyGoForward(t *testing.T) {
	h := record(t, "a.html", `<div><p>a</p></div><script>const p = document.querySelector('p');
p.onclick = p.parentNode.onclick = () => requestAnimationFrame(() => {
  p.textContent += 'b';
})</script>`, "click p")
	var stages, routes, codes []string
	for c := range history.Cursor(h.Len()) {
		view := panes.At(h, panes.Request{Viewpoint: at(c)})
		stages = append(stages, view.Loop.Stages[slices.IndexFunc(view.Loop.Stages, func(s panes.Stage) bool { return s.Current })].ID)
		if route := view.Tree.Route; route != nil && route.Event == "click" {
			routes = append(routes, route.Text)
		}
		for _, job := range view.Loop.Callbacks.Jobs {
			codes = append(codes, job.Code)
		}
	}
	if got := strings.Join(slices.Compact(stages), " "); !strings.HasSuffix(got, "idle raf layout paint idle") {
		t.Errorf("the stages are %s", got)
	}
	wantRows(t, slices.Compact(routes), "on its way to p\ntarget: p\nhas been to p (target)\nbubble: div\nhas been to div (bubble)")
	wantRows(t, slices.Compact(codes), "p.textContent += 'b' …")
}
