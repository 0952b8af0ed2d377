package navigation

import (
	"time"

	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/urls"
)

// traversalDelay stands for the round trip to the browser process, which keeps the history.
const traversalDelay = 5 * time.Millisecond

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface
func describeHistory(i *idl.Interface) {
	m := idl.On[*Session](i)
	m.Int("length", func(s *Session) int { return len(s.entries) }, nil)
	m.Attribute("state", (*Session).currentState, nil)
	m.String("scrollRestoration", func(s *Session) string {
		if s.manual {
			return "manual"
		}
		return "auto"
	}, func(s *Session, mode string) { s.manual = mode == "manual" || s.manual && mode != "auto" })
	m.Action("pushState", 2, func(s *Session, c idl.Call) { s.add(s.entryFrom(c), false) })
	m.Action("replaceState", 2, func(s *Session, c idl.Call) { s.add(s.entryFrom(c), true) })
	m.Action("back", 0, func(s *Session, _ idl.Call) { s.traverse(-1) })
	m.Action("forward", 0, func(s *Session, _ idl.Call) { s.traverse(+1) })
	m.Action("go", 0, func(s *Session, c idl.Call) { s.traverse(c.Arg(0).Int()) })
}

func (s *Session) currentState() idl.Value {
	if data := s.entries[s.current].state; s.state == nil && data != nil {
		s.state, _ = data.Read(s.realm.Engine, clone.Hooks{})
	}
	return idl.OrNull(s.state)
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#shared-history-push/replace-state-steps
func (s *Session) entryFrom(c idl.Call) entry {
	state, err := clone.Write(c.Engine, c.Arg(0).Value, nil, clone.Hooks{})
	if err != nil {
		panic(c.Exception("DataCloneError", err.Error()))
	}
	href := c.Arg(2).StringOrEmpty()
	if href == "" {
		return entry{s.href(), state}
	}
	u := s.resolve(href)
	if u == nil || urls.Origin(u) != urls.Origin(s.parsed()) {
		panic(c.Exception("SecurityError", "A history entry with the URL '"+href+"' cannot be made in a document at '"+s.href()+"'."))
	}
	return entry{u.String(), state}
}

// Departure: going back does not restore the scroll position.
func (s *Session) traverse(delta int) {
	if delta == 0 {
		s.refuse("reload")
		return
	}
	s.realm.SetTimer(traversalDelay, "history.go", func() { s.Go(delta) })
}

// Go moves through the history at once, and reports whether it has such an entry.
func (s *Session) Go(delta int) bool {
	old, to := s.href(), s.current+delta
	if to < 0 || to >= len(s.entries) {
		return false
	}
	s.moveTo(to)
	s.arrive(old)
	return true
}
