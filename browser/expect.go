package browser

import (
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/locate"
	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// expect waits for an element to show a text. It looks between tasks, since nobody sees what the DOM holds in the middle of one.
func (u *user) expect() {
	d := u.current.deed
	if d.deadline == 0 {
		d.deadline = u.clock.Now() + longestWait
	}
	u.tasks.Post(&tasks.Task{Queue: trace.UserInteraction, Priority: tasks.Input, Via: trace.ViaExpect, Steps: func() {
		u.pipeline.UpdateLayout()
		switch d.seen = u.lookForText(d); {
		case d.seen.obstacle == "":
			u.finish(0)
		case u.clock.Now() >= d.deadline, u.clock.Next() == clock.Never && u.tasks.Len() == 0:
			gap := d.seen.gap(d)
			u.engine.Stop(gap.Cause().Wrap(action.ErrUnmet))
		default:
			u.clock.At(u.clock.Now()+actionGap, u.expect)
		}
	}})
}

func (w *window) lookForText(d *deed) sight {
	s := sight{element: w.find(d.aim)}
	if s.element == nil {
		return sight{obstacle: trace.NoElement}
	}
	const longest = 200
	switch text := locate.OneLine(w.shownText(s.element)); {
	case firstBox(s.element) == nil || firstBox(s.element).Style.Inherited.Visibility != style.VisibilityVisible:
		s.obstacle, s.other = trace.HiddenElement, hiderOf(s.element)
	case !strings.Contains(text, locate.OneLine(d.Text)), d.Text == "" && text != "":
		s.obstacle, s.found = trace.WrongText, words.Shorten(text, longest)
	}
	return s
}

// shownText is a field's value, or the text in an element apart from what is not displayed.
func (w *window) shownText(n *dom.Node) string {
	switch n.Tag() {
	case "input", "textarea":
		return forms.Value(n)
	case "select":
		if option := forms.SelectedOption(n); option != nil {
			return forms.OptionLabel(option)
		}
		return ""
	case "br":
		return " "
	}
	var text strings.Builder
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		if child.Type() == dom.TextNode {
			text.WriteString(child.TextContent())
		} else if child.IsElement() && (firstBox(child) != nil || child.Tag() == "br") {
			text.WriteString(w.shownText(child))
		}
	}
	return text.String()
}
