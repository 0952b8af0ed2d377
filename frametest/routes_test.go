package frametest_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/route"
)

func routed(t *testing.T, routes, script string) *frametest.Page {
	t.Helper()
	parsed, err := route.Parse([]byte(routes))
	if err != nil {
		t.Fatal(err)
	}
	page := frametest.OpenHTML(t, "<script type=module>const log = console.log;"+script+"</script>", &browser.Options{Routes: parsed})
	page.Settle()
	return page
}

func TestRoutes(t *testing.T) {
	for name, c := range map[string]struct{ routes, script, want string }{
		"JSON, wildcards and queries": {
			`[{"url": "/a?x=1", "body": "one"}, /* any query */ {"url": "/a", "status": "200", "times": 1.0, "body": "any",}, {"url": "https://api.example/users/*", "body": {"id": 7}}]`,
			`for (const url of ['/a?x=1', '/a?x=2', 'https://api.example/users/7?v']) { const r = await fetch(url); log(r.headers.get('content-type'), await r.text()) }`,
			`text/plain one|text/plain any|application/json {"id":7}`,
		},
		"redirects": {
			`[{"url": "/old", "status": 302, "headers": {"Location": "new"}}, {"url": "/new", "method": "get", "body": "here"}, {"url": "/loop", "status": 307, "headers": {"location": "/loop"}}]`,
			`const r = await fetch('/old', {method: 'POST'}); log(r.redirected, r.url, await r.text());
			log((await fetch('/old', {redirect: 'manual'})).type); await fetch('/loop').catch(e => log(e.name))`,
			"true http://localhost/new here|opaqueredirect|TypeError",
		},
		"chunks": {
			`[{"url": "/a", "chunks": ["x", {"body": "y", "delay": 500}]}, {"url": "/b", "chunks": ["x"], "fail": true}]`,
			`const r = await fetch('/a'); log(performance.now() < 100, await r.text(), performance.now() > 500);
			await (await fetch('/b')).text().catch(e => log(e.name))`,
			"true xy true|TypeError",
		},
		"XMLHttpRequest's progress": {
			`[{"url": "/a", "status": 201, "chunks": ["x", {"body": "y", "delay": "1s"}]}]`,
			`const x = new XMLHttpRequest; x.open('GET', '/a'); x.onprogress = () => log(x.responseText); x.onload = () => log(x.statusText); x.send()`,
			"x|xy|Created",
		},
		"a WebSocket's script": {
			`[{"url": "/ws", "chunks": ["hello", {"after": "ping*", "body": "pong"}, {"base64": "AQI="}, {"close": 4000, "body": "bye", "delay": 10}]}]`,
			`const s = new WebSocket('ws://localhost/ws', 'chat'); s.binaryType = 'arraybuffer';
			s.onopen = () => { s.send('other'); log(s.protocol, s.bufferedAmount); setTimeout(() => { log('ping'); s.send('ping 1') }, 100) };
			s.onmessage = e => log(e.data.byteLength ?? e.data); s.onclose = e => log(e.code, e.reason, e.wasClean, s.readyState)`,
			"chat 5|hello|ping|pong|2|4000 bye true 3",
		},
		"a WebSocket that fails, and one that is closed": {
			`[{"url": "wss://a.example/", "fail": true, "times": 1}, {"url": "wss://a.example/", "chunks": [{"body": "late", "delay": 100}]}]`,
			`for (const i of [1, 2]) { const s = new WebSocket('wss://a.example');
			s.onopen = () => s.close(1000); s.onmessage = s.onerror = e => log(e.type); s.onclose = e => log(i, e.code) }`,
			"error|1 1006|2 1000",
		},
		"an EventSource reconnects": {
			`[{"url": "/e", "times": 1, "headers": {"content-type": "text/event-stream"}, "chunks": ["retry: 50\r", "\nid: 4\ndata: a\nda", "ta: b\n\n", {"close": 1}]},
			  {"url": "/e", "chunks": [{"event": "tick", "body": {"n": 1}}]}]`,
			`const s = new EventSource('/e'); s.onopen = s.onerror = e => log(e.type, s.readyState);
			s.onmessage = e => log(JSON.stringify(e.data)); s.addEventListener('tick', e => log(e.data, e.lastEventId, performance.now() < 100))`,
			`open 1|"a\nb"|error 0|open 1|{"n":1} 4 true`,
		},
	} {
		t.Run(name, func(t *testing.T) { routed(t, c.routes, c.script).WantConsole(strings.Split(c.want, "|")...) })
	}
}

func TestAFunctionAnswersAndRequestsAreLogged(t *testing.T) {
	shout := func(r route.Request) route.Response {
		return route.Response{Body: strings.ToUpper(r.Body), Delay: time.Second}
	}
	page := frametest.OpenHTML(t, `<script type=module>
		console.log(await (await fetch('/shout', {method: 'PUT', headers: {'X-Key': 'k'}, body: 'hi'})).text());
		const socket = new WebSocket('/shout');
		socket.onopen = () => socket.send('again');
		socket.onmessage = (e) => console.log(e.data);
	</script>`, &browser.Options{Routes: []route.Route{{URL: "/shout", Answer: shout}}})
	page.Settle()
	page.WantConsole("HI", "AGAIN")
	sent := page.Requests()
	if len(sent) != 3 || sent[0].Method != http.MethodPut || sent[0].Headers["x-key"] != "k" || sent[0].Status != 200 || sent[2].Method != route.Message || sent[2].Body != "again" {
		t.Errorf("the log is %+v", sent)
	}
}

func TestBadRoutesNameTheirFault(t *testing.T) {
	for text, want := range map[string]string{
		`{"url": "/a"}`:                             "must be a JSON list",
		"[\n{url}]":                                 "line 2",
		`[{"url": "/a"}, {"staus": 1}]`:             `route 2: unknown field "staus"`,
		`[{"url": "/a", "status": true}]`:           `"status" cannot take a JSON bool`,
		`[{"url": "/a", "times": 0}]`:               "at least 1",
		`[{"status": 200}]`:                         "must be a path",
		`[{"url": "/a", "status": 42}]`:             "200 to 599",
		`[{"url": "/a", "body": "x", "file": "y"}]`: "only one of",
	} {
		routes, err := route.Parse([]byte(text))
		if err == nil {
			_, err = browser.OpenSource("a.html", "", browser.Options{Routes: routes})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
