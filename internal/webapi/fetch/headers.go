package fetch

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// Departure: no name is forbidden, and Set-Cookie is joined like any other.
// https://fetch.spec.whatwg.org/#headers-class
type headers struct {
	idl.Wrapper
	values    map[string]string // by lower-case name, with repeats joined
	immutable bool
}

func (h *headers) set(name, value string) {
	if h.values == nil {
		h.values = map[string]string{}
	}
	h.values[name] = value
}

func (h *headers) append(name, value string) {
	if old, ok := h.values[name]; ok {
		value = old + ", " + value
	}
	h.set(name, value)
}

func (h *headers) names() []string { return slices.Sorted(maps.Keys(h.values)) }

func (h *headers) clone() *headers {
	return &headers{values: maps.Clone(h.values), immutable: h.immutable}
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
			if h.immutable {
				panic(c.TypeError("Headers are immutable"))
			}
			apply(h, headerName(c.Arg(0)), c.Arg(1))
		})
	}
	change("append", 2, func(h *headers, name string, value idl.Input) { h.append(name, headerValue(value)) })
	change("set", 2, func(h *headers, name string, value idl.Input) { h.set(name, headerValue(value)) })
	change("delete", 1, func(h *headers, name string, _ idl.Input) { delete(h.values, name) })
	m.Method("get", 1, func(h *headers, c idl.Call) idl.Value {
		value, ok := h.values[headerName(c.Arg(0))]
		return c.StringOrNull(value, ok)
	})
	m.Method("has", 1, func(h *headers, c idl.Call) idl.Value {
		_, ok := h.values[headerName(c.Arg(0))]
		return c.Bool(ok)
	})
	m.Pairs(func(h *headers, index int) (key, value idl.Value, ok bool) {
		if index >= len(h.values) {
			return nil, nil, false
		}
		name := h.names()[index]
		return r.String(name), r.String(h.values[name]), true
	})
}
