// Package inside reaches the few private parts of goja that an event loop has
// to own or see: the job queue, the call stack and the compiled code.
//
// With package lazy below it, it holds all of frameloop's use of unsafe.
// Each type here mirrors the start
// of one of goja's, and [Open] compares the two field by field, so another
// version of goja gives an error instead of a crash.
package inside

import (
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

//nolint:unused // a mirror needs all its fields to have goja's layout
type (
	// words is an interface value: its type, and a pointer to its data.
	words struct{ kind, data unsafe.Pointer }

	vm struct {
		r              *goja.Runtime
		prg            *program
		pc             int
		stack          []goja.Value
		sp, sb, args   int
		stash, privEnv unsafe.Pointer
		callStack      []context
	}
	context struct {
		prg               *program
		stash, privEnv    unsafe.Pointer
		newTarget, result goja.Value
		pc, sb, args      int
	}
	program struct {
		code     []words
		funcName unistring.String
		src      *file.File
		srcMap   []struct{ pc, srcPos int }
	}
	stackFrame struct {
		prg      *program
		funcName string
		pc       int
	}
	reaction struct {
		capability  *capability
		typ         int
		handler     unsafe.Pointer
		asyncRunner *context // a runner starts with its suspended context
		asyncCtx    any
	}
	// reactionJob is the closure that goja queues for a promise reaction.
	reactionJob struct {
		_        uintptr
		reaction *reaction
		_        goja.Value
		runtime  *goja.Runtime
	}
)

// A layout says where goja keeps the fields that no mirror reaches.
type layout struct {
	vm, jobQueue, privateElements, result uintptr

	plain      unsafe.Pointer // the type of an ordinary object
	promise    unsafe.Pointer // the type of a promise
	plainClass *byte          // the text of its class
	base       reflect.Type
	loadVal    reflect.Type
}

var checked = sync.OnceValues(func() (l *layout, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("frameloop cannot use this version of goja; require the one in frameloop's go.mod: %v", problem)
		}
	}()
	rt := goja.New()
	runtime, object := reflect.TypeFor[goja.Runtime](), rt.NewObject()
	native := implementation(rt.ToValue(func(goja.FunctionCall) goja.Value { return nil }).(*goja.Object)).Type()
	l = &layout{base: implementation(object).Type(), plain: self(object).kind}
	l.plainClass = unsafe.StringData(object.ClassName())
	promise, _, _ := rt.NewPromise()
	l.promise = self(rt.ToValue(promise).(*goja.Object)).kind
	l.vm = field(runtime, "vm", reflect.Pointer).Offset
	l.jobQueue = field(runtime, "jobQueue", reflect.Slice).Offset
	l.privateElements = field(l.base, "privateElements", reflect.Map).Offset
	l.result = field(reflect.TypeFor[goja.Promise](), "result", reflect.Interface).Offset
	field(native, "f", reflect.Func)
	field(native, "construct", reflect.Func)

	machine := field(runtime, "vm", reflect.Pointer).Type.Elem()
	frame := field(machine, "callStack", reflect.Slice).Type.Elem()
	reactions := field(reflect.TypeFor[goja.Promise](), "fulfillReactions", reflect.Slice).Type.Elem().Elem()
	runner := field(reactions, "asyncRunner", reflect.Pointer).Type.Elem()
	mirrors[vm](machine)
	mirrors[context](frame)
	mirrors[context](field(runner, "gen", reflect.Struct).Type.Field(0).Type)
	mirrors[program](reflect.TypeFor[goja.Program]())
	mirrors[stackFrame](reflect.TypeFor[goja.StackFrame]())
	mirrors[reaction](reactions)
	mirrors[capability](field(reactions, "capability", reflect.Pointer).Type.Elem())
	code := reflect.ValueOf(goja.MustCompile("", "1n", false)).Elem().FieldByName("code")
	l.loadVal = code.Index(0).Elem().Type()
	if l.loadVal.Name() != "loadVal" || field(l.base, "class", reflect.String).Offset != 0 || object.ClassName() != plainClass ||
		frame.Size() != unsafe.Sizeof(context{}) || runner.Field(0).Name != "gen" ||
		field(reflect.TypeFor[goja.Object](), "self", reflect.Interface).Offset != 0 ||
		field(runtime, "jobQueue", reflect.Slice).Type != reflect.TypeFor[[]func()]() {
		panic("its virtual machine has changed")
	}
	return l, nil
})

