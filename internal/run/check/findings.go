package check

import (
	"slices"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// forbidden returns a failure for each kind of finding that the run must not have, and has.
func (b Budgets) forbidden(findings []trace.Finding) (failures words.List) {
	for _, kind := range slices.Compact(slices.Sorted(slices.Values(b.FailOn))) {
		if i := slices.IndexFunc(findings, func(f trace.Finding) bool { return f.Kind == kind }); i >= 0 {
			failures = append(failures, findings[i].Pos.Locate(words.Say("app.fail-on").Text("kind", string(kind))))
		}
	}
	return failures
}

// ValidateKinds returns an error for a kind that no finding has, which would never fail a run.
func ValidateKinds(kinds []trace.FindingKind) error {
	for _, kind := range kinds {
		if kind.Remedy().IsZero() {
			return words.Say("app.unknown-finding").Text("kind", string(kind)).Err()
		}
	}
	return nil
}
