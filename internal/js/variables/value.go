package variables

import (
	"math"
	"math/big"
	"strconv"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/base/preview"
	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// How much of a value is kept: of a string in UTF-16 units, and of a BigInt in bits.
const (
	longestString = 200
	longestBigInt = 600
)

// Preview writes a value on one short line.
func Preview(vm inside.Runtime, v goja.Value) string {
	value := describe(vm, v)
	o, ok := v.(*goja.Object)
	if !ok {
		return value.Text
	}
	slots, total := vm.Slots(nil, o, class.Of(o), preview.Fields)
	fields := make([]trace.Field, len(slots))
	for i, slot := range slots {
		fields[i] = trace.Field{Name: nameOf(vm, slot), Value: describe(vm, slot.Value)}
	}
	return preview.Of(value, fields, total)
}

func nameOf(vm inside.Runtime, slot inside.Slot) string {
	switch {
	case slot.Key != nil:
		return preview.Brief(describe(vm, slot.Key))
	case slot.Name != "" || slot.Index < 0:
		return words.Shorten(slot.Name.String(), longestString)
	}
	return strconv.Itoa(slot.Index)
}

// describe takes nil for an accessor.
func describe(vm inside.Runtime, v goja.Value) trace.Value {
	switch v := v.(type) {
	case nil:
		return trace.Value{Type: trace.AccessorValue}
	case *goja.Object:
		return describeObject(vm, v)
	case *goja.Symbol:
		return trace.Value{Type: trace.SymbolValue, Text: "Symbol(" + words.Shorten(v.String(), longestString) + ")"}
	case goja.String:
		if v.Length() > longestString {
			return trace.Value{Type: trace.StringValue, Text: strconv.Quote(v.Substring(0, longestString).String() + "…")}
		}
		return trace.Value{Type: trace.StringValue, Text: strconv.Quote(v.String())}
	}
	switch {
	case goja.IsBigInt(v):
		if n := v.Export().(*big.Int); n.BitLen() > longestBigInt {
			return trace.Value{Type: trace.NumberValue, Text: "…n"}
		}
		return trace.Value{Type: trace.NumberValue, Text: v.String() + "n"}
	case !goja.IsNumber(v):
		return trace.Value{Type: trace.KeywordValue, Text: v.String()}
	case v.ToFloat() == 0 && math.Signbit(v.ToFloat()):
		return trace.Value{Type: trace.NumberValue, Text: "-0"}
	}
	return trace.Value{Type: trace.NumberValue, Text: v.String()}
}

func describeObject(vm inside.Runtime, o *goja.Object) trace.Value {
	kind := trace.ObjectValue
	switch class.Of(o) {
	case class.Function:
		return trace.Value{Type: trace.FunctionValue, Text: words.Shorten(vm.FunctionName(o), longestString)}
	case class.RegExp:
		source, _ := inside.Pattern(o)
		return trace.Value{Type: kind, Text: "RegExp /" + words.Shorten(source, longestString) + "/"}
	case class.Array, class.TypedArray, class.Set:
		kind = trace.ListValue
	case class.Map:
		kind = trace.MapValue
	case class.Error:
		kind = trace.ErrorValue
	}
	return trace.Value{Type: kind, Text: words.Shorten(vm.ClassName(o), longestString)}
}
