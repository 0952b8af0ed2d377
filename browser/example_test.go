package browser_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/trace"
)

// A real click leaves the stack empty between listeners, so microtasks run between them.
func ExamplePage_Do() {
	page, err := browser.OpenSource("page.html", `
		<div id="outer"><button id="inner">Go</button></div>
		<script>
			for (const element of [inner, outer]) {
				element.addEventListener('click', () => {
					console.log('listener on', element.id);
					queueMicrotask(() => console.log('microtask from', element.id));
				});
			}
		</script>`, browser.Options{Stdout: os.Stdout})
	if err != nil {
		log.Fatal(err)
	}
	if err := page.Do("click #inner"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// listener on inner
	// microtask from inner
	// listener on outer
	// microtask from outer
}

// A long task takes no real time, and still drops the frames that it would.
func ExamplePage_Frames() {
	page, err := browser.OpenSource("jank.js", `
		requestAnimationFrame(function step() { requestAnimationFrame(step) });
		setTimeout(() => {
			const until = Date.now() + 3000;
			while (Date.now() < until) {}
		}, 100);`, browser.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := page.Advance(4 * time.Second); err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Frames().Rendered, "rendered,", page.Frames().Dropped, "dropped")
	// Output: 61 rendered, 179 dropped
}

// The trace has every step, with its virtual time and its place in the source.
func ExampleOptions_trace() {
	page, err := browser.OpenSource("steps.js", "setTimeout(function later() {}, 250);\nqueueMicrotask(function soon() {});",
		browser.Options{Trace: func(e trace.Event) {
			if e.Kind == trace.Start && e.Queue != "" && e.Name != "" {
				fmt.Printf("%v: %s, from %s on line %d\n", e.Time.Truncate(time.Millisecond), e.Name, e.Via, e.Pos.Line)
			}
		}})
	if err != nil {
		log.Fatal(err)
	}
	if err := page.RunUntil(time.Minute); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0s: soon, from queueMicrotask on line 2
	// 250ms: later, from setTimeout on line 1
}
