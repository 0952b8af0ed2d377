package node_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/node"
	"github.com/frameloop/frameloop/trace"
)

func Example() {
	const script = `
		for (const name of ['A', 'B']) {
			setTimeout(() => {
				process.stdout.write(name);
				Promise.resolve().then(() => process.stdout.write('.'));
			});
		}`
	for _, node10 := range []bool{false, true} {
		process, err := node.OpenSource("main.js", script, node.Options{Node10: node10, Stdout: os.Stdout})
		if err == nil {
			err = process.RunUntil(time.Minute)
		}
		fmt.Println("", err)
	}
	// Output:
	// A.B. <nil>
	// AB.. <nil>
}

type result struct {
	*node.Process
	stdout, stderr strings.Builder
	err            error
}

func run(t *testing.T, script string, options node.Options) *result {
	t.Helper()
	r := &result{}
	options.Stdout, options.Stderr = &r.stdout, &r.stderr
	if options.Root == "" {
		options.Root = t.TempDir()
	}
	if r.Process, r.err = node.OpenSource(filepath.Join(options.Root, "main.js"), script, options); r.err != nil {
		t.Fatal(r.err)
	}
	r.err = r.RunUntil(time.Minute)
	return r
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		script, stderr, remaining string
		code                      int
	}{
		{script: `process.exitCode = 5`, code: 5},
		{script: `process.on('exit', () => { process.exitCode = 6 }); try { process.exit(2) } finally { console.error('no') }`, code: 6},
		{script: "\nnull.x", code: 1, stderr: "at main.js:2:6"},
		{script: `throw {reason: 1}`, code: 1, stderr: "Uncaught { reason: 1 }"},
		{script: `Promise.reject(new Error('x'))`, code: 1, stderr: "Uncaught (in promise) Error: x"},
		{script: `process.on('uncaughtException', () => { throw 2 }); throw 1`, code: 7, stderr: "Uncaught 2"},
		{script: `await new Promise(() => {})`, code: 13, stderr: "unsettled top-level await"},
		{script: `document.body`, code: 1, stderr: "try --host browser"},
		{script: `export {}; throw new Error('m')`, code: 1, stderr: "Uncaught Error: m"},
		{script: `require('dgram')`, code: 1, stderr: "Cannot find module 'dgram'. frameloop simulates only these modules: "},
		{script: `require('internal')`, code: 1, stderr: "Cannot find module 'internal'"},
		{script: `require('fs').watch('.')`, code: 1, stderr: "frameloop does not simulate fs.watch"},
		{script: `process.report`, code: 1, stderr: "frameloop does not simulate process.report"},
		{script: `import 'node:vm'`, code: 1, stderr: "Cannot find module 'node:vm'"},
		{script: `require('net').connect(80, 'example.invalid')`, code: 1, stderr: "only to the script's own servers"},
		{script: `setInterval(() => {}, 1000); require('net').createServer().listen(80)`, remaining: "1 timer, 1 open handle"},
	} {
		r := run(t, c.script, node.Options{})
		if stderr := r.stderr.String(); r.err != nil || r.ExitCode() != c.code || r.Remaining() != c.remaining ||
			!strings.Contains(stderr, c.stderr) || c.stderr == "" && stderr != "" {
			t.Errorf("%s: error %v, code %d, remaining %q, stderr %q", c.script, r.err, r.ExitCode(), r.Remaining(), stderr)
		}
	}
}

func TestLimits(t *testing.T) {
	for script, flag := range map[string]string{
		`(function f() { process.nextTick(f) })()`:                       limit.MicrotasksFlag,
		`(function f() { process.nextTick(() => queueMicrotask(f)) })()`: limit.MicrotasksFlag,
		`(function f() { setTimeout(f); setTimeout(f) })()`:              limit.PendingFlag,
		`process.on('exit', () => { for (;;); })`:                        limit.StatementsFlag,
		`(function f() { setImmediate(f) })()`:                           limit.TasksFlag,
	} {
		r := run(t, script, node.Options{Limits: limit.Limits{Microtasks: 1000, Pending: 1000, Statements: 100_000, Tasks: 5000}})
		if stop, ok := errors.AsType[*limit.Error](r.err); !ok || stop.Flag != flag || stop.Pos.Line != 1 {
			t.Errorf("%s: %v", script, r.err)
		}
	}
}

