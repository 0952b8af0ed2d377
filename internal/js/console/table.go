package console

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/inspect"
)

// A column holds its heading, then a cell for each row.
type column []string

func (c *console) table(call goja.FunctionCall) {
	data, ok := call.Argument(0).(*goja.Object)
	if !ok {
		c.print("log", c.Format(call.Argument(0)))
		return
	}
	var columns []column
	switch class.Of(data) {
	case class.Map:
		columns = c.iteration(c.Engine.List(c.Engine.Reflect("mapEntries", data)), "Key", "Values")
	case class.Set:
		columns = c.iteration(c.Engine.List(c.Engine.Reflect("setValues", data)), "Values")
	default:
		columns = c.records(data, call.Argument(1))
	}
	c.print("log", draw(columns))
}

// iteration deals values out to the columns in turn.
func (c *console) iteration(values []goja.Value, headings ...string) []column {
	columns := []column{{"(iteration index)"}}
	for _, heading := range headings {
		columns = append(columns, column{heading})
	}
	for i, v := range values {
		n := i%len(headings) + 1
		if n == 1 {
			columns[0] = append(columns[0], strconv.Itoa(i/len(headings)))
		}
		columns[n] = append(columns[n], c.cell(v))
	}
	return columns
}

// records gives each property of data a row, and each of their properties a column.
func (c *console) records(data *goja.Object, wanted goja.Value) []column {
	rows := data.Keys()
	var only []string
	if !js.IsNullish(wanted) {
		for _, name := range c.Engine.List(wanted) {
			only = append(only, name.String())
		}
	}
	// An object keeps the columns in the order that Node gives them: numbers first.
	order, cells := c.Engine.Runtime().CreateObject(nil), map[string]column{}
	var primitives column
	put := func(into column, heading string, row int, v goja.Value) column {
		if into == nil {
			into = make(column, len(rows)+1)
			into[0] = heading
		}
		if v != nil {
			into[row+1] = c.cell(v)
		}
		return into
	}
	for i, row := range rows {
		record, isObject := data.Get(row).(*goja.Object)
		names := only
		switch {
		case only == nil && isObject:
			names = record.Keys()
		case only == nil:
			primitives = put(primitives, "Values", i, data.Get(row))
		}
		for _, name := range names {
			var v goja.Value
			if isObject {
				v = record.Get(name)
			}
			_ = order.Set(name, true)
			cells[name] = put(cells[name], name, i, v)
		}
	}
	columns := []column{slices.Concat(column{"(index)"}, rows)}
	for _, name := range order.Keys() {
		columns = append(columns, cells[name])
	}
	if primitives != nil {
		columns = append(columns, primitives)
	}
	return columns
}

func (c *console) cell(v goja.Value) string {
	options := c.Defaults()
	options.Depth, options.MaxArrayLength, options.BreakLength = 0, 3, inspect.Unlimited
	if o, ok := v.(*goja.Object); ok && class.Of(o) != class.Array && len(o.Keys()) > 2 {
		options.Depth = -1
	}
	return c.Inspect(v, options)
}

func draw(columns []column) string {
	rules, lines := make([]string, len(columns)), make([]string, len(columns[0]))
	for i, cells := range columns {
		widest := 0
		for _, cell := range cells {
			widest = max(widest, inspect.Width(cell))
		}
		rules[i] = strings.Repeat("─", widest+2)
		for row, cell := range cells {
			lines[row] += "│ " + cell + strings.Repeat(" ", widest-inspect.Width(cell)+1)
		}
	}
	for row := range lines {
		lines[row] += "│\n"
	}
	return "┌" + strings.Join(rules, "┬") + "┐\n" + lines[0] +
		"├" + strings.Join(rules, "┼") + "┤\n" + strings.Join(lines[1:], "") +
		"└" + strings.Join(rules, "┴") + "┘"
}
