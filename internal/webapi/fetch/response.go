package fetch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://fetch.spec.whatwg.org/#response-class
type response struct {
	idl.Wrapper
	body
	kind, url  string
	status     int
	statusText string
	redirected bool
}

func (f *fetcher) newResponse(c idl.Call, content idl.Input, mediaType string) *response {
	init := c.Arg(1).Dict()
	res := &response{kind: "default", body: body{headers: f.guarded(newHeaders(c.Realm, init.Get("headers")), ofResponse)}}
	res.status, res.statusText = init.Get("status").IntOr(200), init.Get("statusText").StringOr("")
	if res.status < 200 || res.status > 599 {
		panic(c.RangeError(fmt.Sprintf("The status provided (%d) is outside the range [200, 599].", res.status)))
	}
	if strings.ContainsFunc(res.statusText, func(r rune) bool { return r > 0xff || r == 0x7f || r < ' ' && r != '\t' }) {
		panic(c.TypeError("Invalid statusText"))
	}
	if content.Nullish() {
		return res
	}
	if hasNoBody(res.status) {
		panic(c.TypeError("Response with null body status cannot have body"))
	}
	if _, typed := res.headers.values["content-type"]; !typed && mediaType != "" {
		res.headers.set("content-type", mediaType)
	}
	res.fillOrStream(c.Realm, content)
	return res
}

// https://fetch.spec.whatwg.org/#null-body-status
func hasNoBody(status int) bool { return status == 204 || status == 205 || status == 304 }

func (f *fetcher) describeResponse(i *idl.Interface) {
	m := idl.On[*response](i)
	m.Constructor(0, func(c idl.Call) *response { return f.newResponse(c, c.Arg(0), "") })
	m.String("type", func(res *response) string { return res.kind }, nil)
	m.String("url", func(res *response) string { return res.url }, nil)
	m.Bool("redirected", func(res *response) bool { return res.redirected }, nil)
	m.Int("status", func(res *response) int { return res.status }, nil)
	m.Bool("ok", func(res *response) bool { return res.status/100 == 2 }, nil)
	m.String("statusText", func(res *response) string { return res.statusText }, nil)
	m.Method("clone", 0, func(res *response, c idl.Call) idl.Value {
		copied := *res
		copied.Wrapper, copied.body = idl.Wrapper{}, res.clone(c, "Response")
		return c.Wrap("Response", &copied)
	})
	f.describeBody(i)

	i.Static().Function("error", 0, func(c idl.Call) idl.Value {
		return c.Wrap("Response", &response{kind: "error", body: body{headers: &headers{guard: immutable}}})
	})
	i.Static().Function("redirect", 1, func(c idl.Call) idl.Value {
		location, status := f.parseURL(c), c.Arg(1).IntOr(302)
		if !slices.Contains([]int{301, 302, 303, 307, 308}, status) {
			panic(c.Arg(1).RangeError("Invalid status code"))
		}
		h := &headers{guard: immutable, values: map[string]string{"location": location}}
		return c.Wrap("Response", &response{kind: "default", status: status, body: body{headers: h}})
	})
	i.Static().Function("json", 1, func(c idl.Call) idl.Value {
		text := c.Input(c.Engine.Internal("value", "return JSON.stringify(value)", c.Args[0]))
		if text.Missing() {
			panic(c.TypeError("The data is not JSON serializable"))
		}
		return c.Wrap("Response", f.newResponse(c, text, "application/json"))
	})
}
