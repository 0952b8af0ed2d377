package words

import (
	"errors"
	"slices"
	"strconv"
	"time"
)

// A Message is something to tell a person, before it has a language: the ID of a text in the
// catalogue, and the facts that fill it. It is plain data. The zero value says nothing.
//
//	words.Say("step.cancelled").Phrase("job", subject).Int("line", 4).In(words.English)
type Message struct {
	// ID is AREA.NAME. Its text is in catalogue/AREA.LANGUAGE.toml.
	ID   string `json:"id"`
	Args []Arg  `json:"args,omitempty"`
}

// An Arg fills the place {{.Name}} in a text, with Text or else with Phrases.
type Arg struct {
	Name    string    `json:"name"`
	Text    string    `json:"text,omitempty"`
	Phrases []Message `json:"phrases,omitempty"`
}

// countArg is the argument that chooses between a text's singular and plural.
const countArg = "count"

const verbatimID = "words.verbatim"

// Say returns the message with an ID. Write the ID out whole, so that a search and the tests find it.
func Say(id string) Message { return Message{ID: id} }

// Verbatim returns a message that is the same in every language, such as a name from the program.
func Verbatim(text string) Message { return Say(verbatimID).Text("text", text) }

// IsZero reports whether the message says nothing.
func (m Message) IsZero() bool { return m.ID == "" }

// Text adds an argument that no language changes. It is never read as a template.
func (m Message) Text(name, text string) Message { return m.with(Arg{Name: name, Text: text}) }

// Int adds a number that counts nothing, such as a line's.
func (m Message) Int(name string, n int) Message { return m.Text(name, strconv.Itoa(n)) }

// Count adds {{.count}}, which also chooses between the singular and the plural.
func (m Message) Count(n int) Message { return m.Int(countArg, n) }

// Time adds a length of time, as [Duration] writes it.
func (m Message) Time(name string, d time.Duration) Message { return m.Text(name, Duration(d)) }

// Phrase adds a name that is itself in the catalogue, or a list of them. A text that starts with one
// writes {{capital .name}}. Clauses do not translate, so give each whole sentence an ID of its own.
func (m Message) Phrase(name string, phrases ...Message) Message {
	return m.with(Arg{Name: name, Phrases: phrases})
}

func (m Message) with(arg Arg) Message {
	m.Args = append(slices.Clip(m.Args), arg)
	return m
}

// Then returns one message of several whole sentences, leaving out those that are zero.
func (m Message) Then(next Message) Message {
	switch {
	case m.IsZero():
		return next
	case next.IsZero():
		return m
	}
	return Say("words.sentences").Phrase("first", m).Phrase("second", next)
}

// Printable returns the message with [Printable] applied to every fact in it.
func (m Message) Printable() Message { return m.Edit(Printable) }

// Edit returns the message with a change made to every fact in it.
func (m Message) Edit(change func(string) string) Message {
	m.Args = slices.Clone(m.Args)
	for i := range m.Args {
		arg := &m.Args[i]
		arg.Text, arg.Phrases = change(arg.Text), slices.Clone(arg.Phrases)
		for j, phrase := range arg.Phrases {
			arg.Phrases[j] = phrase.Edit(change)
		}
	}
	return m
}

// At puts a place, such as "a.js:3:1", before the message, unless it is "".
func (m Message) At(place string) Message {
	if place == "" {
		return m
	}
	return Say("words.at").Text("place", place).Phrase("text", m)
}

// String returns the message in English, the language of the Go API.
func (m Message) String() string { return m.In(English) }

// Err returns an error that [Of] turns back into the message.
func (m Message) Err() error { return &messageError{message: m} }

// Wrap is Err for a message that tells of another error, which errors.Is and errors.As still find.
func (m Message) Wrap(cause error) error { return &messageError{m, cause} }

type messageError struct {
	message Message
	cause   error
}

func (e *messageError) Error() string    { return e.message.String() }
func (e *messageError) Message() Message { return e.message }
func (e *messageError) Unwrap() error    { return e.cause }

// Of returns what an error has to say: its own message if it has a Message method, those of the errors that
// it joins, that of a common error of the operating system, and otherwise its text.
func Of(err error) Message {
	// It does not unwrap, since what a wrapper adds would be lost with the error inside it.
	if told, ok := err.(interface{ Message() Message }); ok {
		return told.Message()
	}
	if err == nil {
		return Message{}
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok && errors.Join(joined.Unwrap()...).Error() == err.Error() {
		var all List
		for _, inner := range joined.Unwrap() {
			all = append(all, Of(inner))
		}
		return all.Join("words.lines")
	}
	return ofSystem(err)
}
