package inside

import (
	"cmp"
	"math/big"
	"reflect"
	"slices"
	"strings"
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

// Link returns a copy of compiled code with values put into it: each BigInt literal whose number
// is a key of constants is replaced. Code reaches them without a name, so no script
// can see or shadow them, not even through "with" and a Proxy.
// It also mends the code that goja compiles wrongly: see patch.go.
func (r Runtime) Link(p *goja.Program, constants map[*big.Int]goja.Value) *goja.Program {
	l := linker{r.layout, make(map[unsafe.Pointer]*goja.Value, len(constants)), map[unsafe.Pointer]role{}}
	for number, value := range constants {
		l.constants[unsafe.Pointer(number)] = &value
	}
	linked, _ := l.program(p)
	return linked
}

type linker struct {
	*layout
	// A literal may be of any type, so its address must not be taken for a *big.Int.
	constants map[unsafe.Pointer]*goja.Value
	roles     map[unsafe.Pointer]role // by the type word of an instruction
}

// A role is what linking does with the instructions of one type.
type role uint8

const (
	ignored role = iota + 1
	loadsValue
	makesFunctions
	entersBlock
	skipsChain
)

func (l linker) roleOf(instruction reflect.Value) role {
	switch {
	case !instruction.IsValid():
	case instruction.Type() == l.loadVal:
		return loadsValue
	case instruction.Type() == l.samples.enterBlock.Type():
		return entersBlock
	case instruction.Kind() == reflect.Pointer && holdsPrograms(instruction.Type().Elem()):
		return makesFunctions
	case instruction.Kind() == reflect.Int32 && strings.HasPrefix(instruction.Type().Name(), "jopt"):
		return skipsChain
	}
	return ignored
}

// holdsPrograms reports whether a type is a program, or has one in it.
func holdsPrograms(t reflect.Type) bool {
	holds := t == reflect.TypeFor[*goja.Program]()
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		holds = holds || holdsPrograms(t.Field(i).Type)
	}
	return holds
}

// fields replaces the programs in v, and returns the Finish of any badge in their own code.
func (l linker) fields(v reflect.Value) (finish *goja.Object) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			finish = cmp.Or(l.fields(v.Field(i)), finish)
		}
	case v.Type() == reflect.TypeFor[*goja.Program]() && !v.IsNil():
		field := (**goja.Program)(v.Addr().UnsafePointer())
		*field, finish = l.program(*field)
	}
	return finish
}

func (l linker) program(original *goja.Program) (p *goja.Program, finish *goja.Object) {
	p = new(*original)
	raw := slices.Clone((*program)(unsafe.Pointer(p)).code)
	(*program)(unsafe.Pointer(p)).code = raw
	patch := patch{code: codeOf(p), samples: &l.samples}
	for pc := range raw {
		role := l.roles[raw[pc].Type]
		if role == 0 {
			role = l.roleOf(patch.code.Index(pc).Elem())
			l.roles[raw[pc].Type] = role
		}
		switch role {
		case ignored:
		case loadsValue:
			if value := l.constants[(*mirror.Interface)(raw[pc].Data).Data]; value != nil {
				if badge, ok := (*value).(Badge); ok {
					value, finish = &badge.Value, badge.Finish
				}
				raw[pc].Data = unsafe.Pointer(value)
			}
		case makesFunctions:
			if made := l.fields(patch.own(pc).Elem()); made != nil {
				patch.finishFunction(pc, made)
			}
		case entersBlock:
			patch.mendSwitch(pc)
		case skipsChain:
			patch.mendShortCircuit(pc)
		}
	}
	patch.apply()
	return p, finish
}
