package route

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/jsonc"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Parse reads a list of routes as the --routes flag takes it: JSON, which may have comments and trailing commas.
func Parse(data []byte) ([]Route, error) {
	text := files.Text(data)
	var entries []json.RawMessage
	err := json.Unmarshal(jsonc.ToJSON([]byte(text)), &entries)
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, words.Say("route.syntax").Int("line", 1+strings.Count(text[:min(int(broken.Offset), len(text))], "\n")).Text("problem", err.Error()).Wrap(err)
	} else if err != nil {
		return nil, words.Say("route.not-a-list").Wrap(err)
	}
	routes := make([]Route, len(entries))
	for i, entry := range entries {
		if err := routes[i].UnmarshalJSON(entry); err != nil {
			return nil, words.Say("route.invalid").Int("number", i+1).Phrase("problem", words.Of(err)).Wrap(err)
		}
	}
	return routes, nil
}

// content is a body in JSON: a string, any other value to be sent as JSON, or bytes.
type content struct {
	Body   json.RawMessage
	Base64 []byte
}

func (c content) text() (text string, isJSON bool) {
	if c.Body == nil {
		return string(c.Base64), false
	}
	if c.Body[0] == '"' && json.Unmarshal(c.Body, &text) == nil {
		return text, false
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, c.Body) // it has been parsed once already
	return compact.String(), true
}

// delay is milliseconds, or a string such as "2s".
type delay time.Duration

func (d *delay) UnmarshalJSON(data []byte) error {
	value, err := action.ParseDuration(strings.Trim(string(data), `"`))
	*d = delay(value)
	return err
}

// headerValue is a string, or a number that stands for one.
type headerValue string

func (v *headerValue) UnmarshalJSON(data []byte) error {
	text, _ := content{Body: data}.text()
	*v = headerValue(text)
	return nil
}

// UnmarshalJSON reads one entry of a routes file.
func (r *Route) UnmarshalJSON(data []byte) error {
	var wire struct {
		content
		URL, Method, File string
		Status, Times     json.Number
		Headers           map[string]headerValue
		Chunks            []Chunk
		Delay             delay
		Fail              bool
	}
	if err := decodeStrictly(data, &wire); err != nil {
		return err
	}
	*r = Route{URL: wire.URL, Method: wire.Method, Response: Response{
		Headers: map[string]string{}, File: wire.File, Chunks: wire.Chunks, Delay: time.Duration(wire.Delay), Fail: wire.Fail,
	}}
	if r.Status = whole(wire.Status); wire.Status != "" && r.Status == 0 {
		return words.Say("route.bad-status").Text("status", string(wire.Status)).Err()
	}
	if r.Times = whole(wire.Times); wire.Times != "" && r.Times < 1 {
		return words.Say("route.bad-times").Err()
	}
	for name, value := range wire.Headers {
		r.Headers[strings.ToLower(name)] = string(value)
	}
	var isJSON bool
	if r.Body, isJSON = wire.text(); isJSON {
		r.Headers["content-type"] = cmp.Or(r.Headers["content-type"], "application/json")
	}
	return nil
}

// whole returns a number that may be written 2, 2.0 or "2", or 0 if it has a fraction.
func whole(n json.Number) int {
	if f, err := n.Float64(); err == nil && f == float64(int32(f)) {
		return int(f)
	}
	return 0
}

// UnmarshalJSON also takes a string, as the body alone.
func (c *Chunk) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &c.Body)
	}
	var wire struct {
		content
		Delay        delay
		Event, After string
		ID           headerValue
		Close        int
	}
	err := decodeStrictly(data, &wire)
	*c = Chunk{Delay: time.Duration(wire.Delay), Event: wire.Event, ID: string(wire.ID), Binary: wire.Base64 != nil, After: wire.After, Close: wire.Close}
	c.Body, _ = wire.text()
	return err
}

// decodeStrictly refuses a misspelt field, which would leave a route answering in a way that nobody meant.
func decodeStrictly[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil {
		return nil
	}
	if field, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		return words.Say("route.unknown-field").Text("field", field).Wrap(err)
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case wrong.Field == "":
		return words.Say("route.not-an-object").Err()
	}
	field := strings.ToLower(wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:])
	return words.Say("route.wrong-type").Text("field", strconv.Quote(field)).Text("type", wrong.Value).Err()
}

// MarshalJSON gives the time in milliseconds, and a body that is not text as "base64".
func (r Request) MarshalJSON() ([]byte, error) {
	var encoded string
	if !utf8.ValidString(r.Body) {
		r.Body, encoded = "", base64.StdEncoding.EncodeToString([]byte(r.Body))
	}
	return json.Marshal(struct {
		Time    float64           `json:"time"`
		Via     string            `json:"via"`
		Method  string            `json:"method"`
		URL     string            `json:"url"`
		Headers map[string]string `json:"headers,omitempty"`
		Body    string            `json:"body,omitempty"`
		Base64  string            `json:"base64,omitempty"`
		Status  int               `json:"status"`
	}{words.Milliseconds(r.Time), r.Via, r.Method, r.URL, r.Headers, r.Body, encoded, r.Status})
}
