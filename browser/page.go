// Package browser runs a page on a simulated browser event loop, on a virtual clock.
//
// [Open] readies a page, and nothing happens until a method lets time pass. The same
// page, options and calls always give the same run, event for event.
package browser

import (
	"errors"
	"image"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/run/prepare"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/raf"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/setup"
	"github.com/frameloop/frameloop/trace"
)

// patience is how much virtual time Load, Do and NextFrame wait for what they are asked for.
const patience = 24 * time.Hour

var errClosed = words.Say("page.closed").Err()

// A Page is a document, its scripts and its event loop. It is for one goroutine
// at a time, and shares nothing with other pages.
//
// The methods that let time pass finish any task that has begun, so they may
// overshoot. What scripts throw is not their error; see [Page.Uncaught]. Their error is
// a *limit.Error, or says that an action or the schedule does not fit the page. It ends the page.
type Page struct {
	window *window
	err    error
}

// Open readies an HTML file, a folder that has an index.html, or a script, which then runs in an empty page.
func Open(file string, options Options) (*Page, error) {
	file, options.URL = prepare.Main(file, setup.Options(options))
	data, err := prepare.Disk(setup.Options(options)).Read(file)
	if err != nil {
		return nil, err
	}
	return open(file, files.DecodeFile(file, data), options)
}

// OpenSource is [Open] for a file whose text is given, and which need not exist.
func OpenSource(file, source string, options Options) (*Page, error) {
	return open(file, files.Given(file, source), options)
}

func open(file string, source files.Source, options Options) (*Page, error) {
	w, err := newWindow(file, source.Text, options)
	if err != nil {
		return nil, err
	}
	if w.encoding = source.Encoding; source.Lossy {
		w.hint(files.Garbled(file, source.Text))
	}
	return &Page{window: w}, nil
}

// Close ends the page and its workers. A page that has started a worker must be closed.
func (p *Page) Close() {
	for _, w := range p.window.windows() {
		w.terminateWorkers()
	}
	if p.err == nil {
		p.err = errClosed
	}
}

func (p *Page) run(until time.Duration, done func() bool) error {
	if w := p.window; p.err == nil {
		p.err = w.engine.Enter(func() { w.run(until, done) })
		if p.err = errors.Join(p.err, w.chooser.Err()); p.err != nil {
			w.tracer.EndAll()
			w.terminateWorkers()
		}
	}
	return p.err
}

// Now returns the virtual time since the page was opened.
func (p *Page) Now() time.Duration { return p.window.clock.Now() }

// RunUntil runs until the time t, or stops sooner if nothing is left to do.
func (p *Page) RunUntil(t time.Duration) error { return p.run(t, func() bool { return false }) }

// Advance lets a length of time pass, whether or not there is anything to do.
func (p *Page) Advance(d time.Duration) error {
	end := p.Now() + d
	p.window.clock.At(end, func() {})
	p.window.appointments++
	defer func() { p.window.appointments-- }()
	return p.RunUntil(end)
}

// Load runs until the load event has been fired.
func (p *Page) Load() error {
	return p.await(words.Say("page.awaited.load"), func() bool { return p.window.loader.loaded })
}

// NextFrame runs to the end of the next frame. It asks for one, so that one comes even to an idle page.
func (p *Page) NextFrame() error {
	if p.window.hidden {
		return words.Say("action.hidden-frame").Err()
	}
	pacer := p.window.pacer
	before := pacer.Stats.Rendered
	pacer.Request()
	return p.await(words.Say("page.awaited.frame"), func() bool { return pacer.Stats.Rendered > before })
}

func (p *Page) await(what words.Message, done func() bool) error {
	if err := p.run(p.Now()+patience, done); err != nil || done() {
		return err
	}
	return words.Say("page.never-came").Phrase("what", what).Text("time", p.Now().String()).Err()
}

// Plan gives the simulated user actions to carry out as time passes:
//
//	click TARGET             double-click TARGET       right-click TARGET
//	tap TARGET               hover TARGET              scroll SELECTOR PIXELS
//	drag TARGET to TARGET    drag TARGET by DX,DY      select SELECTOR OPTION
//	type TEXT                press KEY                 resize WxH
//	hide, show               back, forward             wait DURATION
//	expect SELECTOR TEXT
//
// A TARGET is a selector, "SELECTOR at X,Y" from the element's corner, or "X,Y" in the viewport. After a
// selector that has spaces, an OPTION or a TEXT goes in double quotes. An expectation that is not met ends the page.
//
// A selector is CSS, or finds by role, label or text, with >> between its steps: `#cart >> role=button[name="Remove"]`,
// `label=Email`, `text=Saved`.
//
// The first comes 100 ms after the load event. Each action, typed character, press
// and release comes 50 ms after the page took the last. A malformed action adds none.
//
// An action scrolls its element into view, and waits up to ten virtual seconds for it. If something is
// still in the way, the input goes to whatever is there, and [Page.Gaps] says so. If the element never comes, that ends the page.
func (p *Page) Plan(actions ...string) error { return p.window.user.plan(actions) }

// Do plans actions, and runs until the page has taken the last of them: its
// listeners and their microtasks have run, but no later task or frame has.
func (p *Page) Do(actions ...string) error {
	if err := p.Plan(actions...); err != nil {
		return err
	}
	return p.await(words.Say("page.awaited.actions"), p.window.user.done)
}

// Send makes input happen at a time, or as soon as it can if that has passed.
func (p *Page) Send(at time.Duration, input trace.UserInput) {
	p.window.clock.At(at, func() { p.window.receiveAtPoint(input) })
}

// Document returns the page's document, for reading.
func (p *Page) Document() *dom.Document { return p.window.document }

// Frames returns the count of frames so far.
func (p *Page) Frames() raf.Stats { return raf.Stats(p.window.pacer.Stats) }

// Requests returns what the page and its workers have sent to the network so far.
func (p *Page) Requests() []route.Request { return p.window.server.Requests() }

// Route adds a route, ahead of those that the page has.
func (p *Page) Route(r route.Route) error { return p.window.server.Prepend(r) }

// ReportRejections runs until the page has been told of each rejection that has no handler, which takes a task.
func (p *Page) ReportRejections() error {
	left := p.window.rejectionNotices
	if left.queued == left.run || p.err != nil {
		return nil
	}
	return p.run(p.Now()+patience, func() bool { return p.window.rejectionNotices.run >= left.queued })
}

// AnyLate reports whether the schedule is holding back a response or a message, which is sure to come.
func (p *Page) AnyLate() bool { return p.window.tasks.AnyLate() }

// Uncaught returns the number of errors and rejections that nothing has handled.
func (p *Page) Uncaught() int { return p.window.uncaughts }

// Screenshot returns the page as it stands. Like a script that measures something, it
// brings style and layout up to date. For what a frame showed, see [trace.Painted].
func (p *Page) Screenshot() *image.RGBA { return p.window.screenshot() }
