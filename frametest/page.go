// Package frametest tests a page's event order and frame timing from go test.
//
// A test opens a page, gives it real input, lets virtual time pass, and says what it wants:
//
//	page := frametest.Open(t, "testdata/save.html", nil)
//	page.Click("#save")
//	page.NextFrame()
//	page.WantText("#status", "Saving…")
//
// Time passes only inside these calls, so a test gives the same result on every run and
// machine, and a minute of it takes no minute. A failure shows the steps that led to it.
// Pages share nothing, so tests may run in parallel.
package frametest

import (
	"fmt"
	"image/color"
	"path/filepath"
	"strings"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/node"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

// T is the part of [testing.TB] that this package uses.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// A Page is a page under test. Its methods fail the test in place of returning errors.
type Page struct {
	t      T
	driver driver.Driver
	log    *driver.Log // whose Errors are those that the test has not claimed

	allowed []trace.GapKind
	ended   bool // by a failure that has been reported
}

// Open opens an HTML file or a script, and runs it until its load event. Nil options
// are the defaults. The page is closed when the test ends, and an uncaught error
// then fails the test, unless [Page.WantError] has claimed it. A page that is not run whole fails it too; see [Page.Allow].
func Open(t T, file string, options *browser.Options) *Page {
	t.Helper()
	return open(t, options, func(o browser.Options) (program.Program, error) { return asProgram(browser.Open(file, o)) })
}

// OpenHTML is [Open] for a page whose text is given. It stands in options.Root, or in the current folder.
func OpenHTML(t T, html string, options *browser.Options) *Page {
	t.Helper()
	return open(t, options, func(o browser.Options) (program.Program, error) {
		return asProgram(browser.OpenSource(filepath.Join(o.Root, "page.html"), html, o))
	})
}

// OpenNode opens a script on Node's loop, and runs its top level. Time, output, routes and findings work as they do
// for a page, and [Page.Do] takes the action "request". What needs a document ends the test.
func OpenNode(t T, file string, options *node.Options) *Page {
	t.Helper()
	return open(t, (*browser.Options)(options), func(o browser.Options) (program.Program, error) {
		process, err := node.Open(file, node.Options(o))
		return program.Process{Process: process}, err
	})
}

func asProgram(page *browser.Page, err error) (program.Program, error) {
	return program.Page{Page: page}, err
}

func open(t T, given *browser.Options, start func(browser.Options) (program.Program, error)) *Page {
	t.Helper()
	p := &Page{t: t, log: driver.NewLog()}
	var options browser.Options
	if given != nil {
		options = *given
	}
	if o, ok := t.(*order); ok {
		o.steer(&options)
	}
	observe, level := options.Trace, options.Level
	if observe == nil || level != trace.Everything {
		options.Level = trace.NoStatements
	}
	options.Trace = func(e trace.Event) {
		p.log.Append(e)
		if observe != nil && (level != trace.OutputOnly || isOutput(e)) {
			observe(e)
		}
	}
	var err error
	if p.driver.Program, err = start(options); err != nil {
		t.Fatalf("frametest: %v", err)
	}
	p.log.Watch(p.driver.Program)
	t.Cleanup(p.close)
	p.must(p.driver.Load())
	return p
}

func isOutput(e trace.Event) bool {
	return e.Kind == trace.Console || e.Kind == trace.Error || e.Kind == trace.Hint || e.Kind == trace.Choice ||
		e.Kind == trace.Observed || e.Kind == trace.Worked
}

func (p *Page) close() {
	p.t.Helper()
	if err := p.driver.Finish(); err != nil {
		p.fail("%v", err)
	}
	if gaps := p.driver.Failing(p.allowed, true); len(gaps) > 0 && !p.ended {
		p.fail("%v", notWhole(gaps[0]))
	}
	p.driver.Close()
	if uncaught := p.log.Errors; len(uncaught) > 0 {
		p.failAt(uncaught[0].Cursor, "the page had %s, starting with:\n%s", words.Say("check.uncaught-errors").Count(len(uncaught)), uncaught[0].Text)
	}
}

func (p *Page) must(err error) {
	p.t.Helper()
	if gaps := p.driver.Failing(p.allowed, false); len(gaps) > 0 && err == nil {
		err = notWhole(gaps[0])
	}
	if err != nil {
		p.ended = true
		p.t.Fatalf("frametest: %v\n\n%s", err, p.log.Excerpt(p.log.Last(), words.English))
	}
}

func notWhole(gap trace.Gap) error {
	if strings.Contains(gap.Remedy().String(), "--") {
		return fmt.Errorf("the page was not run whole: %s\n(in a test, browser.Options stands for these flags)", gap)
	}
	return fmt.Errorf("the page was not run whole: %s", gap)
}

// Allow lets the page have gaps of some kinds, for a test that means to click a disabled button, say.
// Any other gap that is not minor fails the test. A request that is meant to fail is mocked as such.
func (p *Page) Allow(kinds ...trace.GapKind) { p.allowed = append(p.allowed, kinds...) }

// Browser returns the page itself, for what this package has no method for. It is nil for a Node script.
func (p *Page) Browser() *browser.Page {
	page, _ := p.driver.Program.(program.Page)
	return page.Page
}

// Do carries out actions, as [browser.Page.Plan] spells them. It returns when the last one's
// listeners and their microtasks have run, and before any later task or frame has. On Node it returns when each request has its response.
func (p *Page) Do(actions ...string) {
	p.t.Helper()
	p.must(p.driver.Do(actions...))
}

// Click gives a real click at the centre of the first element that matches, once that is in view and ready. See [Page.Do].
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Do("click " + selector)
}

