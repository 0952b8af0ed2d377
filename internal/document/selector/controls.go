package selector

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
)

// controlClass depends on a control's state and attributes. Controls also take state from the
// fieldset or form around them, and give it to them.
func controlClass(match func(*dom.Node) bool, reach Reach, attributes ...string) *pseudoClass {
	return &pseudoClass{match: match, state: host.Control, attributes: append(attributes, "type"), reach: reach}
}

// https://html.spec.whatwg.org/multipage/semantics-other.html#selector-custom
func customStateClass(state string) *pseudoClass {
	return controlClass(func(n *dom.Node) bool { return slices.Contains(forms.CustomStates(n), state) }, 0)
}

// https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes
func lookupControlClass(name string) *pseudoClass {
	switch name {
	case "checked":
		return controlClass(isChecked, 0, "checked", "selected")
	case "indeterminate":
		return controlClass(isIndeterminate, 0, "value")
	case "popover-open":
		return controlClass(forms.PopoverOpen, 0, "popover")
	case "modal":
		return controlClass(forms.Modal, 0, "open")
	case "default":
		return controlClass(isDefault, 0, "checked", "selected")
	case "disabled", "enabled":
		return controlClass(func(n *dom.Node) bool {
			return forms.CanBeDisabled(n) && forms.Disabled(n) == (name == "disabled")
		}, Descendants, "disabled")
	case "required", "optional":
		return controlClass(func(n *dom.Node) bool {
			return isField(n) && forms.Required(n) == (name == "required")
		}, 0, "required")
	case "read-write", "read-only":
		return controlClass(func(n *dom.Node) bool {
			return n.Tag() != "" && forms.Editable(n) == (name == "read-write")
		}, Descendants, "readonly", "disabled")
	case "placeholder-shown":
		return controlClass(forms.PlaceholderShown, 0, "placeholder", "value")
	case "valid", "invalid":
		return validityClass(func(n *dom.Node) bool {
			validated := n.Tag() == "form" || n.Tag() == "fieldset" || forms.WillValidate(n)
			return validated && forms.Invalid(n) == (name == "invalid")
		})
	case "user-valid", "user-invalid":
		return validityClass(func(n *dom.Node) bool {
			return isField(n) && forms.UserValidity(n) && forms.WillValidate(n) && forms.Invalid(n) == (name == "user-invalid")
		})
	case "in-range", "out-of-range":
		return validityClass(func(n *dom.Node) bool {
			ranged := forms.IsNumeric(n) && forms.WillValidate(n) && (n.HasAttr("min") || n.HasAttr("max"))
			return ranged && forms.Validate(n)&(forms.RangeUnderflow|forms.RangeOverflow) == 0 == (name == "in-range")
		})
	}
	return nil
}

func validityClass(match func(*dom.Node) bool) *pseudoClass {
	p := controlClass(match, Anywhere, "required", "disabled", "readonly", "pattern", "min", "max", "step", "value")
	p.stateReach, p.children = Anywhere, true
	return p
}

func isField(n *dom.Node) bool {
	return n.Tag() == "input" || n.Tag() == "select" || n.Tag() == "textarea"
}

func isChecked(n *dom.Node) bool {
	return (forms.IsCheckable(n) || n.Tag() == "option") && forms.Checked(n)
}

func isIndeterminate(n *dom.Node) bool {
	switch forms.Type(n) {
	case "checkbox":
		return forms.Indeterminate(n)
	case "radio":
		return forms.CheckedInGroup(n) == nil
	}
	return n.Tag() == "progress" && !n.HasAttr("value")
}

func isDefault(n *dom.Node) bool {
	if forms.IsSubmitButton(n) {
		form := forms.Owner(n)
		return form != nil && forms.DefaultButton(form) == n
	}
	return forms.IsCheckable(n) && n.HasAttr("checked") || n.Tag() == "option" && n.HasAttr("selected")
}
