package node

import "github.com/frameloop/frameloop/trace"

// Gaps returns the modules that the script has asked for and not got, whether or not it caught the error.
func (p *Process) Gaps() []trace.Gap {
	gaps := p.loop.tracer.Gaps()
	if p.ExitCode() == 0 { // else the error speaks for itself
		gaps = append(gaps, p.loop.engine.BrokenModules()...)
	}
	return gaps
}
