package words

import "encoding/json"

// Packed is a message as a string, for a struct that must stay comparable: equal messages pack alike.
// The zero value is the zero message.
type Packed string

// Pack returns the message in the form that [Packed.Or] reads.
func (m Message) Pack() Packed {
	if m.IsZero() {
		return ""
	}
	data, _ := json.Marshal(m) // strings and lists of them always encode
	return Packed(data)
}

// Or returns the packed message or, if there is none, the text as it is.
func (p Packed) Or(text string) Message {
	var m Message
	if p != "" && json.Unmarshal([]byte(p), &m) == nil || text == "" {
		return m
	}
	return Verbatim(text)
}
