package urls

import (
	"net/url"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
)

type pair struct{ name, value string }

// SearchParams is what a URLSearchParams wraps.
type SearchParams struct {
	idl.Wrapper
	pairs []pair
	owner *urlObject
}

// https://url.spec.whatwg.org/#concept-urlencoded-parser
func parseQuery(query string) (pairs []pair) {
	for field := range strings.SplitSeq(strings.ReplaceAll(query, "+", " "), "&") {
		if name, value, _ := strings.Cut(field, "="); field != "" {
			pairs = append(pairs, pair{PercentDecode(name), PercentDecode(value)})
		}
	}
	return pairs
}

// PercentDecode decodes each %XX of s, as UTF-8.
func PercentDecode(s string) string {
	return strings.ToValidUTF8(string(webtext.PercentDecode(s)), "\uFFFD")
}

// String returns the pairs as a form encodes them.
//
// https://url.spec.whatwg.org/#concept-urlencoded-serializer
func (p *SearchParams) String() string {
	fields := make([]string, len(p.pairs))
	for i, field := range p.pairs {
		fields[i] = url.QueryEscape(webtext.Scalars(field.name)) + "=" + url.QueryEscape(webtext.Scalars(field.value))
	}
	// Go and forms disagree about two characters.
	return strings.ReplaceAll(strings.ReplaceAll(strings.Join(fields, "&"), "~", "%7E"), "%2A", "*")
}

func (p *SearchParams) update(pairs []pair) {
	p.pairs = pairs
	if p.owner != nil {
		p.owner.url.SetSearch(p.String())
	}
}

func initialPairs(init idl.Input, r *idl.Realm) (pairs []pair) {
	switch o := init.Object(); {
	case o == nil:
		return parseQuery(strings.TrimPrefix(init.StringOr(""), "?"))
	case init.Iterable():
		return idl.Sequence(init, func(item idl.Input) pair {
			both := idl.Sequence(item, idl.Input.String)
			if len(both) != 2 {
				panic(item.TypeError("Each item of the sequence must be a name and a value."))
			}
			return pair{both[0], both[1]}
		})
	default:
		for _, name := range o.Keys() {
			pairs = append(pairs, pair{name, r.Input(o.Get(name)).String()})
		}
		return pairs
	}
}

// matching tests for the name in a call's first argument, and the value in its second, if given.
func matching(c idl.Call, withValue bool) func(pair) bool {
	name := c.Arg(0).String()
	if !withValue || c.Arg(1).Missing() {
		return func(p pair) bool { return p.name == name }
	}
	wanted := pair{name, c.Arg(1).String()}
	return func(p pair) bool { return p == wanted }
}

// https://url.spec.whatwg.org/#interface-urlsearchparams
func describeSearchParams(i *idl.Interface) {
	r, m := i.Realm(), idl.On[*SearchParams](i)
	m.Constructor(0, func(c idl.Call) *SearchParams { return &SearchParams{pairs: initialPairs(c.Arg(0), r)} })
	m.Int("size", func(p *SearchParams) int { return len(p.pairs) }, nil)
	m.Method("has", 1, func(p *SearchParams, c idl.Call) idl.Value {
		return c.Bool(slices.ContainsFunc(p.pairs, matching(c, true)))
	})
	m.Method("get", 1, func(p *SearchParams, c idl.Call) idl.Value {
		if at := slices.IndexFunc(p.pairs, matching(c, false)); at >= 0 {
			return c.String(p.pairs[at].value)
		}
		return idl.Null()
	})
	m.Method("getAll", 1, func(p *SearchParams, c idl.Call) idl.Value {
		named := matching(c, false)
		found := slices.DeleteFunc(slices.Clone(p.pairs), func(other pair) bool { return !named(other) })
		return idl.Array(r, found, func(one pair) idl.Value { return r.String(one.value) })
	})
	m.Action("append", 2, func(p *SearchParams, c idl.Call) {
		p.update(append(p.pairs, pair{c.Arg(0).String(), c.Arg(1).String()}))
	})
	m.Action("delete", 1, func(p *SearchParams, c idl.Call) { p.update(slices.DeleteFunc(p.pairs, matching(c, true))) })
	m.Action("set", 2, func(p *SearchParams, c idl.Call) {
		set := pair{c.Arg(0).String(), c.Arg(1).String()}
		named := func(other pair) bool { return other.name == set.name }
		at := slices.IndexFunc(p.pairs, named)
		if at < 0 {
			at = len(p.pairs)
		}
		p.update(slices.Insert(slices.DeleteFunc(p.pairs, named), at, set))
	})
	m.Action("sort", 0, func(p *SearchParams, _ idl.Call) {
		slices.SortStableFunc(p.pairs, func(a, b pair) int {
			return slices.Compare(webtext.Units(a.name), webtext.Units(b.name))
		})
		p.update(p.pairs)
	})
	m.Method("toString", 0, func(p *SearchParams, c idl.Call) idl.Value { return c.String(p.String()) })
	m.Pairs(func(p *SearchParams, index int) (key, value idl.Value, ok bool) {
		if index >= len(p.pairs) {
			return nil, nil, false
		}
		return r.String(p.pairs[index].name), r.String(p.pairs[index].value), true
	})
}
