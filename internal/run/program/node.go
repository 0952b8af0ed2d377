package program

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/node"
	"github.com/frameloop/frameloop/trace"
)

// process is a Program on one of the Node hosts.
type process struct {
	*node.Process
	mocks map[string]string
}

func startNode(c Config, output Output) (Program, error) {
	options := node.Options{
		Node10: c.Host == Node10, Root: c.Root, CPUSlowdown: c.CPUSlowdown,
		Seed: c.Seed, Schedule: c.Schedule, Limits: c.Limits,
		Stdout: output.Stdout, Stderr: output.Stderr, Trace: output.Trace, Level: output.Level,
	}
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
	return process{p, c.Mocks}, nil
}

func (p process) Status() int { return p.ExitCode() }

// Gaps leaves out the modules that a mock says are meant to be missing.
func (p process) Gaps() []trace.Gap {
	return slices.DeleteFunc(p.Process.Gaps(), func(g trace.Gap) bool { return p.mocks[g.Subject] == network.MockNotFound })
}

// CutOff returns none: the main script always runs, and Node has no user.
func (process) CutOff() []trace.Gap { return nil }

// Send does nothing: Node has no user.
func (process) Send(time.Duration, trace.UserInput) {}

// Close does nothing: a process has no threads to release.
func (process) Close() {}
