package trace

import "github.com/frameloop/frameloop/internal/view/words"

// A Message is something that frameloop says to a person, before it has a language.
// Its String method gives the English, which is what this package's fields of text hold.
type Message = words.Message

// Remark is the message behind the Text of a [Note] or a [Hint]. [Event.Message] reads it.
type Remark struct{ Wording words.Packed }

// Saying returns a Note or a Hint with a message as its Detail, and the English as its Text.
func (e Event) Saying(m Message) Event {
	e.Text, e.Detail = m.String(), Remark{m.Pack()}
	return e
}

// Message returns the event's Text as a message. What the program itself wrote is the same in every language.
func (e Event) Message() Message {
	remark, _ := e.Detail.(Remark)
	return remark.Wording.Or(e.Text)
}

// Way returns the message behind one of the Options.
func (d Decision) Way(option int) Message {
	if option < len(d.Ways) {
		return d.Ways[option]
	}
	return words.Verbatim(d.Options[option])
}

// Locate puts the position before a message, if its file is known.
func (p Position) Locate(m Message) Message {
	if p.File == "" {
		return m
	}
	return m.At(p.String())
}
