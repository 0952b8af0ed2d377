package panes

import (
	"cmp"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
)

// A Sentence says what the step at the cursor was and why, or else what the run is doing.
type Sentence struct {
	// Tag is one word for the kind of work, or for the state of the run.
	Tag  string      `json:"tag"`
	Role colors.Role `json:"role"`
	Text string      `json:"text"`
	// Race says that another order is possible at this step. The orders pane has it.
	Race string `json:"race,omitzero"`
	// Terms explains the step's jargon, if it has any.
	Terms string `json:"terms,omitzero"`
}

// Sentence returns the sentence.
func (s *Scene) Sentence() Sentence { return s.sentence(true) }

// BareSentence returns it without its Terms, which take most of the work.
func (s *Scene) BareSentence() Sentence { return s.sentence(false) }

func (s *Scene) sentence(withTerms bool) Sentence {
	if tag, role, text := s.standing(); !text.IsZero() {
		return Sentence{Tag: tag.In(s.Language), Role: role, Text: text.In(s.Language)}
	}
	c := s.Cursor
	if s.history.Grain(c) == history.ByEvent {
		c, _ = s.history.Prev(c, history.ByStatement)
	}
	job := cmp.Or(s.history.JobAt(c), s.running())
	sentence := Sentence{
		Tag: kindName(job).In(s.Language), Role: roleOf(job),
		Text: explain.Sentence(s.history, c).In(s.Language), Race: explain.Race(s.history, c).In(s.Language),
	}
	if withTerms {
		sentence.Terms = explain.Terms(s.history, c, s.Language).In(s.Language)
	}
	return sentence
}

// standing returns what there is to say of the run in place of a step, if anything.
func (s *Scene) standing() (tag words.Message, role colors.Role, text words.Message) {
	idle, resting := words.Say("panes.standing.idle"), s.Time > s.state.Time
	switch {
	case !s.Failure.IsZero():
		return words.Say("panes.standing.stopped"), colors.Danger,
			words.Say("panes.sentence.stopped").Text("failure", words.Shorten(s.Failure.In(s.Language), 400))
	case s.Held:
		return words.Say("lesson.held.tag"), colors.Accent, words.Say("lesson.held")
	case s.Replaying:
		return words.Say("panes.standing.replay"), colors.Accent, words.Say("panes.sentence.replay")
	case s.history.Len() == 0:
		return words.Say("panes.standing.start"), colors.Accent, words.Say("panes.sentence.start")
	case s.Finished && s.Node:
		return words.Say("panes.standing.done"), colors.Idle, words.Say("panes.sentence.exited")
	case s.Finished && (!s.HasPage || s.Recorded):
		return words.Say("panes.standing.done"), colors.Idle, words.Say("panes.sentence.script-finished")
	case s.Finished:
		return idle, colors.Idle, words.Say("panes.sentence.finished")
	case s.Stalled:
		return words.Say("panes.standing.busy"), colors.Danger, words.Say("panes.sentence.stalled")
	case s.Blocked() > 0 && s.Flowing:
		return words.Say("panes.standing.blocked"), colors.Danger, words.Say("panes.sentence.blocked")
	case s.Hurrying:
		if text = words.Say("panes.sentence.hurrying"); s.state.Painted > 1 {
			text = text.Then(words.Say("panes.sentence.frames").Count(s.state.Painted).Text("dropped", words.Number(s.state.Dropped)))
		}
		return words.Say("panes.standing.playing"), colors.Accent, text
	case resting && s.Node && s.state.Main().Task() == nil && s.thread.Task() == nil:
		return idle, colors.Idle, words.Say("panes.sentence.polling")
	case resting && s.state.Thread(s.state.Current).Stage() == history.StageIdle:
		return idle, colors.Idle, words.Say("panes.sentence.sleeping")
	}
	return tag, role, text
}
