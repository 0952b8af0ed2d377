package events

import (
	"container/list"
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
)

// A Signal is an AbortSignal. A nil one is never aborted.
//
// https://dom.spec.whatwg.org/#interface-AbortSignal
type Signal struct {
	Target

	events     *Events
	reason     idl.Value // nil until aborted
	algorithms list.List // of func()

	dependent           bool // made by AbortSignal.any
	sources, dependents []*Signal
}

// AnySignal is a [Signal], or a type that embeds one.
type AnySignal interface{ signal() *Signal }

func (s *Signal) signal() *Signal { return s }

// NewSignal returns a signal, which is an instance of the named interface.
func (ev *Events) NewSignal(name string) *Signal {
	s := new(Signal)
	ev.InitSignal(name, s)
	return s
}

// InitSignal makes s an instance of the named interface, which inherits from AbortSignal.
func (ev *Events) InitSignal(name string, s AnySignal) {
	s.signal().events = ev
	ev.Realm.Wrap(name, s)
}

// SignalOf converts an optional AbortSignal. It returns nil for null and undefined.
func SignalOf(in idl.Input) *Signal {
	if in.Nullish() {
		return nil
	}
	return asSignal(in)
}

func asSignal(in idl.Input) *Signal { return idl.As[AnySignal](in, "AbortSignal").signal() }

// Aborted reports whether the signal has been aborted.
func (s *Signal) Aborted() bool { return s != nil && s.reason != nil }

// Reason returns why the signal was aborted, or undefined.
func (s *Signal) Reason() idl.Value {
	if !s.Aborted() {
		return idl.Undefined()
	}
	return s.reason
}

// OnAbort has f run when the signal is aborted, ahead of the abort event.
// It returns a function that takes f back.
func (s *Signal) OnAbort(f func()) (forget func()) {
	if s == nil || s.Aborted() {
		return func() {}
	}
	entry := s.algorithms.PushBack(f)
	return func() { s.algorithms.Remove(entry) }
}

// Abort aborts the signal and those that follow it. A nil or undefined reason means an AbortError.
//
// https://dom.spec.whatwg.org/#abortsignal-signal-abort
func (s *Signal) Abort(reason idl.Value) {
	if s.Aborted() {
		return
	}
	if r := s.events.Realm; r.Input(reason).Missing() {
		reason = r.Exception("AbortError", "signal is aborted without reason")
	}
	// All of them are aborted before any listener can look.
	aborted := append([]*Signal{s}, slices.DeleteFunc(s.dependents, (*Signal).Aborted)...)
	s.dependents = nil
	for _, each := range aborted {
		each.reason = reason
	}
	for _, each := range aborted {
		for each.algorithms.Len() > 0 {
			each.algorithms.Remove(each.algorithms.Front()).(func())()
		}
		s.events.Fire(each, "abort")
	}
}

// Follow makes a new signal abort with the first of an iterable of signals that does.
//
// https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
func (s *Signal) Follow(signals idl.Input) { s.follow(idl.Sequence(signals, asSignal)) }

// Dependent returns a new signal that aborts with s, or nil if s is nil.
func (s *Signal) Dependent() *Signal {
	if s == nil {
		return nil
	}
	dependent := s.events.NewSignal("AbortSignal")
	dependent.follow([]*Signal{s})
	return dependent
}

func (s *Signal) follow(given []*Signal) {
	if i := slices.IndexFunc(given, (*Signal).Aborted); i >= 0 {
		s.reason = given[i].reason
		return
	}
	s.dependent = true
	for _, other := range given {
		sources := other.sources
		if !other.dependent {
			sources = []*Signal{other}
		}
		for _, source := range sources {
			if !slices.Contains(s.sources, source) {
				s.sources, source.dependents = append(s.sources, source), append(source.dependents, s)
			}
		}
	}
}

func (ev *Events) describeAbortSignal(i *idl.Interface) {
	m := idl.On[AnySignal](i)
	m.Bool("aborted", func(s AnySignal) bool { return s.signal().Aborted() }, nil)
	m.Attribute("reason", func(s AnySignal) idl.Value { return s.signal().Reason() }, nil)
	m.Action("throwIfAborted", 0, func(s AnySignal, _ idl.Call) {
		if s.signal().Aborted() {
			panic(s.signal().reason)
		}
	})
	ev.Handlers(i, "abort")

	static := func(name string, argc int, prepare func(*Signal, idl.Input)) {
		i.Static().Function(name, argc, func(c idl.Call) idl.Value {
			s := ev.NewSignal("AbortSignal")
			prepare(s, c.Arg(0))
			return s.Object()
		})
	}
	static("abort", 0, func(s *Signal, reason idl.Input) { s.Abort(reason.Value) })
	static("any", 1, (*Signal).Follow)
	static("timeout", 1, func(s *Signal, milliseconds idl.Input) {
		delay := clock.Delay(milliseconds.Count())
		ev.Realm.SetTimer(delay, "AbortSignal.timeout", func() { s.Abort(ev.Realm.Exception("TimeoutError", "signal timed out")) })
	})
}

// https://dom.spec.whatwg.org/#interface-abortcontroller
func (ev *Events) describeAbortController(i *idl.Interface) {
	m := idl.On[*Controller](i)
	m.Constructor(0, func(idl.Call) *Controller { return &Controller{ev.NewSignal("AbortSignal")} })
	m.Attribute("signal", func(k *Controller) idl.Value { return k.Signal.signal().Object() }, nil)
	m.Action("abort", 0, func(k *Controller, c idl.Call) { k.Signal.signal().Abort(c.Arg(0).Value) })
}

// A Controller is an AbortController, or an instance of an interface that inherits from it.
type Controller struct{ Signal AnySignal }
