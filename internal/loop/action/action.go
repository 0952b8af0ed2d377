// Package action parses the --do flag's descriptions of user input.
package action

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Verb is what an action does.
type Verb string

// The verbs.
const (
	Click  Verb = "click"
	Hover  Verb = "hover"
	Type   Verb = "type"
	Press  Verb = "press"
	Scroll Verb = "scroll"
	Wait   Verb = "wait"

	DoubleClick Verb = "double-click"
	RightClick  Verb = "right-click"
	Tap         Verb = "tap"
	Drag        Verb = "drag"
	Select      Verb = "select"
	Expect      Verb = "expect"
	Resize      Verb = "resize"
	Hide        Verb = "hide"
	Show        Verb = "show"
	Back        Verb = "back"
	Forward     Verb = "forward"
)

// ErrUnmet is the cause of the error of an expectation that did not come true.
var ErrUnmet = errors.New("unmet")

// Presses reports whether the action presses on its target.
func (v Verb) Presses() bool {
	return slices.Contains([]Verb{Click, DoubleClick, RightClick, Tap, Drag, Select}, v)
}

// An Action is one thing for the simulated user to do.
type Action struct {
	Verb Verb
	Target
	// To is where a drag ends. If it is neither an element nor exact, its X and Y are how far the drag goes.
	To Target
	// Width and Height are the viewport's new size.
	Width, Height int
	// Text is what to type or to expect, or the option to select.
	Text string
	// Key is the key to press, with its modifiers.
	Key      trace.UserInput
	Pixels   float64
	Duration time.Duration
}

// Parse reads an action such as "click #save" or "wait 200ms".
func Parse(text string) (Action, error) {
	action, err := parse(text)
	if err != nil {
		return Action{}, Invalid(text, err)
	}
	return action, nil
}

// Invalid returns the error for an action that has a problem.
func Invalid(text string, problem error) error {
	return words.Say("action.invalid").Text("action", strconv.Quote(text)).Phrase("problem", words.Of(problem)).Wrap(problem)
}

func parse(text string) (action Action, err error) {
	verb, rest := strings.TrimLeftFunc(text, unicode.IsSpace), ""
	if i := strings.IndexFunc(verb, unicode.IsSpace); i >= 0 {
		_, size := utf8.DecodeRuneInString(verb[i:])
		verb, rest = verb[:i], verb[i+size:]
	}
	action.Verb = Verb(strings.ToLower(verb))
	argument := strings.TrimSpace(rest)
	switch action.Verb {
	case Click, DoubleClick, RightClick, Tap, Hover:
		action.Target = parseTarget(argument)
	case Drag:
		err = action.parseDrag(argument)
	case Select, Expect:
		err = action.parseSelectorAndText(argument)
	case Resize:
		err = action.parseSize(argument)
	case Hide, Show, Back, Forward:
		if argument != "" {
			err = words.Say("action.takes-nothing").Text("verb", string(action.Verb)).Err()
		}
		return action, err
	case Type:
		action.Text, argument = rest, rest // spaces are text too
	case Press:
		action.Key, err = parseKey(argument)
	case Scroll:
		action.Selector, action.Pixels, err = parseScroll(argument)
	case Wait:
		action.Duration, err = ParseDuration(argument)
	default:
		return action, words.Say("action.unknown-verb").Text("verb", strconv.Quote(verb)).Err()
	}
	if argument == "" {
		return action, words.Say("action.no-argument").Text("verb", string(action.Verb)).Err()
	}
	return action, err
}

func parseScroll(argument string) (selector string, pixels float64, err error) {
	i := strings.LastIndexByte(argument, ' ')
	pixels, err = strconv.ParseFloat(strings.TrimSuffix(argument[i+1:], "px"), 64)
	if i < 0 || err != nil || math.IsNaN(pixels) || math.IsInf(pixels, 0) {
		return "", 0, words.Say("action.bad-scroll").Err()
	}
	return strings.TrimSpace(argument[:i]), pixels, nil
}

// longest keeps sums of durations far from overflow.
const longest = 10_000 * time.Hour

// ParseDuration reads a length of virtual time. A bare number is milliseconds, as in setTimeout.
func ParseDuration(text string) (time.Duration, error) {
	spelled := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if _, err := strconv.ParseFloat(spelled, 64); err == nil {
		spelled += "ms"
	}
	d, err := time.ParseDuration(spelled)
	if err != nil || d < 0 || d > longest {
		return 0, words.Say("action.bad-duration").Text("text", strconv.Quote(text)).Int("hours", int(longest/time.Hour)).Err()
	}
	return d, nil
}
