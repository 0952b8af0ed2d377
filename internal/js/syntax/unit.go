// Package syntax turns a script's text into goja's syntax tree, and an offset back into
// a place in the user's file. It reads what goja's parser cannot: TypeScript, imports, exports and "using".
package syntax

import (
	"errors"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/go-sourcemap/sourcemap"

	_ "github.com/frameloop/frameloop/internal/js/inside" // so that an old goja fails to build there, with a clear error
	"github.com/frameloop/frameloop/internal/js/transpile"
	"github.com/frameloop/frameloop/trace"
)

// Source is the text of a script. The host emits its file's [trace.Source] event.
type Source struct {
	Text string
	// Pos is where Text starts. Line and Column are 0 for a whole file.
	Pos trace.Position
	// URL is what import() resolves against.
	URL string
	// Settings say how to translate Text, and Map leads from it back to what the user wrote.
	Settings transpile.Settings
	Map      *Map

	helpers int // the length of the code that translation put before the user's
}

// A Key is the same for sources that make the same unit, once they are translated.
type Key struct {
	text, url string
	pos       trace.Position
	positions *sourcemap.Consumer
	helpers   int
}

// Key returns the source's.
func (s Source) Key() Key {
	k := Key{text: s.Text, url: s.URL, pos: s.Pos, helpers: s.helpers}
	if s.Map != nil {
		k.positions = s.Map.positions
	}
	return k
}

// filler stands in a file's text for code that the user did not write. Columns do not count it.
const filler = "\x00"

// A Unit is a source on its way to being compiled. The text to parse and the
// text to show have the same length, so an offset in one is an offset in the other.
type Unit struct {
	File *file.File
	URL  string
	// Start and End are the offsets of the user's text.
	Start, End int
	// Helpers is where the code ends that runs TypeScript's decorators, or 0. The user did not write it.
	Helpers int
	// Tree is nil until the unit has parsed.
	Tree *ast.Program

	parsed string
}

// NewUnit places code, which is source's text with some of it masked, between prefix and suffix.
func NewUnit(source Source, prefix, code, suffix string) *Unit {
	// Blank lines and spaces put an inline script where it is in its page.
	lead := strings.Repeat("\n", max(int(source.Pos.Line)-1, 0)) + strings.Repeat(" ", max(int(source.Pos.Column)-1, 0))
	shown := strings.Repeat(filler, len(prefix)) + lead + source.Text
	name := source.Pos.File
	if name == "" {
		name = "<anonymous>"
	}
	u := &Unit{
		URL: source.URL, Start: len(prefix) + len(lead),
		parsed: prefix + lead + withoutShebang(code) + suffix,
		File:   file.NewFile(name, shown+strings.Repeat(filler, len(suffix)), 1),
		End:    len(shown),
	}
	if source.helpers > 0 {
		u.Helpers = u.Start + source.helpers
	}
	if source.Map != nil {
		u.File.SetSourceMap(source.Map.positions)
	}
	return u
}

func withoutShebang(code string) string {
	if strings.HasPrefix(code, "#!") {
		return "//" + code[2:]
	}
	return code
}

// LibraryUnit returns a unit for code of frameloop's own, which has no file name.
func LibraryUnit(text string) *Unit {
	return &Unit{parsed: text, File: file.NewFile("", text, 1), End: len(text)}
}

// Parse makes the tree.
func (u *Unit) Parse() *Fault {
	// Without this option a sourceMappingURL comment makes the parser read any file.
	tree, err := parser.ParseFile(nil, "", u.parsed, 0, parser.WithDisableSourceMaps)
	if list := (parser.ErrorList{}); errors.As(err, &list) {
		if list[0].Offset >= u.End {
			return &Fault{u.End, "Unexpected end of input"}
		}
		return &Fault{list[0].Offset, list[0].Message}
	}
	u.Tree, tree.File = tree, u.File
	return nil
}

// Release lets go of what only the compiler needs.
func (u *Unit) Release() { u.Tree, u.parsed = nil, "" }

// ParseClassic parses code that is not a module. It may still use import().
func ParseClassic(source Source, prefix, suffix string) (*Unit, *Fault) {
	u := NewUnit(source, prefix, source.Text, suffix)
	fault := u.Parse()
	if fault != nil && (strings.Contains(source.Text, "import") || strings.Contains(source.Text, "using")) {
		code, list := []byte(source.Text), Scan(source.Text)
		maskImportExpressions(code, list, false)
		maskUsing(code, list)
		u = NewUnit(source, prefix, string(code), suffix)
		fault = u.Parse()
	}
	return u, fault
}

// Function returns the function expression that wraps the user's text. It passes on the fault of the parsing, if any.
func (u *Unit) Function(fault *Fault) (*ast.FunctionLiteral, *Fault) {
	if fault != nil {
		return nil, fault
	}
	if s, ok := u.Tree.Body[0].(*ast.ExpressionStatement); ok && len(u.Tree.Body) == 1 {
		if f, ok := s.Expression.(*ast.FunctionLiteral); ok {
			return f, nil
		}
	}
	return nil, &Fault{u.End, "Unexpected token }"} // the text closed the function early
}
