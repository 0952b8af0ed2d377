package check

import (
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Orders says how the orders of a program fared.
type Orders struct {
	Runs     int  `json:"runs"`
	Failed   int  `json:"failed"`
	Complete bool `json:"complete"`
	// Schedule is the order that the rest of the report is about: the first to fail, or else the usual one.
	Schedule string     `json:"schedule"`
	Reasons  words.List `json:"reasons,omitempty"`
	// Assumptions is what the search took for granted.
	Assumptions words.List `json:"assumptions"`
}

// AllOrders checks every order that a real engine could run the program in.
// A search that is cut short fails, since it has shown nothing about the rest.
func AllOrders(config program.Config, budgets Budgets, options explore.Options) Report {
	var shown Report
	orders := &Orders{}
	runner := func(schedule string, observe func(trace.Event)) (Report, error) {
		config := config
		config.Schedule = schedule
		return run(config, budgets, observe), nil
	}
	var coverage explore.Coverage
	bound, err := explore.Walk(options, runner, func(path explore.Path, r Report) {
		coverage.Count(r.Gaps, !r.Error.IsZero())
		if r.Status != program.StatusOK {
			orders.Failed++
		}
		if orders.Runs++; orders.Runs == 1 || orders.Failed == 1 && r.Status != program.StatusOK {
			shown, orders.Schedule, orders.Reasons = r, path.Schedule, path.Reasons
		}
	})
	if err != nil {
		return Unreadable(config.File, err)
	}
	if shown.Status == program.StatusUsage && len(orders.Reasons) == 0 { // the program cannot be checked at all
		return shown
	}
	coverage.Bound = bound
	orders.Complete, orders.Assumptions, shown.Orders = coverage.Complete(), explore.Assumptions(config, options), orders
	for _, shortfall := range coverage.Shortfalls() {
		shown.Status = max(shown.Status, program.StatusFailed)
		shown.Failures = append(shown.Failures, words.Say("explore.incomplete").Phrase("reason", shortfall))
	}
	return shown
}
