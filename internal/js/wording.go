package js

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/js/syntax"
)

// reword gives the commonest errors V8's wording, which is what people know and search for.
func (e *Engine) reword(constructor *goja.Object) {
	inside.AroundNew(constructor, func(args []goja.Value, newTarget *goja.Object, original inside.Construct) *goja.Object {
		if len(args) == 1 && args[0] != nil && goja.IsString(args[0]) {
			if message := cmp.Or(e.v8Message(e.vm.Failure(args[0].String())), plainV8Message(args[0].String())); message != "" {
				args = []goja.Value{e.rt.ToValue(message)}
			}
		}
		return original(args, newTarget)
	})
}

// v8Message returns "" for a message that is to stay as it is.
func (e *Engine) v8Message(f inside.Failure) string {
	switch f.Mistake {
	case inside.OtherMistake:
		return ""
	case inside.NotIterable:
		return e.notIterable(f)
	case inside.DestructuringOfNothing:
		return e.notDestructurable(f)
	case inside.NotACallback:
		return e.describe(f.Value) + " is not a function"
	case inside.NotAResolver:
		return "Promise resolver " + e.brief(f.Value) + " is not a function"
	case inside.NotSearchable:
		return fmt.Sprintf("Cannot use 'in' operator to search for '%s' in %s", f.Key, e.brief(f.Value))
	case inside.ClassWithoutNew:
		name, _ := e.Describe(f.Value)
		return fmt.Sprintf("Class constructor %s cannot be invoked without 'new'", name)
	}
	text := f.File.Source()
	offset := min(max(f.Offset, 0), len(text))
	nothing := "undefined"
	if f.Null {
		nothing = "null"
	}
	switch f.Mistake {
	case inside.ReadOfNothing:
		return fmt.Sprintf("Cannot read properties of %s (reading '%s')", nothing, f.Key)
	case inside.WriteToNothing:
		return fmt.Sprintf("Cannot set properties of %s (setting '%s')", nothing, f.Key)
	case inside.NotAFunction:
		return syntax.CalleeBefore(text[:offset]) + " is not a function"
	case inside.NotAConstructor:
		if callee, ok := strings.CutPrefix(text[offset:], "new "); ok && syntax.NameAt(callee, ".") != "" {
			return syntax.NameAt(callee, ".") + " is not a constructor"
		}
	case inside.NotInitialized:
		if name := syntax.NameAt(text[offset:], ""); name != "" {
			return fmt.Sprintf("Cannot access '%s' before initialization", name)
		}
	}
	return ""
}

// plainV8Message is for the messages that need nothing but themselves to be put in V8's words.
func plainV8Message(message string) string {
	switch message {
	case "Promise self-resolution":
		return "Chaining cycle detected for promise #<Promise>"
	case "Constructor Promise requires 'new'":
		return "Promise constructor cannot be invoked without 'new'"
	case "No initial value":
		return "Reduce of empty array with no initial value"
	case "Illegal generator state":
		return "Generator is already running"
	case "Must call super constructor in derived class before accessing 'this'":
		return message + " or returning from derived constructor"
	}
	if strings.HasPrefix(message, "Could not convert &{") { // the rest is addresses, which differ from run to run
		return "Cannot convert object to primitive value"
	}
	return ""
}

// quote returns the innermost operand that f happened in, or "".
func (e *Engine) quote(f inside.Failure) string {
	found := rewrite.Operand{To: math.MaxInt}
	for _, operand := range e.scripts[f.File].operands {
		if operand.Use == f.Use && operand.From <= f.Offset && f.Offset < operand.To && operand.To-operand.From < found.To-found.From {
			found = operand
		}
	}
	return found.Text
}

// describe names a value by its type, as V8 does where it has no expression to quote.
func (e *Engine) describe(value goja.Value) string {
	kind := e.Invoke(e.builtin("reflect").Get("typeOf"), nil, value).String()
	switch {
	case kind == "number", kind == "boolean", goja.IsNull(value):
		return kind + " " + value.String()
	case kind == "string":
		return `string "` + value.String() + `"`
	}
	return kind
}

// brief shows a primitive, and of an object only whether it is a promise.
func (e *Engine) brief(value goja.Value) string {
	if o, ok := value.(*goja.Object); ok {
		if class.Of(o) == class.Promise {
			return "#<Promise>"
		}
		return "#<Object>"
	}
	return e.text(value)
}

func (e *Engine) notIterable(f inside.Failure) string {
	quoted := e.quote(f)
	callee := strings.ReplaceAll(quoted, "(...)", "")
	isCall := strings.HasSuffix(quoted, "(...)")
	switch {
	case f.Use == inside.InAsyncLoop && IsNullish(f.Value):
		return fmt.Sprintf("Cannot read properties of %s (reading 'Symbol(Symbol.asyncIterator)')", f.Value)
	case f.Use == inside.InAsyncLoop && isCall:
		return quoted + " is not a function or its return value is not async iterable"
	case f.Use == inside.InAsyncLoop:
		return cmp.Or(quoted, e.describe(f.Value)) + " is not async iterable"
	case f.Use == inside.InCall && !IsNullish(f.Value):
		return "Spread syntax requires ...iterable[Symbol.iterator] to be a function"
	case f.Use == inside.InCall && quoted != "":
		return fmt.Sprintf("%s is not iterable (cannot read property %s)", quoted, f.Value)
	case f.Use == inside.InLoopPattern:
		return ".for is not iterable"
	case isCall:
		return callee + " is not a function or its return value is not iterable"
	case quoted == "", strings.Contains(quoted, "?"), f.Use == inside.InPattern && strings.ContainsAny(quoted, ".["):
		return e.describe(f.Value) + " is not iterable (cannot read property Symbol(Symbol.iterator))"
	}
	return callee + " is not iterable"
}

func (e *Engine) notDestructurable(f inside.Failure) string {
	quoted := cmp.Or(e.quote(f), e.describe(f.Value))
	switch {
	case f.Use == inside.InLoopPattern:
		quoted = ".for"
	case f.Use == inside.InNestedPattern && f.Key != "":
		return fmt.Sprintf("Cannot read properties of %s (reading '%s')", f.Value, f.Key)
	}
	if f.Key == "" {
		return fmt.Sprintf("Cannot destructure '%s' as it is %s.", quoted, f.Value)
	}
	return fmt.Sprintf("Cannot destructure property '%s' of '%s' as it is %s.", f.Key, quoted, f.Value)
}

// rewordJSON makes JSON.parse say what V8 would of a text that it refuses.
func (e *Engine) rewordJSON(parse *goja.Object) {
	inside.Around(parse, func(call goja.FunctionCall, original inside.Call) (result goja.Value) {
		text := e.toString(call.Argument(0))
		call.Arguments = []goja.Value{text, call.Argument(1)}
		thrown := e.Try(func() { result = original(call) })
		if thrown == nil {
			return result
		}
		if message := syntax.ExplainJSON(text.String()); message != "" {
			panic(e.NewError("SyntaxError", message))
		}
		thrown.Throw() // the reviver's
		return nil
	})
}
