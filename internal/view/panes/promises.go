package panes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// The newest so many pending promises and paused functions are listed, and the first so many waiters of each promise.
const (
	mostPending = 200
	mostNamed   = 4
)

// Promises is a thread's paused functions, and then its pending and lately settled promises, each under the one that it is chained to.
type Promises struct {
	List[Promise]
	// Focus is the row that the step is about, or -1.
	Focus int `json:"focus"`
	// Hint stands in for an empty list, or follows one that was cut short.
	Hint string `json:"hint,omitzero"`
}

// A Promise is a promise, or a paused function. A click leads to the step that gave it its state.
type Promise struct {
	// ID is 0 for a paused function.
	ID    trace.PromiseID `json:"id,omitzero"`
	Depth int             `json:"depth,omitzero"`
	// State is "paused", or a [trace.PromiseState], in any language. Tag is the word for it.
	State string      `json:"state"`
	Tag   string      `json:"tag"`
	Role  colors.Role `json:"role"`
	// Name is its number and variable, or the function's name. Maker is the code that made it.
	Name  string `json:"name"`
	Maker string `json:"maker,omitzero"`
	// Value is a settled promise's.
	Value string   `json:"value,omitzero"`
	Pos   Position `json:"pos,omitzero"`
	Place string   `json:"place,omitzero"`
	// Note says what settled it or what it waits for, and what waits on it.
	Note string         `json:"note,omitzero"`
	Step history.Cursor `json:"step"`
	Tip  string         `json:"tip"`
}

// Promises returns some of the chosen thread's paused functions and promises.
func (s *Scene) Promises(r Range) Promises {
	paused, cutPaused := newest(s.state.Paused(s.Thread))
	ids, cut := newest(s.state.Pending(s.Thread))
	links := s.chains(append(ids, s.thread.Settled()...))

	promises := Promises{Focus: -1}
	switch detail := s.history.Event(s.Cursor).Detail.(type) {
	case trace.Promise:
		promises.Focus = rowOf(links, detail.ID, len(paused))
	case trace.Reaction:
		promises.Focus = slices.IndexFunc(paused, func(w *history.Waiter) bool { return w.Pause == detail.Pause })
		if promises.Focus < 0 {
			promises.Focus = rowOf(links, cmp.Or(detail.For, detail.On), len(paused))
		}
	}
	promises.List = listOf(len(paused)+len(links), r, promises.Focus, func(i int) Promise {
		if i < len(paused) {
			return s.paused(paused[i])
		}
		return s.promise(links[i-len(paused)])
	})
	if cut || cutPaused {
		promises.Hint = words.Say("promise.pane.cut").Count(mostPending).In(s.Language)
	} else if promises.Total == 0 {
		promises.Hint = s.Language.Say("promise.pane.hint")
	}
	return promises
}

// newest takes the first of a sequence that has the newest first, and returns them oldest first.
func newest[T any](all func(func(T) bool)) (some []T, cut bool) {
	for item := range all {
		if cut = len(some) == mostPending; cut {
			break
		}
		some = append(some, item)
	}
	slices.Reverse(some)
	return some, cut
}

// A link is a promise at its depth in a chain.
type link struct {
	*history.Promise
	depth int
}

func rowOf(links []link, id trace.PromiseID, above int) int {
	if i := slices.IndexFunc(links, func(l link) bool { return l.ID == id }); i >= 0 {
		return above + i
	}
	return -1
}

// chains puts each promise under the one whose then made it, and Promise.all's under the last of its own.
func (s *Scene) chains(ids []trace.PromiseID) (links []link) {
	slices.Sort(ids)
	children := map[trace.PromiseID][]*history.Promise{}
	for _, id := range ids {
		p := s.history.Promise(id)
		if p == nil {
			continue
		}
		var parent trace.PromiseID
		for _, source := range p.Sources(s.Cursor) {
			if source.Via != p.Via {
				break
			}
			if _, listed := slices.BinarySearch(ids, source.On); listed && s.history.Promise(source.On) != nil {
				parent = source.On
			}
		}
		children[parent] = append(children[parent], p)
	}
	var walk func(parent trace.PromiseID, depth int)
	walk = func(parent trace.PromiseID, depth int) {
		for _, p := range children[parent] {
			links = append(links, link{p, depth})
			walk(p.ID, depth+1)
		}
	}
	walk(0, 0)
	return links
}

