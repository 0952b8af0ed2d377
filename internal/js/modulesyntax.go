package js

import (
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
	lexer "github.com/tdewolff/parse/v2/js"
)

// goja's parser has no import or export declarations. They are read here, and
// blanked out of the text, which leaves the body of an ordinary function.

// A request is a module that another one names.
type request struct {
	specifier string
	json      bool
	offset    int
	module    *Module
}

// A link is a name that comes from another module. An empty name is its namespace.
type link struct {
	from   *request
	name   string
	offset int
}

// An entry is one imported or exported name. An export with no link is of the variable local.
type entry struct {
	name, local string
	link
}

// declarations is what a module imports and exports.
type declarations struct {
	requests         []*request
	imports, exports []entry
	stars            []*request
	// exported holds the offsets of the declarations that had "export" before them.
	exported map[int]bool
}

// defaultMask names the variable of "export default" until the tree has been parsed.
const defaultMask = "$d_"

type moduleParser struct {
	declarations
	code  []byte
	list  lexemes
	next  int
	fault *syntaxError
}

// readDeclarations returns a module's declarations, and its code without them.
func readDeclarations(code string) (declarations, string, *syntaxError) {
	p := &moduleParser{code: []byte(code), list: scan(code)}
	p.exported = map[int]bool{}
	maskImportExpressions(p.code, p.list, true)
	for p.next < len(p.list) && p.fault == nil {
		switch l := p.take(); {
		case l.depth > 0:
		case l.is("import") && !p.peek().is("(") && !p.peek().is("."):
			p.importDeclaration()
			p.replace(l, ";")
		case l.is("export"):
			p.replace(l, ";"+p.exportDeclaration())
		}
	}
	return p.declarations, string(p.code), p.fault
}

func (p *moduleParser) peek() lexeme { return p.list.at(p.next) }

func (p *moduleParser) take() lexeme {
	if p.next >= len(p.list) {
		p.fail(lexeme{})
		return lexeme{}
	}
	p.next++
	return p.list[p.next-1]
}

func (p *moduleParser) accept(text string) bool {
	if !p.peek().is(text) {
		return false
	}
	p.next++
	return true
}

func (p *moduleParser) expect(text string) {
	if !p.accept(text) {
		p.fail(p.peek())
	}
}

func (p *moduleParser) fail(l lexeme) {
	switch {
	case p.fault != nil:
	case l.text == "": // the end, or a character that is no token
		rest := string(p.code[p.list[len(p.list)-1].end():])
		p.fault = &syntaxError{len(p.code) - len(strings.TrimLeft(rest, " \t\r\n")), "Unexpected end of input"}
	default:
		p.fault = &syntaxError{l.offset, "Unexpected token '" + l.text + "'"}
	}
}

// replace overwrites all from first to the lexeme that was taken last.
func (p *moduleParser) replace(first lexeme, with string) {
	span := p.code[first.offset:p.list[p.next-1].end()]
	copy(span, with+strings.Repeat(" ", len(span)))
}

func isQuoted(l lexeme) bool { return strings.HasPrefix(l.text, `"`) || strings.HasPrefix(l.text, "'") }

// name reads an identifier, or a string that stands for one.
func (p *moduleParser) name() string {
	l := p.take()
	if isQuoted(l) {
		inner := l.text[1 : len(l.text)-1]
		if text, err := strconv.Unquote(`"` + inner + `"`); err == nil {
			return text
		}
		return inner
	}
	if !lexer.IsIdentifierStart([]byte(l.text)) {
		p.fail(l)
	}
	return l.text
}

// names reads "a, b as c }". In each entry, link.name is the name before "as".
func (p *moduleParser) names() []entry {
	var list []entry
	for p.fault == nil && !p.accept("}") {
		e := entry{link: link{offset: p.peek().offset}}
		e.link.name = p.name()
		if e.name = e.link.name; p.accept("as") {
			e.name = p.name()
		}
		if list = append(list, e); !p.peek().is("}") {
			p.expect(",")
		}
	}
	return list
}

// from reads a specifier and its attributes, and links the entries to it.
func (p *moduleParser) from(entries []entry) *request {
	if !isQuoted(p.peek()) {
		p.fail(p.peek())
	}
	r := &request{offset: p.peek().offset}
	r.specifier = p.name()
	if p.accept("with") {
		p.expect("{")
		for p.fault == nil && !p.accept("}") {
			key, at := p.name(), p.peek().offset
			p.expect(":")
			if r.json = key == "type" && p.name() == "json"; !r.json && p.fault == nil {
				p.fault = &syntaxError{at, `The only import attribute that is supported is type: "json"`}
			}
			p.accept(",")
		}
	}
	for i := range entries {
		entries[i].from = r
	}
	p.requests = append(p.requests, r)
	return r
}

