package browser_test

import (
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
)

func benchmarkScript(b *testing.B, script string) {
	b.ReportAllocs()
	for b.Loop() {
		page, err := browser.OpenSource("bench.js", script, browser.Options{})
		if err != nil {
			b.Fatal(err)
		}
		if err := page.RunUntil(time.Minute); err != nil || page.Uncaught() > 0 {
			b.Fatal(err, page.Uncaught())
		}
	}
}

func BenchmarkTimers(b *testing.B) {
	benchmarkScript(b, `let done = 0;
		for (let i = 0; i < 100000; i++) setTimeout(() => Promise.resolve().then(() => done++), (i * 7919) % 10000);`)
}

func BenchmarkMessages(b *testing.B) {
	benchmarkScript(b, `const { port1, port2 } = new MessageChannel();
		port1.onmessage = ({ data }) => data < 100000 && port2.postMessage(data + 1);
		port2.postMessage(0);`)
}

func BenchmarkGrowingPage(b *testing.B) {
	benchmarkScript(b, `(function grow(frames) {
		for (let i = 0; i < 1000; i++) document.body.appendChild(document.createElement('div'));
		if (frames > 1) requestAnimationFrame(() => grow(frames - 1));
	})(100);`)
}
