package css

import (
	"cmp"
	"math"
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"
)

// parseMath parses calc() or another math function, and simplifies it as far as its units allow.
//
// https://drafts.csswg.org/css-values/#calc-syntax
func parseMath(t *token) (*Value, dimension) {
	v, d := parseFactor(t)
	if d != invalid && (v.Kind == Numeric || v.Text != "calc" && v.Number != 1) {
		v = &Value{Kind: Math, Text: "calc", Number: 1, Items: []*Value{v}}
	}
	return v, d
}

func parseSum(tokens []token) (*Value, dimension) {
	var terms []*Value
	var total dimension
	from, sign := 0, 1.0
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) && !tokens[i].is("+") && !tokens[i].is("-") {
			continue
		}
		v, d := parseProduct(tokens[from:i])
		if total = unify(total, d, from == 0); total == invalid {
			return nil, invalid
		}
		terms = append(terms, v.times(sign).terms()...)
		if i < len(tokens) {
			if !tokens[i].spaced || i+1 == len(tokens) || !tokens[i+1].spaced {
				return nil, invalid
			}
			if from, sign = i+1, 1; tokens[i].is("-") {
				sign = -1
			}
		}
	}
	return sum(terms), total
}

// unify returns the dimension of a sum of a and b. If b is the first term, a is unused.
func unify(a, b dimension, first bool) dimension {
	isLength := func(d dimension) bool { return d >= length && d <= lengthPercentage }
	switch {
	case first || a == b:
		return b
	case isLength(a) && isLength(b):
		return lengthPercentage
	}
	return invalid
}

func parseProduct(tokens []token) (*Value, dimension) {
	if len(tokens)%2 == 0 {
		return nil, invalid
	}
	v, d := parseFactor(&tokens[0])
	for i := 1; i < len(tokens) && d != invalid; i += 2 {
		w, e := parseFactor(&tokens[i+1])
		switch multiply, divide := tokens[i].is("*"), tokens[i].is("/"); {
		case e == invalid:
			d = invalid
		case multiply && e == plainNumber:
			v = v.times(w.Number)
		case multiply && d == plainNumber:
			v, d = w.times(v.Number), e
		case divide && e == plainNumber:
			v = v.times(1 / w.Number)
		case divide && w.Kind == Numeric && v.HasUnit(w.Text):
			v, d = NewNumber(v.Number/w.Number, ""), plainNumber
		default:
			d = invalid
		}
	}
	return v, d
}

func parseFactor(t *token) (*Value, dimension) {
	switch t.kind {
	case lexer.NumberToken, lexer.PercentageToken, lexer.DimensionToken:
		if size, canonical := absoluteUnit(t.text); size != 0 {
			return NewNumber(t.number*size, canonical), dimensionOf(canonical)
		}
		return NewNumber(t.number, t.text), dimensionOf(t.text)
	case lexer.LeftParenthesisToken:
		return parseSum(t.children)
	case lexer.FunctionToken:
		return parseMathFunction(t)
	}
	if i := slices.Index([]string{"pi", "e", "infinity", "-infinity"}, t.keyword()); i >= 0 {
		return NewNumber([]float64{math.Pi, math.E, math.Inf(1), math.Inf(-1)}[i], ""), plainNumber
	}
	return nil, invalid
}

// A mathFunction works on numbers in one canonical unit.
type mathFunction struct {
	least, most int // arguments
	// bare functions take only plain numbers or angles, and give a number in the unit result.
	bare   bool
	result string
	apply  func(x []float64) float64
}

func mathFunctionNamed(name string) (f mathFunction, ok bool) {
	unary := func(apply func(float64) float64, result string, scale float64) mathFunction {
		return mathFunction{1, 1, true, result, func(x []float64) float64 { return apply(x[0]) * scale }}
	}
	switch name {
	case "min":
		f = mathFunction{least: 1, most: math.MaxInt, apply: slices.Min[[]float64]}
	case "max":
		f = mathFunction{least: 1, most: math.MaxInt, apply: slices.Max[[]float64]}
	case "clamp":
		f = mathFunction{least: 3, most: 3, apply: func(x []float64) float64 { return max(x[0], min(x[1], x[2])) }}
	case "abs":
		f = mathFunction{least: 1, most: 1, apply: func(x []float64) float64 { return math.Abs(x[0]) }}
	case "round":
		f = mathFunction{least: 2, most: 2, apply: func(x []float64) float64 { return math.Floor(x[0]/x[1]+0.5) * x[1] }}
	case "mod":
		f = mathFunction{least: 2, most: 2, apply: func(x []float64) float64 { return x[0] - math.Floor(x[0]/x[1])*x[1] }}
	case "rem":
		f = mathFunction{least: 2, most: 2, apply: func(x []float64) float64 { return math.Mod(x[0], x[1]) }}
	case "pow":
		f = mathFunction{2, 2, true, "", func(x []float64) float64 { return math.Pow(x[0], x[1]) }}
	case "sqrt":
		f = unary(math.Sqrt, "", 1)
	case "sin":
		f = unary(math.Sin, "", 1)
	case "cos":
		f = unary(math.Cos, "", 1)
	case "tan":
		f = unary(math.Tan, "", 1)
	case "asin":
		f = unary(math.Asin, "deg", 180/math.Pi)
	case "acos":
		f = unary(math.Acos, "deg", 180/math.Pi)
	case "atan":
		f = unary(math.Atan, "deg", 180/math.Pi)
	}
	return f, f.apply != nil
}

