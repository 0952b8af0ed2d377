package nodeapi

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/trace"
)

// DNS returns the natives of dns.js.
func (n natives) DNS() map[string]any {
	a := n.api
	return map[string]any{
		"lookUp": func(callback goja.Value, local bool, run goja.Value) {
			job := a.step("dns.lookup", callback, run)
			if job.Lookup = a.Machine.Latency; local {
				job.Lookup = 1 // the hosts file answers at once
			}
			a.loop.Work(job)
		},
		// knows reports whether a route or a mock is on a host. If none is, the run has a gap.
		"knows": func(host string) bool {
			known := a.Machine.Routes.HasHost(host)
			if !known {
				a.engine.Tracer().Gap(trace.Gap{Kind: trace.RemoteURL, Via: "dns.lookup", Subject: "https://" + host + "/", Pos: a.engine.Here()})
			}
			return known
		},
	}
}
