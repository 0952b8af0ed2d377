package css

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	lexer "github.com/tdewolff/parse/v2/css"

	"github.com/frameloop/frameloop/internal/base/webtext"
)

// A Property is a longhand, a shorthand or a custom property. There is one for
// each standard name, so they can be compared as pointers.
type Property struct {
	Name string
	// ID is a physical longhand's index in [Longhands].
	ID        int
	Inherited bool
	// Inert properties have no effect on layout or paint.
	Inert bool
	// NonNegative properties take no value below zero.
	NonNegative bool
	// Longhands is set for a shorthand.
	Longhands []*Property

	physical   [2]*Property // of a logical longhand: left to right, and right to left
	shorthands []*Property  // that hold this longhand, the largest first
	form       *form
	row        *longhand

	once    sync.Once
	syntax  *term
	initial *Value
}

type registry struct {
	byName    map[string]*Property
	longhands []*Property
}

var (
	sides   = [4]string{"top", "right", "bottom", "left"}
	corners = [4]string{"top-left", "top-right", "bottom-right", "bottom-left"}
)

var (
	registryOnce sync.Once
	theRegistry  registry
)

// properties builds the table on first use. Syntaxes are compiled later still, one by one.
func properties() *registry {
	registryOnce.Do(func() {
		r := &theRegistry
		r.byName = make(map[string]*Property, 400)
		r.addLonghands(inheritedLonghands[:], true)
		r.addLonghands(otherLonghands[:], false)
		r.addLogicalLonghands()
		r.addShorthands()
		for name := range strings.FieldsSeq(inertProperties) {
			r.byName[name].Inert = true
		}
		for name := range strings.FieldsSeq(prefixedProperties) {
			r.byName["-webkit-"+name] = r.byName[name]
		}
		for _, alias := range aliases {
			r.byName[alias[0]] = r.byName[alias[1]]
		}
	})
	return &theRegistry
}

// expandName returns the names that a name with a * or a @ stands for.
func expandName(name string) []string {
	i := strings.IndexAny(name, "*@")
	if i < 0 {
		return []string{name}
	}
	names := sides
	if name[i] == '@' {
		names = corners
	}
	for j := range names {
		names[j] = name[:i] + names[j] + name[i+1:]
	}
	return names[:]
}

func (r *registry) addLonghands(rows []longhand, inherited bool) {
	for i := range rows {
		row := &rows[i]
		positive := strings.Contains(row.syntax, "+>") || strings.Contains(row.syntax, "<size>") || row.syntax == "<line-width>"
		for _, name := range expandName(row.name) {
			p := &Property{Name: name, ID: len(r.longhands), Inherited: inherited, NonNegative: positive, row: row}
			r.byName[name], r.longhands = p, append(r.longhands, p)
		}
	}
}

// https://drafts.csswg.org/css-logical/#box
func (r *registry) addLogicalLonghands() {
	add := func(name, ltr, rtl string) {
		physical := [2]*Property{r.byName[ltr], r.byName[rtl]}
		r.byName[name] = &Property{Name: name, physical: physical, row: physical[0].row}
	}
	for _, side := range [...][3]string{
		{"block-start", "top", "top"}, {"block-end", "bottom", "bottom"},
		{"inline-start", "left", "right"}, {"inline-end", "right", "left"},
	} {
		add("inset-"+side[0], side[1], side[2])
		for _, around := range [...][2]string{{"margin-"}, {"padding-"}, {"border-", "-width"}, {"border-", "-style"}, {"border-", "-color"}} {
			add(around[0]+side[0]+around[1], around[0]+side[1]+around[1], around[0]+side[2]+around[1])
		}
	}
	for i, corner := range [...]string{"start-start", "start-end", "end-end", "end-start"} {
		add("border-"+corner+"-radius", "border-"+corners[i]+"-radius", "border-"+corners[i^1]+"-radius")
	}
	for _, bound := range [...]string{"", "min-", "max-"} {
		add(bound+"inline-size", bound+"width", bound+"width")
		add(bound+"block-size", bound+"height", bound+"height")
	}
}

