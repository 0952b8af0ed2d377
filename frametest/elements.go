package frametest

import (
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/view/words"
)

// patience is how much virtual time WaitFor waits.
const patience = 10 * time.Second

// ByRole returns a selector for the elements that are shown with an ARIA role, and whose accessible name
// has a text in any case of letters. A name of "" stands for any. To look inside another element, put " >> " between the two.
func ByRole(role, name string) string {
	return fmt.Sprintf("role=%s[name=%qi]", role, name)
}

// ByLabel returns a selector for the controls whose label has a text, in any case of letters.
func ByLabel(text string) string { return fmt.Sprintf("label=%qi", text) }

// ByText returns a selector for the smallest elements that have a text, in any case of letters.
func ByText(text string) string { return fmt.Sprintf("text=%qi", text) }

// An Element is the facts about one at a moment: its Label, Role and Name; its Text, what of that is Shown, its Value
// and Attributes; whether it is Visible, Checked, Disabled or Focused; and its Box.
type Element = driver.Element

// Elements returns every element that matches now. It brings layout up to date.
func (p *Page) Elements(selector string) []Element {
	p.t.Helper()
	elements, err := p.driver.Elements(selector)
	p.must(err)
	return elements
}

// Element returns the first element that matches now. It ends the test if none does.
func (p *Page) Element(selector string) Element {
	p.t.Helper()
	elements := p.Elements(selector)
	if len(elements) == 0 {
		p.must(words.Say("page.no-element").Text("selector", strconv.Quote(selector)).Err())
	}
	return elements[0]
}

// WaitFor lets time pass until a condition holds, which it tries about once a frame. It ends the test
// after ten virtual seconds, or when the page has nothing left to do.
func (p *Page) WaitFor(condition func() bool) {
	p.t.Helper()
	for waited := time.Duration(0); !condition(); {
		if waited > patience {
			p.must(words.Say("driver.waited").Err())
		}
		spent, err := p.driver.Linger()
		p.must(err)
		waited += spent
	}
}

// Evaluate calls a JavaScript function in a task of its own, and waits for a promise that it returns. The arguments
// go as JSON, and the value is read into result as by json.Unmarshal, unless that is nil. If it throws, the test ends.
//
//	var sum int
//	page.Evaluate(&sum, "(a, b) => a + b", 1, 2)
func (p *Page) Evaluate(result any, function string, args ...any) {
	p.t.Helper()
	p.EvaluateOn("", result, function, args...)
}

// EvaluateOn is [Page.Evaluate] with the first element that matches as the first argument.
func (p *Page) EvaluateOn(selector string, result any, function string, args ...any) {
	p.t.Helper()
	list, err := json.Marshal(append([]any{}, args...))
	p.must(err)
	value, err := p.driver.Call(driver.Call{Script: "(" + function + "\n)", On: selector, Args: list})
	if p.must(err); result != nil {
		p.must(json.Unmarshal(value, result))
	}
}
