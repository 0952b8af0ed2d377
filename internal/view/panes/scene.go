package panes

import (
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A Viewpoint is where in a run a person is, and what they have chosen to look at.
type Viewpoint struct {
	Cursor history.Cursor `json:"cursor"`
	// Time is for a moment between the cursor's event and the next. An earlier one means the cursor's own.
	Time     time.Duration  `json:"time,omitzero"`
	Language words.Language `json:"language,omitzero"`
	// Thread is the event loop whose stack and queues are shown.
	Thread int32 `json:"thread,omitzero"`
	// Frame is the call whose variables are shown, counted from the innermost.
	Frame int `json:"frame,omitzero"`
	// Selected is the job whose causes are shown.
	Selected trace.ID `json:"selected,omitzero"`
	Playback
}

// Playback is what a history cannot tell: how the run and the cursor are getting on.
type Playback struct {
	// Node says that the host is Node, which the history tells too once it has an event.
	Node bool `json:"node,omitzero"`
	// HasPage says that the program needs a page, for a viewer that knows before the history does.
	HasPage bool `json:"hasPage,omitzero"`
	// Finished says that the cursor is at the end, and that nothing more will happen by itself.
	Finished bool `json:"finished,omitzero"`
	// Failure is what ended the run early, once the cursor has got there.
	Failure  words.Message `json:"failure,omitzero"`
	FailedAt Position      `json:"failedAt,omitzero"`
	// Recorded says that the page takes no input.
	Recorded bool `json:"recorded,omitzero"`
	// Held says that a lesson has yet to be played.
	Held bool `json:"held,omitzero"`
	// Replaying says that the run is being made again, to take input in its past.
	Replaying bool `json:"replaying,omitzero"`
	// Stalled says that the simulation takes real time and gets almost nowhere.
	Stalled bool `json:"stalled,omitzero"`
	// Flowing says that time passes steadily, and Hurrying that its steps go by too fast to read.
	Flowing  bool `json:"flowing,omitzero"`
	Hurrying bool `json:"hurrying,omitzero"`
}

// A Scene is one moment of a run, with a method for each pane. It is good until the history grows.
type Scene struct {
	Viewpoint
	history *history.History
	state   *history.State
	thread  *history.Thread
}

// Open returns the scene at a viewpoint, or at the nearest one that the history has.
func Open(h *history.History, v Viewpoint) *Scene {
	state := h.State(v.Cursor)
	v.Cursor, v.Time = state.Cursor, max(v.Time, state.Time)
	v.Node = v.Node || strings.HasPrefix(state.Main().Name, "node")
	v.HasPage = v.HasPage || h.Needs().Page
	if v.Thread < 0 || int(v.Thread) >= len(state.Threads) {
		v.Thread = 0
	}
	if v.Frame < 0 || v.Frame >= state.Thread(v.Thread).StackDepth() {
		v.Frame = 0
	}
	return &Scene{v, h, state, state.Thread(v.Thread)}
}

// Blocked returns how long the running task has held up the main loop, or 0 if it is not a long task yet.
func (s *Scene) Blocked() time.Duration { return s.blocked(s.state.Main()) }

func (s *Scene) blocked(thread *history.Thread) time.Duration {
	if task := thread.Task(); task != nil && s.Time-task.Started.Time > trace.LongTaskTime {
		return s.Time - task.Started.Time
	}
	return 0
}

// running is the innermost job that the loop took from a queue and has not finished.
func (s *Scene) running() *history.Job {
	return s.thread.Innermost(trace.Task, trace.Microtask, trace.Tick, trace.AnimationFrame, trace.IdleCallback, trace.Rendering)
}

// reachable returns a step that a click can lead to, or none if it has been dropped.
func (s *Scene) reachable(c history.Cursor) history.Cursor {
	if c < s.history.First() {
		return history.Never
	}
	return c
}

// A Position is a place in one of the program's files. Lines and columns count from 1; 0 is unknown.
type Position struct {
	File   string `json:"file"`
	Line   int32  `json:"line"`
	Column int32  `json:"column"`
}

// place writes a position as briefly as it can be told apart: ":12", or "util.js:12" in another file.
func (s *Scene) place(pos trace.Position) string {
	switch {
	case pos.Line == 0:
		return ""
	case s.inMainFile(pos):
		return fmt.Sprintf(":%d", pos.Line)
	}
	return fmt.Sprintf("%s:%d", words.Shorten(path.Base(pos.File), 12), pos.Line)
}

func (s *Scene) inMainFile(pos trace.Position) bool {
	files := s.history.Files()
	return len(files) == 0 || files[0] == pos.File
}
