// Package editor is the source editor: a text buffer with selection and undo, syntax colours,
// and a view that wraps long lines and takes the keyboard and the mouse.
package editor

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// Buffer is text that is being edited. Positions in it are byte offsets, and lines end in "\n".
type Buffer struct {
	text          string
	starts        []int // where each line starts
	caret, anchor int
	undo, redo    []edit
	typing        bool // the last edit was typed, and the caret has not moved since
	version       int
	breakpoints   map[int]bool
}

// edit is one change, and the selection that came before it.
type edit struct {
	at                int
	removed, inserted string
	caret, anchor     int
}

// NewBuffer returns a buffer that holds text.
func NewBuffer(text string) *Buffer {
	b := &Buffer{text: Normalize(text), breakpoints: map[int]bool{}}
	b.index()
	return b
}

// Text is the whole text.
func (b *Buffer) Text() string { return b.text }

// Version changes whenever the text does.
func (b *Buffer) Version() int { return b.version }

// Caret is where typing goes.
func (b *Buffer) Caret() int { return b.caret }

// Selection is the selected range. It is empty when nothing is selected.
func (b *Buffer) Selection() (from, to int) { return min(b.caret, b.anchor), max(b.caret, b.anchor) }

// Selected is the selected text.
func (b *Buffer) Selected() string {
	from, to := b.Selection()
	return b.text[from:to]
}

// Select selects from anchor to caret.
func (b *Buffer) Select(anchor, caret int) {
	b.anchor, b.caret, b.typing = min(anchor, len(b.text)), min(caret, len(b.text)), false
}

// MoveTo moves the caret, and either extends the selection or drops it.
func (b *Buffer) MoveTo(caret int, extend bool) {
	if extend {
		b.Select(b.anchor, caret)
	} else {
		b.Select(caret, caret)
	}
}

// Insert replaces the selection with text, as one step of undo.
func (b *Buffer) Insert(text string) {
	from, to := b.Selection()
	b.replace(from, to, Normalize(text))
}

// Type is Insert for keystrokes: the letters of a word are undone together.
func (b *Buffer) Type(text string) {
	joins := b.typing && text != " "
	b.Insert(text)
	if n := len(b.undo); joins && text != "" {
		b.undo[n-2].inserted += b.undo[n-1].inserted
		b.undo = b.undo[:n-1]
	}
	b.typing = text != ""
}

// DeleteTo deletes the selection or, if there is none, the text between the caret and offset.
func (b *Buffer) DeleteTo(offset int) {
	from, to := b.Selection()
	if from == to {
		from, to = min(from, offset), max(to, offset)
	}
	b.replace(from, to, "")
}

