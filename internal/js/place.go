package js

import (
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/trace"
)

// places remembers positions, since finding one in a minified file means counting along a very long line.
type places map[place]trace.Position

type place struct {
	file   *file.File
	offset int
}

func (p *places) of(f inside.Frame) trace.Position {
	pos, known := (*p)[place{f.File, f.Offset}]
	if !known {
		const most = 1 << 16 // a loop may make any number of scripts
		if *p == nil || len(*p) == most {
			*p = places{}
		}
		pos = syntax.Position(f.File, f.Offset)
		(*p)[place{f.File, f.Offset}] = pos
	}
	return pos
}

// Here returns the position of the running script, or none if the stack is empty.
// What a library does for the user's code counts as that code's doing.
func (e *Engine) Here() (innermost trace.Position) {
	for f := range e.vm.Frames {
		if !f.IsUsers() {
			continue
		}
		pos := e.places.of(f)
		if !trace.InLibrary(pos.File) {
			return pos
		}
		if innermost.File == "" {
			innermost = pos
		}
	}
	return innermost
}
