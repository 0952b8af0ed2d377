package history

import (
	"regexp"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/trace"
)

// Needs says what a program has a use for. A page needs everything, and a script on Node nothing.
type Needs struct {
	// Page is for the document or the user's input, and Frames for rAF and idle callbacks.
	Page, Frames bool
}

// Needs goes by the scripts' text as well as by what they have done, so that it seldom changes in the middle of a run.
func (h *History) Needs() Needs { return h.chores.needs }

var (
	mentionsPage   = regexp.MustCompile("\\bdocument\\b|(?:['\"`]|\\bon)(?:click|dblclick|key(?:down|up|press)|(?:mouse|pointer)[a-z]+|wheel)\\b")
	mentionsFrames = regexp.MustCompile(`\brequest(?:AnimationFrame|IdleCallback)\b`)
)

// chores finds the steps that only load and paint the empty document around a script.
type chores struct {
	needs Needs
	// bare holds from a browser's start until the program turns out to be a page, or its script changes the document.
	browser, bare bool
}

// note reports whether an event is a chore, so far as is known yet.
func (c *chores) note(e trace.Event, job *Job, thread *Thread) bool {
	switch {
	case e.Thread > 0:
		return false
	case e.Kind == trace.Begin:
		c.browser = e.Name == "browser"
		c.bare = c.browser
	case !c.browser:
	case e.Kind == trace.Source && files.IsHTML(e.Pos.File):
		c.needs, c.bare = Needs{true, true}, false
	case e.Kind == trace.Source:
		c.needs.Page = c.needs.Page || mentionsPage.MatchString(e.Text)
		c.needs.Frames = c.needs.Frames || mentionsFrames.MatchString(e.Text)
	case e.Kind == trace.Mutation && c.bare && thread.Innermost(trace.Script, trace.Callback, trace.Listener, trace.Microtask) != nil:
		c.needs.Page, c.bare = true, false
	case e.Work == trace.AnimationFrame:
		c.needs.Frames, c.bare = true, false
	}
	if job == nil {
		return c.bare && (e.Kind == trace.Mutation || e.Kind == trace.Vsync || e.Kind == trace.Painted || e.Kind == trace.Note && e.Name == FrameNote)
	}
	if e.Kind != trace.End {
		outer := thread.Innermost()
		within := e.Kind == trace.Start && outer != nil && outer.Chore && !runsScript(job)
		loads := job.Work == trace.Task && job.Queue == trace.Parser && job.Via != trace.ViaModule
		job.Chore = c.bare && (within || loads || job.Work == trace.Rendering)
	}
	return job.Chore
}

func runsScript(job *Job) bool {
	switch job.Work {
	case trace.Script, trace.Callback, trace.Listener, trace.Checkpoint, trace.Microtask:
		return true
	}
	return false
}

// reinstate makes steps again of the chores that turn out to have a script inside.
func (h *History) reinstate(thread *Thread) {
	for job := range thread.Running() {
		if !job.Chore {
			return
		}
		if job.Chore = false; job.Started.Cursor >= h.First() {
			start, s := h.entryAt(job.Started.Cursor), h.segments[h.segmentAt(job.Started.Cursor)]
			start.chore, start.grain = false, startGrain(job)
			s.grain = max(s.grain, start.grain)
		}
	}
}

// Chore reports whether the event at c only loads or paints the empty document around a script. No step stops at one.
func (h *History) Chore(c Cursor) bool { return h.Len() > 0 && h.entryAt(c).chore }
