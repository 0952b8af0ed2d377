package css

import (
	"slices"
	"strconv"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"
)

// A Registration gives a custom property a syntax and an initial value, and may stop it from inheriting.
//
// Departure: a registered value stays text, so its units are not made absolute and it animates in one step.
//
// https://drafts.css-houdini.org/css-properties-values-api/#custom-property-registration
type Registration struct {
	Name, Syntax string
	Inherits     bool
	Initial      *Value // nil for none
}

// Valid reports whether the registration can be used.
func (r *Registration) Valid() bool {
	if r.Initial == nil {
		return strings.HasPrefix(r.Name, "--") && r.Syntax == "*"
	}
	return strings.HasPrefix(r.Name, "--") && r.Accepts(r.Initial.Text)
}

// Accepts reports whether a value has the registered syntax.
func (r *Registration) Accepts(text string) bool {
	if r.Syntax == "*" {
		return true
	}
	tokens := tokenize(text)
	for component := range strings.SplitSeq(r.Syntax, "|") {
		component = trimSpace(component)
		name := strings.TrimRight(component, "+#")
		if syntax := syntaxOfType(name); syntax != "" {
			if syntaxOf(trimSpace("[ "+syntax+" ] "+component[len(name):])).parse(tokens) != nil {
				return true
			}
		} else if len(tokens) > 0 && tokens[0].kind == lexer.IdentToken && tokens[0].text == name {
			return true
		}
	}
	return false
}

func syntaxOfType(name string) string {
	switch name {
	case "<angle>", "<color>", "<image>", "<integer>", "<length>", "<length-percentage>", "<number>", "<percentage>", "<string>", "<time>", "<url>":
		return name
	case "<custom-ident>":
		return "<name>"
	case "<transform-function>":
		return "<transform>"
	case "<transform-list>":
		return "<transform> +"
	}
	return ""
}

func (r *Registration) String() string {
	text := "@property " + r.Name + " { syntax: " + (&Value{Kind: String, Text: r.Syntax}).String() + "; inherits: " + strconv.FormatBool(r.Inherits) + ";"
	if r.Initial != nil {
		text += " initial-value: " + r.Initial.Text + ";"
	}
	return text + " }"
}

// registration parses the body of an @property rule. It returns nil unless that is valid.
func (p *parser) registration(name string, body []token) *Registration {
	r, saysInherits := &Registration{Name: name}, false
	for _, d := range split(body, ";") {
		if len(d) < 2 || !d[1].is(":") {
			continue
		}
		switch descriptor, value := d[0].keyword(), d[2:]; {
		case descriptor == "initial-value":
			r.Initial = &Value{Kind: Raw, Text: textOf(p.source, value)}
		case len(value) != 1:
		case descriptor == "syntax" && value[0].kind == lexer.StringToken:
			r.Syntax = trimSpace(value[0].text)
		case descriptor == "inherits" && slices.Contains([]string{"true", "false"}, value[0].keyword()):
			r.Inherits, saysInherits = value[0].keyword() == "true", true
		}
	}
	if !saysInherits || !r.Valid() {
		return nil
	}
	return r
}
