package syntax

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/js"
)

// A Lexeme is a token that is not space or a comment.
type Lexeme struct {
	Text   string
	Offset int
	// Depth counts the brackets around it. A bracket is outside itself.
	Depth int
	// Match is the index of the bracket that closes an opening one.
	Match int
	// afterDot marks a property's name, which may be spelled like a keyword.
	afterDot bool
	// NewLine marks the first lexeme on its line.
	NewLine bool
}

// End returns the offset after l.
func (l Lexeme) End() int { return l.Offset + len(l.Text) }

// Is reports whether l is the given keyword or punctuation.
func (l Lexeme) Is(text string) bool { return l.Text == text && !l.afterDot }

// Lexemes are those of one text, in order.
type Lexemes []Lexeme

// At returns an empty lexeme for an index that is out of range.
func (list Lexemes) At(i int) Lexeme {
	if i < 0 || i >= len(list) {
		return Lexeme{}
	}
	return list[i]
}

// Scan splits code into lexemes, for the syntax that goja's parser refuses
// outright. It stops at a bad token, which the parser will then report.
func Scan(code string) Lexemes {
	start := 0
	if strings.HasPrefix(code, "#!") {
		start = strings.IndexAny(code+"\n", "\r\n")
	}
	var (
		list         Lexemes
		open         []int
		input        = parse.NewInputString(code[start:])
		tokens       = lexer.NewLexer(input)
		operandAhead = true // so a slash starts a regular expression
		newLine      bool
	)
	for {
		kind, text := tokens.Next()
		if operandAhead && (kind == lexer.DivToken || kind == lexer.DivEqToken) {
			kind, text = tokens.RegExp()
		}
		switch kind {
		case lexer.ErrorToken:
			return list
		case lexer.LineTerminatorToken, lexer.CommentLineTerminatorToken:
			newLine = true
			continue
		case lexer.WhitespaceToken, lexer.CommentToken:
			continue
		}
		end, previous := start+input.Offset(), list.At(len(list)-1).Text
		l := Lexeme{Text: code[end-len(text) : end], Offset: end - len(text), afterDot: previous == "." || previous == "?.", NewLine: newLine}
		operandAhead, newLine = precedesOperand(kind, l), false
		switch kind {
		case lexer.CloseBraceToken, lexer.CloseBracketToken, lexer.CloseParenToken, lexer.TemplateEndToken:
			if n := len(open) - 1; n >= 0 {
				list[open[n]].Match = len(list)
				if head := list.At(open[n] - 1); kind == lexer.CloseParenToken {
					operandAhead = head.Is("if") || head.Is("while") || head.Is("for") || head.Is("with")
				}
				open = open[:n]
			}
		}
		l.Depth = len(open)
		switch kind {
		case lexer.OpenBraceToken, lexer.OpenBracketToken, lexer.OpenParenToken, lexer.TemplateStartToken:
			open = append(open, len(list))
		}
		list = append(list, l)
	}
}

func precedesOperand(kind lexer.TokenType, l Lexeme) bool {
	switch kind {
	case lexer.CloseBracketToken, lexer.IncrToken, lexer.DecrToken,
		lexer.ThisToken, lexer.SuperToken, lexer.NullToken, lexer.TrueToken, lexer.FalseToken:
		return false
	case lexer.TemplateStartToken, lexer.TemplateMiddleToken:
		return true
	}
	return lexer.IsPunctuator(kind) || lexer.IsOperator(kind) || lexer.IsReservedWord(kind) && !l.afterDot
}

// ImportMask stands for the keyword in import() and import.meta, which makes them ordinary expressions.
const ImportMask = "$mport"

func maskImportExpressions(code []byte, list Lexemes, meta bool) {
	for i, l := range list {
		if !l.Is("import") {
			continue
		}
		next := list.At(i + 1)
		body := list.At(next.Match + 1)
		isMethod := body.Is("{") && !body.NewLine
		if next.Is("(") && !isMethod || meta && next.Is(".") {
			copy(code[l.Offset:], ImportMask)
		}
	}
}

// UsingMask stands for "using" and for "await using". It is as long as the first word of either.
const UsingMask = "const"

// startsUsing reports whether the lexeme at i is the keyword of a using declaration, and not a name.
func (list Lexemes) startsUsing(i int) bool {
	name := list.At(i + 1)
	if !list.At(i).Is("using") || name.NewLine || !lexer.IsIdentifierStart([]byte(name.Text)) {
		return false
	}
	if name.Is("of") { // "for (using of list)"
		return list.At(i+2).Is("=") || list.At(i-1).Is("await")
	}
	return !name.Is("in") && !name.Is("instanceof") && !name.Is("extends")
}

func (list Lexemes) startsAwaitUsing(i int) bool {
	return list.At(i).Is("await") && !list.At(i+1).NewLine && list.startsUsing(i+1)
}

func maskUsing(code []byte, list Lexemes) {
	for i, l := range list {
		switch {
		case list.startsAwaitUsing(i - 1):
			copy(code[l.Offset:], strings.Repeat(" ", len(l.Text)))
		case list.startsAwaitUsing(i), list.startsUsing(i):
			copy(code[l.Offset:], UsingMask)
		}
	}
}

func awaitsResourceAtTopLevel(list Lexemes) bool {
	for i, l := range list {
		if l.Depth == 0 && list.startsAwaitUsing(i) {
			return true
		}
	}
	return false
}
