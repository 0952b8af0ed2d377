package indexeddb

import (
	"cmp"
	"iter"
	"math"

	"github.com/tidwall/btree"

	"github.com/frameloop/frameloop/internal/js/clone"
)

// Storage holds the databases of a page and its workers. The zero value is empty.
//
// Departure: it starts each run empty.
type Storage struct{ databases map[string]*database }

func (s *Storage) database(name string) *database {
	if s.databases[name] == nil {
		if s.databases == nil {
			s.databases = map[string]*database{}
		}
		s.databases[name] = &database{name: name, stores: map[string]*store{}}
	}
	return s.databases[name]
}

// A database whose version is 0 does not exist yet.
//
// https://w3c.github.io/IndexedDB/#database-construct
type database struct {
	name    string
	version int64
	stores  map[string]*store

	connections  []*connection
	transactions []*transaction // those that have not finished, oldest first
	openings     []func()       // requests to open or delete it, of which the first is under way
	whenAlone    func()         // what waits for the other connections to close
}

// https://w3c.github.io/IndexedDB/#object-store-construct
type store struct {
	table
	autoIncrement bool
	lastNumber    float64 // the key that was last generated
	indexes       map[string]*index
}

// https://w3c.github.io/IndexedDB/#index-construct
type index struct {
	table
	unique, multiEntry bool
	filled             bool // it has caught up with the records that came before it
}

// A table is what a store and an index have in common: records in order.
type table struct {
	name    string
	keyPath keyPath
	deleted bool
	records *btree.BTreeG[record]
}

// In a store, a record's two keys are the same.
type record struct {
	key, primary key
	value        *clone.Data
}

func (a record) compare(b record) int {
	return cmp.Or(a.key.compare(b.key), a.primary.compare(b.primary))
}

func newTable(name string, path keyPath) table {
	less := func(a, b record) bool { return a.compare(b) < 0 }
	return table{name: name, keyPath: path, records: btree.NewBTreeGOptions(less, btree.Options{NoLocks: true})}
}

// from yields the records in a range, beginning at start or at the range's edge, whichever is further on.
func (t *table) from(start *record, kr keyRange, backwards bool) iter.Seq[record] {
	edge, walk, sign := record{key: kr.lower}, t.records.Ascend, 1
	if backwards {
		edge, walk, sign = record{key: kr.upper, primary: key{kind: lastKey}}, t.records.Descend, -1
		edge.key.kind = cmp.Or(edge.key.kind, lastKey)
	}
	if start == nil || sign*start.compare(edge) < 0 {
		start = &edge
	}
	return func(yield func(record) bool) {
		walk(*start, func(r record) bool {
			if kr.includes(r.key) {
				return yield(r)
			}
			return r.key.compare(edge.key) == 0 // an open bound is passed over
		})
	}
}

func (t *table) within(kr keyRange) iter.Seq[record] { return t.from(nil, kr, false) }

func first(records iter.Seq[record]) (record, bool) {
	for r := range records {
		return r, true
	}
	return record{}, false
}

// conflicts reports whether a unique index has one of the keys already, for another record.
func (x *index) conflicts(keys []key, primary key) bool {
	for _, k := range keys {
		if other, taken := first(x.within(only(k))); x.unique && taken && other.primary.compare(primary) != 0 {
			return true
		}
	}
	return false
}

// largestNumber is the last key that a store generates.
const largestNumber = 1 << 53

// https://w3c.github.io/IndexedDB/#possibly-update-the-key-generator
func (s *store) noteKey(k key) {
	if k.kind == numberKey {
		s.lastNumber = max(s.lastNumber, math.Floor(min(k.number, largestNumber)))
	}
}

// snapshot returns the means to put a store's contents back as they are now. The trees are copied only as they change.
func (s *store) snapshot() (restore func()) {
	lastNumber, saved := s.lastNumber, map[*table]*btree.BTreeG[record]{&s.table: s.records.Copy()}
	for _, x := range s.indexes {
		saved[&x.table] = x.records.Copy()
	}
	return func() {
		s.lastNumber = lastNumber
		for t, records := range saved {
			t.records = records
		}
	}
}