// SetText replaces the whole text in a way that can be undone. What the two texts share at
// their start and end is left alone, so the caret and the breakpoints keep their places there.
func (b *Buffer) SetText(text string) {
	text = Normalize(text)
	same := min(len(text), len(b.text))
	head, tail := 0, 0
	for head < same && text[head] == b.text[head] {
		head++
	}
	head = strings.LastIndexByte(text[:head], '\n') + 1
	for tail < same-head && text[len(text)-1-tail] == b.text[len(b.text)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(text[len(text)-tail]) {
		tail--
	}
	caret := min(b.caret, head)
	b.replace(head, len(b.text)-tail, text[head:len(text)-tail])
	b.MoveTo(caret, false)
}

// Undo takes back the last edit.
func (b *Buffer) Undo() {
	if n := len(b.undo); n > 0 {
		e := b.undo[n-1]
		b.undo, b.redo = b.undo[:n-1], append(b.redo, e)
		b.splice(e.at, e.at+len(e.inserted), e.removed)
		b.Select(e.anchor, e.caret)
	}
}

// Redo makes the last undone edit again.
func (b *Buffer) Redo() {
	if n := len(b.redo); n > 0 {
		e := b.redo[n-1]
		b.redo, b.undo = b.redo[:n-1], append(b.undo, e)
		b.splice(e.at, e.at+len(e.removed), e.inserted)
	}
}

func (b *Buffer) replace(from, to int, text string) {
	if from == to && text == "" {
		return
	}
	// The clones keep an edit from holding on to the whole of an old text.
	b.undo = append(b.undo, edit{from, strings.Clone(b.text[from:to]), strings.Clone(text), b.caret, b.anchor})
	b.redo = nil
	b.splice(from, to, text)
}

func (b *Buffer) splice(from, to int, text string) {
	b.shiftBreakpoints(from, to, text)
	b.text = b.text[:from] + text + b.text[to:]
	b.version++
	b.index()
	b.MoveTo(from+len(text), false)
}

// shiftBreakpoints keeps each breakpoint with its line while lines come and go above it.
func (b *Buffer) shiftBreakpoints(from, to int, text string) {
	added := strings.Count(text, "\n") - strings.Count(b.text[from:to], "\n")
	if added == 0 {
		return
	}
	moved := map[int]bool{}
	for line := range b.breakpoints {
		switch start := b.starts[line-1]; {
		case start >= to:
			moved[line+added] = true
		case start < from:
			moved[line] = true
		}
	}
	b.breakpoints = moved
}

// Breakpoint reports whether a line has a breakpoint. Lines count from 1.
func (b *Buffer) Breakpoint(line int) bool { return b.breakpoints[line] }

// ToggleBreakpoint sets or clears the breakpoint on a line.
func (b *Buffer) ToggleBreakpoint(line int) {
	if b.breakpoints[line] || line > len(b.starts) {
		delete(b.breakpoints, line)
	} else {
		b.breakpoints[line] = true
	}
}

// LineOf is the number of the line that holds offset.
func (b *Buffer) LineOf(offset int) int { return sort.SearchInts(b.starts, offset+1) }

// Line is the range of a line, without its line feed.
func (b *Buffer) Line(line int) (from, to int) {
	line = max(1, min(line, len(b.starts)))
	if line == len(b.starts) {
		return b.starts[line-1], len(b.text)
	}
	return b.starts[line-1], b.starts[line] - 1
}

func (b *Buffer) index() {
	b.starts = append(b.starts[:0], 0)
	for at := 0; ; {
		n := strings.IndexByte(b.text[at:], '\n')
		if n < 0 {
			return
		}
		at += n + 1
		b.starts = append(b.starts, at)
	}
}

// after is the end of the character at offset. A character is what a reader sees as one: an
// emoji with its modifiers, or a letter with its accents.
func (b *Buffer) after(offset int) int {
	characters := graphemes.FromString(b.text[offset:])
	if !characters.Next() {
		return offset
	}
	return offset + len(characters.Value())
}

// before is the start of the character that ends at offset.
func (b *Buffer) before(offset int) int {
	at, _ := b.Line(b.LineOf(max(0, offset-1)))
	for next := b.after(at); next < offset; next = b.after(at) {
		at = next
	}
	return at
}

// wordBefore and wordAfter skip any spaces, and then one word or one run of punctuation.
func (b *Buffer) wordBefore(offset int) int {
	text := strings.TrimRightFunc(b.text[:offset], unicode.IsSpace)
	last, _ := utf8.DecodeLastRuneInString(text)
	return len(strings.TrimRightFunc(text, like(last)))
}

func (b *Buffer) wordAfter(offset int) int {
	text := strings.TrimLeftFunc(b.text[offset:], unicode.IsSpace)
	first, _ := utf8.DecodeRuneInString(text)
	return len(b.text) - len(strings.TrimLeftFunc(text, like(first)))
}

// selectWord selects the word, the spaces or the punctuation at offset.
func (b *Buffer) selectWord(offset int) {
	r, _ := utf8.DecodeRuneInString(b.text[offset:])
	b.Select(len(strings.TrimRightFunc(b.text[:offset], like(r))), len(b.text)-len(strings.TrimLeftFunc(b.text[offset:], like(r))))
}

// like matches the characters that belong in one word with r.
func like(r rune) func(rune) bool {
	inWord := func(r rune) bool {
		return r == '_' || r == '$' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	}
	return func(other rune) bool {
		return inWord(other) == inWord(r) && unicode.IsSpace(other) == unicode.IsSpace(r)
	}
}

// Normalize ends every line of text with a line feed alone, as a buffer holds it.
func Normalize(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
