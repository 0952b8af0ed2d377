package window

import (
	"maps"
	"slices"

	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// quota is how many UTF-16 code units of keys and values one storage holds, as in Chromium.
const quota = 5 << 20

// A storage lives in memory, and starts each run empty.
//
// https://html.spec.whatwg.org/multipage/webstorage.html#the-storage-interface
type storage struct {
	realm  *idl.Realm
	items  map[string]string
	sorted []string // the keys; nil when out of date
	size   int
}

// Departure: storage starts each run empty.
func installStorage(r *idl.Realm) {
	r.Define("Storage", "", describeStorage)
	for _, name := range []string{"localStorage", "sessionStorage"} {
		r.Global.Value(name, func() idl.Value { return r.Wrap("Storage", &storage{realm: r, items: map[string]string{}}) })
	}
}

func (s *storage) keys() []string {
	if s.sorted == nil {
		s.sorted = slices.Sorted(maps.Keys(s.items))
	}
	return s.sorted
}

func (s *storage) get(key string) idl.Value {
	if value, ok := s.items[key]; ok {
		return s.realm.String(value)
	}
	return nil
}

func (s *storage) sizeOf(key string) int {
	if value, ok := s.items[key]; ok {
		return webtext.Length(key) + webtext.Length(value)
	}
	return 0
}

func (s *storage) set(key string, v idl.Input) {
	value := v.String()
	size := s.size - s.sizeOf(key) + webtext.Length(key) + webtext.Length(value)
	if size > quota {
		panic(s.realm.Exception("QuotaExceededError", "Setting the value of '"+key+"' exceeded the quota."))
	}
	if _, known := s.items[key]; !known {
		s.sorted = nil
	}
	s.items[key], s.size = value, size
}

func (s *storage) remove(key string) {
	s.size, s.sorted = s.size-s.sizeOf(key), nil
	delete(s.items, key)
}

func describeStorage(i *idl.Interface) {
	m := idl.On[*storage](i)
	m.Int("length", func(s *storage) int { return len(s.items) }, nil)
	m.Method("key", 1, func(s *storage, c idl.Call) idl.Value {
		if index := c.Arg(0).Uint(); index < len(s.items) {
			return c.String(s.keys()[index])
		}
		return idl.Null()
	})
	m.Method("getItem", 1, func(s *storage, c idl.Call) idl.Value { return idl.OrNull(s.get(c.Arg(0).String())) })
	m.Action("setItem", 2, func(s *storage, c idl.Call) { s.set(c.Arg(0).String(), c.Arg(1)) })
	m.Action("removeItem", 1, func(s *storage, c idl.Call) { s.remove(c.Arg(0).String()) })
	m.Action("clear", 0, func(s *storage, _ idl.Call) { *s = storage{realm: s.realm, items: map[string]string{}} })
	m.Named(idl.Named[*storage]{
		Names: (*storage).keys, Get: (*storage).get, Set: (*storage).set, Delete: (*storage).remove, Enumerable: true,
	})
}
