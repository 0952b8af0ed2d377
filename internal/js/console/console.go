// Package console is the console object of both hosts. It prints as Node's does,
// and its lines go out as trace events.
//
// https://console.spec.whatwg.org/
package console

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/inside/lazy"
	"github.com/frameloop/frameloop/internal/js/inspect"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// lineWork is what a line counts as towards the statement limit, so that an
// endless loop that prints stops after a few hundred thousand lines.
const lineWork = 100

type console struct {
	*inspect.Printer
	write  func(level, text string)
	indent string
	counts map[string]int
	timers map[string]time.Duration
}

// Install defines the global console, on first use, for the printer's engine.
func Install(printer *inspect.Printer) {
	InstallWith(printer, func(level, text string) { Write(printer.Engine, level, text) })
}

// InstallWith is Install for a host that has to see each line. write ends by calling [Write].
func InstallWith(printer *inspect.Printer, write func(level, text string)) {
	e := printer.Engine
	e.DefineLazy(e.Runtime().GlobalObject(), "console", func() goja.Value {
		return (&console{Printer: printer, write: write, counts: map[string]int{}, timers: map[string]time.Duration{}}).object()
	})
}

func (c *console) object() *goja.Object {
	rt := c.Engine.Runtime()
	o := c.Engine.Lazy().NewObject(rt.NewObject().Prototype())
	methods := func(names string, method func(goja.FunctionCall)) {
		for name := range strings.FieldsSeq(names) {
			o.Define(name, func() lazy.Property {
				function := c.Engine.Function(name, 0, func(call goja.FunctionCall) goja.Value {
					method(call)
					return goja.Undefined()
				})
				return lazy.Property{Value: function, Writable: true, Enumerable: true, Configurable: true}
			})
		}
	}
	printer := func(level string) func(goja.FunctionCall) {
		return func(call goja.FunctionCall) { c.print(level, c.Format(call.Arguments...)) }
	}
	methods("log info debug dirxml", printer("log"))
	methods("warn", printer("warn"))
	methods("error", printer("error"))
	methods("dir", func(call goja.FunctionCall) {
		c.print("log", c.Inspect(call.Argument(0), c.ReadOptions(call.Argument(1))))
	})
	methods("assert", c.assert)
	methods("trace", c.trace)
	methods("table", c.table)
	methods("group groupCollapsed", c.group)
	methods("groupEnd", func(goja.FunctionCall) { c.indent = strings.TrimSuffix(c.indent, "  ") })
	methods("count", c.count)
	methods("countReset", c.countReset)
	methods("time", c.time)
	methods("timeLog", func(call goja.FunctionCall) { c.timeLog(call, "timeLog") })
	methods("timeEnd", c.timeEnd)
	// These do nothing in Node either, when its output is not a terminal and no inspector is attached.
	methods("clear profile profileEnd timeStamp", func(goja.FunctionCall) {})
	_ = o.DefineDataPropertySymbol(goja.SymToStringTag, rt.ToValue("console"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return o.Object
}

func (c *console) print(level, text string) {
	if c.indent != "" {
		text = c.indent + strings.ReplaceAll(text, "\n", "\n"+c.indent)
	}
	c.write(level, text)
}

// Write sends output to the trace, and charges for it. level is the Name of a [trace.Console] event.
func Write(e *js.Engine, level, text string) { WriteVia(e, "", level, text) }

// WriteVia is [Write] for output that comes from another API than the console, such as alert.
func WriteVia(e *js.Engine, via, level, text string) {
	e.Sync()
	e.Tracer().Emit(trace.Event{Kind: trace.Console, Name: level, Via: via, Text: text})
	Charge(e, text)
}

// Charge spends what a line costs, for a host that sends it elsewhere.
func Charge(e *js.Engine, text string) {
	e.Work(lineWork + len(text)/8)
	e.Clock().Spend(clock.CostConsole)
}

func (c *console) assert(call goja.FunctionCall) {
	switch {
	case call.Argument(0).ToBoolean():
	case len(call.Arguments) > 1:
		c.print("warn", "Assertion failed: "+c.Format(call.Arguments[1:]...))
	default:
		c.print("warn", "Assertion failed")
	}
}

func (c *console) trace(call goja.FunctionCall) {
	head := strings.TrimSuffix("Trace: "+c.Format(call.Arguments...), ": ")
	c.print("error", head+c.Engine.ErrorOf(goja.Undefined()).Stack())
}

func (c *console) group(call goja.FunctionCall) {
	if len(call.Arguments) > 0 {
		c.print("log", c.Format(call.Arguments...))
	}
	c.indent += "  "
}

func labelOf(call goja.FunctionCall) string {
	if goja.IsUndefined(call.Argument(0)) {
		return "default"
	}
	return call.Argument(0).String()
}

func (c *console) count(call goja.FunctionCall) {
	label := labelOf(call)
	c.counts[label]++
	c.print("log", fmt.Sprintf("%s: %d", label, c.counts[label]))
}

func (c *console) countReset(call goja.FunctionCall) {
	label := labelOf(call)
	if c.counts[label] == 0 {
		c.print("warn", fmt.Sprintf("Warning: Count for '%s' does not exist", label))
	}
	delete(c.counts, label)
}

func (c *console) time(call goja.FunctionCall) {
	label := labelOf(call)
	if _, running := c.timers[label]; running {
		c.print("warn", fmt.Sprintf("Warning: Label '%s' already exists for console.time()", label))
		return
	}
	c.timers[label] = c.Engine.Clock().Now()
}

func (c *console) timeLog(call goja.FunctionCall, method string) {
	label := labelOf(call)
	start, running := c.timers[label]
	if !running {
		c.print("warn", fmt.Sprintf("Warning: No such label '%s' for console.%s()", label, method))
		return
	}
	text := label + ": " + elapsed(c.Engine.Clock().Now()-start)
	for _, extra := range call.Arguments[min(1, len(call.Arguments)):] {
		text += " " + c.Format(extra)
	}
	c.print("log", text)
}

func (c *console) timeEnd(call goja.FunctionCall) {
	call.Arguments = call.Arguments[:min(1, len(call.Arguments))]
	c.timeLog(call, "timeEnd")
	delete(c.timers, labelOf(call))
}

func elapsed(d time.Duration) string {
	seconds := (d % time.Minute).Seconds()
	switch {
	case d >= time.Hour:
		return fmt.Sprintf("%d:%02d:%06.3f (h:mm:ss.mmm)", d/time.Hour, d%time.Hour/time.Minute, seconds)
	case d >= time.Minute:
		return fmt.Sprintf("%d:%06.3f (m:ss.mmm)", d/time.Minute, seconds)
	case d >= time.Second:
		return fmt.Sprintf("%.3fs", seconds)
	}
	return strconv.FormatFloat(float64(d.Round(time.Microsecond).Microseconds())/1000, 'f', -1, 64) + "ms"
}
