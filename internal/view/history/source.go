package history

import (
	"strings"

	"github.com/frameloop/frameloop/trace"
)

// A Source is the text of one of the program's files.
type Source struct {
	File, Text string
	lines      []string
}

// Lines returns the text's lines, without their line breaks.
func (s *Source) Lines() []string {
	if s.lines == nil {
		s.lines = strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s.Text), "\n")
	}
	return s.lines
}

func (h *History) addSource(file, text string) {
	if h.sources[file] == nil {
		h.files = append(h.files, file)
	}
	h.sources[file] = &Source{File: file, Text: text}
}

// Files returns the names of the program's files, in the order that they were loaded.
func (h *History) Files() []string { return h.files }

// Source returns a file's text, or nil. Sources are never dropped.
func (h *History) Source(file string) *Source { return h.sources[file] }

// SourceLine returns the line that pos is on, or "" if it is unknown.
func (h *History) SourceLine(pos trace.Position) string {
	if source := h.sources[pos.File]; source != nil && pos.Line > 0 && int(pos.Line) <= len(source.Lines()) {
		return source.Lines()[pos.Line-1]
	}
	return ""
}
