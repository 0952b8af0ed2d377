// Package action parses the --do flag's descriptions of user input.
package action

import (
	"math"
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
)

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
