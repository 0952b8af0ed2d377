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
	keepalive   bool
	// settings holds the options that are strings. Only redirect changes anything here.
	settings [len(requestSettings)]string
}

// Departure: the others change nothing, so integrity is not checked, and no mode makes a response opaque.
var requestSettings = [...]struct {
	name, enum string
	values     []string // the first is the default
}{
	{"cache", "RequestCache", []string{"default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"}},
	{"credentials", "RequestCredentials", []string{"same-origin", "omit", "include"}},
	{"integrity", "", []string{""}},
	{"mode", "RequestMode", []string{"cors", "no-cors", "same-origin", "navigate"}},
	{"redirect", "RequestRedirect", []string{"follow", "error", "manual"}},
	{"referrer", "", []string{"about:client"}},
	{"referrerPolicy", "ReferrerPolicy", []string{
		"", "no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
		"origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url",
	}},
}

// https://fetch.spec.whatwg.org/#dom-request
func (f *fetcher) newRequest(c idl.Call) *request {
	original, ok := idl.Unwrap[*request](c.Realm, c.Args[0])
	if !ok {
		original = &request{url: f.parseURL(c), method: "GET", body: body{headers: new(headers)}}
		for i, setting := range requestSettings {
			original.settings[i] = setting.values[0]
		}
		if _, rest, _ := strings.Cut(original.url, "://"); strings.Contains(strings.Split(rest, "/")[0], "@") {
			panic(c.TypeError("Request cannot be constructed from a URL that includes credentials: %s", c.Arg(0).String()))
		}
	}
	req, init := &request{url: original.url, settings: original.settings}, c.Arg(1).Dict()
	req.configure(c, init, original.method)
	req.keepalive = init.Get("keepalive").BoolOr(original.keepalive)
	given, g := original.headers, ofRequest
	if in := init.Get("headers"); !in.Missing() {
		given = newHeaders(c.Realm, in)
	}
	if req.setting("mode") == "no-cors" {
		g = ofNoCORSRequest
	}
	req.headers, req.signal = f.guarded(given, g), original.signal
	if in := init.Get("signal"); !in.Missing() {
		req.signal = events.SignalOf(in)
	}
	req.signal = req.signal.Dependent()
	req.takeBody(c, init, &original.body)
	return req
}

func (f *fetcher) parseURL(c idl.Call) string {
	url, err := f.resolve(c.Arg(0).String())
	if err != nil {
		panic(c.TypeError("Failed to parse URL from %s", c.Arg(0).String()))
	}
	return url
}

func (req *request) configure(c idl.Call, init idl.Dict, method string) {
	for i, setting := range requestSettings {
		switch given := init.Get(setting.name); {
		case given.Missing():
		case setting.enum != "":
			req.settings[i] = given.Enum(setting.enum, setting.values...)
		default:
			req.settings[i] = given.String()
		}
	}
	method = init.Get("method").StringOr(method)
	var valid bool
	req.method, valid = normalizeMethod(method)
	switch mode := req.setting("mode"); {
	case !valid:
		panic(c.TypeError("'%s' is not a valid HTTP method.", method))
	case isForbiddenMethod(method):
		panic(c.TypeError("'%s' HTTP method is unsupported.", method))
	case mode == "navigate":
		panic(c.TypeError("Cannot construct a Request with a RequestInit whose mode member is set as 'navigate'."))
	case mode == "no-cors" && !slices.Contains([]string{"GET", "HEAD", "POST"}, req.method):
		panic(c.TypeError("'%s' is unsupported in no-cors mode.", req.method))
	case mode != "same-origin" && req.setting("cache") == "only-if-cached":
		panic(c.TypeError("'only-if-cached' can be set only with 'same-origin' mode"))
	}
}

// takeBody gives the request the body in init, or else uses up that of the request that it copies.
func (req *request) takeBody(c idl.Call, init idl.Dict, original *body) {
	given := init.Get("body")
	switch {
	case given.Nullish() && !original.present:
	case req.method == "GET" || req.method == "HEAD":
		panic(c.TypeError("Request with GET/HEAD method cannot have body."))
	case !given.Nullish():
		if req.fillOrStream(c.Realm, given); req.stream != nil && init.Get("duplex").StringOr("") != "half" {
			panic(c.TypeError("The `duplex` member must be specified for a request with a streaming body"))
		}
	case original.used() || original.locked():
		panic(c.TypeError("Cannot construct a Request with a Request object that has already been used."))
	default:
		if req.data, req.present, original.taken = original.data, true, true; original.stream != nil {
			req.stream = original.stream.Take()
		}
	}
}

func isForbiddenMethod(method string) bool {
	return slices.Contains([]string{"CONNECT", "TRACE", "TRACK"}, strings.ToUpper(method))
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
	m.String("destination", func(*request) string { return "" }, nil)
	m.String("duplex", func(*request) string { return "half" }, nil)
	m.Bool("keepalive", func(req *request) bool { return req.keepalive }, nil)
	m.Bool("isHistoryNavigation", func(*request) bool { return false }, nil)
	m.Attribute("signal", func(req *request) idl.Value {
		if req.signal == nil {
			req.signal = f.events.NewSignal("AbortSignal")
		}
		return req.signal.Object()
	}, nil)
	m.Method("clone", 0, func(req *request, c idl.Call) idl.Value {
		copied := *req
		copied.Wrapper, copied.body = idl.Wrapper{}, req.clone(c, "Request")
		copied.signal = req.signal.Dependent()
		return c.Wrap("Request", &copied)
	})
	f.describeBody(i)
}
