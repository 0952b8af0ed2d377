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
		if s.entries[s.current].manual {
			return "manual"
		}
		return "auto"
	}, func(s *Session, mode string) {
		if mode == "manual" || mode == "auto" {
			s.entries[s.current].manual = mode == "manual"
		}
	})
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
		return entry{href: s.href(), state: state}
	}
	u := s.resolve(href)
	if u == nil || urls.Origin(u) != urls.Origin(s.parsed()) {
		panic(c.Exception("SecurityError", "A history entry with the URL '"+href+"' cannot be made in a document at '"+s.href()+"'."))
	}
	return entry{href: u.String(), state: state}
}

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
	s.leave()
	s.moveTo(to)
	e := s.entries[to]
	s.indicate()
	if s.arrive(old); !e.manual && e.restoreScroll != nil {
		e.restoreScroll()
	}
	return true
}
