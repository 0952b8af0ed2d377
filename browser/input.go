package browser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/trace"
)

var inputNames = map[trace.InputType]string{
	trace.PointerMove: "mousemove", trace.PointerDown: "mousedown", trace.PointerUp: "mouseup", trace.Wheel: "wheel",
	trace.KeyDown: "keydown", trace.KeyUp: "keyup", trace.TextInput: trace.ViaTextInput,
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
	w.input.Handle(input)
	w.engine.Checkpoint()
	w.pacer.InputHandled()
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
