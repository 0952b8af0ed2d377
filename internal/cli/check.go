package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/run/check"
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/export"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

type checkFlags struct {
	maxTask, maxInputDelay time.Duration
	maxDropped             int
	failOn                 []string
	expect, junit          string
	json, allOrders        bool
	explore                *exploreFlags
	run                    *runFlags
}

func newCheckCommand(l words.Language) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "help.check.short",
		Long:  "help.check.long",
		Example: `  frameloop check page.html --do "click #save" --max-task 50ms --max-dropped 0
  frameloop check tests/*.html --junit results.xml
  frameloop check race.html --expect output.txt --all-orders`,
	}
	var f checkFlags
	flags := cmd.Flags()
	flags.Var((*duration)(&f.maxTask), "max-task", "help.flag.max-task")
	flags.IntVar(&f.maxDropped, "max-dropped", 0, "help.flag.max-dropped")
	flags.Var((*duration)(&f.maxInputDelay), "max-input-delay", "help.flag.max-input-delay")
	flags.Lookup("max-task").DefValue, flags.Lookup("max-input-delay").DefValue = "", "" // there is no budget unless one is given
	flags.StringSliceVar(&f.failOn, "fail-on", nil, "app.flag.fail-on")
	flags.StringVar(&f.expect, "expect", "", "help.flag.expect")
	flags.BoolVar(&f.json, "json", false, "help.flag.check-json")
	flags.StringVar(&f.junit, "junit", "", "help.flag.junit")
	flags.BoolVar(&f.allOrders, "all-orders", false, "help.flag.all-orders")
	f.explore, f.run = addExploreFlags(cmd), addRunFlags(cmd, l)
	cmd.RunE = f.check
	return cmd
}

func (f *checkFlags) check(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return words.Say("cli.check-needs-files").Err()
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
		err = junit.Write(func(w io.Writer) error { return writeJUnit(w, jobs, reports, f.run.language) })
	}
	return cmp.Or(errors.Join(printErr, err), error(exitStatus(status)))
}

// job returns what the flags ask of each file.
func (f *checkFlags) job(cmd *cobra.Command) (job check.Job, err error) {
	switch job.Budgets, err = f.budgets(cmd); {
	case err != nil:
	case !f.allOrders && exploreFlagsGiven(cmd):
		err = words.Say("cli.needs-all-orders").Err()
	case f.allOrders && f.run.Schedule != "":
		err = words.Say("cli.all-orders-with-schedule").Err()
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
			return budgets, words.Say("cli.negative-max-dropped").Err()
		}
		budgets.MaxDropped = &f.maxDropped
	}
	if given("expect") {
		data, err := files.ReadFile(f.expect, max(f.run.Limits.FileBytes, limit.Defaults().FileBytes))
		if err != nil {
			return budgets, words.Say("cli.expect-unreadable").Phrase("reason", words.Of(err)).Wrap(err)
		}
		text, lossy := files.Decode(data, unicode.UTF8)
		if lossy {
			return budgets, files.Garbled(f.expect, text).Err()
		}
		budgets.Output = &text
	}
	for _, kind := range f.failOn {
		budgets.FailOn = append(budgets.FailOn, trace.FindingKind(strings.TrimSpace(kind)))
	}
	return budgets, check.ValidateKinds(budgets.FailOn)
}

func (f *checkFlags) print(cmd *cobra.Command, report check.Report) error {
	for _, note := range report.Notes {
		say(cmd.ErrOrStderr(), f.run.language, note.At(report.File).Printable())
	}
	say(cmd.ErrOrStderr(), f.run.language, report.Error)
	if f.json {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	}
	_, err := io.WriteString(cmd.OutOrStdout(), report.Text(f.run.language))
	return err
}
