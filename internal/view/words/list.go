package words

import (
	"bytes"
	"encoding/json"
)

// A List is some messages. Its JSON is their English, which programs may rely on.
type List []Message

// In returns each message's text in a language.
func (list List) In(l Language) []string {
	texts := make([]string, len(list))
	for i, m := range list {
		texts[i] = m.In(l)
	}
	return texts
}

// Join makes one message of the list, by a text that has the places {{.first}} and {{.second}}.
func (list List) Join(id string) Message {
	switch len(list) {
	case 0:
		return Message{}
	case 1:
		return list[0]
	}
	half := len(list) / 2 // so that a long list nests shallowly
	return Say(id).Phrase("first", list[:half].Join(id)).Phrase("second", list[half:].Join(id))
}

// MarshalJSON writes an array of strings, which is empty for a nil list.
func (list List) MarshalJSON() ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // the caller's encoder decides
	err := encoder.Encode(list.In(English))
	return data.Bytes(), err
}
