package panes

import (
	"path"
	"strings"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// recentLines is how far back in the console an error is still marked in the source.
const recentLines = 100

// Source is the program's files, and what is marked in them. Their text is not here, since no step changes it.
type Source struct {
	// Files has the main one first.
	Files []File `json:"files,omitzero"`
	// Follow is the file that a script is running in, unless time flows too fast to go there.
	Follow string `json:"follow,omitzero"`
	// Running is the statement that runs, or the function that is about to. Role is its kind of work.
	Running Position    `json:"running,omitzero"`
	Role    colors.Role `json:"role"`
	// Origin is where the selected job was asked for.
	Origin Position `json:"origin,omitzero"`
	// Errors has the latest for each file that has one.
	Errors map[string]Error `json:"errors,omitzero"`
}

// A File is one that the run has loaded.
type File struct {
	// Name is what positions call it.
	Name  string `json:"name"`
	Label string `json:"label"`
}

// An Error is the headline of one, to show at its line.
type Error struct {
	Line int32  `json:"line"`
	Text string `json:"text"`
}

// Source returns the files and their marks.
func (s *Scene) Source() Source {
	source, running := Source{Role: roleOf(s.running())}, s.thread.Pos()
	for _, file := range s.history.Files() {
		source.Files = append(source.Files, File{file, words.Shorten(path.Base(file), 16)})
	}
	if !s.Flowing {
		source.Follow = running.File
	}
	if e := s.history.Event(s.Cursor); running.Line == 0 && e.Kind == trace.Start {
		running = e.Pos
	} else if e.Pos.Line > 0 && (e.Kind == trace.Pause || e.Kind == trace.Adopt || e.Kind == trace.Settle) {
		running = e.Pos // of a function that may have left the stack by now
	}
	// While time flows, the line would only flicker, unless one task is taking all of it.
	if !s.Flowing || s.blocked(s.thread) > 0 {
		source.Running = Position(running)
	}
	if job := s.history.Job(s.Selected); job != nil {
		source.Origin = Position(job.Pos)
	}
	for _, line := range s.state.Console[max(0, len(s.state.Console)-recentLines):] {
		if line.Kind == trace.Error {
			source.markError(line.Text, line.Pos)
		}
	}
	source.markError(s.Failure.In(s.Language), trace.Position(s.FailedAt))
	return source
}

// markError keeps the first line of an error's report, less the position, which its place shows anyway.
func (s *Source) markError(report string, pos trace.Position) {
	if pos.Line == 0 {
		return
	}
	if s.Errors == nil {
		s.Errors = map[string]Error{}
	}
	first, _, _ := strings.Cut(report, "\n")
	s.Errors[pos.File] = Error{pos.Line, words.Shorten(strings.TrimPrefix(first, pos.String()+": "), 300)}
}
