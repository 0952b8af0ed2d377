package player

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// The timing of --do.
const (
	firstActionDelay = 100 * time.Millisecond // after load
	actionGap        = 50 * time.Millisecond
)

// hoverRest is how long the pointer must stay on an element for that to be worth replaying.
const hoverRest = 500 * time.Millisecond

// clickSlip is how many pixels the pointer may move during a click, before that is a drag.
const clickSlip = 8

// script turns the input in a trace into --do actions.
type script struct {
	actions []timedAction
	loaded  time.Duration
	pressed trace.UserInput
	hover   timedAction // where the pointer has come to, which is an action only if it stays
}

type timedAction struct {
	time           time.Duration
	verb, argument string
	pixels         float64
}

func (s *script) note(e trace.Event) {
	if e.Kind == trace.End && e.Work == trace.Dispatch && e.Via == "load" && s.loaded == 0 {
		s.loaded = e.Time
	}
	input, ok := e.Detail.(trace.UserInput)
	if !ok || e.Kind != trace.Input {
		return
	}
	if input.Type == trace.PointerMove && input.Selector == s.hover.argument {
		return
	}
	rested := s.hover.verb != "" && input.Type != trace.PointerUp && e.Time-s.hover.time >= hoverRest
	if rested && (input.Type != trace.PointerDown || input.Selector != s.hover.argument) {
		s.actions = append(s.actions, s.hover)
	}
	s.hover.verb = ""
	action := timedAction{time: e.Time, argument: input.Selector}
	switch input.Type {
	case trace.PointerMove:
		if s.hover = action; action.argument != "" {
			s.hover.verb = "hover"
		}
		return
	case trace.PointerDown:
		s.pressed = input
		if action.verb = "click"; input.Button == 2 {
			action.verb = "right-click"
		}
		if last := s.lastClick(); last != nil && input.Clicks == 2 && last.argument == input.Selector {
			last.verb = "double-click"
			return
		}
	case trace.PointerUp:
		if last, dx, dy := s.lastClick(), input.X-s.pressed.X, input.Y-s.pressed.Y; last != nil && math.Hypot(dx, dy) > clickSlip {
			last.verb, last.argument = "drag", fmt.Sprintf("%g,%g by %g,%g", s.pressed.X, s.pressed.Y, dx, dy)
		}
	case trace.TouchStart:
		action.verb = "tap"
	case trace.ChooseOption:
		if last := s.lastClick(); last != nil {
			last.verb, last.argument = "select", fmt.Sprintf("%s %q", input.Selector, input.Key)
		}
	case trace.Resize:
		action.verb, action.argument = "resize", fmt.Sprintf("%gx%g", input.X, input.Y)
	case trace.HideTab, trace.ShowTab, trace.GoBack, trace.GoForward:
		action.verb = map[trace.InputType]string{trace.HideTab: "hide", trace.ShowTab: "show", trace.GoBack: "back", trace.GoForward: "forward"}[input.Type]
		s.actions = append(s.actions, action)
	case trace.Wheel:
		action.verb, action.pixels = "scroll", input.DeltaY
	case trace.TextInput:
		action.verb, action.argument = "type", input.Key
	case trace.KeyDown:
		action.verb, action.argument = keyAction(input)
	}
	if action.verb != "" && action.argument != "" {
		s.actions = append(s.actions, action)
	}
}

// lastClick returns the latest action if it is a click, which the input that follows may turn into something else.
func (s *script) lastClick() *timedAction {
	if n := len(s.actions); n > 0 && s.actions[n-1].verb == "click" {
		return &s.actions[n-1]
	}
	return nil
}

func keyAction(input trace.UserInput) (verb, argument string) {
	if utf8.RuneCountInString(input.Key) == 1 && !input.Ctrl && !input.Alt && !input.Meta {
		return "type", input.Key
	}
	for _, modifier := range []struct {
		name string
		held bool
	}{{"Control", input.Ctrl}, {"Alt", input.Alt}, {"Meta", input.Meta}, {"Shift", input.Shift}} {
		if modifier.name == input.Key {
			return "", ""
		} else if modifier.held {
			argument += modifier.name + "+"
		}
	}
	return "press", argument + strings.Replace(input.Key, " ", "Space", 1)
}

