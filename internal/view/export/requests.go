package export

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/frameloop/frameloop/internal/view/words"
)

// requestsHead tells a log from other JSON, such as the routes that it may lie beside.
const requestsHead = "{\n  \"frameloop\": \"requests\","

// KindRequests is the log of a run's requests.
var KindRequests = Kind{words.Say("app.requests-kind"), func(head []byte) bool { return bytes.HasPrefix(head, []byte(requestsHead)) }}

// WriteRequests writes a log of requests as JSON.
func WriteRequests[R json.Marshaler](w io.Writer, requests []R) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Kind     string `json:"frameloop"`
		Requests []R    `json:"requests"`
	}{"requests", append([]R{}, requests...)})
}
