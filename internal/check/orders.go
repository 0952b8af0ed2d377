package check

import (
	"fmt"

	"github.com/frameloop/frameloop/internal/explore"
	"github.com/frameloop/frameloop/internal/program"
	"github.com/frameloop/frameloop/internal/words"
	"github.com/frameloop/frameloop/trace"
)

// Orders says how the orders of a program fared.
type Orders struct {
	Runs     int  `json:"runs"`
	Failed   int  `json:"failed"`
	Complete bool `json:"complete"`
	// Schedule is the order that the rest of the report is about: the first to fail, or else the usual one.
	Schedule string   `json:"schedule"`
	Reasons  []string `json:"reasons,omitempty"`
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
	complete, err := explore.Walk(options, runner, func(path explore.Path, r Report) {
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
	if shown.Status == program.StatusUsage {
		return shown
	}
	orders.Complete, shown.Orders = complete, orders
	if !complete {
		shown.Status = max(shown.Status, program.StatusFailed)
		shown.Failures = append(shown.Failures, fmt.Sprintf("incomplete: %s did not cover every order "+
			"(--max-runs allows more; a smaller --slack or --for needs fewer)", words.Count(orders.Runs, "run")))
	}
	return shown
}
