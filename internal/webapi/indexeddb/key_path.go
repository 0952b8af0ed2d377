package indexeddb

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
)

// A keyPath says where in a value its key is. With no paths, keys are given apart from values.
//
// https://w3c.github.io/IndexedDB/#key-path-construct
type keyPath struct {
	paths    []string
	compound bool
}

var pathSyntax = sync.OnceValue(func() *regexp.Regexp {
	const name = `[\pL\p{Nl}$_][\pL\pN\pM\p{Pc}$]*`
	return regexp.MustCompile(`^(` + name + `(\.` + name + `)*)?$`)
})

func keyPathOf(c idl.Call, in idl.Input) (p keyPath) {
	if p.compound = in.Iterable(); p.compound {
		p.paths = idl.Sequence(in, idl.Input.String)
	} else {
		p.paths = []string{in.String()}
	}
	if len(p.paths) == 0 || slices.ContainsFunc(p.paths, func(path string) bool { return !pathSyntax().MatchString(path) }) {
		panic(c.Exception("SyntaxError", "The keyPath option is not a valid key path."))
	}
	return p
}

func (p keyPath) inline() bool { return p.paths != nil }

func (p keyPath) value(r *idl.Realm) idl.Value {
	switch {
	case p.compound:
		return idl.Array(r, p.paths, r.String)
	case p.inline():
		return r.String(p.paths[0])
	}
	return idl.Null()
}

// find returns what the path leads to in a clone, or nil.
//
// https://w3c.github.io/IndexedDB/#evaluate-a-key-path-on-a-value
func (p keyPath) find(r *idl.Realm, v idl.Value) idl.Value {
	found := make([]idl.Value, len(p.paths))
	for i, path := range p.paths {
		if found[i] = follow(r, v, path); found[i] == nil {
			return nil
		}
	}
	if p.compound {
		return r.Engine.Array(found...)
	}
	return found[0]
}

func follow(r *idl.Realm, v idl.Value, path string) idl.Value {
	for name := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		o, isObject := v.(*idl.Object)
		switch text, isString := v.(goja.String); {
		case isString && name == "length":
			v = r.Int(text.Length())
		case !isObject:
			return nil
		case blobs.Of(r, o) != nil:
			v = o.Get(name)
		default:
			own, _ := r.Engine.OwnProperty(o, r.String(name))
			v = own.Value
		}
		if v == nil || goja.IsUndefined(v) {
			return nil
		}
	}
	return v
}

// inject puts a key into a clone that has none, and reports whether there was a place for it.
//
// https://w3c.github.io/IndexedDB/#inject-a-key-into-a-value-using-a-key-path
func (p keyPath) inject(r *idl.Realm, v, k idl.Value) bool {
	names := strings.Split(p.paths[0], ".")
	for i, name := range names {
		o, ok := v.(*idl.Object)
		if !ok {
			return false
		}
		if v = follow(r, o, name); i == len(names)-1 {
			v = k
		} else if v == nil {
			v = r.Record()
		}
		if o.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE) != nil {
			return false
		}
	}
	return true
}

// keysIn returns the keys that an index files a clone under.
func (x *index) keysIn(r *idl.Realm, v idl.Value) (keys []key) {
	found := []idl.Value{x.keyPath.find(r, v)}
	if list, ok := found[0].(*idl.Object); ok && x.multiEntry && isArray(list) {
		found = nil
		for _, name := range list.Keys() {
			if _, err := strconv.Atoi(name); err == nil {
				found = append(found, list.Get(name))
			}
		}
	}
	for _, item := range found {
		if k := keyOf(r, item); k.valid() {
			keys = append(keys, k)
		}
	}
	return keys
}