func parseMathFunction(t *token) (*Value, dimension) {
	if t.text == "calc" || t.text == "-webkit-calc" {
		return parseSum(t.children)
	}
	f, ok := mathFunctionNamed(t.text)
	arguments := split(t.children, ",")
	if !ok || len(arguments) < f.least || len(arguments) > f.most {
		return nil, invalid
	}
	v := &Value{Kind: Math, Text: t.text, Number: 1}
	var total dimension
	for i, argument := range arguments {
		item, d := parseSum(argument)
		if f.bare && d == angle {
			item, d = NewNumber(item.Number*math.Pi/180, ""), plainNumber
		}
		if total = unify(total, d, i == 0); total == invalid || f.bare && d != plainNumber {
			return nil, invalid
		}
		v.Items = append(v.Items, item)
	}
	if v = simplify(v); f.bare {
		return NewNumber(v.Number, f.result), dimensionOf(f.result)
	}
	return v, total
}

// simplify works out a math function whose arguments have one unit.
func simplify(v *Value) *Value {
	if v.Text == "calc" {
		var terms []*Value
		for _, item := range v.Items {
			terms = append(terms, item.terms()...)
		}
		return sum(terms)
	}
	unit := v.Items[0].Text
	if slices.ContainsFunc(v.Items, func(item *Value) bool { return !item.HasUnit(unit) }) {
		return v
	}
	return NewNumber(v.Resolve(100), unit)
}

// sum adds up the terms that have the same unit.
func sum(terms []*Value) *Value {
	var items []*Value
	for _, term := range terms {
		i := -1
		if term.Kind == Numeric {
			i = slices.IndexFunc(items, func(item *Value) bool { return item.HasUnit(term.Text) })
		}
		if i >= 0 {
			items[i] = NewNumber(items[i].Number+term.Number, term.Text)
		} else {
			items = append(items, term)
		}
	}
	if len(items) == 1 && (items[0].Kind == Numeric || items[0].Number == 1) {
		return items[0]
	}
	slices.SortStableFunc(items, func(a, b *Value) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Text, b.Text))
	})
	return &Value{Kind: Math, Text: "calc", Number: 1, Items: items}
}

func (v *Value) terms() []*Value {
	if v.Kind == Math && v.Text == "calc" {
		return v.Items
	}
	return []*Value{v}
}

func (v *Value) times(factor float64) *Value {
	if v.Kind == Math && v.Text == "calc" {
		return v.MapItems(func(term *Value) *Value { return term.times(factor) })
	}
	product := *v
	product.Number = finite(v.Number * factor)
	return &product
}

// Combine returns a·x + b·y, for computed numbers, lengths and percentages.
func Combine(a *Value, x float64, b *Value, y float64) *Value {
	if a.Kind == Numeric && b.HasUnit(a.Text) {
		return NewNumber(a.Number*x+b.Number*y, a.Text)
	}
	terms := slices.Concat(a.times(x).terms(), b.times(y).terms())
	// A zero length adds nothing, but a zero percentage still makes the sum depend on its base.
	return sum(slices.DeleteFunc(terms, func(term *Value) bool { return term.Number == 0 && term.HasUnit("px") }))
}

// Resolve returns a computed number, length or percentage as a number, taking percentages of base.
func (v *Value) Resolve(base float64) float64 {
	switch {
	case v.HasUnit("%"):
		return v.Number * base / 100
	case v.Kind != Math:
		return v.Number
	}
	arguments := make([]float64, len(v.Items))
	total := 0.0
	for i, item := range v.Items {
		arguments[i] = item.Resolve(base)
		total += arguments[i]
	}
	if f, ok := mathFunctionNamed(v.Text); ok {
		total = f.apply(arguments)
	}
	return finite(total * v.Number)
}