// spell returns the actions up to a time, with the waits that keep them as far apart as they were.
func (s *script) spell(until time.Duration) (actions []string) {
	due := s.loaded + firstActionDelay
	var previous timedAction
	for _, a := range s.actions {
		if a.time > until {
			break
		}
		wait := (a.time - due - actionGap).Round(time.Millisecond) // a wait is an action too, with its own gap
		switch {
		case a.verb == "type" && previous.verb == "type" && wait < hoverRest:
			actions[len(actions)-1] += a.argument
			due -= previous.lastKeyHeld()
		case wait > 0:
			actions, due = append(actions, "wait "+wait.String(), a.String()), due+wait+actionGap
		default:
			actions = append(actions, a.String())
		}
		due, previous = due+a.length(), a
	}
	return actions
}

func (a timedAction) String() string {
	if a.verb == "scroll" {
		return fmt.Sprintf("scroll %s %g", a.argument, a.pixels)
	}
	if a.argument == "" {
		return a.verb
	}
	return a.verb + " " + a.argument
}

// length is the time from an action's start to the next one's.
func (a timedAction) length() time.Duration {
	switch a.verb {
	case "click", "right-click", "tap", "press":
		return 2 * actionGap
	case "select":
		return 3 * actionGap
	case "double-click":
		return 4 * actionGap
	case "drag":
		return 7 * actionGap
	case "type":
		return actionGap*time.Duration(utf8.RuneCountInString(a.argument)) + a.lastKeyHeld()
	}
	return actionGap
}

// lastKeyHeld is how long typing goes on after its last character. Only ASCII has keys to let go of.
func (a timedAction) lastKeyHeld() time.Duration {
	if a.argument[len(a.argument)-1] < utf8.RuneSelf {
		return actionGap
	}
	return 0
}

// Arguments returns the flags, and the script's arguments, of the "frameloop run" that repeats the input up to the cursor.
func (p *Player) Arguments() (arguments []string) {
	c := p.config
	add := func(flag, value string, usual ...string) {
		if !slices.Contains(usual, value) {
			arguments = append(arguments, flag, value)
		}
	}
	add("--host", string(c.Host), "", string(program.Browser))
	add("--root", c.Root, "")
	if !c.IsNode() {
		add("--viewport", fmt.Sprintf("%dx%d", c.Width, c.Height), "0x0", "800x600")
		c.Args, c.Env = nil, nil // which are left from another host
	}
	add("--hz", fmt.Sprint(c.Hz), "0", "60")
	add("--cpu-slowdown", fmt.Sprint(c.CPUSlowdown), "0", "1")
	add("--seed", fmt.Sprint(c.Seed), "0")
	add("--latency", c.Latency.String(), "0s", "3ms")
	add("--url", c.URL, "")
	add("--routes", c.RoutesFile, "")
	add("--schedule", c.Schedule, "")
	for _, url := range slices.Sorted(maps.Keys(c.Mocks)) {
		add("--mock", url+"="+c.Mocks[url])
	}
	for _, name := range slices.Sorted(maps.Keys(c.Env)) {
		add("--env", name+"="+c.Env[name])
	}
	given, usual := c.Limits.Filled(), limit.Defaults()
	addLimit := func(flag string, given, usual int) { add(flag, fmt.Sprint(given), fmt.Sprint(usual)) }
	addLimit(limit.StatementsFlag, given.Statements, usual.Statements)
	addLimit(limit.MicrotasksFlag, given.Microtasks, usual.Microtasks)
	addLimit(limit.PendingFlag, given.Pending, usual.Pending)
	addLimit(limit.TasksFlag, given.Tasks, usual.Tasks)
	addLimit(limit.NodesFlag, given.Nodes, usual.Nodes)
	addLimit(limit.DepthFlag, given.Depth, usual.Depth)
	addLimit(limit.FileBytesFlag, given.FileBytes, usual.FileBytes)
	addLimit(watchdog.MemoryFlag, cmp.Or(c.Watchdog.Megabytes, watchdog.DefaultMegabytes), watchdog.DefaultMegabytes)
	add(watchdog.BusyFlag, c.Watchdog.Busy.String(), "0s", watchdog.DefaultBusy.String())
	if p.time > program.DefaultFor/2 {
		add("--for", (p.time + program.DefaultFor).Round(time.Second).String())
	}
	// Input given at the cursor lands a moment after it.
	for _, action := range p.run.script.spell(p.time + 2*lookAhead) {
		add("--do", action)
	}
	if len(c.Args) > 0 {
		arguments = append(append(arguments, "--"), c.Args...)
	}
	return arguments
}

// Quote writes words as a command line for a POSIX shell. PowerShell reads it the same way, unless
// a word holds an apostrophe.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		special := strings.ContainsFunc(word, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:=", r)
		})
		if quoted[i] = word; special || word == "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
