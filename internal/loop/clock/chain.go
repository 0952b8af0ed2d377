package clock

import (
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A Chain counts the tasks that have each queued another since the loop was last idle.
// A backlog that only drains adds nothing to it. The zero value is ready.
type Chain struct {
	links  int
	linked bool // the running task has been counted
}

// Begin says that a task starts.
func (c *Chain) Begin() { c.linked = false }

// Break says that the loop is idle.
func (c *Chain) Break() { c.links = 0 }

// Link says that the running task has queued another, through the API named by
// via. Past the given limit, it returns the cause to stop the run with.
func (c *Chain) Link(via string, most int) (cause words.Message) {
	if c.linked {
		return cause
	}
	c.linked = true
	if c.links++; c.links <= most {
		return cause
	}
	return words.Say("runaway.task-chain").Int("tasks", most).Phrase("api", trace.ViaLabel(trace.Task, via))
}
