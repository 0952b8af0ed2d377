package frametest

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/run/check"
	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// WantConsole fails the test unless [Page.Console] is exactly these lines, in this order.
func (p *Page) WantConsole(lines ...string) {
	p.t.Helper()
	got := p.Console()
	if i, how := check.Difference(got, lines); !how.IsZero() {
		at := p.log.Last()
		if i < len(got) {
			at = p.log.Console[i].Cursor
		}
		p.failAt(at, "console %s\n got: %q\nwant: %q", how, got, lines)
	}
}

// WantText fails the test unless [Page.Text] is text.
func (p *Page) WantText(selector, text string) {
	p.t.Helper()
	if got := p.Text(selector); got != text {
		p.fail("the text of %s is %q, want %q", selector, got, text)
	}
}

// WantEval fails the test unless [Page.Eval] gives result.
func (p *Page) WantEval(script, result string) {
	p.t.Helper()
	at := p.log.Last()
	if got := p.Eval(script); got != result {
		p.failAt(at, "%s is %s, want %s", script, got, result)
	}
}

// WantRect fails the test unless [Page.Rect] is within a fiftieth of a pixel of want.
func (p *Page) WantRect(selector string, want Rect) {
	p.t.Helper()
	at := p.log.Last()
	got := p.Rect(selector)
	if max(math.Abs(got.X-want.X), math.Abs(got.Y-want.Y), math.Abs(got.Width-want.Width), math.Abs(got.Height-want.Height)) > 0.02 {
		p.failAt(at, "%s is at %+v, want %+v", selector, got, want)
	}
}

// WantPixel fails the test unless [Page.Pixel] is want.
func (p *Page) WantPixel(x, y int, want color.Color) {
	p.t.Helper()
	if got, want := p.Pixel(x, y), color.RGBAModel.Convert(want); got != want {
		stale := ""
		if p.log.State(p.log.Last()).DOM.Dirty() {
			stale = "; the DOM has changed since the last frame"
		}
		p.fail("the pixel at (%d, %d) is %v, want %v%s", x, y, got, want, stale)
	}
}

// WantFrames fails the test unless the page has painted and dropped just so many frames.
func (p *Page) WantFrames(painted, dropped int) {
	p.t.Helper()
	stats, at := p.Stats(), p.log.Last()
	if stats.Painted == painted && stats.Dropped == dropped {
		return
	}
	findings := p.Findings()
	if i := slices.IndexFunc(findings, func(f trace.Finding) bool { return f.Kind == trace.DroppedFrames }); i >= 0 && stats.Dropped > dropped {
		at = p.log.EndOf(findings[i])
	}
	p.failAt(at, "frames: %d painted and %d dropped, want %d and %d", stats.Painted, stats.Dropped, painted, dropped)
}

// WantFindings fails the test unless the page has findings of just these kinds. With none, it wants a healthy page.
func (p *Page) WantFindings(kinds ...trace.FindingKind) {
	p.t.Helper()
	findings := p.Findings()
	for _, f := range findings {
		if !slices.Contains(kinds, f.Kind) {
			p.failAt(p.log.EndOf(f), "%s\n%s", f, f.Kind.Advice())
		}
	}
	for _, kind := range kinds {
		if !slices.ContainsFunc(findings, func(f trace.Finding) bool { return f.Kind == kind }) {
			p.fail("there is no %s finding", kind)
		}
	}
}

// WantError fails the test unless an uncaught error or unhandled rejection contains
// text. It claims all that do, so that they do not fail the test at its end.
func (p *Page) WantError(text string) {
	p.t.Helper()
	before := len(p.log.Errors)
	p.log.Errors = slices.DeleteFunc(p.log.Errors, func(e driver.Line) bool { return strings.Contains(e.Text, text) })
	if len(p.log.Errors) == before {
		p.fail("no uncaught error contains %q", text)
	}
}

func (p *Page) fail(format string, args ...any) {
	p.t.Helper()
	p.failAt(p.log.Last(), format, args...)
}

func (p *Page) failAt(at history.Cursor, format string, args ...any) {
	p.t.Helper()
	p.t.Errorf("%s\n\n%s", fmt.Sprintf(format, args...), p.log.Excerpt(at, words.English))
}
