package explore

import (
	"strings"

	"github.com/frameloop/frameloop/internal/program"
	"github.com/frameloop/frameloop/trace"
)

// Result lists the distinct outputs of a program. Its JSON is the output of explore --json.
type Result struct {
	// Complete is false if the runs were used up before every path was taken.
	Complete bool    `json:"complete"`
	Runs     int     `json:"runs"`
	Orders   []Order `json:"orders"`
}

// An Order is one output, and the plainest way to get it.
type Order struct {
	Schedule string   `json:"schedule"`
	Lines    []string `json:"lines"`
	Reasons  []string `json:"reasons"`
	// Status is the run's exit status, and Error its first uncaught error.
	Status int    `json:"status"`
	Error  string `json:"error,omitempty"`
}

// Orders finds every output that a program can print. progress, if not nil, is called after each run.
func Orders(config program.Config, options Options, progress func(Result)) (result Result, err error) {
	type run struct {
		output, failure string
		status          int
	}
	seen := map[string]bool{}
	result.Complete, err = Walk(options, func(schedule string, observe func(trace.Event)) (run, error) {
		var r run
		var stdout strings.Builder
		config := config
		config.Schedule = schedule
		ended, err := program.Run(config, program.Output{Stdout: &stdout, Level: trace.OutputOnly, Trace: func(e trace.Event) {
			if e.Kind == trace.Error && r.failure == "" {
				r.failure, _, _ = strings.Cut(e.Text, "\n")
			}
			observe(e)
		}})
		r.output, r.status = stdout.String(), ended.Status
		return r, err
	}, func(path Path, r run) {
		result.Runs++
		if !seen[r.output] {
			seen[r.output] = true
			result.Orders = append(result.Orders, Order{
				Schedule: path.Schedule, Lines: lines(r.output), Reasons: append([]string{}, path.Reasons...),
				Status: r.status, Error: r.failure,
			})
		}
		if progress != nil {
			progress(result)
		}
	})
	return result, err
}

func lines(output string) []string {
	if output == "" {
		return []string{}
	}
	return strings.Split(strings.TrimSuffix(output, "\n"), "\n")
}
