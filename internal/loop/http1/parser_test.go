package http1

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// read describes the messages in a text that comes so many bytes at a time.
func read(p Parser, text string, step int) string {
	var out strings.Builder
	for piece := range slices.Chunk([]byte(text), step) {
		p.Feed(piece)
		for part := p.Next(); !part.Empty(); part = p.Next() {
			if out.Write(part.Data); part.Head != nil {
				fmt.Fprint(&out, part.Head.Target, part.Head.Reason, part.Head.Fields)
			} else if part.End {
				fmt.Fprint(&out, part.Trailers, ";")
			}
			out.WriteString(string(part.Fault))
		}
	}
	return out.String()
}

func TestMessagesReadAlikeHoweverTheyAreCut(t *testing.T) {
	const post, chunked = "POST / HTTP/1.1\r\n", "Transfer-Encoding: chunked\r\n\r\n"
	for text, want := range map[string]string{
		"GET /a HTTP/1.1\r\nb:  \xe9 \r\nA:\r\n\r\n\r\nGET /c HTTP/1.0\r\n\r\n": "/a[b é A ][];/c[][];",
		post + "Content-Length: 2\r\n\r\nab":                                    "/[Content-Length 2]ab[];",
		post + chunked + "1;x\r\na\r\nA\r\n0123456789\r\n0\r\nT: 1\r\n\r\n":     "/[Transfer-Encoding chunked]a0123456789[T 1];",
		post + chunked + "1\r\nab\r\n":                                          "/[Transfer-Encoding chunked]aHPE_INVALID_CHUNK_SIZE",
		post + "Content-Length: -1\r\n\r\n":                                     "HPE_INVALID_CONTENT_LENGTH",
		post + "Content-Length: 1\r\n" + chunked:                                "HPE_INVALID_CONTENT_LENGTH",
		post + "a b: c\r\n\r\n":                                                 "HPE_INVALID_HEADER_TOKEN",
		post + strings.Repeat("a", 200):                                         "HPE_HEADER_OVERFLOW",
		"GOT":                                                                   "HPE_INVALID_METHOD",
		"HTTP/1.1 204 None\r\n\r\nHTTP/1.1 200 So so\r\n\r\nrest":               "None[][];So so[]rest",
	} {
		for _, step := range []int{1, 7, len(text)} {
			if got := read(Parser{Responses: strings.HasPrefix(text, "HTTP"), MaxHead: 100}, text, step); got != want {
				t.Errorf("%q, %d bytes at a time: got %q, want %q", text, step, got, want)
			}
		}
	}
}
