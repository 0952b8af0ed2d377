package inside

import (
	"reflect"
	"runtime"
	"strings"
	"unsafe"

	"github.com/dop251/goja"
)

// A Reaction is a job that passes a promise's result on.
type Reaction struct {
	Rejected bool
	Handled  bool  // a function will be called
	Await    Frame // the await that resumes, if it is one
	Context  any   // from goja.AsyncContextTracker.Grab
}

// Reaction describes one of goja's jobs. It reports false for the other kind, which calls a thenable's then.
func (r Runtime) Reaction(job func()) (Reaction, bool) {
	if !isReaction(job) {
		return Reaction{}, false
	}
	in := reactionOf(job)
	out := Reaction{Rejected: in.typ != 0, Handled: in.handler != nil, Context: in.asyncCtx}
	if in.asyncRunner != nil {
		suspended := &in.asyncRunner.gen.ctx
		out.Await = frameAt(suspended.prg, suspended.pc-1)
	}
	return out, true
}

// isReaction goes by the name of the job's code, of which the compiler makes a copy wherever it inlines.
func isReaction(job func()) bool {
	return strings.Contains(runtime.FuncForPC(reflect.ValueOf(job).Pointer()).Name(), ".newPromiseReactionJob.func")
}

// reactionOf reads the first variable that a reaction's job has captured. The order of
// those is the compiler's choice, so [Runtime.tryClosures] proves it.
func reactionOf(job func()) *reaction { return (*closure[*reaction])(closureOf(job)).first }

type closure[T any] struct {
	_     uintptr // its code
	first T
}

func closureOf(job func()) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&job)) }

// A JobID tells one job from all the others.
type JobID struct{ closure unsafe.Pointer }

// IDOf returns a job's identity.
func IDOf(job func()) JobID { return JobID{closureOf(job)} }

// SetResult changes the value of a fulfilled promise that no script holds.
func (r Runtime) SetResult(p *goja.Promise, value goja.Value) {
	*(*goja.Value)(unsafe.Add(unsafe.Pointer(p), r.layout.result)) = value
}
