package editor

import (
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

const indentation = "  "

// Handle applies a keyboard event. The error is the clipboard's.
func (v *View) Handle(e ui.Event) error {
	switch e.Kind {
	case ui.TextInput:
		v.Buffer.Type(e.Text)
	case ui.Composition:
		if v.composing == e.Text {
			return nil
		}
		v.composing = e.Text
	case ui.KeyDown:
		if !v.move(e) && !v.edit(e) {
			return v.useClipboard(e)
		}
	default:
		return nil
	}
	v.showCaret = true
	return nil
}

func (v *View) move(e ui.Event) bool {
	b := v.Buffer
	from, to := b.Selection()
	lineStart, lineEnd := b.Line(b.LineOf(b.caret))
	extend, far := e.Holds(ui.Shift), e.Holds(ui.Command|ui.Alt)
	var caret int
	switch key := e.Key; {
	case key == "ArrowLeft" && far:
		caret = b.wordBefore(b.caret)
	case key == "ArrowRight" && far:
		caret = b.wordAfter(b.caret)
	case key == "ArrowLeft" && from < to && !extend:
		caret = from
	case key == "ArrowRight" && from < to && !extend:
		caret = to
	case key == "ArrowLeft":
		caret = b.before(b.caret)
	case key == "ArrowRight":
		caret = b.after(b.caret)
	case (key == "Home" || key == "ArrowUp") && far:
		caret = 0
	case (key == "End" || key == "ArrowDown") && far:
		caret = len(b.text)
	case key == "Home":
		if caret = lineStart + len(indentOf(b.text[lineStart:lineEnd])); caret == b.caret {
			caret = lineStart
		}
	case key == "End":
		caret = lineEnd
	case key == "ArrowUp":
		caret = v.rowsAway(-1)
	case key == "ArrowDown":
		caret = v.rowsAway(1)
	case key == "PageUp":
		caret = v.rowsAway(-v.rowsInView())
	case key == "PageDown":
		caret = v.rowsAway(v.rowsInView())
	default:
		return false
	}
	b.MoveTo(caret, extend)
	return true
}

func (v *View) edit(e ui.Event) bool {
	b := v.Buffer
	command, far := e.Holds(ui.Command), e.Holds(ui.Command|ui.Alt)
	switch key := e.Key; {
	case key == "Backspace" && far:
		b.DeleteTo(b.wordBefore(b.caret))
	case key == "Delete" && far:
		b.DeleteTo(b.wordAfter(b.caret))
	case key == "Backspace":
		b.DeleteTo(b.before(b.caret))
	case key == "Delete":
		b.DeleteTo(b.after(b.caret))
	case key == "Enter":
		b.newLine()
	case key == "Tab" && e.Holds(ui.Shift):
		b.changeLines(func(line string) string {
			return line[min(len(indentOf(line)), len(indentation)):]
		})
	case key == "Tab" && strings.Contains(b.Selected(), "\n"):
		b.changeLines(func(line string) string { return indentation + line })
	case key == "Tab":
		b.Insert(indentation)
	case command && key == "A":
		b.Select(0, len(b.text))
	case command && (key == "Y" || key == "Z" && e.Holds(ui.Shift)):
		b.Redo()
	case command && key == "Z":
		b.Undo()
	default:
		return false
	}
	return true
}

func (v *View) useClipboard(e ui.Event) error {
	b := v.Buffer
	switch {
	case !e.Holds(ui.Command):
	case e.Key == "V":
		text, err := v.Clipboard.Read()
		if err != nil {
			return err
		}
		b.Insert(strings.ToValidUTF8(text, "\uFFFD"))
		v.showCaret = true
	case (e.Key == "C" || e.Key == "X") && b.Selected() != "":
		// Text is cut only once the clipboard has it.
		if err := v.Clipboard.Write(b.Selected()); err != nil {
			return err
		}
		if e.Key == "X" {
			b.Insert("")
		}
	}
	return nil
}

// newLine breaks the line and keeps its indentation, with one level more after an open bracket.
func (b *Buffer) newLine() {
	from, _ := b.Selection()
	start, _ := b.Line(b.LineOf(from))
	head := b.text[start:from]
	indent := indentOf(head)
	if head != "" && strings.ContainsAny(head[len(head)-1:], "{[(") {
		indent += indentation
	}
	b.Insert("\n" + indent)
}

// changeLines rewrites each line that the selection touches, and selects the result.
func (b *Buffer) changeLines(change func(line string) string) {
	from, to := b.Selection()
	hadSelection := from < to
	start, _ := b.Line(b.LineOf(from))
	_, end := b.Line(b.LineOf(max(from, to-1)))
	lines := strings.Split(b.text[start:end], "\n")
	for i, line := range lines {
		lines[i] = change(line)
	}
	text := strings.Join(lines, "\n")
	b.replace(start, end, text)
	if hadSelection {
		b.Select(start, start+len(text))
	} else {
		b.MoveTo(max(start, from+len(text)-(end-start)), false)
	}
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
