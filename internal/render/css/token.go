// Package css parses style sheets, declarations, values and media queries, and
// writes them back as Chromium does. It recovers from errors as a browser does,
// and says what it skipped. It knows nothing of the cascade.
package css

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"

	"github.com/frameloop/frameloop/internal/base/webtext"
)

// maxNesting bounds every recursion over tokens. Deeper blocks are skipped as errors.
const maxNesting = 128

// token is a component value: a block or a function holds its contents.
// White space and comments are left out.
//
// https://drafts.csswg.org/css-syntax/#component-value
type token struct {
	kind       lexer.TokenType
	text       string // a name, a unit or a string, with escapes undone
	number     float64
	integer    bool
	spaced     bool // white space comes before it
	start, end int  // offsets in the source
	children   []token
}

type tokenizer struct {
	source string
	lexer  *lexer.Lexer
	offset int
}

func tokenize(source string) []token {
	t := tokenizer{source: source, lexer: lexer.NewLexer(parse.NewInputString(source))}
	return t.until(lexer.ErrorToken, 0)
}

func (t *tokenizer) until(closer lexer.TokenType, depth int) []token {
	var tokens []token
	spaced := false
	for {
		kind, data := t.lexer.Next()
		if kind == closer || kind == lexer.ErrorToken {
			t.offset += len(data)
			return tokens
		}
		tok := token{kind: kind, spaced: spaced, start: t.offset}
		t.offset += len(data)
		if kind == lexer.WhitespaceToken || kind == lexer.CommentToken {
			spaced = spaced || kind == lexer.WhitespaceToken
			continue
		}
		tok.decode(t.source[tok.start:t.offset])
		if inner, opens := closerOf(kind); opens && depth < maxNesting {
			tok.children = t.until(inner, depth+1)
		} else if opens {
			tok.kind = lexer.BadStringToken
		}
		tok.end, spaced = t.offset, false
		tokens = append(tokens, tok)
	}
}

func closerOf(kind lexer.TokenType) (closer lexer.TokenType, opens bool) {
	switch kind {
	case lexer.FunctionToken, lexer.LeftParenthesisToken:
		return lexer.RightParenthesisToken, true
	case lexer.LeftBracketToken:
		return lexer.RightBracketToken, true
	case lexer.LeftBraceToken:
		return lexer.RightBraceToken, true
	}
	return 0, false
}

func (t *token) decode(raw string) {
	switch t.kind {
	case lexer.IdentToken, lexer.CustomPropertyNameToken:
		t.kind, t.text = lexer.IdentToken, unescape(raw)
	case lexer.FunctionToken:
		t.text = webtext.Lower(unescape(raw[:len(raw)-1]))
	case lexer.AtKeywordToken, lexer.HashToken:
		t.text = unescape(raw[1:])
	case lexer.StringToken:
		t.text = unquote(raw)
	case lexer.URLToken:
		_, inner, _ := strings.Cut(raw, "(")
		t.text = unquote(trimSpace(strings.TrimSuffix(inner, ")")))
	case lexer.NumberToken, lexer.PercentageToken, lexer.DimensionToken:
		n := parse.Number([]byte(raw))
		t.number, _ = strconv.ParseFloat(raw[:n], 64) // out of range gives an infinity, which finite bounds
		t.number, t.integer = finite(t.number), !strings.ContainsAny(raw[:n], ".eE")
		t.text = webtext.Lower(unescape(raw[n:]))
	default:
		t.text = raw
	}
}

func unquote(raw string) string {
	if raw != "" && (raw[0] == '"' || raw[0] == '\'') {
		raw = strings.TrimSuffix(raw[1:], raw[:1])
	}
	return unescape(raw)
}

// https://drafts.csswg.org/css-syntax/#consume-escaped-code-point
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for {
		before, after, _ := strings.Cut(s, `\`)
		b.WriteString(before)
		if after == "" {
			return b.String()
		}
		digits := min(6, len(after)-len(strings.TrimLeft(after, "0123456789abcdefABCDEF")))
		s = after[digits:]
		if digits > 0 {
			code, _ := strconv.ParseInt(after[:digits], 16, 32)
			if code == 0 {
				code = utf8.RuneError
			}
			b.WriteRune(rune(code))
		}
		switch {
		case strings.HasPrefix(s, "\r\n"):
			s = s[2:]
		case s != "" && (s[0] == '\n' || digits > 0 && webtext.IsSpace(rune(s[0]))):
			s = s[1:]
		case digits == 0:
			b.WriteByte(s[0])
			s = s[1:]
		}
	}
}

func trimSpace(s string) string { return strings.TrimFunc(s, webtext.IsSpace) }

// keyword returns an identifier in lower case, and "" for any other token.
func (t *token) keyword() string {
	if t.kind != lexer.IdentToken {
		return ""
	}
	return webtext.Lower(t.text)
}

// is reports whether the token is the given punctuation or opens with it.
func (t *token) is(mark string) bool {
	return t.text == mark && (t.kind == lexer.DelimToken || t.kind >= lexer.ColonToken)
}

func (t *token) isFunction(name string) bool { return t.kind == lexer.FunctionToken && t.text == name }

// split cuts tokens at each mark. It always returns at least one part.
func split(tokens []token, mark string) [][]token {
	var parts [][]token
	from := 0
	for i := range tokens {
		if tokens[i].is(mark) {
			parts, from = append(parts, tokens[from:i]), i+1
		}
	}
	return append(parts, tokens[from:])
}

// textOf returns the source that tokens were read from.
func textOf(source string, tokens []token) string {
	if len(tokens) == 0 {
		return ""
	}
	return source[tokens[0].start:tokens[len(tokens)-1].end]
}

// anyToken reports whether test holds for a token at any depth.
func anyToken(tokens []token, test func(*token) bool) bool {
	for i := range tokens {
		if test(&tokens[i]) || anyToken(tokens[i].children, test) {
			return true
		}
	}
	return false
}
