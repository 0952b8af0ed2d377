package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/run/check"
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/export"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
)

type checkFlags struct {
	maxTask, maxInputDelay time.Duration
	maxDropped             int
	expect, junit          string
	json, allOrders        bool
	explore                *exploreFlags
	run                    *runFlags
}

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Report frame statistics and findings, and hold them to budgets",
		Long: "check runs each file, and reports its frames, its longest task, its input delay and its findings.\n" +
			"A missed budget or an uncaught error gives status 1. Findings alone do not.\n" +
			"Times come from a cost model, and are not measurements of a device.",
		Example: `  frameloop check page.html --do "click #save" --max-task 50ms --max-dropped 0
  frameloop check tests/*.html --junit results.xml
  frameloop check race.html --expect output.txt --all-orders`,
	}
	var f checkFlags
	flags := cmd.Flags()
	flags.Var((*duration)(&f.maxTask), "max-task", "fail if a task takes longer")
	flags.IntVar(&f.maxDropped, "max-dropped", 0, "fail if more than `N` frames are dropped")
	flags.Var((*duration)(&f.maxInputDelay), "max-input-delay", "fail if input waits longer for its frame")
	flags.Lookup("max-task").DefValue, flags.Lookup("max-input-delay").DefValue = "", "" // there is no budget unless one is given
	flags.StringVar(&f.expect, "expect", "", "fail if the console's output differs from `FILE`")
	flags.BoolVar(&f.json, "json", false, "print a line of JSON for each file")
	flags.StringVar(&f.junit, "junit", "", "also write the results to `FILE` as JUnit XML")
	flags.BoolVar(&f.allOrders, "all-orders", false, "fail if any order that explore finds would fail")
	f.explore, f.run = addExploreFlags(cmd), addRunFlags(cmd)
	cmd.RunE = f.check
	return cmd
}

func (f *checkFlags) check(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("check takes one or more files, or - for standard input")
	}
	job, err := f.job(cmd)
	if err != nil {
		return err
	}
	jobs := slices.Repeat([]check.Job{job}, len(args))
	for i, file := range args {
		if jobs[i].Config, err = f.run.config(cmd, file); err != nil {
			return err
		}
	}
	var junit *export.Target
	if f.junit != "" {
		inputs := []string{f.expect}
		for _, job := range jobs {
			inputs = append(inputs, inputsOf(job.Config)...)
		}
		if junit, err = export.NewTarget(f.junit, export.KindJUnit, inputs); err != nil {
			return err
		}
	}

	var reports []check.Report
	var printErr error
	status := program.StatusOK
	var workers sync.WaitGroup
	defer workers.Wait() // so that no child outlives the command
	for _, pending := range inParallel(jobs, junit, &workers) {
		report := <-pending
		printErr = cmp.Or(printErr, f.print(cmd, report))
		reports, status = append(reports, report), max(status, report.Status)
	}
	if junit != nil {
		err = junit.Write(func(w io.Writer) error { return writeJUnit(w, jobs, reports) })
	}
	return cmp.Or(errors.Join(printErr, err), error(exitStatus(status)))
}

// job returns what the flags ask of each file.
func (f *checkFlags) job(cmd *cobra.Command) (job check.Job, err error) {
	switch job.Budgets, err = f.budgets(cmd); {
	case err != nil:
	case !f.allOrders && exploreFlagsGiven(cmd):
		err = errors.New("--slack, --vary, --max-runs and --max-work need --all-orders")
	case f.allOrders && f.run.Schedule != "":
		err = errors.New("--all-orders tries every schedule, so it cannot go with --schedule")
	case f.allOrders:
		job.AllOrders = new(explore.Options)
		*job.AllOrders, err = f.explore.checked()
	}
	return job, err
}

func (f *checkFlags) budgets(cmd *cobra.Command) (check.Budgets, error) {
	var budgets check.Budgets
	given := cmd.Flags().Changed
	if given("max-task") {
		budgets.MaxTask = &f.maxTask
	}
	if given("max-input-delay") {
		budgets.MaxInputDelay = &f.maxInputDelay
	}
	if given("max-dropped") {
		if f.maxDropped < 0 {
			return budgets, errors.New("--max-dropped cannot be below 0")
		}
		budgets.MaxDropped = &f.maxDropped
	}
	if given("expect") {
		data, err := files.ReadFile(f.expect, max(f.run.Limits.FileBytes, limit.Defaults().FileBytes))
		if err != nil {
			return budgets, fmt.Errorf("--expect: %w", err)
		}
		budgets.Output = new(files.Text(data))
	}
	return budgets, nil
}

func (f *checkFlags) print(cmd *cobra.Command, report check.Report) error {
	for _, note := range report.Notes {
		say(cmd.ErrOrStderr(), words.Printable(report.File+": "+note))
	}
	say(cmd.ErrOrStderr(), report.Error)
	if f.json {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	}
	_, err := io.WriteString(cmd.OutOrStdout(), report.Text())
	return err
}
