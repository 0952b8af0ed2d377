package browser

import (
	"cmp"
	"time"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/document/locate"
	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/trace"
)

const (
	actionGap = 50 * time.Millisecond
	// keyGap is the moment between one typed character's key coming up and the next one's going down.
	keyGap = time.Millisecond
	// A drag moves in several steps, since pages wait for a few pixels of it before they believe it.
	dragSteps       = 5
	secondaryButton = 2
)

// A gesture is input that is given all at once, and the pause that follows it.
type gesture struct {
	*deed
	inputs []trace.UserInput
	pause  time.Duration
	// waits is set on the first gesture of an action that needs an element or a field.
	waits bool
	// progress is how much of a drag's way the pointer has gone, after this gesture.
	progress float64
}

// gesturesOf reads an action.
func gesturesOf(text string) ([]gesture, error) {
	a, err := action.Parse(text)
	if err != nil {
		return nil, err
	}
	d, err := newDeed(a, text)
	if err == nil && a.Verb == action.Resize {
		err = pipeline.CheckViewport(a.Width, a.Height)
	}
	if err != nil {
		return nil, action.Invalid(text, err)
	}
	gestures := gesturesFor(a)
	for i := range gestures {
		gestures[i].deed = d
	}
	gestures[0].waits = d.aim != nil || a.Verb == action.Type
	if a.Verb != action.Drag {
		return gestures, nil
	}
	a.Target = a.To
	if d, err = newDeed(a, text); err != nil {
		return nil, action.Invalid(text, err)
	}
	return append(gestures, carrying(d)...), nil
}

func newDeed(a action.Action, text string) (d *deed, err error) {
	d = &deed{Action: a, text: text}
	if a.Selector != "" || a.Exact {
		if d.aim, err = locate.Parse(cmp.Or(a.Selector, ":root")); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// carrying returns the part of a drag that follows the press. Its deed aims at where the drag ends.
func carrying(d *deed) (gestures []gesture) {
	d.carries = true
	for step := 1.0; step <= dragSteps; step++ {
		move := []trace.UserInput{{Type: trace.PointerMove}}
		gestures = append(gestures, gesture{deed: d, inputs: move, pause: actionGap, progress: step / dragSteps, waits: step == 1 && d.aim != nil})
	}
	return append(gestures, gesture{deed: d, inputs: []trace.UserInput{{Type: trace.PointerUp, Selector: d.Selector}}, pause: actionGap})
}

func gesturesFor(a action.Action) []gesture {
	pointer := func(types ...trace.InputType) gesture {
		g := gesture{pause: actionGap}
		for _, t := range types {
			g.inputs = append(g.inputs, trace.UserInput{Type: t, Selector: a.Selector})
		}
		return g
	}
	single := func(in trace.UserInput) []gesture {
		return []gesture{{inputs: []trace.UserInput{in}, pause: actionGap}}
	}
	click := []gesture{pointer(trace.PointerMove, trace.PointerDown), pointer(trace.PointerUp)}
	switch a.Verb {
	case action.Click:
		return click
	case action.RightClick:
		click[0].inputs[1].Button, click[1].inputs[0].Button = secondaryButton, secondaryButton
		return click
	case action.DoubleClick:
		down, up := pointer(trace.PointerDown), pointer(trace.PointerUp)
		down.inputs[0].Clicks, up.inputs[0].Clicks = 2, 2
		return append(click, down, up)
	case action.Drag:
		return click[:1]
	case action.Select:
		return append(click, single(trace.UserInput{Type: trace.ChooseOption, Selector: a.Selector, Key: a.Text})...)
	case action.Tap:
		return []gesture{pointer(trace.TouchStart), pointer(trace.TouchEnd)}
	case action.Resize:
		return single(trace.UserInput{Type: trace.Resize, X: float64(a.Width), Y: float64(a.Height)})
	case action.Hide, action.Show, action.Back, action.Forward:
		types := map[action.Verb]trace.InputType{action.Hide: trace.HideTab, action.Show: trace.ShowTab, action.Back: trace.GoBack, action.Forward: trace.GoForward}
		return single(trace.UserInput{Type: types[a.Verb]})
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
