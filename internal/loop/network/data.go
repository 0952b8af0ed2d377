package network

import (
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/frameloop/frameloop/internal/base/webtext"

	"github.com/frameloop/frameloop/internal/view/words"
)

// dataURL unpacks a URL that carries its content.
// https://fetch.spec.whatwg.org/#data-url-processor
func dataURL(href string) (Response, error) {
	header, content, found := strings.Cut(strings.TrimPrefix(href, "data:"), ",")
	if !found {
		return Response{}, words.Say("files.data-url-comma").Err()
	}
	body := webtext.PercentDecode(content)
	header, isBase64 := strings.CutSuffix(strings.TrimSpace(header), ";base64")
	if isBase64 {
		var err error
		digits := strings.TrimRight(strings.Join(strings.Fields(string(body)), ""), "=")
		if body, err = base64.RawStdEncoding.DecodeString(digits); err != nil {
			return Response{}, words.Say("files.data-url-base64").Err()
		}
	}
	return Response{Status: 200, Type: cmp.Or(header, "text/plain;charset=US-ASCII"), Body: body, File: "data:" + header}, nil
}
