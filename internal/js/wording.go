package js

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
)

// reword gives the commonest errors V8's wording, which is what people know and search for.
func (e *Engine) reword(constructor *goja.Object) {
	inside.AroundNew(constructor, func(args []goja.Value, newTarget *goja.Object, original inside.Construct) *goja.Object {
		if len(args) == 1 && args[0] != nil && goja.IsString(args[0]) {
			if message := v8Message(e.vm.Failure(args[0].String())); message != "" {
				args = []goja.Value{e.rt.ToValue(message)}
			}
		}
		return original(args, newTarget)
	})
}

// v8Message returns "" for a message that is to stay as it is.
func v8Message(f inside.Failure) string {
	if f.Mistake == inside.OtherMistake {
		return ""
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
	case inside.DestructuringOfNothing:
		return fmt.Sprintf("Cannot destructure '%s' as it is %[1]s.", nothing)
	case inside.NotAFunction:
		return calleeBefore(text[:offset]) + " is not a function"
	case inside.NotAConstructor:
		if callee, ok := strings.CutPrefix(text[offset:], "new "); ok && nameAt(callee, ".") != "" {
			return nameAt(callee, ".") + " is not a constructor"
		}
	case inside.NotInitialized:
		if name := nameAt(text[offset:], ""); name != "" {
			return fmt.Sprintf("Cannot access '%s' before initialization", name)
		}
	}
	return ""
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
