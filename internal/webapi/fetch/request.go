package fetch

import (
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// https://fetch.spec.whatwg.org/#request-class
type request struct {
	idl.Wrapper
	body
	url, method string
	// settings holds the options that are strings. Only redirect changes anything here.
	settings [len(requestSettings)]string
}

// Departure: the others change nothing, so integrity is not checked, and no mode makes a response opaque.
var requestSettings = [...]struct{ name, initial string }{
	{"cache", "default"}, {"credentials", "same-origin"}, {"integrity", ""}, {"mode", "cors"},
	{"redirect", "follow"}, {"referrer", "about:client"}, {"referrerPolicy", ""},
}

func (f *fetcher) newRequest(c idl.Call) *request {
	req := &request{method: "GET", body: body{headers: new(headers)}}
	for i, setting := range requestSettings {
		req.settings[i] = setting.initial
	}
	if original, ok := idl.Unwrap[*request](c.Realm, c.Args[0]); ok {
		req.url, req.method, req.settings, req.body = original.url, original.method, original.settings, original.clone(c, "Request")
		original.used = original.present
	} else {
		var err error
		if req.url, err = f.client.Resolve(c.Arg(0).String()); err != nil {
			panic(c.TypeError("Failed to parse URL from %s", c.Arg(0).String()))
		}
	}
	init := c.Arg(1).Dict()
	for i, setting := range requestSettings {
		req.settings[i] = init.Get(setting.name).StringOr(req.settings[i])
	}
	given := init.Get("method").StringOr(req.method)
	var valid bool
	if req.method, valid = normalizeMethod(given); !valid {
		panic(c.TypeError("'%s' is not a valid HTTP method.", given))
	}
	if given := init.Get("headers"); !given.Missing() {
		req.headers = newHeaders(c.Realm, given)
	}
	if given := init.Get("body"); !given.Nullish() {
		req.fill(c.Realm, given)
	}
	if req.present && (req.method == "GET" || req.method == "HEAD") {
		panic(c.TypeError("Request with GET/HEAD method cannot have body."))
	}
	if given := init.Get("signal"); !given.Missing() {
		req.signal = events.SignalOf(given)
	}
	return req
}

func (req *request) setting(name string) string {
	for i, setting := range requestSettings {
		if setting.name == name {
			return req.settings[i]
		}
	}
	return ""
}

// outgoing returns the request as the network takes it.
func (req *request) outgoing() network.Request {
	r := dataRequest("fetch", req.url)
	r.Method, r.Headers, r.Body = req.method, req.headers.clone().values, req.data
	r.Streams, r.KeepsRedirect = true, req.setting("redirect") != "follow"
	return r
}

// https://fetch.spec.whatwg.org/#concept-method-normalize
func normalizeMethod(method string) (normal string, valid bool) {
	if upper := strings.ToUpper(method); slices.Contains([]string{"DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"}, upper) {
		return upper, true
	}
	return method, httpguts.ValidHeaderFieldName(method) // both are tokens
}

func (f *fetcher) describeRequest(i *idl.Interface) {
	m := idl.On[*request](i)
	m.Constructor(1, f.newRequest)
	m.String("url", func(req *request) string { return req.url }, nil)
	m.String("method", func(req *request) string { return req.method }, nil)
	for index, setting := range requestSettings {
		m.String(setting.name, func(req *request) string { return req.settings[index] }, nil)
	}
	m.Attribute("signal", func(req *request) idl.Value {
		if req.signal == nil {
			req.signal = f.events.NewSignal("AbortSignal")
		}
		return req.signal.Object()
	}, nil)
	m.Method("clone", 0, func(req *request, c idl.Call) idl.Value {
		return c.Wrap("Request", &request{body: req.clone(c, "Request"), url: req.url, method: req.method, settings: req.settings})
	})
	f.describeBody(i)
}
