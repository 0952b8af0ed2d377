package inside

import (
	"math/big"
	"reflect"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// Link puts values into compiled code: each BigInt literal whose number is a
// key of constants is replaced. Code reaches them without a name, so no script
// can see or shadow them, not even through "with" and a Proxy.
func (r Runtime) Link(p *goja.Program, constants map[*big.Int]goja.Value) {
	// A literal may be of any type, so its address must not be taken for a *big.Int.
	byAddress := make(map[unsafe.Pointer]goja.Value, len(constants))
	for number, value := range constants {
		byAddress[unsafe.Pointer(number)] = value
	}
	r.link(reflect.ValueOf(p), byAddress)
}

func (r Runtime) link(v reflect.Value, constants map[unsafe.Pointer]goja.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			r.link(v.Field(i), constants)
		}
	case v.Type() == reflect.TypeFor[*goja.Program]() && !v.IsNil():
		code, raw := v.Elem().Field(0), (*program)(v.UnsafePointer()).code
		for i := range raw {
			switch instruction := code.Index(i).Elem(); {
			case !instruction.IsValid():
			case instruction.Type() == r.layout.loadVal:
				if value, ok := constants[(*mirror.Interface)(raw[i].Data).Data]; ok {
					raw[i].Data = unsafe.Pointer(&value)
				}
			case instruction.Kind() == reflect.Pointer:
				r.link(instruction.Elem(), constants)
			}
		}
	}
}
