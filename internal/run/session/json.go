package session

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/run/check"
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// ParseRequest reads a request from JSON. If it cannot, [Session.Handle] answers with the reason.
func ParseRequest(message []byte) (r Request) {
	// The envelope is read by itself, so that a bad field is still refused under the right ID.
	var envelope struct {
		Version, ID int
		Lang        string
	}
	err := json.Unmarshal(message, &envelope)
	if err == nil {
		err = decodeStrictly(message, &r)
	}
	if r.Version, r.ID = envelope.Version, envelope.ID; err != nil {
		r.Lang, _ = words.ParseLanguage(envelope.Lang) // English, if that is the bad field
		r.malformed = words.Say("session.malformed").Phrase("problem", words.Of(err)).Err()
	}
	return r
}

// JSON returns the reply as one line, with no line break.
func (r Reply) JSON() []byte {
	message, err := json.Marshal(r)
	if err != nil {
		unwritable := words.Say("session.unwritable").Text("problem", err.Error()).Err()
		return Reply{ID: r.ID, More: r.More, Error: FailureOf(unwritable, words.English)}.JSON()
	}
	return message
}

// decodeStrictly refuses a misspelt field, which would otherwise give a wrong answer in silence.
func decodeStrictly[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// Milliseconds is a virtual time, which JSON has as a number of milliseconds.
type Milliseconds time.Duration

// MarshalJSON implements [json.Marshaler].
func (m Milliseconds) MarshalJSON() ([]byte, error) {
	return json.Marshal(words.Milliseconds(time.Duration(m)))
}

// UnmarshalJSON also takes a string, as the flags do: "2s".
func (m *Milliseconds) UnmarshalJSON(data []byte) error {
	d, err := action.ParseDuration(strings.Trim(string(data), `"`))
	*m = Milliseconds(d)
	return err
}

// UnmarshalJSON reads milliseconds.
func (s *Span) UnmarshalJSON(data []byte) error {
	return (*Milliseconds)(&s.Duration).UnmarshalJSON(data)
}

// UnmarshalJSON reads a number.
func (p *Place) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &p.Cursor) }

// The methods below take a Go type's fields as they are, so that options are declared once. Only
// those that JSON spells otherwise are named, and point into the value.

// UnmarshalJSON implements [json.Unmarshaler].
func (c *Config) UnmarshalJSON(data []byte) error {
	type limits struct {
		*watchdog.Limits
		Busy *Milliseconds
	}
	wire := struct {
		*program.Config
		Source       *string
		For, Latency *Milliseconds
		Inputs       []TimedInput
		Watchdog     limits
		Files        *map[string]string
		Bytes        *map[string][]byte
	}{
		Config: &c.Config, For: (*Milliseconds)(&c.For), Latency: (*Milliseconds)(&c.Latency),
		Watchdog: limits{&c.Watchdog, (*Milliseconds)(&c.Watchdog.Busy)}, Files: &c.Files, Bytes: &c.Bytes,
	}
	err := decodeStrictly(data, &wire)
	if wire.Source != nil {
		c.Source, c.HasSource = *wire.Source, true
	}
	for _, input := range wire.Inputs {
		c.Inputs = append(c.Inputs, program.TimedInput(input))
	}
	return err
}

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Search) UnmarshalJSON(data []byte) error {
	return decodeStrictly(data, &struct {
		*explore.Options
		Slack *Milliseconds
	}{(*explore.Options)(s), (*Milliseconds)(&s.Slack)})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (b *Budgets) UnmarshalJSON(data []byte) error {
	var wire struct {
		MaxTask, MaxInputDelay *Milliseconds
		MaxDropped             *int
		Output                 *string
		FailOn                 []trace.FindingKind
	}
	err := decodeStrictly(data, &wire)
	*b = Budgets{(*time.Duration)(wire.MaxTask), (*time.Duration)(wire.MaxInputDelay), wire.MaxDropped, wire.Output, wire.FailOn}
	return cmp.Or(err, check.ValidateKinds(b.FailOn))
}

// UnmarshalJSON sets no bound on events unless one is given.
func (p *Permit) UnmarshalJSON(data []byte) error {
	p.Events = math.MaxInt
	return decodeStrictly(data, &struct {
		Until  *Milliseconds
		Events *int
	}{(*Milliseconds)(&p.Until), &p.Events})
}

// UnmarshalJSON reads input as an event's JSON has it, with a time beside the other fields.
func (t *TimedInput) UnmarshalJSON(data []byte) error {
	wire := struct {
		*trace.UserInput
		Time *Milliseconds
		Type string
	}{UserInput: &t.Input, Time: (*Milliseconds)(&t.Time)}
	if err := decodeStrictly(data, &wire); err != nil {
		return err
	}
	types := map[string]trace.InputType{}
	for kind := trace.PointerMove; kind <= trace.GoForward; kind++ {
		types[kind.String()] = kind
	}
	var err error
	t.Input.Type, err = choose("type", wire.Type, types)
	return err
}
