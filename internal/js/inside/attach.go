package inside

import (
	"reflect"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// An attached value is kept with an object's #private fields, under a key that no class has.
//
// An ordinary object, of which there are many, is spared that map. Its class name is made to
// point at the copy in an attachment, and a byte of its padding says that it does.
type attachment struct {
	class [len(plainClass)]byte
	value any
}

const plainClass = "Object"

// attachmentKey is only an address.
var attachmentKey byte

// plain returns nil unless o is an ordinary object that can be spared the map.
func (r Runtime) plain(o *goja.Object) (className *string, attached *bool) {
	if s := self(o); r.layout.shortcuts && s.Type == r.layout.plain && *(*string)(s.Data) == plainClass {
		return (*string)(s.Data), (*bool)(unsafe.Add(s.Data, r.layout.padding))
	}
	return nil, nil
}

// privateFields returns nil for an object that has none.
func (r Runtime) privateFields(o *goja.Object) *map[*byte]*attachment {
	s := self(o)
	if s.Type != r.layout.plain {
		for t := mirror.Implementation(o).Type(); t != r.layout.base; t = t.Field(0).Type {
			if t.Kind() != reflect.Struct || t.NumField() == 0 {
				return nil
			}
		}
	}
	return (*map[*byte]*attachment)(unsafe.Add(s.Data, r.layout.privateElements))
}

// Attach hangs value on o. It reports false for a dynamic object, which has no room.
func (r Runtime) Attach(o *goja.Object, value any) bool {
	a := &attachment{value: value}
	if className, attached := r.plain(o); className != nil {
		copy(a.class[:], plainClass)
		*className, *attached = unsafe.String(&a.class[0], len(a.class)), true
		return true
	}
	fields := r.privateFields(o)
	if fields == nil {
		return false
	}
	if *fields == nil {
		*fields = map[*byte]*attachment{}
	}
	(*fields)[&attachmentKey] = a
	return true
}

// Attached returns what Attach hung on o, or nil.
func (r Runtime) Attached(o *goja.Object) any {
	if className, attached := r.plain(o); className != nil {
		if *attached {
			return (*attachment)(unsafe.Pointer(unsafe.StringData(*className))).value
		}
	} else if fields := r.privateFields(o); fields != nil {
		if a := (*fields)[&attachmentKey]; a != nil {
			return a.value
		}
	}
	return nil
}
