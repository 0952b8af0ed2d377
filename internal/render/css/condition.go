package css

import (
	lexer "github.com/tdewolff/parse/v2/css"

	"github.com/frameloop/frameloop/internal/document/selector"
)

// truth is the three-valued logic of conditions. The order makes and a minimum, and or a maximum.
type truth int8

const (
	no truth = iota - 1
	unknown
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

// evaluate works out a condition made of not, and, or and parentheses. test
// judges each function, and each parenthesis that is not itself a condition.
//
// https://drafts.csswg.org/mediaqueries/#evaluating
func evaluate(tokens []token, test func(*token) truth) (result truth, valid bool) {
	operand := func(t *token) truth {
		if t.is("(") {
			if inner, ok := evaluate(t.children, test); ok {
				return inner
			}
		} else if t.kind != lexer.FunctionToken {
			valid = false
			return no
		}
		return test(t)
	}
	valid = true
	if len(tokens) == 2 && tokens[0].keyword() == "not" {
		result = -operand(&tokens[1])
		return result, valid
	}
	if len(tokens)%2 == 0 {
		return no, false
	}
	result = operand(&tokens[0])
	for i := 1; i < len(tokens) && valid; i += 2 {
		switch word := tokens[i].keyword(); {
		case word != tokens[1].keyword():
			valid = false
		case word == "and":
			result = min(result, operand(&tokens[i+1]))
		case word == "or":
			result = max(result, operand(&tokens[i+1]))
		default:
			valid = false
		}
	}
	return result, valid
}

// Supports reports whether an @supports condition holds.
//
// Departure: it is false for a property that is parsed but has no effect here,
// so that a page takes its own fallback.
func Supports(condition string) bool {
	holds, _ := supports(condition, tokenize(condition))
	return holds
}

func supports(source string, tokens []token) (holds, valid bool) {
	result, valid := evaluate(tokens, func(t *token) truth {
		if t.isFunction("selector") {
			list, err := selector.Parse(textOf(source, t.children))
			return truthOf(err == nil && len(list) == 1)
		}
		p := parser{source: source}
		declarations := p.declaration(nil, t.children)
		return truthOf(t.is("(") && len(declarations) > 0 && !declarations[0].Property.Inert)
	})
	return valid && result == yes, valid
}
