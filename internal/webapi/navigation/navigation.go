// Package navigation binds location and history. A run has one document, so the page can move
// within it, to a fragment or a pushed state, but cannot leave it.
package navigation

import (
	"cmp"
	"strings"
	"sync"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/urls"
	"github.com/frameloop/frameloop/trace"
)

// Page is what navigation needs of the page.
type Page struct {
	Document *dom.Document
	// URL is the document's URL, which the session keeps up to date.
	URL *string
	// ScrollTo brings an element to the top of the viewport. Nil stands for the top of the page.
	ScrollTo func(*dom.Node)
	// SaveScroll returns a function that scrolls the viewport back to where it is now.
	SaveScroll func() (restore func())
}

// maxEntries is as many as Chromium keeps.
const maxEntries = 50

// A Session is the page's history, and its place in it.
type Session struct {
	realm   *idl.Realm
	ev      *events.Events
	page    Page
	entries []entry
	current int
	state   idl.Value // the current entry's, once a script has read it
	target  *dom.Node
}

type entry struct {
	href          string
	state         *clone.Data
	manual        bool   // scrollRestoration
	restoreScroll func() // set once the page has left the entry
}

// Install defines location and history.
func Install(r *idl.Realm, ev *events.Events, page Page) *Session {
	s := &Session{realm: r, ev: ev, page: page, entries: []entry{{href: *page.URL}}}
	r.Define("Location", "", describeLocation)
	r.Define("History", "", describeHistory)
	location := sync.OnceValue(func() idl.Value { return r.Wrap("Location", s) })
	assign := func(v idl.Input) { s.follow(v.String(), false) }
	r.Global.Attribute("location", location, assign)
	r.Global.Value("history", func() idl.Value { return r.Wrap("History", s) })
	r.Extend(func(i *idl.Interface) {
		m := idl.On[*dom.Node](i)
		m.Attribute("location", func(n *dom.Node) idl.Value {
			if n != page.Document.Node {
				return nil
			}
			return location()
		}, func(_ *dom.Node, v idl.Input) { assign(v) })
		m.String("domain", func(*dom.Node) string { return s.parsed().Hostname() }, nil)
	}, "Document")
	return s
}

func (s *Session) href() string { return *s.page.URL }

func (s *Session) moveTo(index int) {
	s.current, s.state, *s.page.URL = index, nil, s.entries[index].href
}

func (s *Session) parsed() *urls.URL { return urls.Parse(s.href(), "") }

func (s *Session) resolve(href string) *urls.URL {
	return urls.Parse(href, markup.BaseURL(s.page.Document, s.href()))
}

// Navigate follows a link. One that is not a valid URL leads nowhere.
func (s *Session) Navigate(href string) {
	if u := s.resolve(href); u != nil {
		s.navigate(u.String(), false)
	}
}

func (s *Session) follow(href string, replace bool) {
	u := s.resolve(href)
	if u == nil {
		panic(s.realm.Exception("SyntaxError", "'"+href+"' is not a valid URL."))
	}
	s.navigate(u.String(), replace)
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-fragid
func (s *Session) navigate(href string, replace bool) {
	old := s.href()
	if code, ok := strings.CutPrefix(href, "javascript:"); ok {
		s.runLater(urls.PercentDecode(code))
		return
	}
	document, _, hasFragment := strings.Cut(href, "#")
	if current, _, _ := strings.Cut(old, "#"); !hasFragment || document != current {
		s.refuse(href)
		return
	}
	s.add(entry{href: href}, replace || href == old)
	if s.indicate() {
		s.page.ScrollTo(s.target)
	}
	s.arrive(old)
}

// Departure: the script's result never replaces the document.
func (s *Session) runLater(code string) {
	r := s.realm
	r.QueueTask(trace.Navigation, "javascript:", func() {
		source := js.Source{Text: code, Pos: trace.Position{File: "javascript:" + code}, URL: s.href()}
		r.Tracer.Emit(trace.Event{Kind: trace.Source, Pos: source.Pos, Text: code})
		r.Run(nil, func() *js.Error {
			_, err := r.Engine.RunScript(source)
			return err
		})
	})
}

func (s *Session) refuse(href string) {
	s.realm.Tracer.Gap(trace.Gap{Kind: trace.IgnoredNavigation, Subject: href, Minor: true})
}

func (s *Session) leave() { s.entries[s.current].restoreScroll = s.page.SaveScroll() }

func (s *Session) add(e entry, replace bool) {
	if e.manual = s.entries[s.current].manual; !replace {
		s.leave()
		s.entries = append(s.entries[max(s.current+2-maxEntries, 0):s.current+1], e)
		s.current = len(s.entries) - 1
	}
	s.entries[s.current] = e
	s.moveTo(s.current)
}

// arrive tells the page that it has moved from the old URL. popstate comes at once, hashchange in a task.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#update-document-for-history-step-application
func (s *Session) arrive(old string) {
	r, href := s.realm, s.href()
	_, fragment, _ := strings.Cut(href, "#")
	s.ev.Dispatch(s.ev.Global, events.Init{Class: "PopStateEvent", Type: "popstate", Fields: events.Fields{"state": s.currentState()}})
	if _, oldFragment, _ := strings.Cut(old, "#"); oldFragment != fragment || strings.Contains(old, "#") != strings.Contains(href, "#") {
		r.QueueTask(trace.Navigation, "hashchange", func() {
			s.ev.Dispatch(s.ev.Global, events.Init{Class: "HashChangeEvent", Type: "hashchange", Fields: events.Fields{
				"oldURL": r.String(old), "newURL": r.String(href),
			}})
		})
	}
}

// indicate finds the fragment's element, and reports whether there is anywhere to scroll to.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#scroll-to-the-fragment-identifier
func (s *Session) indicate() bool {
	_, fragment, _ := strings.Cut(s.href(), "#")
	if s.target != nil {
		host.SetState(s.target, host.Targeted, false)
	}
	if s.target = cmp.Or(s.named(fragment), s.named(urls.PercentDecode(fragment))); s.target != nil {
		host.SetState(s.target, host.Targeted, true)
	}
	return s.target != nil || fragment == "" || webtext.Lower(fragment) == "top"
}

func (s *Session) named(name string) *dom.Node {
	if element := s.page.Document.ElementByID(name); element != nil || name == "" {
		return element
	}
	for n := range s.page.Document.Descendants() {
		if n.Tag() == "a" && n.Attr("name") == name {
			return n
		}
	}
	return nil
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
func describeLocation(i *idl.Interface) {
	m := idl.On[*Session](i)
	m.String("href", (*Session).href, func(s *Session, href string) { s.follow(href, false) })
	urls.DescribeParts(m, (*Session).parsed, func(s *Session, u *urls.URL) { s.navigate(u.String(), false) })
	// Unlike a URL's, an empty hash leaves a "#", so that setting it never reloads.
	m.String("hash", func(s *Session) string { return s.parsed().Hash() }, func(s *Session, hash string) {
		if u := urls.Parse("#"+strings.TrimPrefix(hash, "#"), s.href()); u != nil && u.Fragment() != s.parsed().Fragment() {
			s.navigate(u.String(), false)
		}
	})
	m.Action("assign", 1, func(s *Session, c idl.Call) { s.follow(c.Arg(0).String(), false) })
	m.Action("replace", 1, func(s *Session, c idl.Call) { s.follow(c.Arg(0).String(), true) })
	m.Action("reload", 0, func(s *Session, _ idl.Call) { s.refuse(s.href()) })
	m.Method("toString", 0, func(s *Session, c idl.Call) idl.Value { return c.String(s.href()) })
}
