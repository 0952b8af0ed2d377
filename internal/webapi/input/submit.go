package input

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// RequestSubmit validates a form, fires submit and, unless that is canceled,
// submits it. submitter may be nil.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-submit
func (h *Handler) RequestSubmit(form, submitter *dom.Node) {
	if !form.IsConnected() || form.Document() != h.doc {
		return
	}
	proceed := false
	h.once("submit", form, func() {
		for control := range forms.Controls(form) {
			forms.SetUserValidity(control)
		}
		unchecked := form.HasAttr("novalidate") || submitter != nil && submitter.HasAttr("formnovalidate")
		proceed = (unchecked || h.CheckValidity(form, true)) && h.events.Dispatch(form, events.Init{
			Class: "SubmitEvent", Type: "submit", Bubbles: true, Cancelable: true,
			Fields: events.Fields{"submitter": h.realm.Node(submitter)},
		})
	})
	if proceed {
		h.Submit(form, submitter)
	}
}

// Submit submits a form with no validation and no submit event.
//
// Departure: the page is never left, so a submission that would load another only gives a hint.
func (h *Handler) Submit(form, submitter *dom.Node) {
	if !form.IsConnected() || form.Document() != h.doc {
		return
	}
	if h.Submitting != nil {
		h.Submitting(form, submitter)
	}
	setting := func(name string) string {
		if submitter != nil && submitter.HasAttr("form"+name) {
			return submitter.Attr("form" + name)
		}
		return form.Attr(name)
	}
	switch {
	case webtext.Lower(setting("method")) == "dialog":
		var result *string
		if submitter != nil && submitter.HasAttr("value") {
			result = new(submitter.Attr("value"))
		}
		if dialog := forms.Closest(form, "dialog"); dialog != nil {
			h.CloseDialog(dialog, result)
		}
	case strings.HasPrefix(webtext.Lower(setting("action")), "javascript:"):
		h.page.Navigate(setting("action"))
	default:
		h.realm.Tracer.Gap(trace.Gap{Kind: trace.IgnoredNavigation, Subject: setting("action"), Element: form.String(), Minor: true})
	}
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
func (h *Handler) submitImplicitly(field *dom.Node) {
	form := forms.Owner(field)
	if form == nil {
		return
	}
	if button := forms.DefaultButton(form); button != nil {
		h.simulateClick(button, true, nil)
		return
	}
	fields := slices.DeleteFunc(slices.Collect(forms.Controls(form)), func(n *dom.Node) bool {
		return n.Tag() != "input" || !forms.IsTextField(n)
	})
	if len(fields) == 1 && fields[0] == field {
		h.RequestSubmit(form, nil)
	}
}

// CheckValidity fires invalid at a control that has a problem, or at each such
// control of a form. With report, it focuses the first whose event is not canceled.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#statically-validate-the-constraints
func (h *Handler) CheckValidity(n *dom.Node, report bool) bool {
	controls := []*dom.Node{n}
	if n.Tag() == "form" {
		controls = slices.Collect(forms.Controls(n))
	}
	invalid := slices.DeleteFunc(controls, func(n *dom.Node) bool { return !forms.WillValidate(n) || forms.Validate(n) == 0 })
	var unhandled []*dom.Node
	for _, control := range invalid {
		if h.events.Dispatch(control, events.Init{Type: "invalid", Cancelable: true}) && report {
			unhandled = append(unhandled, control)
		}
	}
	if i := slices.IndexFunc(unhandled, h.focusable); i >= 0 {
		h.Focus(unhandled[i], true)
	}
	return len(invalid) == 0
}

// Reset fires reset and, unless that is canceled, resets a form's controls.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-reset
func (h *Handler) Reset(form *dom.Node) {
	h.once("reset", form, func() {
		if !h.events.Dispatch(form, events.Init{Type: "reset", Bubbles: true, Cancelable: true}) {
			return
		}
		for _, control := range slices.Collect(forms.Controls(form)) {
			if h.realm.Check(forms.Reset(control)); h.edited == control {
				h.edited = nil
			}
		}
	})
}
