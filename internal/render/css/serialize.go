package css

import (
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"
)

// String returns the value as CSS text.
// Departure: a few gradients and attr() values are written otherwise than in Chromium.
//
// https://drafts.csswg.org/cssom/#serializing-css-values
func (v *Value) String() string {
	if v.Kind == Keyword {
		return v.Text
	}
	return string(v.appendTo(make([]byte, 0, 64)))
}

func (v *Value) appendTo(b []byte) []byte {
	switch v.Kind {
	case Name:
		return append(b, Escape(v.Text)...)
	case String:
		return appendQuoted(b, v.Text)
	case URL:
		return append(appendQuoted(append(b, "url("...), v.Text), ')')
	case Numeric:
		return append(appendNumber(b, v.Number), v.Text...)
	case Color:
		return v.appendColor(b)
	case Function:
		return append(appendItems(append(append(b, v.Text...), '('), v.Items), ')')
	case Math:
		return v.appendMath(b)
	case Edge:
		b = append(b, v.Text...)
		if len(v.Items) > 0 {
			b = v.Items[0].appendTo(append(b, ' '))
		}
		return b
	case List:
		return appendItems(b, v.Items)
	case LineNames:
		return append(appendItems(append(b, '['), v.Items), ']')
	}
	if v.shorthand != nil {
		return b
	}
	return append(b, v.Text...)
}

func appendItems(b []byte, items []*Value) []byte {
	for i, item := range items {
		if i > 0 && (item.Kind != Mark || item.Text != ",") {
			b = append(b, ' ')
		}
		b = item.appendTo(b)
	}
	return b
}

// appendNumber writes six significant digits, as Chromium does.
func appendNumber(b []byte, x float64) []byte {
	if x == math.Trunc(x) && math.Abs(x) < 1e6 {
		return strconv.AppendInt(b, int64(x), 10)
	}
	return strconv.AppendFloat(b, x, 'g', 6, 64)
}

func (v *Value) appendColor(b []byte) []byte {
	if v.Text != "" {
		return append(b, v.Text...)
	}
	if v.Number >= 1 {
		return fmt.Appendf(b, "rgb(%d, %d, %d)", v.RGB[0], v.RGB[1], v.RGB[2])
	}
	// Two decimals are enough if they name the same 8-bit alpha.
	level := math.Round(v.Number * 255)
	alpha := math.Round(level/255*100) / 100
	if math.Round(alpha*255) != level {
		alpha = math.Round(level/255*1000) / 1000
	}
	return fmt.Appendf(b, "rgba(%d, %d, %d, %g)", v.RGB[0], v.RGB[1], v.RGB[2], alpha)
}

// https://drafts.csswg.org/css-values/#calc-serialize
func (v *Value) appendMath(b []byte) []byte {
	if v.Text == "calc" {
		return append(appendSum(append(b, "calc("...), v.Items), ')')
	}
	if v.Number != 1 {
		b = append(appendNumber(b, v.Number), " * "...)
	}
	b = append(append(b, v.Text...), '(')
	for i, argument := range v.Items {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendSum(b, argument.terms())
	}
	return append(b, ')')
}

func appendSum(b []byte, terms []*Value) []byte {
	for i, term := range terms {
		switch {
		case i > 0 && term.Number < 0:
			b, term = append(b, " - "...), term.times(-1)
		case i > 0:
			b = append(b, " + "...)
		}
		b = term.appendTo(b)
	}
	return b
}

// https://drafts.csswg.org/cssom/#serialize-a-string
func appendQuoted(b []byte, s string) []byte {
	b = append(b, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r < ' ' || r == 0x7f:
			b = fmt.Appendf(b, `\%x `, r)
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

// Escape returns name written so that it reads as one identifier.
//
// https://drafts.csswg.org/cssom/#serialize-an-identifier
func Escape(name string) string {
	var b []byte
	for i, r := range name {
		digit := r >= '0' && r <= '9'
		switch {
		case r == 0:
			b = utf8.AppendRune(b, utf8.RuneError)
		case r < ' ' || r == 0x7f || digit && (i == 0 || i == 1 && name[0] == '-'):
			b = fmt.Appendf(b, `\%x `, r)
		case digit || r >= 0x80 || r == '_' || r == '-' && name != "-" || r|0x20 >= 'a' && r|0x20 <= 'z':
			b = utf8.AppendRune(b, r)
		default:
			b = append(b, '\\', byte(r))
		}
	}
	return string(b)
}