func field(t reflect.Type, name string, kind reflect.Kind) reflect.StructField {
	f, ok := t.FieldByName(name)
	if !ok || f.Type.Kind() != kind {
		panic(fmt.Sprintf("%v has no %v called %s", t, kind, name))
	}
	return f
}

func mirrors[Mirror any](t reflect.Type) {
	for mine := range reflect.TypeFor[Mirror]().Fields() {
		if f, ok := t.FieldByName(mine.Name); !ok || f.Offset != mine.Offset || f.Type.Size() != mine.Type.Size() {
			panic(fmt.Sprintf("%v.%s has moved", t, mine.Name))
		}
	}
}

func self(o *goja.Object) *words { return (*words)(unsafe.Pointer(o)) }

func implementation(o *goja.Object) reflect.Value {
	return reflect.ValueOf(o).Elem().Field(0).Elem().Elem()
}

type fieldKey struct {
	owner reflect.Type
	name  string
}

var fieldIndexes sync.Map // from a fieldKey to its index, which is slow to find through embedded structs

// named is v.FieldByName.
func named(v reflect.Value, name string) reflect.Value {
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

// A Runtime is the private side of a goja runtime.
type Runtime struct {
	// Jobs is goja's own queue of promise jobs.
	Jobs *[]func()

	vm     *vm
	layout *layout
}

// Open takes rt's job queue away from it. goja runs its jobs when its call
// stack empties, so Open leaves a frame there that is never popped.
func Open(rt *goja.Runtime) (Runtime, error) {
	l, err := checked()
	if err != nil {
		return Runtime{}, err
	}
	r := Runtime{
		Jobs:   (*[]func())(unsafe.Add(unsafe.Pointer(rt), l.jobQueue)),
		vm:     *(**vm)(unsafe.Add(unsafe.Pointer(rt), l.vm)),
		layout: l,
	}
	r.vm.callStack = make([]context, 1, 16)
	return r, nil
}

// Depth is the height of the call stack: 0 when no script is running.
func (r Runtime) Depth() int { return len(r.vm.callStack) - 1 }

// A Frame is a place in compiled code. File is nil for native code.
type Frame struct {
	Function string
	File     *file.File
	Offset   int
}

func frameAt(p *program, pc int) Frame {
	if p == nil {
		return Frame{}
	}
	low, high := 0, len(p.srcMap)
	for low < high {
		if middle := (low + high) / 2; p.srcMap[middle].pc > pc {
			high = middle
		} else {
			low = middle + 1
		}
	}
	f := Frame{Function: p.funcName.String(), File: p.src}
	if len(p.srcMap) > 0 {
		f.Offset = p.srcMap[max(low-1, 0)].srcPos
	}
	return f
}

// Frames yields the script frames of the call stack, innermost first.
func (r Runtime) Frames(yield func(Frame) bool) {
	if r.vm.prg != nil && !yield(frameAt(r.vm.prg, r.vm.pc)) {
		return
	}
	for i := len(r.vm.callStack) - 1; i > 0; i-- {
		if c := &r.vm.callStack[i]; c.prg != nil && !yield(frameAt(c.prg, c.pc)) {
			return
		}
	}
}

// FrameOf converts a frame that goja captured.
func FrameOf(captured *goja.StackFrame) Frame {
	f := (*stackFrame)(unsafe.Pointer(captured))
	return frameAt(f.prg, f.pc)
}

// NativeCall returns the native function that a script is calling now, and its arguments.
func (r Runtime) NativeCall() (callee goja.Value, args []goja.Value) {
	if r.vm.prg != nil || r.vm.sb < 1 || r.vm.sb > r.vm.sp {
		return nil, nil
	}
	return r.vm.stack[r.vm.sb-1], r.vm.stack[r.vm.sb:r.vm.sp]
}

// An Instruction is the one that is running. Its File is nil inside a native function.
type Instruction struct {
	Frame
	// Name is goja's, such as "getProp". Key is the property that it names, if any.
	Name, Key string
	stack     []goja.Value
}

// Instruction returns the running instruction.
func (r Runtime) Instruction() Instruction {
	p, pc := r.vm.prg, r.vm.pc
	if p == nil || pc < 0 || pc >= len(p.code) {
		return Instruction{}
	}
	v := reflect.ValueOf((*goja.Program)(unsafe.Pointer(p))).Elem().Field(0).Index(pc).Elem()
	in := Instruction{Frame: frameAt(p, pc), Name: v.Type().Name(), stack: r.vm.stack[:min(r.vm.sp, len(r.vm.stack))]}
	if v.Kind() == reflect.String {
		in.Key = unistring.String(v.String()).String()
	}
	return in
}

// Operand returns the value n places below the top of the stack.
func (in Instruction) Operand(n int) goja.Value {
	if i := len(in.stack) - 1 - n; i >= 0 && in.stack[i] != nil {
		return in.stack[i]
	}
	return goja.Undefined()
}

// A Reaction is a job that passes a promise's result on.
type Reaction struct {
	Rejected bool
	Handled  bool  // a function will be called
	Await    Frame // the await that resumes, if it is one
	Context  any   // from goja.AsyncContextTracker.Grab
}

// Reaction describes one of goja's jobs. It reports false for the other kind,
// which calls a thenable's then. Both closures are at least as large as the
// mirror, and only a reaction's ends with the runtime.
func (r Runtime) Reaction(job func()) (Reaction, bool) {
	closure := closureOf(job)
	if closure.runtime != r.vm.r {
		return Reaction{}, false
	}
	in := closure.reaction
	out := Reaction{Rejected: in.typ != 0, Handled: in.handler != nil, Context: in.asyncCtx}
	if in.asyncRunner != nil {
		out.Await = frameAt(in.asyncRunner.prg, in.asyncRunner.pc-1)
	}
	return out, true
}

func closureOf(job func()) *reactionJob { return *(**reactionJob)(unsafe.Pointer(&job)) }

// SetResult changes the value of a fulfilled promise that no script holds.
func (r Runtime) SetResult(p *goja.Promise, value goja.Value) {
	*(*goja.Value)(unsafe.Add(unsafe.Pointer(p), r.layout.result)) = value
}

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
				if value, ok := constants[(*words)(raw[i].data).data]; ok {
					raw[i].data = unsafe.Pointer(&value)
				}
			case instruction.Kind() == reflect.Pointer:
				r.link(instruction.Elem(), constants)
			}
		}
	}
}