func TestFilesStayInsideTheRoot(t *testing.T) {
	dir := t.TempDir()
	root, secret := filepath.Join(dir, "root"), filepath.Join(dir, "secret.json")
	if err := errors.Join(os.Mkdir(root, 0o700), os.WriteFile(secret, []byte("1"), 0o600), os.WriteFile(filepath.Join(root, "a"), []byte("old"), 0o600)); err != nil {
		t.Fatal(err)
	}
	_ = os.Symlink(secret, filepath.Join(root, "link")) // not every system allows it, and then the file is simply missing
	r := run(t, fmt.Sprintf(`const fs = require('fs')
		for (const file of ['../secret.json', './link', %q]) for (const read of [fs.readFileSync, require])
			try { console.log(read(file)) } catch (e) { process.stdout.write('x') }
		fs.appendFileSync('a', '+new'); fs.writeFileSync('b', ''); console.log(fs.readFileSync('a', 'utf8')); fs.unlinkSync('a')`, secret), node.Options{Root: root})
	if got := r.stdout.String(); got != "xxxxxxold+new\n" {
		t.Errorf("printed %q, %s", got, &r.stderr)
	}
	if data, _ := os.ReadFile(filepath.Join(root, "a")); string(data) != "old" {
		t.Errorf("the real file holds %q", data)
	}
	if _, err := os.Stat(filepath.Join(root, "b")); err == nil {
		t.Error("a real file was written")
	}
}

// orders returns all that a script can print, where log(x) prints x when the process exits.
func orders(t *testing.T, script string) []string {
	t.Helper()
	script = `let out = ''; const log = x => () => { out += x }, fs = require('fs'); process.on('exit', () => process.stdout.write(out));` + script
	var found []string
	for todo := []clock.Schedule{{Slack: 20 * time.Millisecond}}; len(todo) > 0; todo = todo[1:] {
		schedule, asked := todo[0], 0
		r := run(t, script, node.Options{Schedule: schedule.String(), Trace: func(e trace.Event) {
			if decision, ok := e.Detail.(trace.Decision); ok {
				if n := len(schedule.Turns); n == 0 || asked > schedule.Turns[n-1].At {
					for option := 1; option < len(decision.Options); option++ {
						turns := append(slices.Clone(schedule.Turns), clock.Turn{At: asked, Option: option})
						todo = append(todo, clock.Schedule{Slack: schedule.Slack, Turns: turns})
					}
				}
				asked++
			}
		}})
		if r.err != nil {
			t.Fatal(r.err)
		}
		if !slices.Contains(found, r.stdout.String()) {
			found = append(found, r.stdout.String())
		}
	}
	slices.Sort(found[1:])
	return found
}

func TestRaces(t *testing.T) {
	for script, want := range map[string]string{
		`setTimeout(log('t')); setImmediate(log('i'))`:                                "it ti",
		`setTimeout(log('t'), 100); setImmediate(log('i'))`:                           "it",
		`fs.stat('.', () => { setTimeout(log('t')); setImmediate(log('i')) })`:        "it",
		`setTimeout(() => { setTimeout(log('t')); setImmediate(log('i')) })`:          "it",
		`setTimeout(log('a'), 2); setTimeout(log('b'), 1)`:                            "ba ab",
		`setTimeout(log('a'), 5); setTimeout(log('b'), 5)`:                            "ab",
		`fs.readFile('.', log('r')); fs.stat('.', log('s'))`:                          "sr rs",
		`setTimeout(() => { fs.stat('.', log('s')); setImmediate(log('i')) })`:        "is si",
		`fs.stat('.', log('s')); setTimeout(log('t'), 10); setTimeout(log('z'), 100)`: "stz tsz tzs",
	} {
		if got := strings.Join(orders(t, script), " "); got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestTrace(t *testing.T) {
	const script = `for (let i = 0; i < 5; i++) require('fs').stat('.', () => {})
		setTimeout(() => setImmediate(() => process.nextTick(() => {})), 50)`
	record := func(step time.Duration) (events []trace.Event) {
		p, err := node.OpenSource(filepath.Join(t.TempDir(), "main.js"), script, node.Options{Trace: func(e trace.Event) { events = append(events, e) }})
		for until := step; err == nil && p.Remaining() != ""; until += step {
			err = p.RunUntil(until)
		}
		if err != nil {
			t.Fatal(err)
		}
		return events
	}
	events := record(time.Minute)
	if diff := cmp.Diff(events, record(time.Millisecond/3)); diff != "" {
		t.Errorf("running in steps changed the trace: %s", diff)
	}
	var phases []string
	var due []time.Duration
	depth := 0
	for _, e := range events {
		switch {
		case e.Kind == trace.Wait && e.Work == trace.PoolWork:
			due = append(due, e.Detail.(trace.Delay).Due-e.Time)
		case e.Kind == trace.End:
			depth--
		case e.Kind == trace.Start:
			if depth++; e.Work == trace.Phase {
				phases = append(phases, e.Name)
			}
		}
	}
	if got := strings.Join(phases, " "); got != "poll poll timers check" || depth != 0 {
		t.Errorf("phases %s, ending at depth %d", got, depth)
	}
	if len(due) != 5 || due[3] != due[0] || due[4] < due[0]*3/2 {
		t.Errorf("the fifth request should wait for one of four threads: %v", due)
	}
}
