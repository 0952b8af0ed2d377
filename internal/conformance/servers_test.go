package conformance

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/route"
)

func TestExploreVariesWhatComesFromOutsideAProcess(t *testing.T) {
	server := script(program.Node, "require('http').createServer((req, res) => { log(req.url); res.end() }).listen(80)")
	server.Actions = []string{"request /a", "request /b"}
	client := script(program.Node, "setTimeout(log, 10, 'early'); setTimeout(log, 2000, 'late'); require('http').get('http://192.0.2.1/', { agent: false }, () => log('response'))")
	client.Routes = []route.Route{{URL: "http://192.0.2.1/", Response: route.Response{Delay: time.Second}}}
	two := script(program.Node, "setTimeout(() => log('early'), 10); for (const path of ['/a', '/b']) require('http').get('http://api.test' + path, (res) => log(path))")
	two.Routes = []route.Route{{URL: "http://api.test/*", Response: route.Response{Delay: time.Second}}}
	wantOrders(t, map[string]program.Config{
		"/a /b, /b /a": server, "early late response, early response late": client, "early /a /b, early /b /a": two,
	})
}

func TestExploreVariesWorkersAndProcesses(t *testing.T) {
	const prelude = `const { Worker } = require('worker_threads'), { spawn } = require('child_process');
		const sends = (...texts) => new Worker("const w = require('worker_threads'); for (const text of w.workerData) w.parentPort.postMessage(text)",
			{ eval: true, workerData: texts }).on('message', log);
	`
	wantOrders(t, map[string]program.Config{
		"a b c, a c b, c a b": script(program.Node, prelude+"sends('a', 'b'); sends('c')"),
		"a timer, timer a":    script(program.Node, prelude+"sends('a'); setTimeout(log, 100, 'timer')"),
		"a exit":              script(program.Node, prelude+"sends('a').on('exit', () => log('exit'))"),
		"1 2, 2 1":            script(program.Node, prelude+"for (const n of '12') spawn('node', ['-p', n], { stdio: 'inherit' })"),
	})
}

// wantOrders checks each program against its key, which lists the orders of its lines.
func wantOrders(t *testing.T, programs map[string]program.Config) {
	t.Helper()
	for want, config := range programs {
		var got []string
		for _, lines := range ordersOf(t, config, explore.Options{}) {
			got = append(got, strings.Join(lines, " "))
		}
		if slices.Sort(got); strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
