package inside

import (
	"math/big"
	"reflect"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// A Badge is a constant that also changes the function whose own code holds it. That function
// is no constructor, and Finish is called on it as soon as it is made. Finish returns its this.
type Badge struct {
	goja.Value
	Finish *goja.Object
}

// Link puts values into compiled code: each BigInt literal whose number is a
// key of constants is replaced. Code reaches them without a name, so no script
// can see or shadow them, not even through "with" and a Proxy.
// It also mends the code that goja compiles wrongly: see patch.go.
func (r Runtime) Link(p *goja.Program, constants map[*big.Int]goja.Value) {
	// A literal may be of any type, so its address must not be taken for a *big.Int.
	byAddress := make(map[unsafe.Pointer]goja.Value, len(constants))
	for number, value := range constants {
		byAddress[unsafe.Pointer(number)] = value
	}
	r.link(reflect.ValueOf(p), byAddress)
}

// link links the programs in v, and returns the Finish of any badge in their own code.
func (r Runtime) link(v reflect.Value, constants map[unsafe.Pointer]goja.Value) (finish *goja.Object) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if found := r.link(v.Field(i), constants); found != nil {
				finish = found
			}
		}
	case v.Type() == reflect.TypeFor[*goja.Program]() && !v.IsNil():
		return r.linkProgram((*goja.Program)(v.UnsafePointer()), constants)
	}
	return finish
}

func (r Runtime) linkProgram(p *goja.Program, constants map[unsafe.Pointer]goja.Value) (finish *goja.Object) {
	patch := patch{code: codeOf(p), samples: &r.layout.samples}
	raw := (*program)(unsafe.Pointer(p)).code
	for pc := range raw {
		switch instruction := patch.code.Index(pc).Elem(); {
		case !instruction.IsValid():
		case instruction.Type() == r.layout.loadVal:
			if value, ok := constants[(*mirror.Interface)(raw[pc].Data).Data]; ok {
				if badge, ok := value.(Badge); ok {
					value, finish = badge.Value, badge.Finish
				}
				raw[pc].Data = unsafe.Pointer(&value)
			}
		case instruction.Kind() == reflect.Pointer:
			if made := r.link(instruction.Elem(), constants); made != nil {
				patch.finishFunction(pc, made)
			}
			patch.mendSwitch(pc)
		case instruction.Kind() == reflect.Int32:
			patch.mendShortCircuit(pc)
		}
	}
	patch.apply()
	return finish
}
