package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

func newExploreCommand(l words.Language) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "explore FILE",
		Short:   "help.explore.short",
		Example: "help.explore.example",
		Args:    oneFile,
	}
	asJSON := cmd.Flags().Bool("json", false, "help.flag.explore-json")
	options := addExploreFlags(cmd)
	flags := addGuardedRunFlags(cmd, l)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := flags.config(cmd, args[0])
		if err != nil {
			return err
		}
		if config.Schedule != "" {
			return words.Say("cli.explore-with-schedule").Err()
		}
		bounds, err := options.checked()
		if err != nil {
			return err
		}
		return search(cmd, l, config, bounds, *asJSON)
	}
	return cmd
}

// search prints each order as it is found. JSON has to wait for the end.
func search(cmd *cobra.Command, l words.Language, config program.Config, options explore.Options, asJSON bool) error {
	out, meter, printed := cmd.OutOrStdout(), newProgressMeter(cmd.ErrOrStderr(), l), 0
	result, err := explore.Orders(config, options, func(sofar explore.Result) {
		for ; !asJSON && printed < len(sofar.Orders); printed++ {
			meter.clear()
			printOrder(out, l, printed+1, sofar.Orders[printed], sofar.Orders[0])
		}
		meter.show(sofar)
	})
	meter.clear()
	if err != nil {
		return err
	}
	for _, shortfall := range result.Incomplete {
		say(cmd.ErrOrStderr(), l, words.Say("explore.incomplete").Phrase("reason", shortfall))
	}
	if asJSON {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	assumptions := result.Assumptions.Join("words.statements")
	verdict := words.Say("explore.no-others").Phrase("assumptions", assumptions)
	if !result.Complete {
		verdict = words.Say("explore.maybe-others").Phrase("assumptions", assumptions)
	}
	fmt.Fprintln(out, tally("explore.total", result).Then(verdict).In(l))
	return nil
}

// tally fills a text with how many orders and runs there have been.
func tally(id string, result explore.Result) words.Message {
	return words.Say(id).Phrase("orders", words.Say("explore.orders").Count(len(result.Orders))).Phrase("runs", explore.Runs(result.Runs))
}

// exploreFlags are the flags of every command that walks a program's orders.
type exploreFlags explore.Options

func addExploreFlags(cmd *cobra.Command) *exploreFlags {
	f := &exploreFlags{Slack: explore.DefaultSlack}
	cmd.Flags().Var((*duration)(&f.Slack), "slack", "help.flag.slack")
	cmd.Flags().StringSliceVar(&f.Vary, "vary", nil, "help.flag.vary")
	cmd.Flags().IntVar(&f.MaxRuns, "max-runs", explore.DefaultMaxRuns, "help.flag.max-runs")
	cmd.Flags().IntVar(&f.MaxWork, "max-work", explore.DefaultMaxWork, "help.flag.max-work")
	return f
}

// exploreFlagsGiven reports whether the command line has any of them.
func exploreFlagsGiven(cmd *cobra.Command) bool {
	return slices.ContainsFunc([]string{"slack", "vary", "max-runs", "max-work"}, cmd.Flags().Changed)
}

func (f exploreFlags) checked() (explore.Options, error) {
	switch {
	case f.MaxRuns < 1:
		return explore.Options{}, words.Say("cli.at-least-one").Text("flag", "--max-runs").Err()
	case f.MaxWork < 1:
		return explore.Options{}, words.Say("cli.at-least-one").Text("flag", "--max-work").Err()
	}
	f.Slack = max(f.Slack, 1) // zero would mean the default
	return explore.Options(f), explore.Options(f).Validate()
}

// longOutput is how many lines of one order are worth reading through.
const longOutput = 40

func printOrder(w io.Writer, l words.Language, number int, order, usual explore.Order) {
	line := func(m words.Message) { fmt.Fprintln(w, "  "+m.In(l)) }
	fmt.Fprintln(w, words.Say("explore.order").Int("number", number).Phrase("why", explore.Why(order.Reasons).Printable()).In(l))
	line(words.Say("explore.replay").Text("schedule", order.Schedule))
	if transcript := order.Transcript(); len(transcript) <= longOutput || number == 1 {
		printLines(w, l, "  ", transcript)
	} else if changes := order.Against(usual); len(changes) > 0 {
		line(words.Say("explore.output-differs"))
		printLines(w, l, "    ", changes)
	} else {
		line(words.Say("explore.output-same"))
	}
	if len(order.DOM) > 0 {
		line(words.Say("explore.dom-differs"))
		printLines(w, l, "    ", order.DOM)
	}
	if order.Status != 0 || usual.Status != 0 {
		line(words.Say("explore.status").Int("status", order.Status))
	}
	printLines(w, l, "  "+l.Say("explore.note-prefix"), order.Notes.In(l))
	fmt.Fprintln(w)
}

func printLines(w io.Writer, l words.Language, prefix string, lines []string) {
	const widest = 500
	for _, line := range lines[:min(len(lines), longOutput)] {
		fmt.Fprintln(w, prefix+words.Printable(words.Shorten(line, widest)))
	}
	if more := len(lines) - longOutput; more > 0 {
		fmt.Fprintln(w, prefix+words.Say("explore.more-lines").Count(more).In(l))
	}
}

// A progressMeter keeps one line of a terminal up to date. In a pipe it prints a line now and then.
type progressMeter struct {
	w        io.Writer
	language words.Language
	terminal bool
	last     time.Time
}

func newProgressMeter(w io.Writer, l words.Language) *progressMeter {
	file, ok := w.(*os.File)
	return &progressMeter{w: w, language: l, terminal: ok && term.IsTerminal(int(file.Fd())), last: time.Now()}
}

func (m *progressMeter) show(result explore.Result) {
	every, ending := 5*time.Second, "\n"
	if m.terminal {
		every, ending = 100*time.Millisecond, "\r"
	}
	if time.Since(m.last) >= every {
		m.last = time.Now()
		fmt.Fprint(m.w, "frameloop: "+tally("explore.so-far", result).In(m.language)+ending)
	}
}

func (m *progressMeter) clear() {
	if m.terminal {
		fmt.Fprint(m.w, "\x1b[K")
	}
}
