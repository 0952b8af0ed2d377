package inside

import (
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// EvalFile is goja's name for the file of code that eval runs.
const EvalFile = "<eval>"

// Depth is the height of the call stack: 0 when no script is running.
func (r Runtime) Depth() int { return len(r.vm.callStack) - 1 }

// A Frame is a place in compiled code. File is nil for native code.
type Frame struct {
	Function string
	File     *file.File
	Offset   int
}

// IsUsers tells the user's files from eval's code, from native code and from the engine's own, which has no file name.
func (f Frame) IsUsers() bool {
	return f.File != nil && f.File.Name() != "" && f.File.Name() != EvalFile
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

// ErrorStack returns the frames captured when the error o was made, and
// whether its stack property has yet to be formatted.
func ErrorStack(o *goja.Object) (frames []goja.StackFrame, fresh bool) {
	if class.Of(o) != class.Error {
		return nil, false
	}
	v := mirror.Implementation(o)
	return *mirror.At[[]goja.StackFrame](v, "stack"), !*mirror.At[bool](v, "stackPropAdded")
}
