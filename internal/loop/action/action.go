// Package action parses the --do flag's descriptions of user input.
package action

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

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
)

const usage = "click SELECTOR, hover SELECTOR, type TEXT, press KEY, scroll SELECTOR PIXELS, wait DURATION"

// An Action is one thing for the simulated user to do.
type Action struct {
	Verb Verb
	// Selector finds the element to click, hover or scroll.
	Selector string
	// Text is what to type.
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
		return Action{}, fmt.Errorf("action %q: %w", text, err)
	}
	return action, nil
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
	case Click, Hover:
		action.Selector = argument
	case Type:
		action.Text, argument = rest, rest // spaces are text too
	case Press:
		action.Key, err = parseKey(argument)
	case Scroll:
		action.Selector, action.Pixels, err = parseScroll(argument)
	case Wait:
		action.Duration, err = ParseDuration(argument)
	default:
		return action, fmt.Errorf("unknown verb %q; the actions are %s", verb, usage)
	}
	if argument == "" {
		return action, fmt.Errorf("%s needs an argument; the actions are %s", action.Verb, usage)
	}
	return action, err
}

func parseScroll(argument string) (selector string, pixels float64, err error) {
	i := strings.LastIndexByte(argument, ' ')
	pixels, err = strconv.ParseFloat(strings.TrimSuffix(argument[i+1:], "px"), 64)
	if i < 0 || err != nil || math.IsNaN(pixels) || math.IsInf(pixels, 0) {
		return "", 0, fmt.Errorf("scroll needs a selector and a number of pixels, as in %q", "scroll #list 200")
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
		return 0, fmt.Errorf("%q is not a duration from 0 to %dh, such as 250ms or 2s", text, longest/time.Hour)
	}
	return d, nil
}
