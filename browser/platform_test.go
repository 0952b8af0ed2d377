package browser_test

import (
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
)

// What Chromium can confirm is in testdata/cases/dom. These are frameloop's own answers, and refusals.
func TestPlatform(t *testing.T) {
	const attempt = "function attempt(f) { try { f() } catch (e) { console.log(e.name) } }\n"
	for _, test := range []struct{ name, script, want string }{
		{"dialogs", `alert('你好'); console.log(confirm('sure?'), prompt('name?', 'Li'))`, "你好|sure?|name?|true Li"},
		{"nodes print briefly",
			`document.body.innerHTML = '<p class="a">hi</p><ul><li></ul>'; const [p, ul] = document.body.children;
			 console.log(p, ul, p.firstChild, p.classList, document.body.children)`,
			`<p class="a">hi</p> <ul>…</ul> #text "hi" DOMTokenList(1) [ 'a' ] HTMLCollection(2) [ p.a, ul ]`},
		{"the page cannot leave", `location = 'https://example.com/'; console.log(location.host)`,
			"frameloop: the page tried to go to https://example.com/, but a run has one document, so it stays; run that page by itself|localhost"},
		{"history", `for (let i = 0; i < 60; i++) history.pushState(i, '', '/' + i); console.log(history.length, location.pathname);
			 attempt(() => history.pushState(0, '', 'https://example.com/')); attempt(() => history.pushState(() => {}, ''))`,
			"50 /59|SecurityError|DataCloneError"},
		{"javascript: links", `location = 'javascript:console.log(%221%22)'; console.log(0)`, "0|1"},
		{"storage quota", `localStorage.a = 'x'.repeat(4 << 20); attempt(() => localStorage.b = localStorage.a);
			 localStorage.removeItem('a'); localStorage.b = 'x'.repeat(4 << 20); console.log(localStorage.key(0), sessionStorage.length)`,
			"QuotaExceededError|b 0"},
		{"cookies expire on the virtual clock", `document.cookie = 'a=1; max-age=2';
			 for (const ms of [1000, 3000]) setTimeout(() => console.log(document.cookie || 'gone'), ms)`, "a=1|gone"},
		{"workers share object URLs",
			`const code = 'onmessage = e => postMessage(URL.createObjectURL(e.data))', worker = new Worker(URL.createObjectURL(new Blob([code])));
			 worker.postMessage(new Blob(['console.log("ran")']));
			 worker.onmessage = e => document.body.append(Object.assign(document.createElement('script'), {src: e.data}))`, "ran"},
		{"an aborted read never loads", `const reader = new FileReader(); reader.onload = reader.onabort = e => console.log(e.type, reader.result);
			 reader.readAsText(new Blob(['a'])); attempt(() => reader.readAsText(new Blob())); reader.abort()`, "InvalidStateError|abort null"},
		{"measures", `performance.mark('a', {startTime: 5}); console.log(performance.measure('m', {start: 'a', duration: 2}).toJSON());
			 performance.clearMarks(); attempt(() => performance.measure('m', 'a')); attempt(() => performance.measure('m', 'loadEventEnd'));
			 onload = () => console.log(performance.timing.loadEventStart >= performance.timing.navigationStart)`,
			"{ name: 'm', entryType: 'measure', startTime: 5, duration: 2 }|SyntaxError|InvalidAccessError|true"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := printed(t, attempt+test.script, 0); got != test.want {
				t.Errorf("printed %q, want %q", got, test.want)
			}
		})
	}
}

func TestCryptoFollowsTheSeed(t *testing.T) {
	const script = "console.log(crypto.randomUUID())"
	if a, b, c := printed(t, script, 1), printed(t, script, 1), printed(t, script, 2); a != b || a == c {
		t.Errorf("the seeds 1, 1 and 2 gave %s, %s and %s", a, b, c)
	}
}

// printed runs a script, and joins the lines of both its outputs with "|".
func printed(t *testing.T, script string, seed uint64) string {
	t.Helper()
	var out strings.Builder
	page, err := browser.OpenSource("test.js", script, browser.Options{Stdout: &out, Stderr: &out, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	if err := page.RunUntil(time.Minute); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", "|")
}
