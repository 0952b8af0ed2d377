package js

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
	"github.com/mattn/go-runewidth"
)

// A syntaxError is a fault at an offset of a unit's text.
type syntaxError struct {
	offset  int
	message string
}

// syntaxError turns a fault into an exception. No fault gives nil.
func (e *Engine) syntaxError(u *unit, fault *syntaxError) *Error {
	if fault == nil {
		return nil
	}
	text := u.file.Source()[:u.end]
	offset, message := explain(text, min(max(fault.offset, 0), len(text)), fault.message)
	return e.errorAt(u, offset, e.NewError("SyntaxError", message))
}

// errorAt places an error that no running code threw.
func (e *Engine) errorAt(u *unit, offset int, value *goja.Object) *Error {
	err := &Error{Value: value, Pos: position(u.file, offset), Excerpt: e.excerpt(u.file, offset), engine: e}
	Define(value, "stack", e.rt.ToValue(err.Message()+"\n    at "+withoutFolders(err.Pos).String()))
	e.Attach(value, err)
	return err
}

// lookalike returns the punctuation that a word processor or an input method turned into r.
func lookalike(r rune) (rune, bool) {
	if r >= '！' && r <= '～' {
		return r - '！' + '!', true
	}
	for plain, fancy := range map[rune]string{'"': "“”„「」", '\'': "‘’′", '.': "。", ',': "、", '[': "【", ']': "】", '<': "《", '>': "》", '-': "–—−", '`': "·"} {
		if strings.ContainsRune(fancy, r) {
			return plain, true
		}
	}
	return 0, false
}

// An unsupported is syntax that is named when the parser fails at it or just after it.
type unsupported struct {
	before, at *regexp.Regexp
	message    string
}

var unsupportedSyntax = sync.OnceValue(func() []unsupported {
	rule := func(before, at, message string) unsupported {
		return unsupported{regexp.MustCompile(before + `$`), regexp.MustCompile(`^` + at), message}
	}
	return []unsupported{
		rule(``, `import\s*\.`, "Cannot use 'import.meta' outside a module"),
		rule(``, `import\b`, "Cannot use import statement outside a module"),
		rule(``, `export\b`, "Unexpected token 'export': only a module's top level can export"),
		rule(`\bawait\s+`, ``, "await is only valid in async functions and the top level bodies of modules"),
		rule(``, `await\b`, "await is only valid in async functions and the top level bodies of modules"),
		rule(``, `@\w`, "Decorators are not supported"),
		rule(`\busing\s+`, `\w`, "'using' declarations are not supported"),
		rule(`([=(>]|return)\s*`, `<[A-Za-z>]`, "JSX is not supported: compile it to JavaScript first"),
		rule(`\b(let|const|var)\s+\w+\s*`, `:`, "Unexpected token ':'. Type annotations need a .ts file"),
	}
})

// explain improves on the parser's message, and may point at a better place.
func explain(text string, offset int, message string) (int, string) {
	if strings.Contains(message, "Invalid flags") || strings.Contains(message, "regular expression flags") {
		return offset, message + " (the flags d and v are not supported)"
	}
	r, _ := utf8.DecodeRuneInString(text[offset:])
	if plain, ok := lookalike(r); ok {
		return offset, fmt.Sprintf("Invalid or unexpected token %c (U+%04X): type a plain %c instead", r, r, plain)
	}
	if strings.HasPrefix(message, "Unexpected") || strings.HasPrefix(message, "Missing initializer") {
		before := text[max(offset-80, 0):offset]
		for _, syntax := range unsupportedSyntax() {
			if syntax.at.MatchString(text[offset:min(offset+80, len(text))]) && syntax.before.MatchString(before) {
				return offset, syntax.message
			}
		}
	}
	if message == "Unexpected token ILLEGAL" {
		message = "Invalid or unexpected token"
	}
	return offset, message
}

// excerpt returns the line that holds offset, and under it a caret.
func (e *Engine) excerpt(f *file.File, offset int) string {
	text := f.Source()
	offset = min(max(offset, 0), len(text))
	if original, ok := e.originals[f.Name()]; ok {
		pos := position(f, offset)
		text, offset = original, offsetOf(original, int(pos.Line), int(pos.Column))
	}
	return caret(text, offset)
}

func offsetOf(text string, line, column int) int {
	offset := 0
	for ; line > 1; line-- {
		offset += strings.IndexByte(text[offset:], '\n') + 1
	}
	for ; column > 1 && offset < len(text); column-- {
		_, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
	}
	return offset
}

// reach is how many bytes of a long line are shown on each side of the caret.
const reach = 120

func caret(text string, offset int) string {
	from, to := max(offset-reach, 0), min(offset+reach, len(text))
	before, after := text[from+lineStart(text[from:], offset-from):offset], text[offset:to]
	if end := strings.IndexAny(after, "\r\n"+filler); end >= 0 {
		after = after[:end]
	}
	tidy := func(s string) string { return strings.ToValidUTF8(strings.ReplaceAll(s, "\t", " "), "") }
	before, after = strings.TrimLeft(tidy(before), " "), strings.TrimRight(tidy(after), " ")
	if before+after == "" {
		return ""
	}
	// A condition of its own keeps the width from depending on the machine's locale.
	width := (&runewidth.Condition{}).StringWidth(before)
	return "    " + before + after + "\n    " + strings.Repeat(" ", width) + "^"
}
