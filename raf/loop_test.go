package raf_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/raf"
)

func TestALoopPacesFramesAsAPageDoes(t *testing.T) {
	for _, cost := range []time.Duration{1, 12, 23, 47} {
		var want, got strings.Builder
		page, err := browser.OpenSource("a.js", fmt.Sprintf(`
			const work = ms => { for (const end = performance.now() + ms; performance.now() < end;); };
			setTimeout(() => requestAnimationFrame(function step(t) {
				console.log(Math.round(t));
				work(%d);
				requestAnimationFrame(step);
			}), 30);
			setTimeout(() => work(90), 200);`, cost), browser.Options{Hz: 50, Stdout: &want})
		if err != nil {
			t.Fatal(err)
		}
		if err := page.Advance(500 * time.Millisecond); err != nil {
			t.Fatal(err)
		}

		loop, err := raf.NewLoop(50)
		if err != nil {
			t.Fatal(err)
		}
		var step func(time.Duration)
		step = func(timestamp time.Duration) {
			fmt.Fprintln(&got, timestamp.Milliseconds())
			loop.Work(cost * time.Millisecond)
			loop.Request(step)
		}
		loop.After(30*time.Millisecond, func() { loop.Request(step) })
		loop.After(200*time.Millisecond, func() { loop.Work(90 * time.Millisecond) })
		loop.Cancel(loop.Request(func(time.Duration) { t.Error("a cancelled callback ran") }))
		loop.Advance(500 * time.Millisecond)
		if dropped := page.Frames().Dropped; got.String() != want.String() || loop.Stats().Dropped != dropped || dropped == 0 {
			t.Errorf("at %d ms a frame, got %q and %d dropped, want %q and %d", cost, &got, loop.Stats().Dropped, &want, dropped)
		}
	}
}

func TestALoopNeedsARate(t *testing.T) {
	if _, err := raf.NewLoop(0); err == nil {
		t.Error("0 Hz was accepted")
	}
}
