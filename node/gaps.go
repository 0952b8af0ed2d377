package node

import (
	"slices"

	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/trace"
)

// Gaps returns the modules that the script has asked for and not got, whether or not it caught the error,
// but for those that a mock says are meant to be missing.
func (p *Process) Gaps() []trace.Gap {
	gaps := p.loop.tracer.Gaps()
	if p.ExitCode() == 0 { // else the error speaks for itself
		gaps = append(gaps, p.loop.api.BrokenModules()...)
	}
	return slices.DeleteFunc(gaps, func(g trace.Gap) bool { return p.loop.world.mocks[g.Subject] == network.MockNotFound })
}
