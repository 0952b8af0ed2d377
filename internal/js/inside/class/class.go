// Package class tells what an object really is, from the name of goja's type for it.
package class

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// A Class is what an object really is, whatever its prototype or tag says.
type Class uint8

// The classes of object.
const (
	Other Class = iota
	Object
	Array
	Function
	Error
	Date
	RegExp
	Map
	Set
	Weak // a WeakMap or a WeakSet
	MapIterator
	SetIterator
	Promise
	Boxed // a Number, String, Boolean, BigInt or Symbol object
	ArrayBuffer
	TypedArray
	DataView
	Proxy
)

// Of returns o's class. No script can change it.
func Of(o *goja.Object) Class {
	switch mirror.Implementation(o).Type().Name() {
	case "proxyObject":
		return Proxy
	case "baseObject", "templatedObject", "guardedObject":
		return Object
	case "arrayObject", "sparseArrayObject", "taggedTemplateArray", "templatedArrayObject", "dynamicArray":
		return Array
	case "errorObject":
		return Error
	case "dateObject":
		return Date
	case "regexpObject":
		return RegExp
	case "mapObject":
		return Map
	case "setObject":
		return Set
	case "weakMapObject", "weakSetObject":
		return Weak
	case "mapIterObject":
		return MapIterator
	case "setIterObject":
		return SetIterator
	case "Promise":
		return Promise
	case "primitiveValueObject", "stringObject":
		return Boxed
	case "arrayBufferObject":
		return ArrayBuffer
	case "typedArrayObject":
		return TypedArray
	case "dataViewObject":
		return DataView
	}
	if _, callable := goja.AssertFunction(o); callable {
		return Function
	}
	return Other
}
