package input

import (
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

func (h *Handler) fireInput(control *dom.Node) {
	h.events.Dispatch(control, events.Init{Type: "input", Bubbles: true, Composed: true})
}

func (h *Handler) fireChange(control *dom.Node) {
	if h.realm.Engine.StackEmpty() { // Chromium does not count a script's click
		forms.SetUserValidity(control)
	}
	h.events.Dispatch(control, events.Init{Type: "change", Bubbles: true})
}

// pressControl is what a control does as the main button goes down on it.
func (h *Handler) pressControl(target *dom.Node, clicks int) {
	switch {
	case forms.Disabled(target):
	case forms.Type(target) == "range":
		h.slider = target
		h.dragSlider()
	case target.Tag() == "option" && forms.Select(target) != nil && !forms.Disabled(forms.Select(target)):
		h.choose(forms.Select(target), target)
	case target == h.selected: // what a focus listener has selected stays
	case forms.IsTextField(target):
		// Departure: a drag selects nothing, and a double click selects all of the text.
		selection := forms.Caret(webtext.Length(forms.Text(target)))
		if clicks > 1 {
			selection.Start = 0
		} else if h.page.CaretAt != nil {
			selection = forms.Caret(h.page.CaretAt(target, h.x, h.y))
		}
		h.selectByUser(target, selection)
		h.queueSelectionChange(target)
	}
}

func (h *Handler) dragSlider() {
	if h.slider == nil {
		return
	}
	const thumb = 16 // its centre cannot reach the ends of the track
	left, _, width, _ := h.page.Rect(h.slider)
	share := max(0, min((h.x-left-thumb/2)/max(width-thumb, 1), 1))
	limits := forms.RangeOf(h.slider)
	h.setByUser(h.slider, forms.FormatFloat(limits.Min+share*(limits.Max-limits.Min)))
}

func (h *Handler) releaseSlider() {
	if slider := h.slider; slider != nil {
		h.slider = nil
		h.commitEdit(slider)
	}
}

func (h *Handler) setByUser(control *dom.Node, value string) {
	before := forms.Value(control)
	h.beginEdit(control)
	if forms.SetValue(control, value); forms.Value(control) != before {
		h.fireInput(control)
	}
}

// adjustControl lets a key change a radio group, a list, a slider or a number.
// It returns false if the key means nothing to the control.
func (h *Handler) adjustControl(control *dom.Node, name string) bool {
	var forward int // down a list
	switch name {
	case "ArrowDown", "ArrowRight":
		forward = 1
	case "ArrowUp", "ArrowLeft":
		forward = -1
	case "End":
		forward = math.MaxInt32
	case "Home":
		forward = -math.MaxInt32
	default:
		return false
	}
	upwards, vertical := forward, name == "ArrowUp" || name == "ArrowDown"
	if vertical {
		upwards = -forward
	}
	switch t := forms.Type(control); {
	case t == "radio" && strings.HasPrefix(name, "Arrow"):
		h.moveInGroup(control, forward)
	case control.Tag() == "select":
		h.moveInList(control, forward)
	case t == "range", t == "number" && vertical && forms.Editable(control):
		value, moved := forms.Stepped(control, upwards)
		if moved && (t == "range" || h.beforeInput(control, "insertText", value)) {
			h.setByUser(control, value)
			h.commitEdit(control)
		}
	default:
		return false
	}
	return true
}

func (h *Handler) moveInGroup(radio *dom.Node, step int) {
	group := slices.DeleteFunc(forms.RadioGroup(radio), func(n *dom.Node) bool { return n != radio && !h.focusable(n) })
	if next := group[(slices.Index(group, radio)+step+len(group))%len(group)]; next != radio {
		h.Focus(next, true)
		h.simulateClick(next, true, nil)
	}
}

// choices returns the options that the user can choose, and the place of the chosen one, or -1.
func choices(sel *dom.Node) (options []*dom.Node, at int) {
	chosen := forms.SelectedOption(sel)
	options = slices.DeleteFunc(slices.Clone(forms.Options(sel)), func(n *dom.Node) bool {
		return n != chosen && (forms.Disabled(n) || n.HasAttr("hidden"))
	})
	return options, slices.Index(options, chosen)
}

func (h *Handler) moveInList(sel *dom.Node, step int) {
	if options, at := choices(sel); len(options) > 0 {
		h.choose(sel, options[max(0, min(at+step, len(options)-1))])
	}
}

// Departure: each letter is a search of its own, where Chromium joins those typed in quick succession.
func (h *Handler) chooseByLetter(sel *dom.Node, letter string) {
	options, at := choices(sel)
	for _, option := range slices.Concat(options[at+1:], options[:at+1]) {
		if strings.HasPrefix(strings.ToLower(forms.OptionLabel(option)), strings.ToLower(letter)) {
			h.choose(sel, option)
			return
		}
	}
}

func (h *Handler) choose(sel, option *dom.Node) {
	switch {
	case sel.HasAttr("multiple") && (h.last.Ctrl || h.last.Meta):
		forms.SetSelected(option, !forms.Selected(option))
	case slices.ContainsFunc(forms.Options(sel), func(n *dom.Node) bool { return forms.Selected(n) != (n == option) }):
		forms.Choose(sel, option)
	default:
		return
	}
	h.fireInput(sel)
	h.fireChange(sel)
}
