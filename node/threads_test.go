package node_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

const threadsPrelude = `const { Worker, isMainThread, parentPort } = require('worker_threads');
const { fork, exec, execFile, spawnSync } = require('child_process'), cluster = require('cluster');
const spin = (ms) => { for (const until = Date.now() + ms; Date.now() < until;); };
`

func TestRunawayThreadsMeetALimit(t *testing.T) {
	for script, cause := range map[string]string{
		`for (;;) new Worker('', { eval: true })`:                                "256 are running",
		`if (isMainThread) for (;;) spawnSync('node', ['-e', ''])`:               "again and again: 1000",
		`Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)`:           "Atomics.wait has blocked the main thread",
		`spawnSync('node', ['-e', 'setInterval(() => {}, 60000)'])`:              "spawnSync has blocked the main thread",
		`new Worker('(function f() { process.nextTick(f) })()', { eval: true })`: "nextTick",
	} {
		r, _ := serve(t, threadsPrelude+script)
		if _, stopped := errors.AsType[*limit.Error](r.err); !stopped || !strings.Contains(strings.ReplaceAll(r.err.Error(), ",", ""), cause) {
			t.Errorf("%s ended with %v, want %q", script, r.err, cause)
		}
	}
}

func TestOnlyNodeCanBeStarted(t *testing.T) {
	for script, program := range map[string]string{
		`exec('echo hi', (error, out, err) => console.log(error.code, err))`:            "echo",
		`exec('node -p 1 | cat', (error, out, err) => console.log(error.code, err))`:    "/bin/sh",
		`exec('node -p "$(id)"', (error, out, err) => console.log(error.code, err))`:    "/bin/sh",
		`execFile('/bin/ls', (error) => console.log(error.code && 127, error.message))`: "/bin/ls",
	} {
		r, _ := serve(t, threadsPrelude+script)
		out, gaps := r.stdout.String(), r.Gaps()
		if !strings.HasPrefix(out, "127 ") || !strings.Contains(out, "starts no real program") ||
			len(gaps) != 1 || gaps[0].Kind != trace.MissingProgram || gaps[0].Subject != program {
			t.Errorf("%s printed %q, with the gaps %v", script, out, gaps)
		}
	}
}

func TestWhatOtherLoopsLeave(t *testing.T) {
	for _, c := range []struct {
		script, stderr, remaining string
		status                    int
	}{
		{script: `if (isMainThread) new Worker(__filename); else parentPort.on('message', () => {})`, remaining: "1 worker"},
		{script: `if (process.send) setInterval(() => {}, 500); else process.exit(void fork(__filename))`, remaining: "1 child process"},
		{script: `if (isMainThread) new Worker(__filename); else null.x`, stderr: "main.js:4:", status: 1},
		{script: `if (process.send) null.x; else fork(__filename)`, stderr: "Uncaught TypeError"},
		{script: `if (process.send) process.kill(process.ppid); else { fork(__filename); spin(5000); null.x }`, status: 143},
		{script: `if (cluster.isPrimary) cluster.fork(); else require('http').createServer().listen(80)`, stderr: "listening on 80 and has nothing to do"},
	} {
		r, _ := serve(t, threadsPrelude+c.script)
		remaining, stderr := r.Remaining(), r.stderr.String()
		if r.err != nil || r.ExitCode() != c.status || !strings.Contains(stderr, c.stderr) || c.stderr == "" && stderr != "" ||
			!strings.Contains(remaining, c.remaining) || c.remaining == "" && remaining != "" {
			t.Errorf("%s: error %v, status %d, %q left, and on stderr %q", c.script, r.err, r.ExitCode(), remaining, stderr)
		}
		r.Close()
	}
}

func TestAClusterDelaysARequestOnlyBehindItsBlockedWorker(t *testing.T) {
	const server = `if (cluster.isPrimary) for (let i = 0; i < 2; i++) cluster.fork();
else require('http').createServer(function handle(req, res) { if (req.url === '/slow') spin(400); res.end('by ' + cluster.worker.id) }).listen(80);`
	r, findings := serve(t, threadsPrelude+server, "request /slow", "request /fast")
	if got := r.Responses(); len(findings) > 0 || string(got[1].Body) != "by 2" || got[1].Time > trace.LongTaskTime || r.Remaining() != "" {
		t.Errorf("with a worker to spare: %+v, and the findings %v", got, findings)
	}
	_, findings = serve(t, threadsPrelude+server, "request /slow", "request /fast", "request /third")
	if len(findings) != 1 || findings[0].Kind != trace.RequestDelayed || !strings.Contains(findings[0].Message, "handle()") {
		t.Errorf("with a request for the blocked worker, the findings are %v", findings)
	}
}

func TestALongCallbackIsBlamedAndNotWhatItQueued(t *testing.T) {
	const heavy = `function heavy() { process.nextTick(function tick() {}); Promise.resolve().then(function then() {}); spin(200) }` + "\n"
	for _, script := range []string{
		`setTimeout(heavy, 10)`, `setImmediate(heavy)`, `require('fs').stat('.', heavy)`,
		`if (isMainThread) new Worker(__filename).on('message', heavy); else parentPort.postMessage(1)`,
		`if (process.send) process.send(1); else fork(__filename).on('message', heavy)`,
	} {
		_, findings := serve(t, threadsPrelude+heavy+script)
		if !slices.ContainsFunc(findings, func(f trace.Finding) bool { return f.Kind == trace.LongTask && strings.Contains(f.Message, "heavy()") }) {
			t.Errorf("%s: the findings are %v", script, findings)
		}
	}
}
