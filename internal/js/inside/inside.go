// Package inside reaches the private parts of goja that an event loop has to
// own or see: the job queue, the call stack and the compiled code. With the
// packages below it, it holds all such access, and all of frameloop's use of unsafe.
//
// A program may link another goja, or be built by another compiler, so nothing here is
// taken on trust. The first [Open] compares goja's types with the mirrors in
// layout.go, and then tries what types cannot show, in proof.go. Any difference is
// an error. A new reach needs a claim there.
package inside

import (
	"sync"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// A Runtime is the private side of a goja runtime.
type Runtime struct {
	// Jobs is goja's own queue of promise jobs.
	Jobs *[]func()

	vm     *vm
	layout *layout
}

var proven = sync.OnceValues(func() (*layout, error) { return prove(mirror.Certain()) })

func prove(knownSource bool) (l *layout, err error) {
	err = mirror.Check(func() {
		rt := goja.New()
		l = measure(rt)
		r := l.open(rt)
		r.tryAdoption()
		if r.tryClosures(); !knownSource {
			r.try()
		}
	})
	return l, err
}

// Open takes rt's job queue away from it. Nothing else in this package may be used until one call has succeeded.
func Open(rt *goja.Runtime) (Runtime, error) {
	l, err := proven()
	if err != nil {
		return Runtime{}, err
	}
	return l.open(rt), nil
}

func (l *layout) open(rt *goja.Runtime) Runtime {
	r := Runtime{
		Jobs:   (*[]func())(unsafe.Add(unsafe.Pointer(rt), l.jobQueue)),
		vm:     *(**vm)(unsafe.Add(unsafe.Pointer(rt), l.vm)),
		layout: l,
	}
	// goja runs its jobs when its call stack empties, so this frame is never popped.
	r.vm.callStack = make([]context, 1, 16)
	return r
}
