package driver

import (
	"encoding/json"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/locate"
)

// An Element is the facts about one, at a moment.
type Element struct {
	// Label is short, as in "button#save.primary". Role and Name are what a screen reader is told.
	Label string `json:"label"`
	Role  string `json:"role"`
	Name  string `json:"name"`
	// Text is its textContent. Shown is a field's value, or else the text that is displayed, on one line.
	Text       string            `json:"text"`
	Shown      string            `json:"shown"`
	Attributes map[string]string `json:"attributes"`
	// Value is nil unless it is an input, a textarea or a select.
	Value *string `json:"value"`
	// Visible says that it has a size, and that no style hides it.
	Visible  bool `json:"visible"`
	Checked  bool `json:"checked"`
	Disabled bool `json:"disabled"`
	Focused  bool `json:"focused"`
	Box      Box  `json:"box"`
}

// Elements returns every element that matches. It brings layout up to date, and runs no task.
func (d Driver) Elements(selector string) ([]Element, error) {
	page, err := d.page()
	if err != nil {
		return nil, err
	}
	found, err := page.Elements(selector)
	elements := make([]Element, len(found))
	for i, e := range found {
		n := e.Node
		elements[i] = Element{
			Label: n.String(), Role: locate.Role(n), Name: e.Name, Text: n.TextContent(), Shown: e.Shown,
			Attributes: map[string]string{}, Value: valueOf(n), Box: Box{e.X, e.Y, e.Width, e.Height},
			Visible: !e.Hidden && e.Width > 0 && e.Height > 0, Focused: e.Focused,
			Checked: locate.State(n, "checked") == "true", Disabled: locate.State(n, "disabled") == "true",
		}
		for _, a := range n.Attributes() {
			elements[i].Attributes[a.Name] = a.Value
		}
	}
	return elements, err
}

func valueOf(n *dom.Node) *string {
	if tag := n.Tag(); tag == "input" || tag == "textarea" || tag == "select" {
		return new(forms.Value(n))
	}
	return nil
}

// Text returns the textContent of the first element that matches.
func (d Driver) Text(selector string) (string, error) {
	page, err := d.page()
	if err != nil {
		return "", err
	}
	element, err := page.Query(selector)
	if err != nil {
		return "", err
	}
	return element.TextContent(), nil
}

// A Box is a rectangle in the viewport, in CSS pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Box returns the getBoundingClientRect of the first element that matches.
// Like Eval, it runs a task, and brings layout up to date.
func (d Driver) Box(selector string) (b Box, err error) {
	rect, err := d.Call(Call{Script: "element => element.getBoundingClientRect()", On: selector})
	if err == nil {
		err = json.Unmarshal(rect, &b)
	}
	return b, err
}

// A Call is a script to run in the page. If its value is a function, that is called with
// the first element that matches On, unless On is "", and then with Args.
type Call struct {
	Script, On string
	Args       json.RawMessage
}

// Call returns the result as JSON, once any promise has settled.
func (d Driver) Call(c Call) (json.RawMessage, error) {
	page, err := d.page()
	if err != nil {
		return nil, err
	}
	var element *dom.Node
	if c.On != "" {
		if element, err = page.Query(c.On); err != nil {
			return nil, err
		}
	}
	result, err := page.Call(c.Script, element, string(c.Args))
	if err != nil {
		return nil, err
	}
	return json.RawMessage(result), nil
}
