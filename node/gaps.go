package node

import "github.com/frameloop/frameloop/trace"

// Gaps returns the modules that the script has asked for and not got, whether or not it caught the error.
func (p *Process) Gaps() []trace.Gap { return p.loop.tracer.Gaps() }
