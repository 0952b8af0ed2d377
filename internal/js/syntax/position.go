package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja/file"
	"github.com/mattn/go-runewidth"

	"github.com/frameloop/frameloop/trace"
)

// Position returns the place in the user's file. It counts columns in characters, where goja counts bytes.
func Position(f *file.File, offset int) trace.Position {
	text := f.Source()
	offset = min(max(offset, 0), len(text))
	pos := ask(f, offset)
	if strings.HasPrefix(pos.Filename, mappedScheme) {
		return original(f, offset)
	}
	before := strings.TrimLeft(text[offset-pos.Column+1:offset], filler)
	return trace.Position{File: f.Name(), Line: int32(pos.Line), Column: int32(utf8.RuneCountInString(before) + 1)}
}

// lineStart returns the offset of the line that holds offset, past any filler.
func lineStart(text string, offset int) int {
	start := strings.LastIndexAny(text[:offset], "\r\n") + 1
	for start < offset && text[start] == filler[0] {
		start++
	}
	return start
}

func offsetOf(text string, line, column int) int {
	offset := 0
	for line = min(line, len(text)+1); line > 1; line-- { // a source map may say anything
		offset += strings.IndexByte(text[offset:], '\n') + 1
	}
	for ; column > 1 && offset < len(text); column-- {
		_, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
	}
	return offset
}

// reach is how many bytes of a long line are shown on each side of the caret.
const reach = 120

func caret(text string, offset int) string {
	from, to := max(offset-reach, 0), min(offset+reach, len(text))
	before, after := text[from+lineStart(text[from:], offset-from):offset], text[offset:to]
	if end := strings.IndexAny(after, "\r\n"+filler); end >= 0 {
		after = after[:end]
	}
	tidy := func(s string) string { return strings.ToValidUTF8(strings.ReplaceAll(s, "\t", " "), "") }
	before, after = strings.TrimLeft(tidy(before), " "), strings.TrimRight(tidy(after), " ")
	if before+after == "" {
		return ""
	}
	// A condition of its own keeps the width from depending on the machine's locale.
	width := (&runewidth.Condition{}).StringWidth(before)
	return "    " + before + after + "\n    " + strings.Repeat(" ", width) + "^"
}

// Excerpt returns the line that holds offset, and under it a caret. If f has a map, originals has the texts that it leads to.
func Excerpt(f *file.File, offset int, originals map[string]string) string {
	text := f.Source()
	offset = min(max(offset, 0), len(text))
	if pos := Position(f, offset); originals[pos.File] != "" && strings.HasPrefix(ask(f, offset).Filename, mappedScheme) {
		text = originals[pos.File]
		offset = offsetOf(text, int(pos.Line), int(pos.Column))
	}
	return caret(text, offset)
}
