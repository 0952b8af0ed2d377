package js

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
)

// reword gives the commonest errors V8's wording, which is what people know and
// search for. goja makes each one through its constructor, at a moment when the
// failed instruction and its operands can still be seen.
func (e *Engine) reword(constructor *goja.Object) {
	_, construct := e.vm.Native(constructor)
	original := *construct
	*construct = func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		if len(args) == 1 && args[0] != nil && goja.IsString(args[0]) {
			if message := v8Message(args[0].String(), e.vm.Instruction()); message != "" {
				args = []goja.Value{e.rt.ToValue(message)}
			}
		}
		return original(args, newTarget)
	}
}

// v8Message returns "" for a message that is to stay as it is.
func v8Message(message string, in inside.Instruction) string {
	if in.File == nil {
		return ""
	}
	says := func(prefix string) bool { return strings.HasPrefix(message, prefix) }
	does := func(name string) bool { return strings.HasPrefix(strings.TrimPrefix(in.Name, "_"), name) }
	text := in.File.Source()
	offset := min(max(in.Offset, 0), len(text))
	switch {
	case says("Cannot read property '") && strings.Contains(message[len("Cannot read property '"):], "' of ") && (does("getProp") || does("getElem")):
		key, object := message[len("Cannot read property '"):strings.LastIndex(message, "' of ")], in.Operand(0)
		if does("getElem") {
			object = in.Operand(1)
		}
		return fmt.Sprintf("Cannot read properties of %s (reading '%s')", nullOrUndefined(object), key)
	case says("Cannot convert undefined or null") && does("setProp"):
		return fmt.Sprintf("Cannot set properties of %s (setting '%s')", nullOrUndefined(in.Operand(1)), in.Key)
	case says("Cannot convert undefined or null") && does("setElem") && (goja.IsString(in.Operand(1)) || goja.IsNumber(in.Operand(1))):
		return fmt.Sprintf("Cannot set properties of %s (setting '%s')", nullOrUndefined(in.Operand(2)), in.Operand(1))
	case does("call") && (says("Object has no member") || says("Value is not an object") || says("Not a function")):
		return calleeBefore(text[:offset]) + " is not a function"
	case does("new") && (says("Value is not a constructor") || says("Value is not an object")) && strings.HasPrefix(text[offset:], "new "):
		if name := nameAt(text[offset+len("new "):], "."); name != "" {
			return name + " is not a constructor"
		}
	case says("Value is not object coercible") && does("checkObjectCoercible"):
		return fmt.Sprintf("Cannot destructure '%s' as it is %[1]s.", nullOrUndefined(in.Operand(0)))
	case says("Cannot access a variable before") && does("load") && nameAt(text[offset:], "") != "":
		return fmt.Sprintf("Cannot access '%s' before initialization", nameAt(text[offset:], ""))
	}
	return ""
}

func nullOrUndefined(v goja.Value) string {
	if goja.IsNull(v) {
		return "null"
	}
	return "undefined"
}

func isNamePart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '$' || r == '#'
}

// nameAt returns the name that text starts with, which may also hold the given characters.
func nameAt(text, also string) string {
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return isNamePart(r) || strings.ContainsRune(also, r) })
	return text[:len(text)-len(rest)]
}

// calleeBefore returns the expression that text ends with, shortened as V8 does: "a.b(...).c".
func calleeBefore(text string) (callee string) {
	const longest = 2000
	text = strings.TrimRightFunc(text[max(len(text)-longest, 0):], unicode.IsSpace)
	for text != "" {
		r, size := utf8.DecodeLastRuneInString(text)
		switch {
		case isNamePart(r), r == '.' && !strings.HasSuffix(text, "..."), r == '?' && strings.HasPrefix(callee, "."):
			callee = string(r) + callee
		case unicode.IsSpace(r) && strings.HasPrefix(callee, "."):
		case (r == ')' || r == ']') && nameAt(callee, "") == "":
			open := openingBracket(text)
			group := text[open:]
			if r == ')' {
				group = "(...)"
			}
			callee, size = group+callee, len(text)-open
		default:
			text = ""
			continue
		}
		text = text[:len(text)-size]
	}
	if nameAt(callee, "[") == "" {
		return "(intermediate value)" + strings.TrimPrefix(callee, "(...)")
	}
	return callee
}

// openingBracket returns the offset of the bracket that text's last one closes.
func openingBracket(text string) int {
	depth := 0
	for i := len(text) - 1; i > 0; i-- {
		switch text[i] {
		case ')', ']':
			depth++
		case '(', '[':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return 0
}
