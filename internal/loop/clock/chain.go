package clock

import "fmt"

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
func (c *Chain) Link(via string, most int) (cause string) {
	if c.linked {
		return ""
	}
	c.linked = true
	if c.links++; c.links <= most {
		return ""
	}
	return fmt.Sprintf("tasks that queue tasks without end: %d did with no pause, the last through %s", most, via)
}
