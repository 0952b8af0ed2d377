package browser

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/locate"
	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/internal/webapi/input"
	"github.com/frameloop/frameloop/trace"
)

var inputNames = map[trace.InputType]string{
	trace.PointerMove: "mousemove", trace.PointerDown: "mousedown", trace.PointerUp: "mouseup", trace.Wheel: "wheel",
	trace.KeyDown: "keydown", trace.KeyUp: "keyup", trace.TextInput: trace.ViaTextInput,
	trace.TouchStart: "touchstart", trace.TouchEnd: "touchend", trace.ChooseOption: "change", trace.Resize: "resize",
	trace.HideTab: "visibilitychange", trace.ShowTab: "visibilitychange", trace.GoBack: "popstate", trace.GoForward: "popstate",
}

// receive is called the moment that input happens, whatever the page is busy with.
func (w *window) receive(input trace.UserInput, steps func()) *tasks.Task {
	w.tracer.Emit(trace.Event{Kind: trace.Input, Detail: input})
	task := &tasks.Task{Queue: trace.UserInteraction, Priority: tasks.Input, Via: inputNames[input.Type], Steps: steps}
	w.tasks.Post(task)
	return task
}

// receiveAtPoint is receive for input that comes with its own coordinates.
func (w *window) receiveAtPoint(input trace.UserInput) {
	if input.Type == trace.PointerMove {
		w.tasks.Cancel(w.lastMove) // a busy page hears only where the pointer ended up
	}
	if w.tracer.On() && input.Type <= trace.Wheel {
		input.Selector = selectorFor(w.lastElementAt(input.X, input.Y))
	}
	task := w.receive(input, func() { w.handle(input) })
	if w.lastMove = nil; input.Type == trace.PointerMove {
		w.lastMove = task
	}
}

// handle is the body of an input task.
func (w *window) handle(input trace.UserInput) {
	if input.Type == trace.ChooseOption {
		w.chooseOption(input.Selector, input.Key)
	} else if !w.handleTab(input) {
		w.deliver(input)
	}
	w.engine.Checkpoint()
	w.pacer.InputHandled()
}

// chooseOption reports a list that has lost its option since it was opened.
func (w *window) chooseOption(selected, name string) {
	gap := trace.Gap{Kind: trace.NoElement, Via: "action", Subject: "select " + selected + " " + name}
	if locator, err := locate.Parse(selected); err == nil && w.find(locator) != nil {
		sel := w.find(locator)
		if option := input.OptionNamed(sel, name); option != nil {
			w.input.Choose(sel, option)
			return
		}
		gap.Kind, gap.Element, gap.Detail = trace.NoOption, sel.String(), optionsOf(sel)
	}
	w.tracer.Gap(gap)
}

// optionsOf lists the labels of an element's options.
func optionsOf(element *dom.Node) string {
	var labels []string
	for _, option := range forms.Options(element) {
		labels = append(labels, strconv.Quote(forms.OptionLabel(option)))
	}
	const longest = 200
	return words.Shorten(strings.Join(labels, ", "), longest)
}

// selectorFor returns a short selector that finds an element first, or "" for none.
func selectorFor(element *dom.Node) string {
	if element == nil {
		return ""
	}
	for element.InShadowTree() {
		element = element.Root().Host()
	}
	if !element.IsConnected() {
		return ""
	}
	candidates := []string{"#" + element.ID()}
	for _, class := range element.Classes() {
		candidates = append(candidates, "."+class)
	}
	candidates = append(candidates, element.LocalName())
	if i := slices.IndexFunc(candidates, func(text string) bool {
		list, err := selector.Parse(text)
		return err == nil && list.First(element.Document().Node) == element
	}); i >= 0 {
		return candidates[i]
	}
	position := 1
	for sibling := element.PreviousElementSibling(); sibling != nil; sibling = sibling.PreviousElementSibling() {
		position++
	}
	return strings.TrimPrefix(fmt.Sprintf("%s > :nth-child(%d)", selectorFor(element.ParentElement()), position), " > ")
}
