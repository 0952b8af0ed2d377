package node_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/node"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

const echoServer = `
const server = require('http').createServer(function handle(req, res) {
	if (req.url === '/slow') for (const until = Date.now() + 200; Date.now() < until;);
	if (req.url === '/drop') return res.destroy();
	if (req.url === '/stop') server.close();
	if (req.url === '/forgotten') return;
	res.write(req.method + ' ' + req.url + ' ' + req.headers['content-type'] + ' ');
	req.pipe(res);
}).listen(3000);`

func serve(t *testing.T, script string, actions ...string) (*result, []trace.Finding) {
	t.Helper()
	r, analysis := &result{}, trace.Analysis{}
	options := node.Options{Stdout: &r.stdout, Stderr: &r.stderr, Trace: analysis.Add, Level: trace.NoStatements}
	if r.Process, r.err = node.OpenSource(filepath.Join(t.TempDir(), "main.js"), script, options); r.err != nil {
		t.Fatal(r.err)
	}
	if r.err = r.Do(actions...); r.err == nil {
		r.err = r.RunUntil(10 * time.Second)
	}
	return r, analysis.Findings()
}

func TestRequestActions(t *testing.T) {
	for _, c := range []struct {
		actions           []string
		stderr, remaining string
		gap               trace.GapKind
	}{
		{stderr: `listening on 3000 and has nothing to do`},
		{actions: []string{"request /a b"}, stderr: `200 "GET /a text/plain b"`},
		{actions: []string{`Request  post http://localhost:3000/你?q {"a": 1}`}, stderr: `POST /%E4%BD%A0?q application/json {\"a\": 1}`},
		{actions: []string{"request HEAD /"}, stderr: `200 ""`},
		{actions: []string{"request /slow", "wait 50ms", "request /fast"}, stderr: "GET /fast was answered after 10"},
		{actions: []string{"request /drop"}, stderr: "GET /drop got no whole answer"},
		{actions: []string{"request /forgotten"}, remaining: "1 request with no answer"},
		{actions: []string{"request :3001/"}, stderr: "no server was listening", gap: trace.NoServer},
		{actions: []string{"request /stop", "request /"}, gap: trace.NeverSent},
		{actions: []string{"wait 1m", "request /"}, remaining: "1 open handle", gap: trace.CutOff},
	} {
		r, _ := serve(t, echoServer, c.actions...)
		var gap trace.GapKind
		for _, g := range append(r.Gaps(), r.CutOff()...) {
			gap = g.Kind
		}
		left := r.Remaining()
		if r.err != nil || gap != c.gap || !strings.Contains(r.stderr.String(), c.stderr) || !strings.Contains(left, c.remaining) || c.remaining == "" && left != "" {
			t.Errorf("%q: error %v, gap %q, remaining %q, stderr %q", c.actions, r.err, gap, left, r.stderr.String())
		}
	}
}

func TestActionsThatAreRefused(t *testing.T) {
	for action, want := range map[string]string{
		"request": "needs a path", "request POST": "needs a path", "request http://example.test/": "needs a path", "click #a": "needs a page",
	} {
		if r, _ := serve(t, echoServer, action); r.err == nil || !strings.Contains(r.err.Error(), want) {
			t.Errorf("%q gave %v", action, r.err)
		}
	}
}

func TestFindingsOfServersAndStreams(t *testing.T) {
	const slow = "const out = new (require('stream').Writable)({ highWaterMark: 4, write: (c, e, done) => setTimeout(done, 1) });\n"
	for _, c := range []struct {
		script  string
		actions []string
		kind    trace.FindingKind
		line    int32 // 0 if there is to be none
	}{
		{echoServer, []string{"request /slow", "request /"}, trace.RequestDelayed, 3},
		{echoServer, []string{"request /slow", "wait 1s", "request /"}, trace.RequestDelayed, 0},
		{slow + "for (let i = 0; i < 20; i++) out.write('abcd')", nil, trace.BackPressureIgnored, 2},
		{slow + "out.write('x'.repeat(99)); out.end('footer')", nil, trace.BackPressureIgnored, 0},
		{slow + "require('stream').Readable.from(Array(50).fill('abcd')).pipe(out)", nil, trace.BackPressureIgnored, 0},
		{"require('http').createServer((req, res) => {\nfor (let i = 0; i < 99; i++) res.write(Buffer.alloc(9999));\nres.end() }).listen(1)", []string{"request /"}, trace.BackPressureIgnored, 2},
	} {
		r, findings := serve(t, c.script, c.actions...)
		var line int32
		if i := slices.IndexFunc(findings, func(f trace.Finding) bool { return f.Kind == c.kind }); i >= 0 {
			line = findings[i].Pos.Line
		}
		if r.err != nil || r.ExitCode() != 0 || line != c.line {
			t.Errorf("%s\n%q: error %v, findings %v", c.script, c.actions, r.err, findings)
		}
	}
}

func TestClientsReachRoutes(t *testing.T) {
	r := run(t, `
		const get = (module, url) => new Promise((resolve) => require(module).get(url, (res) => {
			res.on('data', (part) => console.log(res.statusCode, String(part), Math.round(performance.now() / 100))).on('close', resolve);
		}).on('error', (error) => resolve(console.log(error.code))));
		(async () => {
			await get('https', 'https://api.test/slow');
			await get('http', 'http://api.test/chunks');
			await get('http', 'http://api.test/down');
			await get('https', 'https://other.test/');
			console.log(await (await fetch('https://api.test/echo', { method: 'POST', body: 'sent', headers: { A: 'b' } })).text());
		})();`, node.Options{Routes: []route.Route{
		{URL: "https://api.test/slow", Response: route.Response{Status: 201, Body: "late", Delay: 200 * time.Millisecond}},
		{URL: "http://api.test/chunks", Response: route.Response{Chunks: []route.Chunk{{Body: "a"}, {Body: "b", Delay: 100 * time.Millisecond}}}},
		{URL: "http://api.test/down", Response: route.Response{Fail: true}},
		{URL: "https://api.test/echo", Method: "POST", Answer: func(r route.Request) route.Response { return route.Response{Body: r.Body + r.Headers["a"]} }},
	}})
	const want = "201 late 2\n200 a 2\n200 b 3\nECONNRESET\nENETUNREACH\nsentb\n"
	if gaps := r.Gaps(); r.err != nil || r.stdout.String() != want || len(gaps) != 1 || gaps[0].Subject != "https://other.test/" {
		t.Errorf("error %v, gaps %v, output:\n%s%s", r.err, gaps, r.stdout.String(), r.stderr.String())
	}
}

func TestEndlessConnectingMeetsALimit(t *testing.T) {
	r := run(t, `
		const net = require('net');
		const again = () => net.connect(1, '127.0.0.1', again);
		net.createServer().listen(1, again);`, node.Options{Limits: limit.Limits{Pending: 5000}})
	if stop, ok := errors.AsType[*limit.Error](r.err); !ok || stop.Flag != limit.PendingFlag || !strings.Contains(stop.Error(), "51 are open") {
		t.Errorf("the run ended with %v", r.err)
	}
}
