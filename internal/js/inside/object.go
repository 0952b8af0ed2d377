package inside

import (
	"reflect"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// This file looks into values, and runs no getter, trap or other script.

// Number is v if it is one, and otherwise 0. Converting it could run a script.
func Number(v goja.Value) float64 {
	if v == nil || !goja.IsNumber(v) {
		return 0
	}
	return v.ToFloat()
}

// OwnString returns o's own data property if it is a string.
func OwnString(o *goja.Object, name string) string {
	object := mirror.Implementation(o)
	if mirror.Named(object, "values").Kind() != reflect.Map {
		return ""
	}
	value := (*mirror.At[map[unistring.String]goja.Value](object, "values"))[unistring.String(name)]
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && v.Type().Elem().Name() == "valueProperty" {
		value = *mirror.At[goja.Value](v.Elem(), "value")
	}
	if text, ok := value.(goja.String); ok {
		return text.String()
	}
	return ""
}

// Size is the length of an array, the size of a Map or a Set, or else the number of o's named properties.
func Size(o *goja.Object) int {
	v := mirror.Implementation(o)
	switch length := mirror.Named(v, "length"); {
	case length.CanUint():
		return int(length.Uint())
	case length.CanInt():
		return int(length.Int())
	}
	if entries := mirror.Named(v, "m"); entries.Kind() == reflect.Pointer && !entries.IsNil() {
		return int(mirror.Named(entries.Elem(), "size").Int())
	}
	if names := mirror.Named(v, "propNames"); names.IsValid() {
		return names.Len()
	}
	return 0
}

// Pattern returns the source of a regular expression, and whether it is sticky.
func Pattern(regexp *goja.Object) (source string, sticky bool) {
	pattern := mirror.Named(mirror.Implementation(regexp), "pattern").Elem()
	return mirror.Named(pattern, "src").String(), mirror.Named(pattern, "sticky").Bool()
}

// Bookmark returns a function that puts a Map's or a Set's iterator back where
// it is now, and whether the iterator gives key and value pairs.
func Bookmark(iterator *goja.Object) (rewind func(), entries bool) {
	v := mirror.Implementation(iterator)
	field := mirror.Named(v, "iter")
	slot := reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
	saved := reflect.Zero(field.Type())
	if !slot.IsNil() {
		saved = reflect.New(field.Type().Elem())
		saved.Elem().Set(slot.Elem())
	}
	const keysAndValues = 2
	return func() { slot.Set(saved) }, mirror.Named(v, "kind").Int() == keysAndValues
}
