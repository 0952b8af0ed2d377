package browser

import (
	"time"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	actionGap = 50 * time.Millisecond
	// keyGap is the moment between one typed character's key coming up and the next one's going down.
	keyGap = time.Millisecond
)

// A gesture is input that is given all at once, and the pause that follows it.
type gesture struct {
	*deed
	inputs []trace.UserInput
	pause  time.Duration
	// waits is set on the first gesture of an action that needs an element or a field.
	waits bool
}

func badSelector(text string, cause error) error {
	return words.Say("action.bad-selector").Text("selector", text).Wrap(cause)
}

// gesturesOf reads an action.
func gesturesOf(text string) ([]gesture, error) {
	a, err := action.Parse(text)
	if err != nil {
		return nil, err
	}
	d := &deed{Action: a, text: text}
	if a.Selector != "" {
		if d.aim, err = selector.Parse(a.Selector); err != nil {
			return nil, action.Invalid(text, badSelector(a.Selector, err))
		}
	}
	gestures := gesturesFor(a)
	for i := range gestures {
		gestures[i].deed = d
	}
	gestures[0].waits = d.aim != nil || a.Verb == action.Type
	return gestures, nil
}

func gesturesFor(a action.Action) []gesture {
	pointer := func(types ...trace.InputType) gesture {
		g := gesture{pause: actionGap}
		for _, t := range types {
			g.inputs = append(g.inputs, trace.UserInput{Type: t, Selector: a.Selector})
		}
		return g
	}
	switch a.Verb {
	case action.Click:
		return []gesture{pointer(trace.PointerMove, trace.PointerDown), pointer(trace.PointerUp)}
	case action.Hover:
		return []gesture{pointer(trace.PointerMove)}
	case action.Scroll:
		g := pointer(trace.PointerMove, trace.Wheel)
		g.inputs[1].DeltaY = a.Pixels
		return []gesture{g}
	case action.Press:
		return keystroke(a.Key, actionGap, actionGap)
	case action.Type:
		return typing(a.Text)
	}
	return []gesture{{pause: a.Duration + actionGap}}
}

func keystroke(key trace.UserInput, held, pause time.Duration) []gesture {
	down, up := key, key
	down.Type, up.Type = trace.KeyDown, trace.KeyUp
	return []gesture{{inputs: []trace.UserInput{down}, pause: held}, {inputs: []trace.UserInput{up}, pause: pause}}
}

// typing presses the keys of a US keyboard, and gives other characters as an input method does.
func typing(text string) []gesture {
	var gestures []gesture
	for _, r := range text {
		key := trace.UserInput{Type: trace.TextInput, Key: string(r)}
		switch {
		case r == '\n':
			key.Key = "Enter"
		case r < ' ' || r >= utf8.RuneSelf:
			gestures = append(gestures, gesture{inputs: []trace.UserInput{key}, pause: actionGap})
			continue
		}
		gestures = append(gestures, keystroke(key, actionGap-keyGap, keyGap)...)
	}
	gestures[len(gestures)-1].pause = actionGap
	return gestures
}
