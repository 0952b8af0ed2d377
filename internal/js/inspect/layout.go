package inspect

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"
	"github.com/mattn/go-runewidth"
)

// Width is the number of terminal cells that text takes, whatever the machine's locale.
func Width(text string) int { return (&runewidth.Condition{}).StringWidth(text) }

// length is the length that JavaScript gives text, which is what Node breaks lines by.
func length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// arrange puts an object's entries on one line if they fit, and otherwise on a line each.
func (w *walk) arrange(o *goja.Object, s shape, entries []string, depth int) string {
	margin := "\n" + strings.Repeat(" ", w.indent)
	if w.Packed {
		return w.pack(s, entries, margin)
	}
	head := s.open
	if s.base != "" {
		head = s.base + " " + s.open
	}
	count := len(entries)
	if s.list && count > 6 && w.Compact > 0 {
		entries = w.columns(o, entries)
	}
	shallow := w.latest-depth < w.Compact
	if shallow && len(entries) == count && w.fits(s, entries, count+w.indent+length(s.open)+length(s.base)+10) {
		if line := strings.Join(entries, ", "); !strings.Contains(line, "\n") {
			return head + " " + line + " " + s.close
		}
	}
	return head + margin + "  " + strings.Join(entries, ","+margin+"  ") + margin + s.close
}

func (w *walk) fits(s shape, entries []string, used int) bool {
	for _, entry := range entries {
		used += length(entry) + 1
	}
	return used <= w.BreakLength && !strings.Contains(s.base, "\n")
}

// pack is the older layout, where the braces share their lines with entries.
func (w *walk) pack(s shape, entries []string, margin string) string {
	head := s.open
	if s.base != "" {
		head += " " + s.base
	}
	if w.fits(s, entries, 0) {
		return head + " " + strings.Join(entries, ", ") + " " + s.close
	}
	gap := " "
	if len(head) > 1 {
		gap = margin + "  "
	}
	return head + gap + strings.Join(entries, ","+margin+"  ") + " " + s.close
}

// columns lays many short items out as a grid that is about as wide as it is tall.
func (w *walk) columns(o *goja.Object, entries []string) []string {
	const gap = len(", ")
	items, rest := entries, []string(nil)
	if len(entries) > w.MaxArrayLength {
		items, rest = entries[:len(entries)-1], entries[len(entries)-1:]
	}
	widths, total := make([]int, len(items)), 0
	for i, item := range items {
		widths[i] = Width(item)
		total += widths[i] + gap
	}
	cell := slices.Max(widths) + gap
	uneven := float64(total)/float64(cell) <= 5 && cell-gap > 6
	if cell*3+w.indent >= w.BreakLength || uneven {
		return entries
	}
	const characterAspect = 2.5
	biased := max(float64(cell)-3-math.Sqrt(float64(cell)-float64(total)/float64(len(entries))), 1)
	count := min(int(math.Round(math.Sqrt(characterAspect*biased*float64(len(items)))/biased)), (w.BreakLength-w.indent)/cell, w.Compact*4, 15)
	if count <= 1 {
		return entries
	}
	columnWidths := make([]int, count)
	for i, n := range widths {
		columnWidths[i%count] = max(columnWidths[i%count], n)
	}
	numeric := true
	for i := range entries {
		p, _ := w.Engine.OwnProperty(o, w.rt.ToValue(strconv.Itoa(i)))
		numeric = numeric && p.Value != nil && (goja.IsNumber(p.Value) || goja.IsBigInt(p.Value))
	}
	var rows []string
	for row := range slices.Chunk(items, count) {
		var line strings.Builder
		for i, item := range row {
			padding, separator := strings.Repeat(" ", columnWidths[i]-Width(item)), ", "
			switch last := i == len(row)-1; {
			case numeric && last:
				line.WriteString(padding + item)
			case numeric:
				line.WriteString(padding + item + separator)
			case last:
				line.WriteString(item)
			default:
				line.WriteString(item + separator + padding)
			}
		}
		rows = append(rows, line.String())
	}
	return append(rows, rest...)
}

func (w *walk) primitive(v goja.Value) string {
	if v == nil || !goja.IsString(v) {
		return Primitive(v)
	}
	text, more := v.String(), ""
	if n := length(text) - max(w.MaxStringLength, 0); n > 0 {
		text = v.(goja.String).Substring(0, max(w.MaxStringLength, 0)).String()
		more = "... " + plural(n, "more character")
	}
	if n := length(text); w.Packed || n <= 16 || n <= w.BreakLength-w.indent-4 {
		return w.quote(text) + more
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, w.quote(line))
	}
	return strings.Join(lines, " +\n"+strings.Repeat(" ", w.indent+2)) + more
}

// Primitive returns a value that is not an object as console.log prints it: a string has no quotes.
func Primitive(v goja.Value) string {
	if v == nil {
		return "undefined"
	}
	if symbol, ok := v.(*goja.Symbol); ok {
		return "Symbol(" + symbol.String() + ")"
	}
	text := v.String()
	switch {
	case goja.IsBigInt(v):
		return text + "n"
	case text == "0" && goja.IsNumber(v) && math.Signbit(v.ToFloat()):
		return "-0"
	}
	return text
}

// quote uses the first kind of quotation mark that needs no escape.
func (w *walk) quote(text string) string {
	mark := '\''
	switch {
	case w.Legacy || !strings.Contains(text, "'"):
	case !strings.Contains(text, `"`):
		mark = '"'
	case !strings.Contains(text, "`") && !strings.Contains(text, "${"):
		mark = '`'
	}
	var quoted strings.Builder
	quoted.WriteRune(mark)
	for _, r := range text {
		switch i := strings.IndexRune("\b\t\n\f\r\\", r); {
		case i >= 0:
			quoted.WriteString(`\` + `btnfr\`[i:i+1])
		case r == mark:
			quoted.WriteString(`\'`)
		case r < ' ' || r >= 0x7f && r <= 0x9f:
			fmt.Fprintf(&quoted, `\x%02X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	quoted.WriteRune(mark)
	return quoted.String()
}
