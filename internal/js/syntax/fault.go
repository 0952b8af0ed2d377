package syntax

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/base/files"
)

// A Fault is a syntax error at an offset of a unit's text.
type Fault struct {
	Offset  int
	Message string
}

// Explain improves on the parser's message, and keeps the offset within the user's text.
func (u *Unit) Explain(fault *Fault) Fault {
	text := u.File.Source()[:u.End]
	offset := min(max(fault.Offset, 0), len(text))
	return Fault{offset, explain(text, offset, fault.Message)}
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

// MisplacedAwait is the message for an await outside async code.
const MisplacedAwait = "await is only valid in async functions and the top level bodies of modules"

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
		rule(`\bawait\s+`, ``, MisplacedAwait),
		rule(``, `await\b`, MisplacedAwait),
		rule(``, `@\w`, "Invalid or unexpected token. Decorators need a .ts file"),
		rule(`([=(>]|return)\s*`, `<[A-Za-z>]`, "JSX is read only in a .jsx or .tsx file"),
		rule(`\b(let|const|var)\s+\w+\s*`, `:`, "Unexpected token ':'. Type annotations need a .ts file"),
	}
})

func explain(text string, offset int, message string) string {
	r, _ := utf8.DecodeRuneInString(text[offset:])
	if plain, ok := lookalike(r); ok {
		return fmt.Sprintf("Invalid or unexpected token %c (U+%04X): type a plain %c instead", r, r, plain)
	}
	if unicode.In(r, unicode.Cf, unicode.Cc) && !unicode.IsSpace(r) {
		return fmt.Sprintf("Invalid or unexpected token: delete the invisible character U+%04X", r)
	}
	if files.HasFence(text) && !strings.Contains(text, "/*") {
		return message + ". The file has a Markdown fence: keep only the code inside it"
	}
	if strings.HasPrefix(message, "Unexpected") || strings.HasPrefix(message, "Missing initializer") {
		before := text[max(offset-80, 0):offset]
		for _, syntax := range unsupportedSyntax() {
			if syntax.at.MatchString(text[offset:min(offset+80, len(text))]) && syntax.before.MatchString(before) {
				return syntax.message
			}
		}
	}
	switch message {
	case "Unexpected token ILLEGAL":
		return "Invalid or unexpected token"
	case "Unexpected identifier":
		return message + " '" + NameAt(text[offset:], "") + "'"
	}
	return message
}