// https://tc39.es/ecma262/#sec-imports
func (p *moduleParser) importDeclaration() {
	var entries []entry
	if !isQuoted(p.peek()) {
		for more := true; more && p.fault == nil; more = p.accept(",") {
			switch at := p.peek().offset; {
			case p.accept("{"):
				entries = append(entries, p.names()...)
			case p.accept("*"):
				p.expect("as")
				entries = append(entries, entry{name: p.name(), link: link{offset: at}})
			default:
				entries = append(entries, entry{name: p.name(), link: link{name: "default", offset: at}})
			}
		}
		p.expect("from")
	}
	p.from(entries)
	p.imports = append(p.imports, entries...)
}

// exportDeclaration reads what follows "export", and returns the code that takes its place.
//
// https://tc39.es/ecma262/#sec-exports
func (p *moduleParser) exportDeclaration() string {
	var entries []entry
	code, l := "", p.peek()
	switch {
	case p.accept("*"):
		if p.accept("as") {
			entries = []entry{{name: p.name(), link: link{offset: l.offset}}}
		}
		p.expect("from")
		if r := p.from(entries); entries == nil {
			p.stars = append(p.stars, r)
		}
	case p.accept("{"):
		if entries = p.names(); p.accept("from") {
			p.from(entries)
		}
		for i := range entries {
			entries[i].local = entries[i].link.name
		}
	case p.accept("default"):
		entries = []entry{{name: "default", link: link{offset: l.offset}}}
		entries[0].local, code = p.defaultExport()
	case l.is("var"), l.is("let"), l.is("const"), l.is("function"), l.is("async"), l.is("class"):
		p.exported[l.offset] = true
	default:
		p.fail(l)
	}
	p.exports = append(p.exports, entries...)
	return code
}

func (p *moduleParser) defaultExport() (local, code string) {
	start := p.next
	switch {
	case p.accept("class"):
	case p.peek().is("function"), p.peek().is("async") && p.list.at(start+1).is("function"):
		p.accept("async")
		p.accept("function")
		p.accept("*")
	default:
		return "default", "const " + defaultMask + "="
	}
	if name := p.peek(); !name.is("(") && !name.is("{") && !name.is("extends") {
		p.next = start
		return name.text, ""
	}
	for _, l := range p.list[start:p.next] {
		code += l.text + " "
	}
	return "default", code + defaultMask
}

// declared returns the identifiers that a statement declares.
func declared(s ast.Statement) []*ast.Identifier {
	switch s := s.(type) {
	case *ast.FunctionDeclaration:
		return []*ast.Identifier{s.Function.Name}
	case *ast.ClassDeclaration:
		return []*ast.Identifier{s.Class.Name}
	case *ast.LexicalDeclaration:
		return bound(s.List)
	case *ast.VariableStatement:
		return bound(s.List)
	}
	return nil
}

func bound(list []*ast.Binding) (names []*ast.Identifier) {
	var visit func(...ast.Expression)
	visit = func(targets ...ast.Expression) {
		for _, target := range targets {
			switch t := target.(type) {
			case *ast.Identifier:
				names = append(names, t)
			case *ast.PropertyShort:
				names = append(names, &t.Name)
			case *ast.PropertyKeyed:
				visit(t.Value)
			case *ast.AssignExpression:
				visit(t.Left)
			case *ast.ArrayPattern:
				visit(t.Elements...)
				visit(t.Rest)
			case *ast.ObjectPattern:
				for _, property := range t.Properties {
					visit(property)
				}
				visit(t.Rest)
			}
		}
	}
	for _, b := range list {
		visit(b.Target)
	}
	return names
}

// complete adds what only the tree can tell, and checks the names. shift is where the user's text starts in the tree's.
func (d *declarations) complete(f *ast.FunctionLiteral, shift int) *syntaxError {
	variables := map[string]bool{}
	for _, list := range f.DeclarationList {
		for _, name := range bound(list.List) {
			variables[name.Name.String()] = true
		}
	}
	for _, s := range f.Body.List {
		for _, name := range declared(s) {
			if name.Name == defaultMask {
				name.Name = "default" // which no script can spell, and is the right name for a function
			}
			local := name.Name.String()
			if variables[local] = true; d.exported[int(s.Idx0())-1-shift] {
				d.exports = append(d.exports, entry{name: local, local: local, link: link{offset: int(name.Idx) - 1 - shift}})
			}
		}
	}
	imported, exported := map[string]link{}, map[string]bool{}
	for _, e := range d.imports {
		if _, again := imported[e.name]; again || variables[e.name] {
			return &syntaxError{e.offset + shift, "Identifier '" + e.name + "' has already been declared"}
		}
		imported[e.name] = e.link
	}
	for i, e := range d.exports {
		origin, isImported := imported[e.local]
		switch {
		case exported[e.name]:
			return &syntaxError{e.offset + shift, "Duplicate export of '" + e.name + "'"}
		case e.from != nil, variables[e.local]:
		case isImported:
			d.exports[i].link = origin
		default:
			return &syntaxError{e.offset + shift, "Export '" + e.local + "' is not defined in module"}
		}
		exported[e.name] = true
	}
	return nil
}

func (d *declarations) importedNames() map[unistring.String]bool {
	names := map[unistring.String]bool{}
	for _, e := range d.imports {
		names[unistring.NewFromString(e.name)] = true
	}
	return names
}