// Hover moves the mouse to the centre of the first element that matches. See [Page.Do].
func (p *Page) Hover(selector string) {
	p.t.Helper()
	p.Do("hover " + selector)
}

// Type types text into whatever has the focus. See [Page.Do].
func (p *Page) Type(text string) {
	p.t.Helper()
	p.Do("type " + text)
}

// Press presses and releases a key, such as "Enter". See [Page.Do].
func (p *Page) Press(key string) {
	p.t.Helper()
	p.Do("press " + key)
}

// Scroll turns the wheel over the first element that matches. See [Page.Do].
func (p *Page) Scroll(selector string, pixels int) {
	p.t.Helper()
	p.Do(fmt.Sprintf("scroll %s %d", selector, pixels))
}

// NextFrame runs to the end of the next frame.
func (p *Page) NextFrame() {
	p.t.Helper()
	p.lookAtScreen()
	p.must(p.driver.NextFrame())
}

// Advance lets a length of virtual time pass.
func (p *Page) Advance(d time.Duration) {
	p.t.Helper()
	p.must(p.driver.Advance(d))
}

// Settle runs until nothing is left to do. It ends the test if that takes more than a virtual minute.
func (p *Page) Settle() {
	p.t.Helper()
	p.must(p.driver.Settle())
}

// Eval runs a script in a task of its own, and returns its value as console.log would print it.
// If it throws, the test ends.
func (p *Page) Eval(script string) string {
	p.t.Helper()
	result, err := p.driver.Eval(script)
	p.must(err)
	return result
}

// Now returns the virtual time since the page was opened.
func (p *Page) Now() time.Duration { return p.driver.Now() }

// Console returns what each console call has printed so far, warnings and errors included.
func (p *Page) Console() []string {
	lines := make([]string, len(p.log.Console))
	for i, line := range p.log.Console {
		lines[i] = line.Text
	}
	return lines
}

// Text returns the textContent of the first element that matches, as the DOM has it now.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	text, err := p.driver.Text(selector)
	p.must(err)
	return text
}

// A Rect is a box in the viewport, in CSS pixels.
type Rect struct{ X, Y, Width, Height float64 }

// Rect returns the getBoundingClientRect of the first element that matches.
// Like [Page.Eval], it runs a task, and brings layout up to date.
func (p *Page) Rect(selector string) Rect {
	p.t.Helper()
	box, err := p.driver.Box(selector)
	p.must(err)
	return Rect(box)
}

// Pixel returns the colour at a point of the page as it was last painted, which may be behind the DOM.
// It ends the test if there has been no frame yet.
func (p *Page) Pixel(x, y int) color.RGBA {
	p.t.Helper()
	p.lookAtScreen()
	pixel, err := p.log.Pixel(p.log.Last(), x, y)
	if err != nil {
		p.t.Fatalf("frametest: %v", err)
	}
	return pixel
}

// Requests returns what the page has sent to the network so far, with the bodies.
func (p *Page) Requests() []route.Request { return p.driver.Requests() }

// Stats returns the frame statistics so far.
func (p *Page) Stats() trace.Stats {
	p.lookAtScreen()
	return p.log.Stats()
}

// Findings returns the findings so far, as "frameloop check" would.
func (p *Page) Findings() []trace.Finding {
	p.lookAtScreen()
	p.log.SetIdle(p.driver.Remaining() == "")
	return p.log.Findings()
}

// Explain returns the run so far, as "frameloop explain" would. Of a very long run it has the last part.
func (p *Page) Explain() string {
	return p.log.Account(words.English)
}
