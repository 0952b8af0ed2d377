package check

import (
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
)

// A Job is one file to check.
type Job struct {
	Config  program.Config
	Budgets Budgets
	// AllOrders, if set, checks every order within these bounds.
	AllOrders *explore.Options
}

// Run does the job in this process.
func (j Job) Run() Report {
	if j.AllOrders != nil {
		return AllOrders(j.Config, j.Budgets, *j.AllOrders)
	}
	return Run(j.Config, j.Budgets)
}
