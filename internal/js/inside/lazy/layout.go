package lazy

import (
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

//nolint:unused // a mirror needs all its fields to have goja's layout
type (
	template struct {
		propNames    []string
		props        map[string]func(*goja.Runtime) goja.Value
		symProps     unsafe.Pointer
		symPropNames []*goja.Symbol
		protoFactory func(*goja.Runtime) *goja.Object
	}
	templated struct {
		class                           string
		val, prototype                  *goja.Object
		extensible                      bool
		values                          map[string]goja.Value
		propNames                       []string
		lastSortedPropLen, idxPropCount int
		symValues, privateElements      unsafe.Pointer
		tmpl                            *template
		protoMaterialised               bool
	}
	templatedFunc struct {
		templatedObject templated
		f               func(goja.FunctionCall) goja.Value
		construct       func([]goja.Value, *goja.Object) *goja.Object
	}
	property struct {
		value                                        goja.Value
		writable, configurable, enumerable, accessor bool
		getterFunc, setterFunc                       *goja.Object
	}
)

// gojaTypes are the private types that the mirrors stand for.
type gojaTypes struct{ object, function, property reflect.Type }

var proven = sync.OnceValues(prove)

func prove() (types gojaTypes, err error) {
	err = mirror.Check(func() {
		rt := goja.New()
		types.object = mirror.Implementation(rt.GlobalObject()).Type()
		types.function = mirror.Implementation(rt.Get("Object").(*goja.Object)).Type()
		mirror.RequireWhole[templated](types.object)
		mirror.RequireWhole[templatedFunc](types.function)
		mirror.RequireWhole[template](mirror.Field(types.object, "tmpl").Type.Elem())
		types.property = reflect.TypeOf(templatedOf(rt.GlobalObject()).values["Object"]).Elem()
		mirror.RequireWhole[property](types.property)
		if !mirror.Certain() && !types.open(rt).buildsOnFirstUse() {
			panic("its lazily built objects have changed")
		}
	})
	return types, err
}

func (m *Maker) buildsOnFirstUse() bool {
	builds, amended := 0, 0
	o := m.NewObject(nil)
	o.Define("a", func() Property { builds++; return Property{Value: m.Global.Object, Enumerable: true} })
	m.Amend("JSON", func(json *goja.Object) {
		m.AmendMembers(json, func(name string) bool { return name == "parse" }, func(string, *goja.Object) { amended++ })
	})
	return builds == 0 && o.Get("a") == m.Global.Object && slices.Equal(o.Keys(), []string{"a"}) && builds == 1 &&
		m.rt.Get("JSON").(*goja.Object).Get("parse") != nil && amended == 1
}
