package js

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/trace"
)

// An Error is an exception that reached the host, or a script that does not compile.
type Error struct {
	// Value is what was thrown.
	Value goja.Value
	// Pos is where, in the user's file.
	Pos trace.Position
	// Excerpt is the line at Pos, with a caret under it on a second line.
	Excerpt string

	engine *Engine
	frames []goja.StackFrame
	thrown *goja.Exception // nil if the value was never thrown
}

// Error returns the position and the message.
func (err *Error) Error() string {
	if err.Pos.File == "" {
		return err.Message()
	}
	return fmt.Sprintf("%s: %s", err.Pos, err.Message())
}

// Message returns the value as a string: "TypeError: x is not a function".
func (err *Error) Message() string { return err.engine.text(err.Value) }

// Stack returns the call stack in V8's format, a line for each call, each starting with a newline.
func (err *Error) Stack() string {
	if stack := formatFrames(err.frames, defaultStackLimit, false); stack != "" || err.Pos.File == "" {
		return stack
	}
	return "\n    at " + err.Pos.String()
}

// Report returns all that a user is told, to follow the word "Uncaught":
// the message, the stack and the excerpt.
func (err *Error) Report() string {
	report := err.Message() + err.Stack()
	if err.Excerpt != "" {
		report += "\n\n" + err.Excerpt
	}
	return report
}

// Throw throws the exception again, from a native function.
func (err *Error) Throw() {
	if err.thrown != nil {
		panic(err.thrown)
	}
	panic(err.Value)
}

// ErrorOf describes a value as if it had been thrown: where it was made if it is an error, and otherwise here.
func (e *Engine) ErrorOf(value goja.Value) *Error {
	return e.newError(value, e.rt.CaptureCallStack(defaultStackLimit, nil))
}

func (e *Engine) errorFrom(thrown *goja.Exception) *Error {
	err := e.newError(thrown.Value(), thrown.Stack())
	err.thrown = thrown
	return err
}

func (e *Engine) newError(value goja.Value, frames []goja.StackFrame) *Error {
	if known, ok := e.Attached(value).(*Error); ok {
		return known // a syntax error, which has no frames to tell its place
	}
	if o, ok := value.(*goja.Object); ok {
		if own, _ := inside.ErrorStack(o); len(own) > 0 {
			frames = own
		}
	}
	err := &Error{Value: value, engine: e, frames: frames}
	for i := range frames {
		f := inside.FrameOf(&frames[i])
		if !f.IsUsers() {
			continue
		}
		// The user's own call says more than the line in a library that threw.
		pos := e.places.of(f)
		if err.Pos.File == "" || !trace.InLibrary(pos.File) {
			err.Pos, err.Excerpt = pos, e.excerpt(f.File, f.Offset)
		}
		if !trace.InLibrary(pos.File) {
			break
		}
	}
	return err
}

func (e *Engine) syntaxError(u *syntax.Unit, fault *syntax.Fault) *Error {
	explained := u.Explain(fault)
	return e.errorAt(u, explained.Offset, e.NewError("SyntaxError", explained.Message))
}

// errorAt places an error that no running code threw.
func (e *Engine) errorAt(u *syntax.Unit, offset int, value *goja.Object) *Error {
	err := &Error{Value: value, Pos: syntax.Position(u.File, offset), Excerpt: e.excerpt(u.File, offset), engine: e}
	Define(value, "stack", e.rt.ToValue(err.Message()+"\n    at "+withoutFolders(err.Pos).String()))
	e.Attach(value, err)
	return err
}

func (e *Engine) excerpt(f *file.File, offset int) string {
	return syntax.Excerpt(f, offset, e.originals)
}

// text is String(value), for a value that may refuse.
func (e *Engine) text(value goja.Value) (text string) {
	if symbol, ok := value.(*goja.Symbol); ok {
		return "Symbol(" + symbol.String() + ")"
	}
	if e.rt.Try(func() { text = value.String() }) != nil {
		return "[object Object]"
	}
	return text
}

const defaultStackLimit = 10

// withoutFolders keeps the folders of this machine from a script, which could paint them into a screenshot.
func withoutFolders(pos trace.Position) trace.Position {
	if pos.File != "" && !filepath.IsLocal(pos.File) {
		pos.File = filepath.Base(pos.File)
	}
	return pos
}

// formatFrames gives a person only the first of a run of frames in one library. A script gets them all.
func formatFrames(frames []goja.StackFrame, most int, forScript bool) string {
	var stack strings.Builder
	library, folded := "", 0
	endFold := func() {
		if folded > 0 {
			fmt.Fprintf(&stack, "\n    ... %d more in %s", folded, library)
		}
	}
	for i := 0; i < len(frames) && most > 0; i++ {
		f := inside.FrameOf(&frames[i])
		if !f.IsUsers() {
			continue
		}
		pos := syntax.Position(f.File, f.Offset)
		if !forScript && library != "" && trace.Library(pos.File) == library {
			folded++
			continue
		}
		endFold()
		most, library, folded = most-1, trace.Library(pos.File), 0
		if forScript {
			pos = withoutFolders(pos)
		}
		if f.Function == "" {
			fmt.Fprintf(&stack, "\n    at %s", pos)
		} else {
			fmt.Fprintf(&stack, "\n    at %s (%s)", f.Function, pos)
		}
	}
	endFold()
	return stack.String()
}

// FormatStack gives an error's stack property V8's format, if it has yet to be read.
func (e *Engine) FormatStack(value goja.Value) {
	if o, ok := value.(*goja.Object); ok {
		if frames, fresh := inside.ErrorStack(o); fresh {
			e.setStack(o, frames)
		}
	}
}

func (e *Engine) setStack(o *goja.Object, frames []goja.StackFrame) {
	most := defaultStackLimit
	if constructor, ok := e.rt.Get("Error").(*goja.Object); ok {
		if limit := constructor.Get("stackTraceLimit"); limit != nil {
			most = int(limit.ToInteger())
		}
	}
	Define(o, "stack", goja.Undefined()) // first, in case the name's or the message's getter reads it
	part := func(name, otherwise string) string {
		if v := o.Get(name); v != nil && !goja.IsUndefined(v) {
			return e.text(v)
		}
		return otherwise
	}
	name, message := part("name", "Error"), part("message", "")
	head := cmp.Or(name, message)
	if name != "" && message != "" {
		head = name + ": " + message
	}
	Define(o, "stack", e.rt.ToValue(head+formatFrames(frames, most, true)))
	e.prepareStack(o)
}
