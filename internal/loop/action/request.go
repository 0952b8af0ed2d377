package action

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/frameloop/frameloop/internal/loop/http1"
	"github.com/frameloop/frameloop/internal/view/words"
)

// An HTTPRequest is what the action "request" sends to a Node script's server.
type HTTPRequest struct {
	// Port is "" for the server that has been listening longest.
	Method, Port, Target, Body string
}

// IsRequest reports whether an action is for [ParseRequest], and not for [Parse].
func IsRequest(text string) bool {
	fields := strings.Fields(text)
	return len(fields) > 0 && strings.EqualFold(fields[0], "request")
}

// ParseRequest reads "request [METHOD] PATH [BODY]". In place of the path may stand :PORT/PATH, or a URL of this machine.
func ParseRequest(text string) (r HTTPRequest, err error) {
	_, argument, _ := strings.Cut(strings.TrimSpace(text), " ")
	address, rest, _ := strings.Cut(strings.TrimSpace(argument), " ")
	if r.Method = strings.ToUpper(address); http1.IsMethod(r.Method) {
		address, rest, _ = strings.Cut(strings.TrimSpace(rest), " ")
	} else {
		r.Method = "GET"
	}
	if strings.HasPrefix(address, "/") || strings.HasPrefix(address, ":") {
		address = "localhost" + address
	}
	u, err := url.Parse("http://" + strings.TrimPrefix(address, "http://"))
	if err != nil || u.Hostname() != "localhost" && u.Hostname() != "127.0.0.1" {
		return r, Invalid(text, words.Say("servers.action.bad-request").Err())
	}
	r.Port, r.Target, r.Body = u.Port(), u.Pathname()+u.Search(), strings.TrimSpace(rest)
	return r, nil
}

// String returns the method and the target.
func (r HTTPRequest) String() string { return r.Method + " " + r.Target }

// Bytes returns the request as it is sent to a port. A body that is a JSON object or list says so.
func (r HTTPRequest) Bytes(port string) []byte {
	head := fmt.Appendf(nil, "%s HTTP/1.1\r\nHost: localhost:%s\r\nUser-Agent: frameloop\r\nAccept: */*\r\n", r, port)
	if r.Body != "" {
		mediaType := "text/plain"
		if strings.ContainsAny(r.Body[:1], "{[") && json.Valid([]byte(r.Body)) {
			mediaType = "application/json"
		}
		head = fmt.Appendf(head, "Content-Type: %s\r\nContent-Length: %d\r\n", mediaType, len(r.Body))
	}
	return append(head, "\r\n"+r.Body...)
}
