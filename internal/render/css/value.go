package css

import (
	"math"
	"slices"
)

// Kind says what a [Value] is.
type Kind uint8

// The kinds of Value, with the fields that each one uses.
const (
	Keyword   Kind = iota // Text, in lower case
	Name                  // Text, an identifier that the author chose
	String                // Text
	URL                   // Text
	Numeric               // Number, and the unit in Text: "" for none, "%" for a percentage
	Color                 // RGB and the alpha in Number; Text is how to write it, if not as rgb()
	Function              // Text and Items
	Math                  // Number times the function Text of Items; "calc" adds them up
	Edge                  // half of a position: the side in Text, perhaps an offset in Items
	List                  // Items
	LineNames             // Items, in square brackets
	Mark                  // Text, a comma or a slash among Items
	Global                // Text: inherit, initial, unset, revert or revert-layer
	Raw                   // Text, the value of a custom property
	Pending               // Text, which cannot be parsed until its var() is substituted
)

// A Value is a specified or a computed value. It never changes once it is made.
type Value struct {
	Kind   Kind
	RGB    [3]uint8
	Number float64
	Text   string
	Items  []*Value
	// shorthand is the property that a Pending value was written for, if not its own.
	shorthand *Property
}

// NewKeyword returns a keyword.
func NewKeyword(word string) *Value { return &Value{Kind: Keyword, Text: word} }

// NewNumber returns a number with a unit, which may be "" or "%".
func NewNumber(number float64, unit string) *Value {
	return &Value{Kind: Numeric, Number: finite(number), Text: unit}
}

// Px returns a length in pixels.
func Px(px float64) *Value { return NewNumber(px, "px") }

// NewList returns the items as one value. A single item stands for itself.
func NewList(items ...*Value) *Value {
	if len(items) == 1 {
		return items[0]
	}
	return &Value{Kind: List, Items: items}
}

// Join returns a list of the parts with mark, a comma or a slash, between them.
func Join(parts []*Value, mark string) *Value {
	var items []*Value
	for i, part := range parts {
		if i > 0 {
			items = append(items, &Value{Kind: Mark, Text: mark})
		}
		items = append(items, part.Parts()...)
	}
	return NewList(items...)
}

// Parts returns the items of a list, or else the value alone.
func (v *Value) Parts() []*Value {
	if v.Kind == List {
		return v.Items
	}
	return []*Value{v}
}

// Commas returns the comma-separated parts of a value.
func (v *Value) Commas() []*Value { return splitAtCommas(v.Parts()) }

// Arguments returns the comma-separated arguments of a function.
func (v *Value) Arguments() []*Value { return splitAtCommas(v.Items) }

func splitAtCommas(items []*Value) []*Value {
	var parts []*Value
	from := 0
	for i, item := range items {
		if item.Kind == Mark && item.Text == "," {
			parts, from = append(parts, NewList(items[from:i:i]...)), i+1
		}
	}
	return append(parts, NewList(items[from:]...))
}

// Is reports whether the value is the given keyword.
func (v *Value) Is(keyword string) bool { return v.Kind == Keyword && v.Text == keyword }

// Has reports whether the value is the given keyword, or a list that holds it.
func (v *Value) Has(keyword string) bool {
	return v.Is(keyword) || slices.ContainsFunc(v.Items, func(item *Value) bool { return item.Is(keyword) })
}

// HasUnit reports whether the value is a number with the given unit.
func (v *Value) HasUnit(unit string) bool { return v.Kind == Numeric && v.Text == unit }

// Equal reports whether two values are the same. Either may be nil.
func (v *Value) Equal(w *Value) bool {
	if v == w || v == nil || w == nil {
		return v == w
	}
	return v.Number == w.Number && v.Kind == w.Kind && v.Text == w.Text && v.RGB == w.RGB &&
		v.shorthand == w.shorthand && slices.EqualFunc(v.Items, w.Items, (*Value).Equal)
}

// MapItems returns the value with f applied to each item. It is v itself if f changes none.
func (v *Value) MapItems(f func(*Value) *Value) *Value {
	result := v
	for i, item := range v.Items {
		if mapped := f(item); mapped != item {
			if result == v {
				clone := *v
				clone.Items, result = slices.Clone(v.Items), &clone
			}
			result.Items[i] = mapped
		}
	}
	return result
}

// finite keeps NaN and the infinities away from layout.
func finite(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return max(-math.MaxFloat32, min(x, math.MaxFloat32))
}
