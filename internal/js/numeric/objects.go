package numeric

import (
	"math"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
)

// Each of these ops reports false, with nothing done, if goja has to do it.

// A site is what an op remembers of the object that it last met.
type site struct {
	object *goja.Object
	// found is the property of that name, as of one run. No run replaces an object or a constant.
	name  unistring.String
	found bytecode.Value
	epoch int
	// numbers is the elements of a typed array, likewise.
	numbers bytecode.Numbers

	callSite
	tell func()
}

// The work of boxing a number for an array to hold, and of finding a property by its name.
const boxingWork, lookupWork = 20, 15

func (m *Machine) lookUp(work int) { m.spent, m.unsaved = m.spent+charge(work, 0), m.unsaved+work }

// index returns -1 for a key that is not one.
func index(key *register) int {
	if key.N >= 0 && key.N < math.MaxInt32 && float64(int(key.N)) == key.N {
		return int(key.N)
	}
	return -1
}

func (u *unit) getElement(o *op) bool {
	object, i := o.a.Object(), index(o.b)
	if object == nil || i < 0 {
		return false
	}
	if array := u.vm.Array(object); array != nil {
		switch element := array.At(i); {
		case u.vm.IsPlainElement(element):
			u.vm.Unbox(&o.to.Value, element)
		case element == nil && u.inheritsNoElements(array):
			o.to.Set(&u.undefined.Value)
		default:
			return false
		}
		return true
	}
	ok := u.findNumbers(o, object)
	if ok && i < o.numbers.Len {
		o.to.SetNumber(o.numbers.At(i))
	} else if ok {
		o.to.Set(&u.undefined.Value)
	}
	return ok
}

func (u *unit) setElement(o *op) bool {
	object, i := o.a.Object(), index(o.b)
	if object == nil || i < 0 {
		return false
	}
	if array := u.vm.Array(object); array != nil {
		return u.put(array, i, o.to)
	}
	n, fits := number(o.to)
	if fits = fits && u.findNumbers(o, object); fits && i < o.numbers.Len {
		o.numbers.Set(i, n)
	}
	return fits
}

func (u *unit) findNumbers(o *op, object *goja.Object) bool {
	if object == o.object && o.epoch == u.epoch {
		return true
	}
	numbers, ok := u.vm.Numbers(object)
	if ok {
		o.object, o.epoch, o.numbers = object, u.epoch, numbers
	}
	return ok
}

func (u *unit) put(array *bytecode.Array, i int, value *register) bool {
	u.spent += charge(boxingWork, 0)
	old := array.At(i)
	if u.vm.IsPlainElement(old) {
		array.Replace(i, u.vm.Box(&value.Value))
		return true
	}
	return old == nil && u.inheritsNoElements(array) && array.Insert(i, u.vm.Box(&value.Value))
}

func (u *unit) inheritsNoElements(array *bytecode.Array) bool {
	if prototype := array.Prototype(); prototype != u.bare {
		if !u.vm.HasNoElements(prototype) {
			return false
		}
		u.bare = prototype
	}
	return true
}

func (u *unit) getLength(o *op) bool {
	object := o.a.Object()
	if object == nil {
		return false
	}
	if array := u.vm.Array(object); array != nil {
		o.to.N = float64(array.Len())
		return true
	}
	if object != o.object || o.epoch != u.epoch {
		if numbers, ok := u.vm.Numbers(object); ok && !u.vm.HasOwnLength(object) {
			o.object, o.epoch, o.found.N = object, u.epoch, float64(numbers.Len)
			u.spent += charge(3*lookupWork, 0)
		}
	}
	return u.getProperty(o)
}

func (u *unit) getProperty(o *op) bool {
	object := o.a.Object()
	if object == nil {
		return false
	}
	if object != o.object || o.epoch != u.epoch {
		value, writable := u.vm.Get(object, o.name)
		if value == nil {
			return false
		}
		u.lookUp(lookupWork)
		u.vm.Unbox(&o.found, value)
		if o.object, o.epoch = object, u.epoch; writable && !o.found.Is(bytecode.Object) {
			o.object = nil
		}
	}
	o.to.Set(&o.found)
	return true
}

func (u *unit) setProperty(o *op) bool {
	object := o.a.Object()
	if object == nil || object == u.vm.Global() {
		return false
	}
	cell, old, writable := u.vm.Own(object, o.name)
	if _, remembered := old.(*goja.Object); old == nil || !writable || remembered || o.name == "length" {
		return false
	}
	u.lookUp(2*lookupWork + boxingWork)
	u.vm.Store(cell, u.vm.Box(&o.to.Value))
	return true
}