// A hidden value is kept with an object's #private fields, under a key that no
// class has. An ordinary object, of which there are many, is spared the map: its
// class is made to point at the copy of that name here.
type hidden struct {
	class [len(plainClass + hiddenMark)]byte
	value any
}

const plainClass, hiddenMark = "Object", "\xff\xfe"

func (r Runtime) plainClass(o *goja.Object) *string {
	if s := self(o); s.kind == r.layout.plain && *(*string)(s.data) == plainClass {
		return (*string)(s.data)
	}
	return nil
}

var hiddenKey byte

func (r Runtime) privateFields(o *goja.Object) *map[*byte]*hidden {
	s := self(o)
	if s.kind != r.layout.plain {
		for t := implementation(o).Type(); t != r.layout.base; t = t.Field(0).Type {
			if t.Kind() != reflect.Struct || t.NumField() == 0 {
				return nil
			}
		}
	}
	return (*map[*byte]*hidden)(unsafe.Add(s.data, r.layout.privateElements))
}

// Attach hangs value on o. It reports false for a dynamic object, which has no room.
func (r Runtime) Attach(o *goja.Object, value any) bool {
	h := &hidden{value: value}
	if class := r.plainClass(o); class != nil {
		copy(h.class[:], plainClass+hiddenMark)
		*class = unsafe.String(&h.class[0], len(plainClass))
		return true
	}
	fields := r.privateFields(o)
	if fields == nil {
		return false
	}
	if *fields == nil {
		*fields = map[*byte]*hidden{}
	}
	(*fields)[&hiddenKey] = h
	return true
}

// Attached returns what Attach hung on o, or nil.
func (r Runtime) Attached(o *goja.Object) any {
	if class := r.plainClass(o); class != nil {
		text := unsafe.StringData(*class)
		if text != r.layout.plainClass && unsafe.String(text, len(plainClass+hiddenMark)) == plainClass+hiddenMark {
			return (*hidden)(unsafe.Pointer(text)).value
		}
	} else if fields := r.privateFields(o); fields != nil {
		if h := (*fields)[&hiddenKey]; h != nil {
			return h.value
		}
	}
	return nil
}