func (s *Scene) paused(w *history.Waiter) Promise {
	note := words.Say("promise.pane.awaits").Phrase("promises", explain.PromiseName(w.On))
	if p := s.history.Promise(w.On); w.Via == "yield" {
		note = words.Say("promise.pane.yielded")
	} else if w.Via == "yield*" {
		note = words.Say("promise.pane.delegated")
	} else if p == nil || p.Settled.By(s.Cursor) {
		note = words.Say("promise.pane.ready")
	}
	return Promise{
		State: "paused", Tag: s.Language.Say("promise.state.paused"), Role: colors.Script,
		Name: explain.PausedName(w.Via, w.Name, w.Reaction).In(s.Language), Maker: w.Via, Pos: Position(w.Pos), Place: s.place(w.Pos),
		Note: note.In(s.Language), Step: s.history.Clamp(w.Since.Cursor), Tip: s.Language.Say("promise.pane.paused-tip"),
	}
}

func (s *Scene) promise(p link) Promise {
	state := p.State(s.Cursor)
	row := Promise{
		ID: p.ID, Depth: p.depth, State: string(state), Tag: explain.StateName(state).In(s.Language), Role: colors.Muted,
		Name: fmt.Sprintf("#%d", p.ID), Maker: explain.Maker(p.Via, p.Name), Pos: Position(p.Pos), Place: s.place(p.Pos),
		Step: s.history.Clamp(p.Made.Cursor), Tip: s.Language.Say("promise.pane.made-tip"),
	}
	if p.Variable != "" {
		row.Name += " " + p.Variable
	}
	var notes words.List
	if state == trace.PromisePending {
		notes = words.List{s.dependence(p.Promise), s.waiters(p.Promise)}
	} else {
		row.Value, row.Role = words.Printable(p.Result), stateRole(state)
		row.Step, row.Tip = s.history.Clamp(p.Settled.Cursor), s.Language.Say("promise.pane.settled-tip")
		if p.SettledAt.Line > 0 {
			notes = append(notes, s.settledOn(p.SettledAt))
		}
	}
	row.Note = slices.DeleteFunc(notes, words.Message.IsZero).Join("promise.pane.notes").In(s.Language)
	return row
}

func stateRole(settled trace.PromiseState) colors.Role {
	if settled == trace.PromiseRejected {
		return colors.Danger
	}
	return colors.Rendering
}

func (s *Scene) settledOn(pos trace.Position) words.Message {
	if s.inMainFile(pos) {
		return words.Say("promise.pane.settled-on").Int("line", int(pos.Line))
	}
	return words.Say("promise.pane.settled-in").Text("place", s.place(pos))
}

// dependence says what a pending promise waits for, if the trace tells.
func (s *Scene) dependence(p *history.Promise) words.Message {
	if p.Adopted.By(s.Cursor) && p.Follows == 0 {
		return words.Say("promise.pane.follows").Phrase("promise", words.Say("promise.thenable"))
	} else if p.Adopted.By(s.Cursor) {
		return words.Say("promise.pane.follows").Phrase("promise", number(p.Follows))
	}
	sources := p.Sources(s.Cursor)
	if p.Via == trace.ViaAsync {
		sources = sources[max(0, len(sources)-1):] // its earlier awaits are over
	}
	var pending []words.Message
	for _, source := range sources {
		if on := s.history.Promise(source.On); on != nil && !on.Settled.By(s.Cursor) {
			if len(pending) == mostNamed {
				pending = append(pending, words.Verbatim("…"))
				break
			}
			pending = append(pending, number(on.ID))
		}
	}
	if len(pending) == 0 {
		return words.Message{}
	}
	return words.Say("promise.pane.awaits").Phrase("promises", pending...)
}

func number(id trace.PromiseID) words.Message { return words.Verbatim(fmt.Sprintf("#%d", id)) }

func (s *Scene) waiters(p *history.Promise) words.Message {
	waiters := p.Waiters(s.Cursor)
	if len(waiters) == 0 {
		return words.Message{}
	}
	var labels []words.Message
	for _, w := range waiters[:min(len(waiters), mostNamed)] {
		labels = append(labels, explain.WaiterLabel(w.Via, w.Name, w.Reaction))
	}
	if more := len(waiters) - len(labels); more > 0 {
		labels = append(labels, words.Say("queue.more").Count(more))
	}
	return words.Say("promise.pane.waiters").Phrase("waiters", labels...)
}

// settling is the row of Causes for the call that settled a promise.
func (s *Scene) settling(p *history.Promise) Cause {
	return Cause{
		Tag: explain.StateName(p.Outcome).In(s.Language), Role: stateRole(p.Outcome),
		Label: words.Say("promise.pane.cause").Phrase("promise", explain.PromiseName(p.ID)).Text("result", p.Result).Printable().In(s.Language),
		When:  words.Say("panes.causes.when").Time("time", p.Settled.Time).In(s.Language),
		Pos:   Position(p.SettledAt), Step: s.history.Clamp(p.Settled.Cursor), Tip: s.Language.Say("promise.pane.settled-tip"),
	}
}
