package clock

import (
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// A Chain counts the tasks that have each queued another since the loop was last idle.
// A backlog that only drains adds nothing to it. The zero value is ready.
type Chain struct {
	links  int
	linked bool // the running task has been counted
}

// A chain that does not multiply may be polling for a timer, or for a time. It gets so many times the limit.
const pollingAllowance, fewTasks = 4, 100

// Begin says that a task starts.
func (c *Chain) Begin() { c.linked = false }

// Break says that the loop is idle.
func (c *Chain) Break() { c.links = 0 }

// Link says that the running task has queued another, through the API named by
// via, with so many waiting. awaited tells whether there is a timer or a time to poll for.
// Past the given limit, it returns the cause to stop the run with.
func (c *Chain) Link(via string, most, waiting int, awaited bool) (cause words.Message) {
	if c.linked {
		return cause
	}
	c.linked = true
	if c.links++; c.links <= most {
		return cause
	}
	// A lowered limit is exact.
	polls := waiting < fewTasks && awaited && most >= limit.Defaults().Tasks
	if polls && c.links/pollingAllowance <= most {
		return cause
	}
	return words.Say("runaway.task-chain").Int("tasks", c.links-1).Phrase("api", trace.ViaLabel(trace.Task, via))
}
