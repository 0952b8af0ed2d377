package trace_test

import (
	"fmt"
	"log"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/trace"
)

func ExampleAnalysis() {
	const script = `setTimeout(function crunch() {
		const until = performance.now() + 120;
		while (performance.now() < until) {}
	}, 100);`

	var analysis trace.Analysis
	page, err := browser.OpenSource("slow.js", script, browser.Options{Trace: analysis.Add, Level: trace.NoStatements})
	if err != nil {
		log.Fatal(err)
	}
	defer page.Close()
	if err := page.RunUntil(time.Second); err != nil {
		fmt.Println(err)
	}
	for _, f := range analysis.Findings() {
		fmt.Println(f.Kind, "on line", f.Pos.Line, "for", f.Duration.Round(time.Millisecond))
	}
	// Output: long-task on line 3 for 120ms
}
