package syntax

import (
	"strconv"
	"strings"

	lexer "github.com/tdewolff/parse/v2/js"
)

// goja's parser has no import or export declarations. They are read here, and
// blanked out of the text, which leaves the body of an ordinary function.

// A Request is a module that another one names.
type Request struct {
	Specifier string
	JSON      bool
	Offset    int
}

// A Link is a name that comes from another module. An empty name is its namespace.
type Link struct {
	From   *Request
	Name   string
	Offset int
}

// An Entry is one imported or exported name. An export that is From nowhere is of the variable Local.
type Entry struct {
	Name, Local string
	Link
}

// Declarations is what a module imports and exports. The offsets are in the user's text.
type Declarations struct {
	Requests         []*Request
	Imports, Exports []Entry
	Stars            []*Request
	// exported holds the offsets of the declarations that had "export" before them.
	exported map[int]bool
}

// defaultMask names the variable of "export default" until the tree has been parsed.
const defaultMask = "$d_"

type moduleParser struct {
	Declarations
	code  []byte
	list  Lexemes
	next  int
	fault *Fault
}

// readDeclarations returns a module's declarations, and its code without them.
func readDeclarations(code string) (Declarations, string, *Fault) {
	p := &moduleParser{code: []byte(code), list: Scan(code)}
	p.exported = map[int]bool{}
	maskImportExpressions(p.code, p.list, true)
	maskUsing(p.code, p.list)
	for p.next < len(p.list) && p.fault == nil {
		switch l := p.take(); {
		case l.Depth > 0:
		case l.Is("import") && !p.peek().Is("(") && !p.peek().Is("."):
			p.importDeclaration()
			p.replace(l, ";")
		case l.Is("export"):
			p.replace(l, ";"+p.exportDeclaration())
		}
	}
	return p.Declarations, string(p.code), p.fault
}

func (p *moduleParser) peek() Lexeme { return p.list.At(p.next) }

func (p *moduleParser) take() Lexeme {
	if p.next >= len(p.list) {
		p.fail(Lexeme{})
		return Lexeme{}
	}
	p.next++
	return p.list[p.next-1]
}

func (p *moduleParser) accept(text string) bool {
	if !p.peek().Is(text) {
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

func (p *moduleParser) fail(l Lexeme) {
	switch {
	case p.fault != nil:
	case l.Text == "": // the end, or a character that is no token
		rest := string(p.code[p.list[len(p.list)-1].End():])
		p.fault = &Fault{len(p.code) - len(strings.TrimLeft(rest, " \t\r\n")), "Unexpected end of input"}
	default:
		p.fault = &Fault{l.Offset, "Unexpected token '" + l.Text + "'"}
	}
}

// replace overwrites all from first to the lexeme that was taken last.
func (p *moduleParser) replace(first Lexeme, with string) {
	span := p.code[first.Offset:p.list[p.next-1].End()]
	copy(span, with+strings.Repeat(" ", len(span)))
}

func isQuoted(l Lexeme) bool { return strings.HasPrefix(l.Text, `"`) || strings.HasPrefix(l.Text, "'") }

// name reads an identifier, or a string that stands for one.
func (p *moduleParser) name() string {
	l := p.take()
	if isQuoted(l) {
		inner := l.Text[1 : len(l.Text)-1]
		if text, err := strconv.Unquote(`"` + inner + `"`); err == nil {
			return text
		}
		return inner
	}
	if !lexer.IsIdentifierStart([]byte(l.Text)) {
		p.fail(l)
	}
	return l.Text
}

// names reads "a, b as c }". In each entry, Link.Name is the name before "as".
func (p *moduleParser) names() []Entry {
	var list []Entry
	for p.fault == nil && !p.accept("}") {
		e := Entry{Link: Link{Offset: p.peek().Offset}}
		e.Link.Name = p.name()
		if e.Name = e.Link.Name; p.accept("as") {
			e.Name = p.name()
		}
		if list = append(list, e); !p.peek().Is("}") {
			p.expect(",")
		}
	}
	return list
}

// from reads a specifier and its attributes, and links the entries to it.
func (p *moduleParser) from(entries []Entry) *Request {
	if !isQuoted(p.peek()) {
		p.fail(p.peek())
	}
	r := &Request{Offset: p.peek().Offset}
	r.Specifier = p.name()
	if p.accept("with") {
		p.expect("{")
		for p.fault == nil && !p.accept("}") {
			key, at := p.name(), p.peek().Offset
			p.expect(":")
			if r.JSON = key == "type" && p.name() == "json"; !r.JSON && p.fault == nil {
				p.fault = &Fault{at, `The only import attribute that is supported is type: "json"`}
			}
			p.accept(",")
		}
	}
	for i := range entries {
		entries[i].From = r
	}
	p.Requests = append(p.Requests, r)
	return r
}

// https://tc39.es/ecma262/#sec-imports
func (p *moduleParser) importDeclaration() {
	var entries []Entry
	if !isQuoted(p.peek()) {
		for more := true; more && p.fault == nil; more = p.accept(",") {
			switch at := p.peek().Offset; {
			case p.accept("{"):
				entries = append(entries, p.names()...)
			case p.accept("*"):
				p.expect("as")
				entries = append(entries, Entry{Name: p.name(), Link: Link{Offset: at}})
			default:
				entries = append(entries, Entry{Name: p.name(), Link: Link{Name: "default", Offset: at}})
			}
		}
		p.expect("from")
	}
	p.from(entries)
	p.Imports = append(p.Imports, entries...)
}

// exportDeclaration reads what follows "export", and returns the code that takes its place.
//
// https://tc39.es/ecma262/#sec-exports
func (p *moduleParser) exportDeclaration() string {
	var entries []Entry
	code, l := "", p.peek()
	switch {
	case p.accept("*"):
		if p.accept("as") {
			entries = []Entry{{Name: p.name(), Link: Link{Offset: l.Offset}}}
		}
		p.expect("from")
		if r := p.from(entries); entries == nil {
			p.Stars = append(p.Stars, r)
		}
	case p.accept("{"):
		if entries = p.names(); p.accept("from") {
			p.from(entries)
		}
		for i := range entries {
			entries[i].Local = entries[i].Link.Name
		}
	case p.accept("default"):
		entries = []Entry{{Name: "default", Link: Link{Offset: l.Offset}}}
		entries[0].Local, code = p.defaultExport()
	case l.Is("var"), l.Is("let"), l.Is("const"), l.Is("function"), l.Is("async"), l.Is("class"):
		p.exported[l.Offset] = true
	default:
		p.fail(l)
	}
	p.Exports = append(p.Exports, entries...)
	return code
}

func (p *moduleParser) defaultExport() (local, code string) {
	start := p.next
	switch {
	case p.accept("class"):
	case p.peek().Is("function"), p.peek().Is("async") && p.list.At(start+1).Is("function"):
		p.accept("async")
		p.accept("function")
		p.accept("*")
	default:
		return "default", "const " + defaultMask + "="
	}
	if name := p.peek(); !name.Is("(") && !name.Is("{") && !name.Is("extends") {
		p.next = start
		return name.Text, ""
	}
	for _, l := range p.list[start:p.next] {
		code += l.Text + " "
	}
	return "default", code + defaultMask
}
