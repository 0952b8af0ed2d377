package browser

import (
	"fmt"
	"image"
	"time"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/action"
	"github.com/frameloop/frameloop/internal/sched"
	"github.com/frameloop/frameloop/internal/selector"
	"github.com/frameloop/frameloop/trace"
)

const (
	firstActionDelay = 100 * time.Millisecond
	actionGap        = 50 * time.Millisecond
	// keyGap is the moment between one typed character's key coming up and the next one's going down.
	keyGap = time.Millisecond
)

// A user carries out actions, one gesture at a time. Like a person, or a browser driver,
// it makes the next gesture only when the page has taken the last.
type user struct {
	*window
	gestures  sched.Queue[gesture]
	started   bool
	busy      bool
	current   string
	notBefore time.Duration
	x, y      float64
}

// A gesture is input that is given all at once, and the pause that follows it.
type gesture struct {
	inputs []trace.UserInput
	// aim is the element to point at first, and action the words that asked for it.
	aim    selector.List
	action string
	pause  time.Duration
}

// plan adds actions to what the user will do. If one is malformed, it adds none.
func (u *user) plan(actions []string) error {
	var planned []gesture
	for _, text := range actions {
		a, err := action.Parse(text)
		if err != nil {
			return err
		}
		gestures := gesturesFor(a)
		if a.Selector != "" {
			if gestures[0].aim, err = selector.Parse(a.Selector); err != nil {
				return fmt.Errorf("action %q: %w", text, err)
			}
		}
		for i := range gestures {
			gestures[i].action = text
		}
		planned = append(planned, gestures...)
	}
	for _, g := range planned {
		u.gestures.Push(g)
	}
	u.proceed()
	return nil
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

// start is called when the page has loaded.
func (u *user) start() {
	u.started, u.notBefore = true, u.clock.Now()+firstActionDelay
	u.proceed()
}

// done reports whether the page has taken every gesture.
func (u *user) done() bool { return !u.busy && u.gestures.Len() == 0 }

// unfinished returns the gap that ending the run now would leave.
func (u *user) unfinished() []trace.Gap {
	if u.done() {
		return nil
	}
	return []trace.Gap{{Kind: trace.CutOff, Via: "action", Subject: u.current}}
}

func (u *user) proceed() {
	if !u.started || u.busy || u.gestures.Len() == 0 {
		return
	}
	g := u.gestures.Pop()
	u.busy, u.current = true, g.action
	finish := func() {
		u.busy, u.notBefore = false, u.clock.Now()+g.pause
		u.proceed()
	}
	at := max(u.notBefore, u.clock.Now())
	if len(g.inputs) == 0 {
		u.clock.At(at+g.pause-actionGap, func() {
			g.pause = actionGap
			finish()
		})
		return
	}
	u.clock.At(at, func() {
		for i, input := range g.inputs {
			u.receive(u.asTraced(input, g.aim), func() {
				if i == 0 && g.aim != nil {
					u.pointAt(g)
				}
				input.X, input.Y = u.x, u.y
				u.handle(input)
				if i == len(g.inputs)-1 {
					finish()
				}
			})
		}
	})
}

// asTraced places input where its element was last seen. The real place needs
// layout, which cannot run while a task may be under way.
func (u *user) asTraced(input trace.UserInput, aim selector.List) trace.UserInput {
	input.X, input.Y = u.x, u.y
	if aim != nil && u.tracer.On() {
		if element := aim.First(u.document.Node); element != nil {
			box := u.lastBox(element)
			input.X, input.Y = float64(box.Min.X+box.Max.X)/2, float64(box.Min.Y+box.Max.Y)/2
		}
	}
	return input
}

// pointAt puts the pointer on the centre of a gesture's element.
func (u *user) pointAt(g gesture) {
	element := g.aim.First(u.document.Node)
	if element == nil {
		u.engine.Stop(fmt.Errorf("action %q: the selector matches no element", g.action))
	}
	box := u.boxOf(element)
	u.x, u.y = box.X+box.Width/2, box.Y+box.Height/2
	if g.inputs[len(g.inputs)-1].Type == trace.Wheel {
		// A scrolling page's centre is seldom on the screen.
		width, height := float64(u.options.Width), float64(u.options.Height)
		u.x = (max(box.X, 0) + min(box.X+box.Width, width)) / 2
		u.y = (max(box.Y, 0) + min(box.Y+box.Height, height)) / 2
	}
	if problem := u.unreachable(box.Width > 0 || box.Height > 0); problem != "" {
		u.hint(fmt.Sprintf("action %q: %s", g.action, problem))
	}
}

// unreachable says why the pointer, though it is at an element's centre, is not on it.
func (u *user) unreachable(hasBox bool) string {
	switch {
	case !hasBox:
		return "the element is not displayed"
	case !image.Pt(int(u.x), int(u.y)).In(image.Rect(0, 0, u.options.Width, u.options.Height)):
		return "the element's centre is outside the viewport; scroll first, or give a larger --viewport"
	}
	return ""
}
