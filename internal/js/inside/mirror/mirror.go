// Package mirror holds a copy of one of goja's private types to the original,
// and words the error for a goja that differs.
package mirror

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// An Interface mirrors an interface value: its type, and a pointer to its data.
type Interface struct{ Type, Data unsafe.Pointer }

// Require panics unless each field of M is in theirs, with the same name, place and
// shape. It follows pointers to other mirrors. theirs may have more fields.
// An unsafe.Pointer in a mirror stands for any pointer, map or function.
func Require[M any](theirs reflect.Type) { requireFields(reflect.TypeFor[M](), theirs) }

// RequireWhole is [Require] for a mirror that is written whole, so theirs may have nothing more.
func RequireWhole[M any](theirs reflect.Type) {
	Require[M](theirs)
	if mine := reflect.TypeFor[M](); countFields(mine) != countFields(theirs) {
		panic(fmt.Sprintf("%v has gained a field", theirs))
	}
}

// countFields counts those of a struct inside t one by one.
func countFields(t reflect.Type) (count int) {
	if t.Kind() != reflect.Struct {
		return 1
	}
	for f := range t.Fields() {
		count += countFields(f.Type)
	}
	return count
}

func requireFields(mine, theirs reflect.Type) {
	for want := range mine.Fields() {
		if f := Field(theirs, want.Name); f.Offset != want.Offset || !alike(want.Type, f.Type) {
			panic(fmt.Sprintf("%v.%s has moved or changed type", theirs, want.Name))
		}
	}
}

func alike(mine, theirs reflect.Type) bool {
	switch kind := theirs.Kind(); {
	case mine == theirs:
		return true
	case mine.Kind() == reflect.UnsafePointer:
		return kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Func
	case mine == reflect.TypeFor[Interface]():
		return kind == reflect.Interface
	case mine.Kind() != kind, kind == reflect.Interface:
		return false
	case kind == reflect.Func:
		return theirs.ConvertibleTo(mine)
	case kind == reflect.Pointer:
		requireFields(mine.Elem(), theirs.Elem())
	case kind == reflect.Struct:
		requireFields(mine, theirs)
	case kind == reflect.Slice:
		return mine.Elem().Size() == theirs.Elem().Size() && alike(mine.Elem(), theirs.Elem())
	case kind == reflect.Map:
		return alike(mine.Key(), theirs.Key()) && alike(mine.Elem(), theirs.Elem())
	}
	return true
}

// Field returns a field of t, or of a struct that is embedded in it, with its offset from t's start. It panics if there is none.
func Field(t reflect.Type, name string) reflect.StructField {
	if t.Kind() == reflect.Struct {
		if f, ok := t.FieldByName(name); ok {
			f.Offset = 0
			for _, i := range f.Index {
				f.Offset, t = f.Offset+t.Field(i).Offset, t.Field(i).Type
			}
			return f
		}
	}
	panic(fmt.Sprintf("%v has no field %s", t, name))
}

// Offset returns where t keeps a field that T mirrors. It panics if there is none.
func Offset[T any](t reflect.Type, name string) uintptr {
	f := Field(t, name)
	if !alike(reflect.TypeFor[T](), f.Type) {
		panic(fmt.Sprintf("%v.%s has changed type", t, name))
	}
	return f.Offset
}

type fieldKey struct {
	owner reflect.Type
	name  string
}

var fieldIndexes sync.Map // from a fieldKey to its index, which is slow to find through embedded structs

// Named is v.FieldByName.
func Named(v reflect.Value, name string) reflect.Value {
	key := fieldKey{v.Type(), name}
	index, ok := fieldIndexes.Load(key)
	if !ok {
		f, _ := key.owner.FieldByName(name)
		index, _ = fieldIndexes.LoadOrStore(key, f.Index)
	}
	if index := index.([]int); index != nil {
		return v.FieldByIndex(index)
	}
	return reflect.Value{}
}

// At returns the address of a private field. It panics unless the field's type is T.
func At[T any](v reflect.Value, name string) *T {
	f := Named(v, name)
	if !f.IsValid() || f.Type() != reflect.TypeFor[T]() {
		panic(fmt.Sprintf("%v has no %v called %s", v.Type(), reflect.TypeFor[T](), name))
	}
	return (*T)(f.Addr().UnsafePointer())
}

// Implementation returns the private struct behind o.
func Implementation(o *goja.Object) reflect.Value {
	return reflect.ValueOf(o).Elem().Field(0).Elem().Elem()
}
