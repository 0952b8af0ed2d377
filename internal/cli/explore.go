package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

func newExploreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explore FILE",
		Short: "List every outcome that a program can have",
		Example: `  frameloop explore race.html
  frameloop run race.html --schedule v2-10ms-0.1   replay one of the orders`,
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
		return search(cmd, config, bounds, *asJSON)
	}
	return cmd
}

// search prints each order as it is found. JSON has to wait for the end.
func search(cmd *cobra.Command, config program.Config, options explore.Options, asJSON bool) error {
	out, meter, printed := cmd.OutOrStdout(), newProgressMeter(cmd.ErrOrStderr()), 0
	result, err := explore.Orders(config, options, func(sofar explore.Result) {
		for ; !asJSON && printed < len(sofar.Orders); printed++ {
			meter.clear()
			printOrder(out, printed+1, sofar.Orders[printed], sofar.Orders[0])
		}
		meter.show(sofar)
	})
	meter.clear()
	if err != nil {
		return err
	}
	for _, shortfall := range result.Incomplete {
		say(cmd.ErrOrStderr(), "incomplete: "+shortfall)
	}
	if asJSON {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	verdict := "There are no others, assuming that:"
	if !result.Complete {
		verdict = "The search is incomplete: there may be more. It assumed that:"
	}
	fmt.Fprintf(out, "%s in %s. %s %s.\n", words.Count(len(result.Orders), "order"), words.Count(result.Runs, "run"),
		verdict, strings.Join(result.Assumptions, "; "))
	return nil
}

// exploreFlags are the flags of every command that walks a program's orders.
type exploreFlags explore.Options

func addExploreFlags(cmd *cobra.Command) *exploreFlags {
	f := &exploreFlags{Slack: explore.DefaultSlack}
	cmd.Flags().Var((*duration)(&f.Slack), "slack", "how late a timer, a frame or input may be")
	cmd.Flags().StringSliceVar(&f.Vary, "vary", nil, "vary only these `KINDS`: io, timers, frames, tasks (default all)")
	cmd.Flags().IntVar(&f.MaxRuns, "max-runs", explore.DefaultMaxRuns, "give up after `N` runs")
	cmd.Flags().IntVar(&f.MaxWork, "max-work", explore.DefaultMaxWork, "give up after `N` million steps of work in all")
	return f
}

// exploreFlagsGiven reports whether the command line has any of them.
func exploreFlagsGiven(cmd *cobra.Command) bool {
	return slices.ContainsFunc([]string{"slack", "vary", "max-runs", "max-work"}, cmd.Flags().Changed)
}

func (f exploreFlags) checked() (explore.Options, error) {
	switch {
	case f.MaxRuns < 1:
		return explore.Options{}, errors.New("--max-runs must be at least 1")
	case f.MaxWork < 1:
		return explore.Options{}, errors.New("--max-work must be at least 1")
	}
	f.Slack = max(f.Slack, 1) // zero would mean the default
	return explore.Options(f), explore.Options(f).Validate()
}

// longOutput is how many lines of one order are worth reading through.
const longOutput = 40

func printOrder(w io.Writer, number int, order, usual explore.Order) {
	why := cmp.Or(strings.Join(order.Reasons, "; then "), "the usual order")
	fmt.Fprintf(w, "Order %d: %s\n  replay with --schedule %s\n", number, words.Printable(why), order.Schedule)
	if transcript := order.Transcript(); len(transcript) <= longOutput || number == 1 {
		printLines(w, "  ", transcript)
	} else if changes := order.Against(usual); len(changes) > 0 {
		fmt.Fprintln(w, "  The output differs from the usual order's:")
		printLines(w, "    ", changes)
	} else {
		fmt.Fprintln(w, "  The output is the usual order's.")
	}
	if len(order.DOM) > 0 {
		fmt.Fprintln(w, "  The DOM differs from the usual order's:")
		printLines(w, "    ", order.DOM)
	}
	if order.Status != 0 || usual.Status != 0 {
		fmt.Fprintf(w, "  The exit status is %d.\n", order.Status)
	}
	printLines(w, "  note: ", order.Notes)
	fmt.Fprintln(w)
}

func printLines(w io.Writer, prefix string, lines []string) {
	const widest = 500
	for _, line := range lines[:min(len(lines), longOutput)] {
		fmt.Fprintln(w, prefix+words.Printable(words.Shorten(line, widest)))
	}
	if more := len(lines) - longOutput; more > 0 {
		fmt.Fprintf(w, "%s… and %s (--json has them all)\n", prefix, words.Count(more, "more line"))
	}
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
