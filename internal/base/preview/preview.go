// Package preview writes a JavaScript value on one short line, as a debugger does. It is notation, the same in every language.
package preview

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/trace"
)

const (
	// Fields is the most that a preview shows of an object.
	Fields = 5
	// width is the length in bytes after which no further field is begun.
	width = 60
)

// Brief writes a value with none of its contents.
func Brief(v trace.Value) string {
	switch {
	case v.Type == trace.FunctionValue:
		return "ƒ " + v.Text + "()"
	case v.Type == trace.AccessorValue:
		return "(…)"
	case v.Type == trace.ObjectValue && v.Text == "Object":
		return "{…}"
	case v.Type == trace.ListValue && v.Text == "Array":
		return "[…]"
	}
	return v.Text
}

// Of writes a value with the first of its fields, of which it has total.
func Of(v trace.Value, fields []trace.Field, total int) string {
	switch v.Type {
	case trace.ErrorValue:
		if len(fields) > 0 && fields[0].Name == "message" && fields[0].Value.Type == trace.StringValue {
			return v.Text + ": " + unquoted(fields[0].Value.Text)
		}
		return v.Text
	case trace.ListValue:
		if v.Text == "Array" && total <= Fields {
			return "[" + join(fields, total, "") + "]"
		}
		return fmt.Sprintf("%s(%d) [%s]", v.Text, total, join(fields, total, ""))
	case trace.MapValue:
		return fmt.Sprintf("%s(%d) {%s}", v.Text, total, join(fields, total, " => "))
	case trace.ObjectValue:
		return object(v.Text, fields, total)
	}
	return Brief(v)
}

func object(class string, fields []trace.Field, total int) string {
	switch {
	case class == "Object":
		return "{" + join(fields, total, ": ") + "}"
	case total == 0:
		return class
	case len(fields) > 0 && fields[0].Name == "[[PromiseState]]":
		return class + " {" + strings.TrimSpace("<"+unquoted(fields[0].Value.Text)+"> "+join(fields[1:], total-1, "")) + "}"
	case len(fields) > 0 && strings.HasPrefix(fields[0].Name, "[["): // an internal slot, whose name would only be in the way
		return class + " {" + join(fields, total, "") + "}"
	}
	return class + " {" + join(fields, total, ": ") + "}"
}

// join leaves the names out if there is nothing to put between a name and its value.
func join(fields []trace.Field, total int, between string) string {
	var parts []string
	length := 0
	for _, field := range fields {
		if len(parts) == Fields || length > width {
			break
		}
		part := cmp.Or(Brief(field.Value), "…")
		if between != "" {
			part = field.Name + between + part
		}
		parts, length = append(parts, part), length+len(part)
	}
	if len(parts) < total {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}

func unquoted(text string) string { return strings.TrimSuffix(strings.TrimPrefix(text, `"`), `"`) }