// Kind is goja's name for o's implementation, such as "mapObject". Unlike a
// prototype or a tag, a script cannot change it.
func Kind(o *goja.Object) string { return implementation(o).Type().Name() }

// Native returns the two behaviours of a native function, to read or replace.
func (r Runtime) Native(o *goja.Object) (call *func(goja.FunctionCall) goja.Value, construct *func([]goja.Value, *goja.Object) *goja.Object) {
	v := implementation(o)
	return (*func(goja.FunctionCall) goja.Value)(unsafe.Pointer(named(v, "f").UnsafeAddr())),
		(*func([]goja.Value, *goja.Object) *goja.Object)(unsafe.Pointer(named(v, "construct").UnsafeAddr()))
}

// Definition returns where a function is written. File is nil for a native one.
func Definition(o *goja.Object) Frame {
	v := implementation(o)
	if Kind(o) == "boundFuncObject" {
		return Definition((*goja.Object)(named(v, "wrapped").UnsafePointer()))
	}
	prg := named(v, "prg")
	if !prg.IsValid() || prg.IsNil() {
		return Frame{}
	}
	f := frameAt((*program)(prg.UnsafePointer()), 0)
	if f.File != nil {
		// A function's text is a slice of its file's, so their addresses give its offset.
		whole, part := f.File.Source(), named(v, "src").String()
		at := uintptr(unsafe.Pointer(unsafe.StringData(part))) - uintptr(unsafe.Pointer(unsafe.StringData(whole)))
		if at < uintptr(len(whole)) && strings.HasPrefix(whole[at:], part) {
			f.Offset = int(at)
		}
	}
	return f
}

// ErrorStack returns the frames captured when the error o was made, and
// whether its stack property has yet to be formatted.
func ErrorStack(o *goja.Object) (frames []goja.StackFrame, fresh bool) {
	if Kind(o) != "errorObject" {
		return nil, false
	}
	v := implementation(o)
	return *(*[]goja.StackFrame)(unsafe.Pointer(named(v, "stack").UnsafeAddr())), !named(v, "stackPropAdded").Bool()
}

// OwnString returns o's own data property if it is a string. No getter or trap runs.
func OwnString(o *goja.Object, name string) string {
	values := named(implementation(o), "values")
	if !values.IsValid() || values.Kind() != reflect.Map {
		return ""
	}
	value := (*(*map[string]goja.Value)(unsafe.Pointer(values.UnsafeAddr())))[name]
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && v.Type().Elem().Name() == "valueProperty" {
		value = *(*goja.Value)(unsafe.Pointer(named(v.Elem(), "value").UnsafeAddr()))
	}
	if text, ok := value.(goja.String); ok {
		return text.String()
	}
	return ""
}

// Size is the length of an array, the size of a Map or a Set, or else the number of o's named properties. No script runs.
func Size(o *goja.Object) int {
	v := implementation(o)
	switch length := named(v, "length"); {
	case length.CanUint():
		return int(length.Uint())
	case length.CanInt():
		return int(length.Int())
	}
	if entries := named(v, "m"); entries.Kind() == reflect.Pointer && !entries.IsNil() {
		return int(named(entries.Elem(), "size").Int())
	}
	if names := named(v, "propNames"); names.IsValid() {
		return names.Len()
	}
	return 0
}

// Pattern returns the source of a regular expression, and whether it is sticky. No script runs.
func Pattern(regexp *goja.Object) (source string, sticky bool) {
	pattern := named(implementation(regexp), "pattern").Elem()
	return named(pattern, "src").String(), named(pattern, "sticky").Bool()
}

// Bookmark returns a function that puts a Map's or a Set's iterator back where
// it is now, and whether the iterator gives key and value pairs.
func Bookmark(iterator *goja.Object) (rewind func(), entries bool) {
	v := implementation(iterator)
	field := named(v, "iter")
	slot := reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
	saved := reflect.Zero(field.Type())
	if !slot.IsNil() {
		saved = reflect.New(field.Type().Elem())
		saved.Elem().Set(slot.Elem())
	}
	const keysAndValues = 2
	return func() { slot.Set(saved) }, named(v, "kind").Int() == keysAndValues
}
