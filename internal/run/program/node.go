package program

import (
	"time"

	"github.com/frameloop/frameloop/node"
	"github.com/frameloop/frameloop/trace"
)

// A Process is a Program on one of the Node hosts.
type Process struct{ *node.Process }

func startNode(c Config) (Program, error) {
	options := node.Options(c.Options)
	var p *node.Process
	var err error
	if c.HasSource {
		p, err = node.OpenSource(c.File, c.Source, options)
	} else {
		p, err = node.Open(c.File, options)
	}
	if err != nil {
		return nil, err
	}
	return Process{p}, p.Do(c.Actions...)
}

// Status implements Program.
func (p Process) Status() int { return p.ExitCode() }

// Send does nothing: Node has no mouse or keyboard.
func (Process) Send(time.Duration, trace.UserInput) {}
