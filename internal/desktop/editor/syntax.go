package editor

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"github.com/tdewolff/parse/v2/js"
	"golang.org/x/net/html"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

// Language says how text is coloured.
type Language uint8

// The languages. Plain is for a text field, which has no line numbers either.
const (
	Plain Language = iota
	JavaScript
	HTML
)

// class is the part that a byte plays in the syntax.
type class uint8

const (
	plain class = iota
	keyword
	literal
	number
	comment
	tag
	attribute
)

func (c class) color(t *ui.Theme) ui.Color {
	return [...]ui.Color{t.Text, t.Keyword, t.String, t.Number, t.Comment, t.Tag, t.Attribute}[c]
}

// mostColoured bounds the work of one keystroke. Text beyond it stays plain.
const mostColoured = 256 << 10

// classify gives each byte of text its class. Broken text is coloured as far as it makes sense.
func classify(text string, language Language) []class {
	classes := make([]class, len(text))
	text = text[:min(len(text), mostColoured)]
	switch language {
	case HTML:
		classifyHTML(text, classes)
	case JavaScript:
		classifyScript(text, classes)
	}
	return classes
}

func classifyHTML(text string, classes []class) {
	tokens := html.NewTokenizer(strings.NewReader(text))
	var inside string
	for at := 0; ; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return
		}
		end := at + len(tokens.Raw())
		switch {
		case kind == html.CommentToken || kind == html.DoctypeToken:
			mark(classes[at:end], comment)
		case kind != html.TextToken:
			classifyTag(text[at:end], classes[at:end])
		case inside == "script":
			classifyScript(text[at:end], classes[at:end])
		case inside == "style":
			classifyStyle(text[at:end], classes[at:end])
		}
		if inside = ""; kind == html.StartTagToken {
			name, _ := tokens.TagName()
			inside = string(name)
		}
		at = end
	}
}

func classifyTag(text string, classes []class) {
	current, quote := tag, byte(0)
	for i := range len(text) {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			current, quote = literal, c
		case c == '=':
			current = literal
			continue
		case c <= ' ':
			current = attribute
		case c == '>':
			current = tag
		}
		classes[i] = current
	}
}

func classifyScript(text string, classes []class) {
	input := parse.NewInputString(text)
	lexer := js.NewLexer(input)
	previous := js.SemicolonToken
	for at := 0; at < len(text); {
		kind, _ := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && !endsValue(previous) {
			kind, _ = lexer.RegExp()
		}
		end := min(input.Offset(), len(text))
		if end <= at {
			return
		}
		switch kind {
		case js.CommentToken, js.CommentLineTerminatorToken:
			mark(classes[at:end], comment)
		case js.WhitespaceToken, js.LineTerminatorToken:
		default:
			mark(classes[at:end], scriptClass(kind, previous))
			previous = kind
		}
		at = end
	}
}

func scriptClass(kind, previous js.TokenType) class {
	switch kind {
	case js.StringToken, js.RegExpToken, js.TemplateToken, js.TemplateStartToken, js.TemplateMiddleToken, js.TemplateEndToken:
		return literal
	case js.LetToken, js.AsyncToken, js.OfToken, js.StaticToken:
		return keyword
	}
	switch {
	case js.IsNumeric(kind):
		return number
	case js.IsReservedWord(kind) && previous != js.DotToken:
		return keyword
	}
	return plain
}

// endsValue reports whether a slash after such a token divides, and so starts no regular expression.
func endsValue(kind js.TokenType) bool {
	return js.IsIdentifier(kind) || js.IsNumeric(kind) || kind == js.StringToken || kind == js.ThisToken ||
		kind == js.CloseParenToken || kind == js.CloseBracketToken || kind == js.IncrToken || kind == js.DecrToken
}

func classifyStyle(text string, classes []class) {
	input := parse.NewInputString(text)
	lexer := css.NewLexer(input)
	depth, inValue := 0, false
	for at := 0; at < len(text); {
		kind, _ := lexer.Next()
		end := min(input.Offset(), len(text))
		if end <= at {
			return
		}
		switch kind {
		case css.CommentToken:
			mark(classes[at:end], comment)
		case css.StringToken, css.URLToken:
			mark(classes[at:end], literal)
		case css.AtKeywordToken:
			mark(classes[at:end], keyword)
		case css.NumberToken, css.DimensionToken, css.PercentageToken:
			mark(classes[at:end], number)
		case css.LeftBraceToken:
			depth, inValue = depth+1, false
		case css.RightBraceToken:
			depth, inValue = depth-1, false
		case css.ColonToken, css.SemicolonToken:
			inValue = kind == css.ColonToken && depth > 0
		default:
			if depth <= 0 {
				mark(classes[at:end], tag)
			} else if !inValue {
				mark(classes[at:end], attribute)
			}
		}
		at = end
	}
}

func mark(classes []class, c class) {
	for i := range classes {
		classes[i] = c
	}
}
