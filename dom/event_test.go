package dom_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/dom"
)

// eventLog collects what listeners hear.
type eventLog []string

func (log *eventLog) listen(target dom.Target, l dom.Listener, name string, also func(*dom.Event)) *dom.Listener {
	l.Type = "ping"
	l.Handler = dom.HandlerFunc(func(e *dom.Event) {
		*log = append(*log, name)
		if also != nil {
			also(e)
		}
	})
	target.AddEventListener(&l)
	return &l
}

func (log *eventLog) expect(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(*log, " "); got != want {
		t.Errorf("heard %q, want %q", got, want)
	}
	*log = nil
}

func nestedElements(t *testing.T, parent *dom.Node, tags ...string) (nodes []*dom.Node) {
	t.Helper()
	for _, tag := range tags {
		n := parent.Document().CreateElement(tag)
		if err := parent.AppendChild(n); err != nil {
			t.Fatal(err)
		}
		parent, nodes = n, append(nodes, n)
	}
	return nodes
}

func ping(target dom.Target, e dom.Event) bool {
	e.Type = "ping"
	return dom.Dispatch(target, &e, dom.DispatchOptions{})
}

func ExampleDispatch() {
	doc := dom.NewDocument()
	outer, inner := doc.CreateElement("div"), doc.CreateElement("button")
	_ = outer.AppendChild(inner)
	say := func(text string) dom.Handler { return dom.HandlerFunc(func(*dom.Event) { fmt.Println(text) }) }
	outer.AddEventListener(&dom.Listener{Type: "click", Handler: say("div, on the way up")})
	outer.AddEventListener(&dom.Listener{Type: "click", Handler: say("div, on the way down"), Capture: true})
	inner.AddEventListener(&dom.Listener{Type: "click", Handler: say("button")})

	dom.Dispatch(inner, &dom.Event{Type: "click", Bubbles: true}, dom.DispatchOptions{})
	// Output:
	// div, on the way down
	// button
	// div, on the way up
}

func TestEventPhases(t *testing.T) {
	var log eventLog
	var window dom.EventTarget
	doc := dom.NewDocument()
	doc.SetEventParent(&window)
	target := nestedElements(t, doc.Node, "html", "p")[1]
	phase := func(e *dom.Event) { log = append(log, fmt.Sprint(e.Phase())) }
	log.listen(&window, dom.Listener{}, "window", phase)
	log.listen(&window, dom.Listener{Capture: true}, "window", phase)
	log.listen(target, dom.Listener{}, "bubble", phase)
	log.listen(target, dom.Listener{Capture: true}, "capture", phase)

	ping(target, dom.Event{Bubbles: true})
	log.expect(t, "window 1 capture 2 bubble 2 window 3")
	ping(target, dom.Event{})
	log.expect(t, "window 1 capture 2 bubble 2")
}

func TestListenersChangedDuringDispatch(t *testing.T) {
	var log eventLog
	var target dom.EventTarget
	var doomed []*dom.Listener
	log.listen(&target, dom.Listener{Once: true}, "once", func(*dom.Event) {
		for _, l := range doomed {
			target.RemoveEventListener(l)
		}
		log.listen(&target, dom.Listener{}, "added", nil)
	})
	for range 5 {
		doomed = append(doomed, log.listen(&target, dom.Listener{}, "removed", nil))
	}
	log.listen(&target, dom.Listener{}, "kept", nil)

	ping(&target, dom.Event{})
	log.expect(t, "once kept")
	ping(&target, dom.Event{})
	log.expect(t, "kept added")
}

func TestStoppingAndCanceling(t *testing.T) {
	for _, c := range []struct {
		name     string
		listener dom.Listener
		act      func(*dom.Event)
		heard    string
		proceeds bool
	}{
		{"stop", dom.Listener{}, (*dom.Event).StopPropagation, "first second", true},
		{"stop at once", dom.Listener{}, (*dom.Event).StopImmediatePropagation, "first", true},
		{"cancel", dom.Listener{}, (*dom.Event).PreventDefault, "first second parent", false},
		{"passive", dom.Listener{Passive: true}, (*dom.Event).PreventDefault, "first second parent", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			var log eventLog
			nodes := nestedElements(t, dom.NewDocument().Node, "html", "p")
			log.listen(nodes[1], c.listener, "first", c.act)
			log.listen(nodes[1], dom.Listener{}, "second", nil)
			log.listen(nodes[0], dom.Listener{}, "parent", nil)
			if got := ping(nodes[1], dom.Event{Bubbles: true, Cancelable: true}); got != c.proceeds {
				t.Errorf("Dispatch = %v", got)
			}
			log.expect(t, c.heard)
		})
	}
}

func TestActivationSurroundsTheListeners(t *testing.T) {
	var log eventLog
	nodes := nestedElements(t, dom.NewDocument().Node, "label", "a", "span")
	log.listen(nodes[0], dom.Listener{}, "listener", (*dom.Event).PreventDefault)
	opts := dom.DispatchOptions{Activation: func(target dom.Target) *dom.Activation {
		if target == nodes[2] {
			return nil
		}
		say := func(step string) func() { return func() { log = append(log, fmt.Sprint(step, ":", target)) } }
		return &dom.Activation{Before: say("before"), Run: say("run"), Canceled: say("undo")}
	}}
	dom.Dispatch(nodes[2], &dom.Event{Type: "ping", Bubbles: true}, opts)
	log.expect(t, "before:a listener run:a")
	dom.Dispatch(nodes[2], &dom.Event{Type: "ping", Bubbles: true, Cancelable: true}, opts)
	log.expect(t, "before:a listener undo:a")
	opts.Barrier = nodes[1]
	dom.Dispatch(nodes[2], &dom.Event{Type: "ping", Bubbles: true}, opts)
	log.expect(t, "")
}

func TestEventsHideAClosedShadowTree(t *testing.T) {
	var log eventLog
	nodes := nestedElements(t, dom.NewDocument().Node, "html", "div")
	root, err := nodes[1].AttachShadow(dom.ShadowOptions{Closed: true})
	if err != nil {
		t.Fatal(err)
	}
	inner := nestedElements(t, root, "b", "i")
	describe := func(e *dom.Event) { log = append(log, fmt.Sprint(e.Target(), len(e.ComposedPath()))) }
	log.listen(root, dom.Listener{}, "inside", describe)
	log.listen(nodes[0], dom.Listener{}, "outside", describe)

	ping(inner[1], dom.Event{Bubbles: true, Composed: true})
	log.expect(t, "inside i 6 outside div 3")
	ping(inner[1], dom.Event{Bubbles: true})
	log.expect(t, "inside i 3")
	ping(inner[1], dom.Event{Bubbles: true, Composed: true, RelatedTarget: inner[0]})
	log.expect(t, "inside i 3")
}

func TestRemovingEveryListenerEmptiesTheList(t *testing.T) {
	var log eventLog
	var target dom.EventTarget
	for range 100 {
		log.listen(&target, dom.Listener{Once: true}, "", nil)
	}
	ping(&target, dom.Event{})
	if left := slices.Collect(target.EventListeners("ping")); len(log) != 100 || len(left) != 0 {
		t.Errorf("%d calls, %d listeners left", len(log), len(left))
	}
}
