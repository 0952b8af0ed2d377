// Package limit holds the bounds that stop a runaway program.
package limit

import (
	"cmp"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Limits bounds a run. A field left at zero takes its value from [Defaults].
type Limits struct {
	// Statements is the most statements that one task may run, with its microtasks.
	Statements int
	// Microtasks is the most microtasks and nextTick callbacks that one checkpoint may run.
	Microtasks int
	// Pending is the most timers, tasks and callbacks that may wait at one time.
	Pending int
	// Tasks is the most tasks that may each queue another, with the loop never idle in between.
	Tasks int
	// Nodes is the most nodes that a document may hold.
	Nodes int
	// Depth is the deepest that a document's tree may be.
	Depth int
	// FileBytes is the size of the largest file that may be read.
	FileBytes int
}

// Defaults returns the limits that hold unless others are given.
func Defaults() Limits { return Limits{}.Filled() }

// Filled returns l with each zero field set to its default.
func (l Limits) Filled() Limits {
	return Limits{
		Statements: cmp.Or(l.Statements, 100_000_000),
		Microtasks: cmp.Or(l.Microtasks, 1_000_000),
		Pending:    cmp.Or(l.Pending, 1_200_000),
		Tasks:      cmp.Or(l.Tasks, 400_000),
		Nodes:      cmp.Or(l.Nodes, 300_000),
		Depth:      cmp.Or(l.Depth, 2_000),
		FileBytes:  cmp.Or(l.FileBytes, 32<<20),
	}
}

// The command-line flags that raise each limit.
const (
	StatementsFlag = "--max-statements"
	MicrotasksFlag = "--max-microtasks"
	PendingFlag    = "--max-pending"
	TasksFlag      = "--max-tasks"
	NodesFlag      = "--max-nodes"
	DepthFlag      = "--max-depth"
	FileBytesFlag  = "--max-file-bytes"
)

// An Error reports that a limit stopped the run. Scripts cannot catch it.
type Error struct {
	// Cause says what the program did: "an endless loop: one task did the work of 1000 statements".
	Cause string
	// Pos is the statement that was running, if one was.
	Pos trace.Position
	// Flag is the command-line flag that raises the limit, if there is one.
	Flag string
	// Wording is the message behind Cause. [Error.Reason] reads it.
	Wording words.Packed
}

// Stop returns the error for a cause, which is a noun phrase. The flag may be "".
func Stop(cause trace.Message, flag string) *Error {
	return &Error{Cause: cause.String(), Wording: cause.Pack(), Flag: flag}
}

// At returns a copy of the error that is placed at a statement.
func (e *Error) At(pos trace.Position) *Error {
	placed := *e
	placed.Pos = pos
	return &placed
}

// Reason returns Cause, for any language.
func (e *Error) Reason() trace.Message { return e.Wording.Or(e.Cause) }

// Message returns what Error does, for any language.
func (e *Error) Message() trace.Message {
	if e.Flag == "" {
		return e.Pos.Locate(words.Say("stop.fixed").Phrase("cause", e.Reason()))
	}
	return e.Pos.Locate(words.Say("stop.raisable").Phrase("cause", e.Reason()).Text("flag", e.Flag))
}

func (e *Error) Error() string {
	// The caller may have changed Cause.
	return (&Error{Cause: e.Cause, Pos: e.Pos, Flag: e.Flag}).Message().String()
}
