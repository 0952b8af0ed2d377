package js

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/js"
)

// A lexeme is a token that is not space or a comment.
type lexeme struct {
	text   string
	offset int
	// depth counts the brackets around it. A bracket is outside itself.
	depth int
	// match is the index of the bracket that closes an opening one.
	match int
	// afterDot marks a property's name, which may be spelled like a keyword.
	afterDot bool
	// newLine marks the first lexeme on its line.
	newLine bool
}

func (l lexeme) end() int { return l.offset + len(l.text) }

// is reports whether l is the given keyword or punctuation.
func (l lexeme) is(text string) bool { return l.text == text && !l.afterDot }

type lexemes []lexeme

// at returns an empty lexeme for an index that is out of range.
func (list lexemes) at(i int) lexeme {
	if i < 0 || i >= len(list) {
		return lexeme{}
	}
	return list[i]
}

// scan splits code into lexemes, for the syntax that goja's parser refuses
// outright. It stops at a bad token, which the parser will then report.
func scan(code string) lexemes {
	start := 0
	if strings.HasPrefix(code, "#!") {
		start = strings.IndexAny(code+"\n", "\r\n")
	}
	var (
		list         lexemes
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
		end, previous := start+input.Offset(), list.at(len(list)-1).text
		l := lexeme{text: code[end-len(text) : end], offset: end - len(text), afterDot: previous == "." || previous == "?.", newLine: newLine}
		operandAhead, newLine = precedesOperand(kind, l), false
		switch kind {
		case lexer.CloseBraceToken, lexer.CloseBracketToken, lexer.CloseParenToken, lexer.TemplateEndToken:
			if n := len(open) - 1; n >= 0 {
				list[open[n]].match = len(list)
				if head := list.at(open[n] - 1); kind == lexer.CloseParenToken {
					operandAhead = head.is("if") || head.is("while") || head.is("for") || head.is("with")
				}
				open = open[:n]
			}
		}
		l.depth = len(open)
		switch kind {
		case lexer.OpenBraceToken, lexer.OpenBracketToken, lexer.OpenParenToken, lexer.TemplateStartToken:
			open = append(open, len(list))
		}
		list = append(list, l)
	}
}

func precedesOperand(kind lexer.TokenType, l lexeme) bool {
	switch kind {
	case lexer.CloseBracketToken, lexer.IncrToken, lexer.DecrToken,
		lexer.ThisToken, lexer.SuperToken, lexer.NullToken, lexer.TrueToken, lexer.FalseToken:
		return false
	case lexer.TemplateStartToken, lexer.TemplateMiddleToken:
		return true
	}
	return lexer.IsPunctuator(kind) || lexer.IsOperator(kind) || lexer.IsReservedWord(kind) && !l.afterDot
}

// importMask stands for the keyword in import() and import.meta, which makes them ordinary expressions.
const importMask = "$mport"

func maskImportExpressions(code []byte, list lexemes, meta bool) {
	for i, l := range list {
		if !l.is("import") {
			continue
		}
		next := list.at(i + 1)
		body := list.at(next.match + 1)
		isMethod := body.is("{") && !body.newLine
		if next.is("(") && !isMethod || meta && next.is(".") {
			copy(code[l.offset:], importMask)
		}
	}
}
