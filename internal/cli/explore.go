package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/frameloop/frameloop/internal/explore"
	"github.com/frameloop/frameloop/internal/words"
)

func newExploreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explore FILE",
		Short: "List every order that a program can print",
		Example: `  frameloop explore race.html
  frameloop run race.html --schedule 10ms-0.1   replay one of the orders`,
		Args: oneFile,
	}
	asJSON := cmd.Flags().Bool("json", false, "print the orders as JSON")
	options := addExploreFlags(cmd)
	flags := addGuardedRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := flags.config(cmd, args[0])
		if err != nil {
			return err
		}
		if config.Schedule != "" {
			return errors.New("explore tries every schedule: give --schedule to run, explain or the window")
		}
		bounds, err := options.checked()
		if err != nil {
			return err
		}
		meter := newProgressMeter(cmd.ErrOrStderr())
		result, err := explore.Orders(config, bounds, meter.show)
		meter.clear()
		if err != nil {
			return err
		}
		if !result.Complete {
			say(cmd.ErrOrStderr(), fmt.Sprintf("incomplete: there may be more orders than %d runs found "+
				"(--max-runs allows more runs; a smaller --slack or --for needs fewer)", result.Runs))
		}
		if *asJSON {
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetEscapeHTML(false)
			return encoder.Encode(result)
		}
		printOrders(cmd.OutOrStdout(), result)
		return nil
	}
	return cmd
}

// exploreFlags are the flags of every command that walks a program's orders.
type exploreFlags explore.Options

func addExploreFlags(cmd *cobra.Command) *exploreFlags {
	f := &exploreFlags{Slack: explore.DefaultSlack}
	cmd.Flags().Var((*duration)(&f.Slack), "slack", "how late anything may be")
	cmd.Flags().IntVar(&f.MaxRuns, "max-runs", explore.DefaultMaxRuns, "give up after `N` runs")
	return f
}

func (f exploreFlags) checked() (explore.Options, error) {
	if f.MaxRuns < 1 {
		return explore.Options{}, errors.New("--max-runs must be at least 1")
	}
	f.Slack = max(f.Slack, 1) // zero would mean the default
	return explore.Options(f), nil
}

func printOrders(w io.Writer, result explore.Result) {
	for i, order := range result.Orders {
		why := "the usual order"
		if len(order.Reasons) > 0 {
			why = strings.Join(order.Reasons, "; then ")
		}
		fmt.Fprintf(w, "Order %d: %s\n  replay with --schedule %s\n", i+1, words.Printable(why), order.Schedule)
		for _, line := range order.Lines {
			fmt.Fprintln(w, "  |", words.Printable(line))
		}
		if order.Error != "" {
			fmt.Fprintln(w, "  !", words.Printable(order.Error))
		}
		fmt.Fprintln(w)
	}
	verdict := "There are no others."
	if !result.Complete {
		verdict = "The search is incomplete: there may be more."
	}
	fmt.Fprintf(w, "%s in %s. %s\n", words.Count(len(result.Orders), "order"), words.Count(result.Runs, "run"), verdict)
}

// A progressMeter keeps one line of a terminal up to date. In a pipe it prints a line now and then.
type progressMeter struct {
	w        io.Writer
	terminal bool
	last     time.Time
}

func newProgressMeter(w io.Writer) *progressMeter {
	file, ok := w.(*os.File)
	return &progressMeter{w: w, terminal: ok && term.IsTerminal(int(file.Fd())), last: time.Now()}
}

func (m *progressMeter) show(result explore.Result) {
	every, ending := 5*time.Second, "\n"
	if m.terminal {
		every, ending = 100*time.Millisecond, "\r"
	}
	if time.Since(m.last) >= every {
		m.last = time.Now()
		fmt.Fprintf(m.w, "frameloop: %s so far, in %s%s", words.Count(len(result.Orders), "order"), words.Count(result.Runs, "run"), ending)
	}
}

func (m *progressMeter) clear() {
	if m.terminal {
		fmt.Fprint(m.w, "\x1b[K")
	}
}
