package js

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/trace"
)

// BrokenModules returns a gap for each module that arrived and could not be compiled.
func (e *Engine) BrokenModules() (gaps []trace.Gap) {
	for key, m := range e.modules {
		if m.parseErr != nil && m.code == nil { // one that compiled failed to resolve an import, which is a gap already
			gaps = append(gaps, trace.Gap{Kind: trace.BrokenModule, Via: "import", Subject: key.url, Detail: m.parseErr.Message(), Pos: m.parseErr.Pos})
		}
	}
	slices.SortFunc(gaps, func(a, b trace.Gap) int { return cmp.Compare(a.Subject, b.Subject) })
	return gaps
}