// Lookup returns the property with the given name, or nil. A custom property is made anew each time.
func Lookup(name string) *Property {
	if p := properties().byName[name]; p != nil {
		return p
	}
	if len(name) > 2 && strings.HasPrefix(name, "--") {
		return &Property{Name: name, ID: -1, Inherited: true}
	}
	return properties().byName[webtext.Lower(name)]
}

// Longhands returns the physical longhands, the inherited ones first. The caller must not change the slice.
func Longhands() []*Property { return properties().longhands }

// Names returns every name that [Lookup] knows, sorted.
func Names() []string { return slices.Sorted(maps.Keys(properties().byName)) }

// IsCustom reports whether this is a custom property.
func (p *Property) IsCustom() bool { return p.ID < 0 }

// Same reports whether p and q are one property. Unlike ==, it holds for custom ones too.
func (p *Property) Same(q *Property) bool { return p == q || p.ID < 0 && p.Name == q.Name }

// Physical returns the property that a logical longhand stands for, and any other as it is.
func (p *Property) Physical(rightToLeft bool) *Property {
	switch {
	case p.physical[0] == nil:
		return p
	case rightToLeft:
		return p.physical[1]
	}
	return p.physical[0]
}

// Initial returns a longhand's initial value.
func (p *Property) Initial() *Value {
	p.once.Do(p.compile)
	return p.initial
}

func (p *Property) term() *term {
	p.once.Do(p.compile)
	return p.syntax
}

func (p *Property) compile() {
	p.syntax = syntaxOf(p.row.syntax)
	p.initial = tidy(p, p.syntax.parse(tokenize(p.row.initial)))
}

// item returns the syntax of one item of a comma-separated list, or else the whole syntax.
func (p *Property) item() *term {
	if t := p.term(); t.operator == opRepeat && t.text == "," {
		return t.terms[0]
	}
	return p.term()
}

// parseSimple skips the tokenizer for the plain pixel lengths that scripts set on every frame.
func (p *Property) parseSimple(text string) *Value {
	digits, ok := strings.CutSuffix(text, "px")
	if !ok || p.row == nil || !p.takesAnyLength() || strings.HasSuffix(digits, ".") {
		return nil
	}
	for _, c := range []byte(digits) {
		if (c < '0' || c > '9') && c != '.' && c != '-' {
			return nil
		}
	}
	px, err := strconv.ParseFloat(digits, 64)
	if err != nil || px < 0 && p.row.syntax != "<offset>" {
		return nil
	}
	return Px(px)
}

func (p *Property) takesAnyLength() bool {
	return p.row.syntax == "<size> | auto" || p.row.syntax == "<offset>"
}

func (p *Property) parseTokens(declarations []Declaration, source string, tokens []token) []Declaration {
	var v *Value
	switch {
	case len(tokens) == 1 && isGlobal(tokens[0].keyword()):
		v = &Value{Kind: Global, Text: tokens[0].keyword()}
	case anyToken(tokens, isMalformed) || slices.ContainsFunc(tokens, func(t token) bool { return t.is(";") || t.is("!") }):
		return declarations
	case anyToken(tokens, isReference):
		if v = (&Value{Kind: Pending, Text: textOf(source, tokens)}); p.Longhands != nil {
			v.shorthand = p
		}
	case p.IsCustom():
		v = &Value{Kind: Raw, Text: textOf(source, tokens)}
	case p.Longhands != nil:
		return p.expand(declarations, tokens)
	default:
		if v = tidy(p, p.term().parse(tokens)); v == nil {
			return declarations
		}
	}
	if p.Longhands == nil {
		return append(declarations, Declaration{Property: p, Value: v})
	}
	for _, longhand := range p.Longhands {
		declarations = append(declarations, Declaration{Property: longhand, Value: v})
	}
	return declarations
}

func isMalformed(t *token) bool {
	if t.isFunction("var") {
		return len(t.children) == 0 || !strings.HasPrefix(t.children[0].keyword(), "--") ||
			len(t.children) > 1 && !t.children[1].is(",")
	}
	return t.kind == lexer.BadStringToken || t.kind == lexer.BadURLToken || t.is(")") || t.is("]") || t.is("}")
}
