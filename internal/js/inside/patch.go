package inside

import (
	"math"
	"reflect"
	"strings"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// codeOf returns p's instructions, as a slice that can be set.
func codeOf(p *goja.Program) reflect.Value { return settable(reflect.ValueOf(p).Elem().Field(0)) }

func settable(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

// nameOf returns an instruction's name, as goja's compiler spells it.
func nameOf(instruction reflect.Value) string {
	if !instruction.IsValid() {
		return ""
	}
	return strings.TrimPrefix(reflect.Indirect(instruction).Type().Name(), "_")
}

// samples has one of each instruction that a patch writes.
type samples struct{ jump, pop, call, loadVal, newMethod, startVariadic, endVariadic, enterBlock, enterCatchBlock reflect.Value }

func takeSamples() (s samples) {
	wanted := map[string]*reflect.Value{
		"jump": &s.jump, "pop": &s.pop, "call": &s.call, "loadVal": &s.loadVal, "newMethod": &s.newMethod,
		"startVariadic": &s.startVariadic, "endVariadic": &s.endVariadic, "enterBlock": &s.enterBlock, "enterCatchBlock": &s.enterCatchBlock,
	}
	for _, instruction := range codeOf(goja.MustCompile("", "for (;;) a(...a({ m() {} }, 1)); try { let b } catch (e) { a(() => e) } 0", false)).Seq2() {
		if slot := wanted[nameOf(instruction.Elem())]; slot != nil {
			*slot = instruction.Elem()
		}
	}
	for name, slot := range wanted {
		if !slot.IsValid() {
			panic("it has no instruction " + name)
		}
	}
	return s
}

// A patch adds detours to a program. They go after its end, so that no jump and no position has to move.
type patch struct {
	*samples
	code    reflect.Value
	detours []reflect.Value
}

// withNumber returns an instruction like the given one, which is a number.
func withNumber(like reflect.Value, n int) reflect.Value {
	return reflect.ValueOf(n).Convert(like.Type())
}

// own replaces an instruction that is a pointer with a copy, which may be changed, and returns that.
func (p *patch) own(pc int) reflect.Value {
	shared := p.code.Index(pc).Elem().Elem()
	own := reflect.New(shared.Type())
	own.Elem().Set(shared)
	p.code.Index(pc).Set(own)
	return own
}

// detour makes pc hold a jump of the given kind, to steps that end by going on at next.
func (p *patch) detour(pc int, jump reflect.Value, next int, steps ...reflect.Value) {
	start := p.code.Len() + 1 + len(p.detours)
	p.detours = append(append(p.detours, steps...), withNumber(p.jump, next-start-len(steps)))
	p.code.Index(pc).Set(withNumber(jump, start-pc))
}

func (p *patch) apply() {
	if len(p.detours) > 0 {
		over := withNumber(p.jump, len(p.detours)+1) // a script ends by running off its end
		p.code.Set(reflect.Append(reflect.Append(p.code, over), p.detours...))
	}
}

// mendShortCircuit is for "f?.(...args)". A call with a spread puts a marker on the stack before
// its callee, and goja's jump out of an optional chain skips the instruction that takes it off.
func (p *patch) mendShortCircuit(pc int) {
	jump := p.code.Index(pc).Elem()
	drop := p.endVariadic // which keeps the chain's value on top
	if strings.HasSuffix(jump.Type().Name(), "P") {
		drop = p.pop
	}
	var drops []reflect.Value
	end, open := pc+int(jump.Int()), 0
	for i := pc; i < end; i++ {
		switch skipped := p.code.Index(i).Elem(); {
		case !skipped.IsValid():
		case skipped.Type() == p.startVariadic.Type():
			open++
		case skipped.Type() != p.endVariadic.Type():
		case open > 0:
			open--
		default:
			drops = append(drops, drop)
		}
	}
	if drops != nil {
		p.detour(pc, jump, end, drops...)
	}
}

// mendSwitch is for a switch that has declarations, with an eval in sight. goja then keeps the value that it switches on
// with the variables, but leaves it on the stack, and counts the stack's slots down past 0. A catch block moves its value there.
func (p *patch) mendSwitch(pc int) {
	enter := p.code.Index(pc).Elem()
	if *mirror.At[uint32](enter.Elem(), "stackSize") == math.MaxUint32 {
		enter = p.own(pc)
		*mirror.At[uint32](enter.Elem(), "stackSize") = 0
		p.code.Index(pc).Set(enter.Convert(p.enterCatchBlock.Type()))
	}
}

// finishFunction does what [Badge] describes, for the function that the instruction at pc makes.
func (p *patch) finishFunction(pc int, finish goja.Value) {
	create := p.code.Index(pc).Elem()
	if create.Type() != p.newMethod.Type() {
		method := reflect.New(p.newMethod.Type().Elem())
		settable(mirror.Named(method.Elem(), "newFunc")).Set(create.Elem())
		create = method
	}
	load := reflect.NewAt(p.loadVal.Type(), unsafe.Pointer(&finish)).Elem()
	p.detour(pc, p.jump, pc+1, create, load, withNumber(p.call, 0))
}
