package explain

import (
	"cmp"
	"strings"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// PromiseName names a promise inside a sentence: "promise #3".
func PromiseName(id trace.PromiseID) words.Message {
	return words.Say("promise.name").Int("number", int(id))
}

// StateName returns the word for a promise's state.
func StateName(state trace.PromiseState) words.Message {
	switch state {
	case trace.PromiseFulfilled:
		return words.Say("promise.state.fulfilled")
	case trace.PromiseRejected:
		return words.Say("promise.state.rejected")
	}
	return words.Say("promise.state.pending")
}

// Maker names what made a promise, as code: "new Promise", "then", "async load()". It is "" if that is not known.
func Maker(via, name string) string {
	if via == trace.ViaAsync && name != "" {
		return "async " + words.Shorten(name, 60) + "()"
	}
	return via
}

// PausedName names a paused function inside a sentence.
func PausedName(via, name string, r trace.Reaction) words.Message {
	switch {
	case r.TopLevel:
		return words.Say("promise.paused.module")
	case name != "":
		return functionName(name)
	case via != "await":
		return words.Say("promise.paused.generator")
	}
	return words.Say("promise.paused.async")
}

func isCombinator(via string) bool {
	return via == "Promise.all" || via == "Promise.allSettled" || via == "Promise.any" || via == "Promise.race"
}

// reaction returns what the step's event, or else its job, waits on.
func (s step) reaction() trace.Reaction {
	if reaction, ok := s.Detail.(trace.Reaction); ok || s.job == nil {
		return reaction
	}
	return s.job.Reaction
}

// stateOf returns a promise's state at this step. One that the history has dropped has settled.
func (s step) stateOf(id trace.PromiseID) trace.PromiseState {
	if p := s.history.Promise(id); p != nil {
		return p.State(s.cursor)
	}
	return trace.PromiseFulfilled
}

func (s step) promised() words.Message {
	p, _ := s.Detail.(trace.Promise)
	id := "promise.made"
	switch {
	case s.Via == "":
		id = "promise.met"
	case s.Via == trace.ViaNewPromise:
		id = "promise.constructed"
	case p.State == trace.PromiseFulfilled:
		id = "promise.made-fulfilled"
	case p.State == trace.PromiseRejected:
		id = "promise.made-rejected"
	}
	return words.Say(id).Phrase("promise", PromiseName(p.ID)).Text("maker", Maker(s.Via, s.Name)).Text("result", p.Result)
}

func (s step) subscribes() words.Message {
	r, id := s.reaction(), "promise.callback-waits"
	switch pending := s.stateOf(r.On) == trace.PromisePending; {
	case r.For == 0:
		id = "promise.host-waits"
	case s.Via == "resolve":
		id = when(pending, "promise.follower-waits", "promise.follower-ready")
	case isCombinator(s.Via):
		id = "promise.combinator-waits"
	case !pending:
		id = "promise.callback-ready"
	}
	return words.Say(id).Text("via", s.Via).Phrase("promise", PromiseName(r.On)).Phrase("next", PromiseName(r.For))
}

// life returns the whole life of a promise, which is blank if the history has dropped it.
func (s step) life(id trace.PromiseID) *history.Promise {
	if p := s.history.Promise(id); p != nil {
		return p
	}
	return &history.Promise{ID: id, Adopted: history.Moment{Cursor: history.Never}}
}

func (s step) adopts() words.Message {
	detail, _ := s.Detail.(trace.Promise)
	p, id := s.life(detail.ID), "promise.adopts"
	switch job := s.thread.Innermost(trace.Microtask); {
	case detail.Follows == 0:
		return words.Say("promise.adopts-thenable").Phrase("promise", PromiseName(p.ID))
	case (p.Via == "then" || p.Via == "catch") && job != nil && job.Via == p.Via:
		id = "promise.adopts-returned"
	case p.Via == trace.ViaAsync:
		id = "promise.adopts-async"
	}
	return words.Say(id).Phrase("promise", PromiseName(p.ID)).Phrase("inner", PromiseName(detail.Follows)).Text("via", p.Via).
		Phrase("function", PausedName("await", p.Name, trace.Reaction{})).Then(words.Say("promise.two-ticks"))
}

func (s step) settles() words.Message {
	detail, _ := s.Detail.(trace.Promise)
	p, job := s.life(detail.ID), cmp.Or(s.thread.Innermost(trace.Microtask), &history.Job{})
	fulfilled, function := detail.State == trace.PromiseFulfilled, subject(job)
	id := when(fulfilled, "promise.fulfilled", "promise.rejected")
	switch own := job.Reaction.For == p.ID; {
	case own && (job.Via == "resolve" || job.Via == trace.ViaPassThrough):
		id = when(fulfilled, "promise.fulfilled-as", "promise.rejected-as")
	case p.Adopted.Happened():
	case s.Via == "resolve" && fulfilled:
		id = "promise.fulfilled-by-resolve"
	case p.Via == trace.ViaAsync:
		function = PausedName("await", p.Name, trace.Reaction{})
		fallthrough
	case own && (job.Via == "then" || job.Via == "catch"):
		id = when(fulfilled, "promise.fulfilled-by-return", "promise.rejected-by-throw")
	case own && isCombinator(job.Via):
		id = combinatorSettles(job.Via, fulfilled)
	}
	text := words.Say(id).Phrase("promise", PromiseName(p.ID)).Text("result", detail.Result).
		Phrase("source", PromiseName(job.Reaction.On)).Text("via", job.Via).Phrase("function", function)
	if len(p.Waiters(s.cursor)) > 0 {
		return text.Then(words.Say("promise.waiters-queue"))
	}
	return text
}

func combinatorSettles(via string, fulfilled bool) (id string) {
	switch {
	case via == "Promise.allSettled" || via == "Promise.all" && fulfilled:
		return "promise.fulfilled-by-last"
	case via == "Promise.any" && !fulfilled:
		return "promise.rejected-by-last"
	}
	return when(fulfilled, "promise.fulfilled-by-first", "promise.rejected-by-first")
}

func (s step) pauses() words.Message {
	r, id := s.reaction(), "promise.pauses"
	switch {
	case s.Via == "yield":
		id = "promise.yields"
	case s.Via == "yield*":
		id = "promise.delegates"
	case r.On == 0:
		id = "promise.pauses-for-value"
	case s.stateOf(r.On) != trace.PromisePending:
		id = "promise.pauses-anyway"
	}
	return words.Say(id).Phrase("function", PausedName(s.Via, s.Name, r)).Int("line", int(s.Pos.Line)).Phrase("promise", PromiseName(r.On))
}

// resumes tells of a Resume event, or of the start of the microtask that it comes in.
func (s step) resumes(via, name string, pos trace.Position) words.Message {
	r, id := s.reaction(), "promise.resumes"
	p := s.life(r.On)
	switch {
	case via == "yield":
		id = "promise.generator-resumes"
	case via == "yield*":
		id = "promise.delegate-resumes"
	case p.Outcome == trace.PromiseFulfilled:
		id = "promise.resumes-with"
	case p.Outcome == trace.PromiseRejected:
		id = "promise.resumes-throwing"
	}
	return words.Say(id).Phrase("function", PausedName(via, name, r)).Int("line", int(pos.Line)).Phrase("promise", PromiseName(r.On)).Text("result", p.Result)
}

// reactionJoins tells why a microtask of a promise's is queued. It is zero if the promise is not known.
func (s step) reactionJoins() words.Message {
	r, via := s.reaction(), s.job.Via
	on, next := PromiseName(r.On), PromiseName(r.For)
	switch {
	case r.On == 0 || r.For == 0 && r.Pause == 0:
		return words.Message{}
	case via == trace.ViaThenable:
		return words.Say("promise.first-tick-queued").Phrase("promise", next).Phrase("inner", on)
	case via == "resolve":
		return words.Say("promise.second-tick-queued").Phrase("promise", next).Phrase("inner", on)
	}
	return words.Say("promise.reaction-queued").Phrase("promise", on).Phrase("state", StateName(s.stateOf(r.On))).Phrase("job", subject(s.job))
}

// reactionStarts tells of a microtask of a promise's that calls none of the user's code. It is zero for any other.
func (s step) reactionStarts() words.Message {
	r, via := s.reaction(), s.job.Via
	on, next := PromiseName(r.On), PromiseName(r.For)
	switch {
	case r.On == 0 || r.For == 0:
	case via == trace.ViaThenable:
		return words.Say("promise.first-tick").Phrase("promise", next).Phrase("inner", on)
	case via == "resolve":
		return words.Say("promise.second-tick").Phrase("promise", next).Phrase("inner", on)
	case isCombinator(via):
		return words.Say("promise.combinator-hears").Text("via", via).Phrase("promise", on)
	}
	return words.Message{}
}

// promiseDetail is detailOf for the events of promises and pauses.
func promiseDetail(h *history.History, c history.Cursor, e trace.Event) Detail {
	switch detail := e.Detail.(type) {
	case trace.Promise:
		p := h.Promise(detail.ID)
		switch {
		case e.Kind == trace.Promised:
			return when(h.Grain(c) == history.ByEvent, never, Callbacks)
		case e.Kind == trace.Settle && detail.State == trace.PromiseFulfilled && p != nil && len(p.Waiters(c)) == 0 && e.Via == "":
			return Statements // the end of a chain, which nothing comes of
		}
	case trace.Reaction:
		if h.Grain(c) == history.ByEvent {
			return never
		}
	}
	return Callbacks
}

func (s step) promiseRow() row {
	r := row{color: magenta, pos: s.Pos, why: true}
	p, _ := s.Detail.(trace.Promise)
	waits := s.reaction()
	switch s.Kind {
	case trace.Promised:
		r.text, r.why = words.Say("promise.row.made").Phrase("promise", PromiseName(p.ID)).Text("maker", Maker(s.Via, s.Name)), s.Via == trace.ViaNewPromise
		if p.State != trace.PromisePending {
			r.text = words.Say("promise.row.made-settled").Phrase("made", r.text).Phrase("state", StateName(p.State)).Text("result", p.Result)
		}
	case trace.Subscribe:
		r.text = words.Say("promise.row.waits").Phrase("promise", PromiseName(waits.On)).Phrase("waiter", WaiterLabel(s.Via, s.Name, waits))
	case trace.Adopt:
		inner := when(p.Follows == 0, words.Say("promise.thenable"), PromiseName(p.Follows))
		r.text = words.Say("promise.row.follows").Phrase("promise", PromiseName(p.ID)).Phrase("inner", inner)
	case trace.Settle:
		r.text = words.Say("promise.row.settled").Phrase("promise", PromiseName(p.ID)).Phrase("state", StateName(p.State)).Text("result", p.Result)
		if made := s.history.Promise(p.ID); made != nil {
			r.pos = made.SettledAt
		}
	case trace.Pause:
		r.text = words.Say("promise.row.pauses").Phrase("function", PausedName(s.Via, s.Name, waits)).Text("via", s.Via)
	case trace.Resume:
		r.text = words.Say("promise.row.resumes").Phrase("function", PausedName(s.Via, s.Name, waits))
	}
	return r
}

// WaiterLabel names what waits on a promise, in a few words: "then · show → #4".
func WaiterLabel(via, name string, r trace.Reaction) words.Message {
	switch {
	case r.Pause != 0:
		return PausedName(via, name, r)
	case r.For == 0:
		return words.Say("promise.host")
	case via == "resolve":
		return PromiseName(r.For)
	case strings.HasPrefix(via, "Promise."):
		name = ""
	}
	return words.Say("promise.waiter").Phrase("callback", dotted(words.Verbatim(via), name)).Int("next", int(r.For))
}
