package fetch

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://fetch.spec.whatwg.org/#headers-class
type headers struct {
	idl.Wrapper
	values  map[string]string // by lower-case name, with repeats joined
	cookies []string          // the values of Set-Cookie, which are also kept apart
	guard   guard
}

// A guard says which headers a script may not change.
type guard uint8

const (
	unguarded guard = iota
	ofRequest
	ofNoCORSRequest
	ofResponse
	immutable
)

const setCookie = "set-cookie"

// allows reports whether a header may have a value. One that may not is dropped without a word.
//
// https://fetch.spec.whatwg.org/#headers-validate
func (g guard) allows(name, value string) bool {
	switch g {
	case ofRequest:
		return !isForbiddenInRequest(name, value)
	case ofNoCORSRequest:
		return isSafelisted(name, value)
	case ofResponse:
		return name != setCookie && name != "set-cookie2"
	}
	return true
}

// https://fetch.spec.whatwg.org/#forbidden-request-header
func isForbiddenInRequest(name, value string) bool {
	switch name {
	case "accept-charset", "accept-encoding", "access-control-request-headers", "access-control-request-method",
		"connection", "content-length", "cookie", "cookie2", "date", "dnt", "expect", "host", "keep-alive",
		"origin", "referer", setCookie, "te", "trailer", "transfer-encoding", "upgrade", "user-agent", "via":
		return true
	case "x-http-method", "x-http-method-override", "x-method-override":
		return slices.ContainsFunc(strings.Split(value, ","), func(method string) bool { return isForbiddenMethod(strings.TrimSpace(method)) })
	}
	return strings.HasPrefix(name, "proxy-") || strings.HasPrefix(name, "sec-")
}

// https://fetch.spec.whatwg.org/#no-cors-safelisted-request-header
func isSafelisted(name, value string) bool {
	const longest = 128
	switch name {
	case "accept", "accept-language", "content-language":
		return len(value) <= longest
	case "content-type":
		essence, _, _ := strings.Cut(strings.ToLower(value), ";")
		return len(value) <= longest &&
			slices.Contains([]string{"application/x-www-form-urlencoded", "multipart/form-data", "text/plain"}, strings.TrimSpace(essence))
	}
	return false
}

func (h *headers) set(name, value string) {
	if !h.guard.allows(name, value) {
		return
	}
	if h.values == nil {
		h.values = map[string]string{}
	}
	if h.values[name] = value; name == setCookie {
		h.cookies = []string{value}
	}
}

func (h *headers) append(name, value string) {
	joined, cookies := value, h.cookies
	if old, ok := h.values[name]; ok {
		joined = old + ", " + value
	}
	if h.set(name, joined); name == setCookie && h.cookies != nil {
		h.cookies = slices.Concat(cookies, []string{value})
	}
}

func (h *headers) remove(name string) {
	if delete(h.values, name); name == setCookie {
		h.cookies = nil
	}
}

func (h *headers) names() []string { return slices.Sorted(maps.Keys(h.values)) }

// https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
func (h *headers) pairs() (pairs [][2]string) {
	for _, name := range h.names() {
		values := []string{h.values[name]}
		if name == setCookie {
			values = h.cookies
		}
		for _, value := range values {
			pairs = append(pairs, [2]string{name, value})
		}
	}
	return pairs
}

func (h *headers) clone() *headers {
	return &headers{values: maps.Clone(h.values), cookies: slices.Clone(h.cookies), guard: h.guard}
}

// guarded returns those of the headers that a guard allows. Node has no guards.
func (f *fetcher) guarded(h *headers, g guard) *headers {
	allowed := new(headers)
	if f.client != nil {
		allowed.guard = g
	}
	for _, pair := range h.pairs() {
		allowed.append(pair[0], pair[1])
	}
	return allowed
}

// newHeaders converts a HeadersInit: a list of pairs, or a record.
func newHeaders(r *idl.Realm, init idl.Input) *headers {
	h := new(headers)
	switch {
	case init.Missing():
	case init.Iterable():
		for _, pair := range idl.Sequence(init, func(in idl.Input) []idl.Input {
			return idl.Sequence(in, func(part idl.Input) idl.Input { return part })
		}) {
			if len(pair) != 2 {
				panic(init.TypeError("Invalid value"))
			}
			h.append(headerName(pair[0]), headerValue(pair[1]))
		}
	case init.Object() != nil:
		for _, key := range init.Object().Keys() {
			h.append(headerName(r.Input(r.String(key))), headerValue(r.Input(init.Object().Get(key))))
		}
	default:
		panic(init.TypeError("The provided value is not of type 'HeadersInit'."))
	}
	return h
}

func headerName(in idl.Input) string {
	name := in.String()
	if !httpguts.ValidHeaderFieldName(name) {
		panic(in.TypeError("Invalid name"))
	}
	return strings.ToLower(name)
}

func headerValue(in idl.Input) string {
	value := strings.Trim(in.String(), " \t\r\n")
	if strings.ContainsFunc(value, func(r rune) bool { return r > 0xff }) {
		panic(in.TypeError("String contains non ISO-8859-1 code point."))
	}
	if strings.ContainsAny(value, "\x00\r\n") {
		panic(in.TypeError("Invalid value"))
	}
	return value
}

func describeHeaders(i *idl.Interface) {
	r, m := i.Realm(), idl.On[*headers](i)
	m.Constructor(0, func(c idl.Call) *headers { return newHeaders(r, c.Arg(0)) })
	change := func(name string, argc int, apply func(h *headers, name string, value idl.Input)) {
		m.Action(name, argc, func(h *headers, c idl.Call) {
			if h.guard == immutable {
				panic(c.TypeError("Headers are immutable"))
			}
			apply(h, headerName(c.Arg(0)), c.Arg(1))
		})
	}
	change("append", 2, func(h *headers, name string, value idl.Input) { h.append(name, headerValue(value)) })
	change("set", 2, func(h *headers, name string, value idl.Input) { h.set(name, headerValue(value)) })
	change("delete", 1, func(h *headers, name string, _ idl.Input) { h.remove(name) })
	m.Method("get", 1, func(h *headers, c idl.Call) idl.Value {
		value, ok := h.values[headerName(c.Arg(0))]
		return c.StringOrNull(value, ok)
	})
	m.Method("getSetCookie", 0, func(h *headers, _ idl.Call) idl.Value { return idl.Array(r, h.cookies, r.String) })
	m.Method("has", 1, func(h *headers, c idl.Call) idl.Value {
		_, ok := h.values[headerName(c.Arg(0))]
		return c.Bool(ok)
	})
	m.Pairs(func(h *headers, index int) (key, value idl.Value, ok bool) {
		pairs := h.pairs()
		if index >= len(pairs) {
			return nil, nil, false
		}
		return r.String(pairs[index][0]), r.String(pairs[index][1]), true
	})
}
