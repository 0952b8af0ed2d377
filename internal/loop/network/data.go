package network

import (
	"cmp"
	"encoding/base64"
	"errors"
	"strings"

	"github.com/frameloop/frameloop/internal/base/webtext"
)

// dataURL unpacks a URL that carries its content.
// https://fetch.spec.whatwg.org/#data-url-processor
func dataURL(href string) (Response, error) {
	header, content, found := strings.Cut(strings.TrimPrefix(href, "data:"), ",")
	if !found {
		return Response{}, errors.New("a data: URL needs a comma before its content")
	}
	body := webtext.PercentDecode(content)
	header, isBase64 := strings.CutSuffix(strings.TrimSpace(header), ";base64")
	if isBase64 {
		var err error
		digits := strings.TrimRight(strings.Join(strings.Fields(string(body)), ""), "=")
		if body, err = base64.RawStdEncoding.DecodeString(digits); err != nil {
			return Response{}, errors.New("a data: URL holds broken base64")
		}
	}
	return Response{Status: 200, Type: cmp.Or(header, "text/plain;charset=US-ASCII"), Body: body, File: "data:" + header}, nil
}
