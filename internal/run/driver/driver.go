// Package driver runs a program a step at a time, and answers questions about it. It is what
// package frametest and the session have in common, so that a test means the same in Go and in JavaScript.
package driver

import (
	"math"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

// settleTime is how much virtual time Settle waits.
const settleTime = time.Minute

// A Driver drives a program on any host. What only a page can do is an error on Node.
type Driver struct{ program.Program }

func (d Driver) page() (program.Page, error) {
	page, ok := d.Program.(program.Page)
	if !ok {
		return page, words.Say("driver.no-page").Err()
	}
	return page, nil
}

// Load runs a page until its load event, and a Node script to the end of its top level.
func (d Driver) Load() error {
	if page, ok := d.Program.(program.Page); ok {
		return page.Load()
	}
	return d.RunUntil(0)
}

// Advance lets a length of virtual time pass. A Node script may exit sooner.
func (d Driver) Advance(by time.Duration) error {
	if page, ok := d.Program.(program.Page); ok {
		return page.Advance(by)
	}
	return d.RunUntil(d.Now() + by)
}

// NextFrame runs to the end of the next frame.
func (d Driver) NextFrame() error {
	page, err := d.page()
	if err != nil {
		return err
	}
	return page.NextFrame()
}

// Settle runs until nothing is left to do. It is an error if that takes more than a virtual minute.
func (d Driver) Settle() error {
	if err := d.RunUntil(d.Now() + settleTime); err != nil {
		return err
	}
	if left := d.Remaining(); left != "" {
		return words.Say("driver.unsettled").Text("left", left).Err()
	}
	return nil
}

// Linger lets about a frame's time pass, for a test that is waiting for something. It returns how much of the test's
// patience that has used: none while the schedule holds a response back, and all of it if nothing was left to do.
func (d Driver) Linger() (time.Duration, error) {
	const moment = 16 * time.Millisecond
	if d.Remaining() == "" {
		return math.MaxInt64 / 2, nil
	}
	began := d.Now()
	err := d.RunUntil(began + moment)
	if page, ok := d.Program.(program.Page); ok && page.AnyLate() {
		return 0, err
	}
	return max(moment, d.Now()-began), err
}

// Do carries out actions, as --do spells them. On Node it waits for the response to each request.
func (d Driver) Do(actions ...string) error {
	if process, ok := d.Program.(program.Process); ok {
		return request(process, actions)
	}
	page, err := d.page()
	if err != nil {
		return err
	}
	return page.Do(actions...)
}

// Eval runs a script in a task of its own, and returns its value as console.log would print it.
func (d Driver) Eval(script string) (string, error) {
	page, err := d.page()
	if err != nil {
		return "", err
	}
	return page.Eval(script)
}

// Requests returns what the program has sent to the network.
func (d Driver) Requests() []route.Request {
	if sender, ok := d.Program.(interface{ Requests() []route.Request }); ok {
		return sender.Requests()
	}
	return nil
}

// Route adds a route, ahead of the others.
func (d Driver) Route(r route.Route) error {
	if process, ok := d.Program.(program.Process); ok {
		return process.Route(r)
	}
	page, err := d.page()
	if err != nil {
		return err
	}
	return page.Route(r)
}

// Finish is the end of a test. A promise that its last action left rejected then counts as an uncaught error.
func (d Driver) Finish() error {
	if page, ok := d.Program.(program.Page); ok {
		return page.ReportRejections()
	}
	return nil
}

// Failing returns the gaps that fail a test. Until it is over, those are left out that may yet close:
// a compiler in the page may read a script, and a module's error may be thrown.
func (d Driver) Failing(allowed []trace.GapKind, over bool) []trace.Gap {
	return slices.DeleteFunc(slices.Clone(d.Gaps()), func(g trace.Gap) bool {
		mayClose := g.Kind == trace.IgnoredScript || g.Kind == trace.IgnoredFrame || g.Kind == trace.BrokenModule
		return g.Minor || slices.Contains(allowed, g.Kind) || mayClose && !over
	})
}
