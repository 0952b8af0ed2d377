// Package urls binds URL and URLSearchParams, and the parts of a URL that links and location share.
//
// https://url.spec.whatwg.org/
package urls

import (
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/frameloop/frameloop/internal/js/idl"
)

// A URL is a parsed URL.
type URL = whatwg.Url

// Parse resolves input against base, which may be "". It returns nil if that gives no valid URL.
func Parse(input, base string) *URL {
	u, err := whatwg.ParseRef(base, input)
	if err != nil {
		return nil
	}
	return u
}

// Origin returns the URL's origin as scripts see it.
//
// https://url.spec.whatwg.org/#concept-url-origin
func Origin(u *URL) string {
	if u.Scheme() == "blob" {
		if inner := Parse(u.Pathname(), ""); inner != nil && strings.HasPrefix(inner.Scheme(), "http") {
			return Origin(inner)
		}
	}
	if !u.IsSpecialScheme() || u.Scheme() == "file" {
		return "null"
	}
	return u.Protocol() + "//" + u.Host()
}

// DescribeParts adds origin, protocol, host and the rest. get returns nil if self has no valid URL.
// A setter changes the URL that get returned, and hands it to changed.
func DescribeParts[T any](m idl.Members[T], get func(self T) *URL, changed func(self T, u *URL)) {
	part := func(name string, read func(*URL) string, write func(*URL, string)) {
		var set func(T, string)
		if write != nil {
			set = func(self T, value string) {
				if u := get(self); u != nil {
					write(u, value)
					changed(self, u)
				}
			}
		}
		m.String(name, func(self T) string {
			if u := get(self); u != nil {
				return read(u)
			}
			return ""
		}, set)
	}
	part("origin", Origin, nil)
	part("protocol", (*URL).Protocol, (*URL).SetProtocol)
	part("username", (*URL).Username, (*URL).SetUsername)
	part("password", (*URL).Password, (*URL).SetPassword)
	part("host", (*URL).Host, (*URL).SetHost)
	part("hostname", (*URL).Hostname, (*URL).SetHostname)
	part("port", (*URL).Port, (*URL).SetPort)
	part("pathname", (*URL).Pathname, (*URL).SetPathname)
	part("search", (*URL).Search, (*URL).SetSearch)
	part("hash", (*URL).Hash, (*URL).SetHash)
}

// Install defines URL and URLSearchParams.
func Install(r *idl.Realm) {
	r.Define("URL", "", describeURL)
	r.Define("URLSearchParams", "", describeSearchParams)
}

type urlObject struct {
	url    *URL
	params SearchParams
}

func newURLObject(u *URL) *urlObject {
	o := &urlObject{}
	o.params.owner = o
	o.set(u)
	return o
}

func (o *urlObject) set(u *URL) { o.url, o.params.pairs = u, parseQuery(u.Query()) }

// parseArguments parses a URL and an optional base.
func parseArguments(c idl.Call) *URL {
	input, base := c.Arg(0).String(), c.Arg(1).StringOr("")
	if !c.Arg(1).Missing() && Parse(base, "") == nil {
		return nil
	}
	return Parse(input, base)
}

// https://url.spec.whatwg.org/#url-class
func describeURL(i *idl.Interface) {
	r, m := i.Realm(), idl.On[*urlObject](i)
	m.Constructor(1, func(c idl.Call) *urlObject {
		u := parseArguments(c)
		if u == nil {
			panic(c.TypeError("Invalid URL"))
		}
		return newURLObject(u)
	})
	i.Static().Function("canParse", 1, func(c idl.Call) idl.Value { return c.Bool(parseArguments(c) != nil) })
	i.Static().Function("parse", 1, func(c idl.Call) idl.Value {
		if u := parseArguments(c); u != nil {
			return c.Wrap("URL", newURLObject(u))
		}
		return idl.Null()
	})
	m.Attribute("href", func(o *urlObject) idl.Value { return r.String(o.url.String()) }, func(o *urlObject, v idl.Input) {
		u := Parse(v.String(), "")
		if u == nil {
			panic(v.TypeError("Invalid URL"))
		}
		o.set(u)
	})
	DescribeParts(m, func(o *urlObject) *URL { return o.url }, (*urlObject).set)
	m.Attribute("searchParams", func(o *urlObject) idl.Value { return r.Wrap("URLSearchParams", &o.params) }, nil)
	for _, name := range []string{"toString", "toJSON"} {
		m.Method(name, 0, func(o *urlObject, c idl.Call) idl.Value { return c.String(o.url.String()) })
	}
}
