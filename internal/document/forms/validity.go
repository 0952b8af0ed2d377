package forms

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/nlnwa/whatwg-url/url"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
)

// Problems is the set of constraints that a control breaks. It is 0 for a valid one.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#validity-states
type Problems uint16

// The problems, named as in ValidityState.
const (
	ValueMissing Problems = 1 << iota
	TypeMismatch
	PatternMismatch
	TooLong
	TooShort
	RangeUnderflow
	RangeOverflow
	StepMismatch
	BadInput
	CustomError
)

// WillValidate reports whether n's problems count against its form.
func WillValidate(n *dom.Node) bool {
	switch Type(n) {
	case "", "hidden", "button", "reset", "image", "fieldset", "output":
		return false
	}
	readOnly := n.HasAttr("readonly") && (n.Tag() == "input" || n.Tag() == "textarea" || isCustom(n))
	return !readOnly && !Disabled(n) && Closest(n, "datalist") == nil
}

// Invalid reports whether n matches :invalid: a control with a problem, or a form or fieldset that has one.
func Invalid(n *dom.Node) bool {
	if n.Tag() != "form" && n.Tag() != "fieldset" {
		return WillValidate(n) && Validate(n) != 0
	}
	for control := range Controls(n) {
		if control.Tag() != "fieldset" && Invalid(control) {
			return true
		}
	}
	return false
}

// SetCustomError gives a control a problem with the message, or with "" takes it away.
func SetCustomError(n *dom.Node, message string) {
	write(n).customError = message
	host.ControlChanged(n)
}

// Validate returns a control's problems.
func Validate(n *dom.Node) (problems Problems) {
	if isCustom(n) {
		return read(n).customProblems
	}
	s, value := read(n), Value(n)
	note := func(problem Problems, found bool) {
		if found {
			problems |= problem
		}
	}
	note(CustomError, s.customError != "")
	note(ValueMissing, valueMissing(n, value))
	note(BadInput, s.edited && IsNumeric(n) && value == "" && s.value != "")
	switch {
	case value == "":
	case IsNumeric(n):
		r, number := RangeOf(n), Number(n)
		note(RangeUnderflow, number < r.Min)
		note(RangeOverflow, number > r.Max)
		note(StepMismatch, r.Step != 0 && r.steps(number) != math.Trunc(r.steps(number)))
	case IsTextField(n):
		length := webtext.Length(value)
		note(TypeMismatch, typeMismatch(n, value))
		note(PatternMismatch, n.Tag() == "input" && patternMismatch(n, value))
		note(TooLong, s.edited && LengthLimit(n, "maxlength") >= 0 && length > LengthLimit(n, "maxlength"))
		note(TooShort, s.edited && length < LengthLimit(n, "minlength"))
	}
	return problems
}

// LengthLimit reads a maxlength or minlength attribute. It returns -1 if there is none.
func LengthLimit(n *dom.Node, attribute string) int {
	if limit, err := strconv.Atoi(strings.TrimSpace(n.Attr(attribute))); err == nil && limit >= 0 {
		return limit
	}
	return -1
}

func valueMissing(n *dom.Node, value string) bool {
	switch t := Type(n); {
	case t == "radio":
		return requiredInGroup(n) && CheckedInGroup(n) == nil
	case !Required(n):
		return false
	case t == "checkbox":
		return !Checked(n)
	case n.Tag() == "select":
		option := SelectedOption(n)
		return option == nil || value == "" && DisplaySize(n) == 1 && option == Options(n)[0] && option.Parent() == n
	}
	return value == "" && (Type(n) == "file" || Editable(n))
}

var emailAddress = sync.OnceValue(func() *regexp.Regexp {
	const label = `[[:alnum:]]([[:alnum:]-]{0,61}[[:alnum:]])?`
	return regexp.MustCompile("^[\\w.!#$%&'*+/=?^`{|}~-]+@" + label + `(\.` + label + `)*$`)
})

func typeMismatch(n *dom.Node, value string) bool {
	switch Type(n) {
	case "url":
		_, err := url.Parse(value)
		return err != nil
	case "email":
		if !n.HasAttr("multiple") {
			return !emailAddress().MatchString(value)
		}
		for address := range strings.SplitSeq(value, ",") {
			if !emailAddress().MatchString(strings.TrimSpace(address)) {
				return true
			}
		}
	}
	return false
}

// A pattern that does not compile is ignored. One that backtracks without end does not match.
func patternMismatch(n *dom.Node, value string) bool {
	pattern, ok := n.LookupAttr("pattern")
	if !ok {
		return false
	}
	re, err := regexp2.Compile("^(?:"+pattern+")$", regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		return false
	}
	re.MatchTimeout = time.Second
	matched, _ := re.MatchString(value)
	return !matched
}

// ValidationMessage says what is wrong with a control, or "" if nothing is.
//
// Departure: Chromium has several messages for some problems, in the user's language.
func ValidationMessage(n *dom.Node) string {
	switch problems := Validate(n); {
	case problems == 0 || !WillValidate(n) && !isCustom(n):
		return ""
	case problems&CustomError != 0 || isCustom(n):
		return read(n).customError
	case problems&BadInput != 0:
		return "Please enter a number."
	case problems&ValueMissing != 0:
		return missingMessage(n)
	case problems&TypeMismatch != 0 && Type(n) == "url":
		return "Please enter a URL."
	case problems&TypeMismatch != 0:
		return "Please enter an email address."
	case problems&PatternMismatch != 0:
		return "Please match the requested format."
	case problems&TooLong != 0:
		return fmt.Sprintf("Please shorten this text to %s characters or less.", n.Attr("maxlength"))
	case problems&TooShort != 0:
		return fmt.Sprintf("Please lengthen this text to %s characters or more.", n.Attr("minlength"))
	case problems&RangeUnderflow != 0:
		return fmt.Sprintf("Value must be greater than or equal to %s.", n.Attr("min"))
	case problems&RangeOverflow != 0:
		return fmt.Sprintf("Value must be less than or equal to %s.", n.Attr("max"))
	}
	return "Please enter a valid value."
}

func missingMessage(n *dom.Node) string {
	switch Type(n) {
	case "checkbox":
		return "Please check this box if you want to proceed."
	case "radio":
		return "Please select one of these options."
	case "select-one", "select-multiple":
		return "Please select an item in the list."
	case "file":
		return "Please select a file."
	}
	return "Please fill out this field."
}

// UserValidity reports whether the user has changed a control or tried to submit its form, since that was last reset.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#user-validity
func UserValidity(n *dom.Node) bool { return read(n).userValidity }

// SetUserValidity makes UserValidity true.
func SetUserValidity(n *dom.Node) {
	if s := write(n); !s.userValidity {
		s.userValidity = true
		host.ControlChanged(n)
	}
}
