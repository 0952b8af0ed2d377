package frametest

import (
	"fmt"

	"github.com/frameloop/frameloop/route"
)

// DoubleClick clicks twice on a target: a selector, "SELECTOR at X,Y", or "X,Y". See [Page.Do].
func (p *Page) DoubleClick(target string) {
	p.t.Helper()
	p.Do("double-click " + target)
}

// RightClick clicks on a target with the secondary button. See [Page.DoubleClick].
func (p *Page) RightClick(target string) {
	p.t.Helper()
	p.Do("right-click " + target)
}

// ClickAt clicks at a point of the viewport. See [Page.Do].
func (p *Page) ClickAt(x, y float64) {
	p.t.Helper()
	p.Do(fmt.Sprintf("click %g,%g", x, y))
}

// Tap touches a target with a finger. See [Page.DoubleClick].
func (p *Page) Tap(target string) {
	p.t.Helper()
	p.Do("tap " + target)
}

// Drag presses on one target, moves to another, and lets go. See [Page.DoubleClick].
func (p *Page) Drag(from, to string) {
	p.t.Helper()
	p.Do("drag " + from + " to " + to)
}

// Select opens a select element, and chooses the option with a label or a value. See [Page.Do].
func (p *Page) Select(selector, option string) {
	p.t.Helper()
	p.Do(fmt.Sprintf("select %s %q", selector, option))
}

// Resize changes the viewport. The resize event comes with the next frame.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	p.Do(fmt.Sprintf("resize %dx%d", width, height))
}

// Hide goes to another tab. Until [Page.Show], the page gets no frames, and its timers wake once a second.
func (p *Page) Hide() {
	p.t.Helper()
	p.Do("hide")
}

// Show comes back to the page's tab.
func (p *Page) Show() {
	p.t.Helper()
	p.Do("show")
}

// Back presses the browser's Back button.
func (p *Page) Back() {
	p.t.Helper()
	p.Do("back")
}

// Forward presses the browser's Forward button.
func (p *Page) Forward() {
	p.t.Helper()
	p.Do("forward")
}

// Expect lets time pass until the first element that matches shows a text, among any other.
// It ends the test if that takes more than ten virtual seconds. [Page.WantText] does not wait.
func (p *Page) Expect(selector, text string) {
	p.t.Helper()
	p.Do(fmt.Sprintf("expect %s %q", selector, text))
}

// Fill clicks in a field, selects all that it holds, and types a text in its place.
func (p *Page) Fill(selector, text string) {
	p.t.Helper()
	if p.Do("click "+selector, "press Control+a"); text == "" {
		p.Press("Backspace")
	} else {
		p.Type(text)
	}
}

// SetChecked clicks a checkbox or a radio button, unless it is as it should be.
func (p *Page) SetChecked(selector string, checked bool) {
	p.t.Helper()
	if p.Element(selector).Checked != checked {
		p.Click(selector)
	}
}

// Route adds a route, ahead of those that the page has.
func (p *Page) Route(r route.Route) {
	p.t.Helper()
	p.must(p.driver.Route(r))
}
