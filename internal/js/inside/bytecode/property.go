package bytecode

import (
	"slices"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// This file has the common cases of property access. Each function gives nil or false, with nothing done, for any other.

// plainObject returns v if it is an object with no behaviour of its own.
func (m *VM) plainObject(v goja.Value) *baseObject {
	if o, ok := v.(*goja.Object); ok && self(o).Type == m.plain {
		return baseOf(o)
	}
	return nil
}

// dataProperty returns what a read finds, if that runs no getter and builds nothing.
func (m *VM) dataProperty(v goja.Value, name unistring.String) goja.Value {
	for o := m.plainObject(v); o != nil; o = m.plainObject(o.prototype) {
		if found := o.values[name]; found != nil {
			if p := m.described(found); p != nil {
				if p.accessor {
					return nil
				}
				return p.value
			}
			return found
		}
		if o.prototype == nil {
			break
		}
	}
	return nil
}

// overwrite assigns to an own property that has the usual attributes.
func (m *VM) overwrite(v goja.Value, name unistring.String, value goja.Value) bool {
	o := m.plainObject(v)
	if o == nil {
		return false
	}
	old := o.values[name]
	if old == nil || m.described(old) != nil {
		return false
	}
	if words(old) != words(value) {
		o.values[name] = value
	}
	return true
}

// define gives a property to an object literal, which no script has seen yet.
func (m *VM) define(v goja.Value, name unistring.String, value goja.Value) bool {
	o := m.plainObject(v)
	if o == nil {
		return false
	}
	before := len(o.values)
	if o.values[name] = value; len(o.values) > before {
		const usualSize = 4
		if o.propNames == nil {
			o.propNames = make([]unistring.String, 0, usualSize)
		}
		o.propNames = append(o.propNames, name)
	}
	return true
}

// element returns one that an array has.
func (m *VM) element(v, key goja.Value) goja.Value {
	o, ok := v.(*goja.Object)
	if !ok || self(o).Type != m.array || words(key).Type != m.integer {
		return nil
	}
	values := (*Array)(self(o).Data).values
	if i := *(*int64)(words(key).Data); i >= 0 && i < int64(len(values)) && m.IsPlainElement(values[i]) {
		return values[i]
	}
	return nil
}

// nextKey is goja's form of an enumeration. It returns nil in place of itself at the end.
type nextKey func() (enumerated, nextKey)

func (f nextKey) pointer() unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&f)) }

// enumerate starts a for…in over an object that inherits nothing enumerable. goja would list all that it inherits, to skip it.
func (m *VM) enumerate(v goja.Value) nextKey {
	o := m.plainObject(v)
	if o == nil || !m.hidesAll(o.prototype) || slices.ContainsFunc(o.propNames, isUnusual) {
		return nil
	}
	var next nextKey
	names := slices.Clone(o.propNames)
	next = func() (enumerated, nextKey) {
		for len(names) > 0 {
			name := &names[0]
			if names = names[1:]; m.isEnumerable(o.values[*name]) {
				return enumerated{name: valueOf(m.ascii, unsafe.Pointer(name))}, next
			}
		}
		return enumerated{}, nil
	}
	return next
}

// isUnusual reports whether a name may be an index, which comes first, or is not kept as ASCII.
func isUnusual(name unistring.String) bool {
	return name != "" && ('0' <= name[0] && name[0] <= '9' || name.AsUtf16() != nil)
}

func (m *VM) isEnumerable(property goja.Value) bool {
	p := m.described(property)
	return property != nil && (p == nil || p.enumerable)
}

// hidesAll reports whether a prototype, and those behind it, are known to have nothing enumerable.
func (m *VM) hidesAll(prototype *goja.Object) bool {
	for o := prototype; o != nil; o = o.Prototype() {
		// One that builds its properties on first use has no list of them until it needs one.
		if t := self(o).Type; t != m.plain && (t != m.templated || baseOf(o).propNames == nil) {
			return false
		}
		for _, name := range baseOf(o).propNames {
			if p := m.described(baseOf(o).values[name]); p == nil || p.enumerable {
				return false
			}
		}
	}
	return true
}
