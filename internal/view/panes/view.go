// Package panes works out what a viewer shows of one moment of a run. Its models are plain data: final
// text in one language, the meaning of each colour, and where a click leads. The window and the web viewer
// only lay them out.
//
// [At] gives every pane at once, ready for JSON. A [Scene] gives one at a time. A new pane is a file
// here with its model and its method of Scene, a field of [View], and its texts in the catalogue.
//
// In JSON, times are nanoseconds of virtual time, and a step is a cursor, or -1 for none.
package panes

import (
	"cmp"

	"github.com/frameloop/frameloop/internal/view/history"
)

// A View is all that is shown of one moment. A pane that the host does not have is nil.
type View struct {
	Places   []Place  `json:"places"`
	Steps    Steps    `json:"steps"`
	Sentence Sentence `json:"sentence"`
	Source   Source   `json:"source"`
	Console  Console  `json:"console"`
	Loop     Loop     `json:"loop"`

	Page    *Page    `json:"page,omitzero"`
	Tree    *Tree    `json:"tree,omitzero"`
	Phases  *Phases  `json:"phases,omitzero"`
	Pool    *Pool    `json:"pool,omitzero"`
	Traffic *Traffic `json:"traffic,omitzero"`

	// Details names the panes that share one place.
	Details   []Tab     `json:"details"`
	Promises  Promises  `json:"promises"`
	Variables Variables `json:"variables"`
	Causes    Causes    `json:"causes"`
	Findings  Findings  `json:"findings"`
	Gaps      Gaps      `json:"gaps"`
	Orders    Orders    `json:"orders"`

	Overview Overview `json:"overview"`
	Timeline Timeline `json:"timeline"`
}

// A Request says what to show, and how much of it. All but the cursor may be left zero.
type Request struct {
	Viewpoint
	// Seek puts the cursor at the viewpoint's time.
	Seek bool `json:"seek,omitzero"`
	// Jobs is the most that are listed of each queue, and of the call stack.
	Jobs int `json:"jobs,omitzero"`
	// A range that is left out gets the list's most telling rows.
	Console   Range `json:"console,omitzero"`
	Tree      Range `json:"tree,omitzero"`
	Promises  Range `json:"promises,omitzero"`
	Variables Range `json:"variables,omitzero"`
	Causes    Range `json:"causes,omitzero"`
	Findings  Range `json:"findings,omitzero"`
	Gaps      Range `json:"gaps,omitzero"`
	Traffic   Range `json:"traffic,omitzero"`
	// Opened has the [Variable.Path] of each object whose fields are to be listed.
	Opened []string `json:"opened,omitzero"`
	// Stretch is what the timeline shows. With no length, that is the work around the cursor.
	Stretch Stretch `json:"stretch,omitzero"`
	// Width is the timeline's, in pixels. It bounds the number of bars.
	Width float64 `json:"width,omitzero"`
}

// What a request gets where it does not say, and the most that it can ask for.
const (
	usualJobs  = 12
	usualRows  = 50
	usualWidth = 1000
	mostWidth  = 10_000
)

// CursorIn returns the cursor that the request asks for.
func (r Request) CursorIn(h *history.History) history.Cursor {
	if r.Seek {
		return h.CursorAt(r.Time)
	}
	return r.Cursor
}

// At returns the view of a run that a request asks for.
func At(h *history.History, r Request) View {
	r.Cursor = r.CursorIn(h)
	s := Open(h, r.Viewpoint)
	jobs, width := cmp.Or(max(0, r.Jobs), usualJobs), min(cmp.Or(max(0, r.Width), usualWidth), mostWidth)
	rows := func(r Range) Range {
		return cmp.Or(r, Range{Count: usualRows, Follow: true})
	}
	if r.Stretch.Length < 1 {
		r.Stretch = s.UsualStretch()
	}
	v := View{
		Steps: s.Steps(), Sentence: s.Sentence(), Source: s.Source(), Console: s.Console(rows(r.Console)), Loop: s.Loop(jobs),
		Promises: s.Promises(rows(r.Promises)), Variables: s.Variables(r.Opened, rows(r.Variables)),
		Details: s.Details(), Causes: s.Causes(rows(r.Causes)), Findings: s.Findings(rows(r.Findings)), Gaps: s.Gaps(rows(r.Gaps)),
		Places: s.Places(), Orders: s.Orders(), Overview: s.Overview(width), Timeline: s.Timeline(r.Stretch, width),
	}
	if s.Node {
		v.Phases, v.Pool = new(s.Phases(jobs)), new(s.Pool(jobs))
		v.Traffic = new(s.Traffic(rows(r.Traffic)))
	} else {
		v.Page, v.Tree = new(s.Page()), new(s.Tree(&Outline{}, rows(r.Tree)))
	}
	return v
}
