package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

func newExplainCommand(l words.Language) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain FILE",
		Short: "help.explain.short",
		Example: `  frameloop explain page.html --do "click .inner"
  frameloop explain --host node --detail statement phases.js
  frameloop explain page.html --json`,
		Args: oneFile,
	}
	details := map[string]explain.Detail{"task": explain.Tasks, "callback": explain.Callbacks, "statement": explain.Statements}
	detail := cmd.Flags().String("detail", "callback", "help.flag.detail")
	variables := cmd.Flags().Bool("variables", false, "variables.flag")
	asJSON := cmd.Flags().Bool("json", false, "help.flag.explain-json")
	_ = cmd.RegisterFlagCompletionFunc("detail", cobra.FixedCompletions([]string{"task", "callback", "statement"}, cobra.ShellCompDirectiveNoFileComp))
	flags := addGuardedRunFlags(cmd, l)
	var n narrator
	flags.onStop = func() { _ = n.finish() } // the process is ending for another reason
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := terminalOptions(cmd.OutOrStdout())
		options.Language, options.Variables = l, *variables
		if options.Detail = details[*detail]; options.Detail == 0 {
			return words.Say("cli.unknown-detail").Text("detail", strconv.Quote(*detail)).Err()
		}
		config, err := flags.config(cmd, args[0])
		if err != nil {
			return err
		}
		n.start(cmd.OutOrStdout(), config, options, *asJSON)
		result, err := program.Run(config, program.Output{Trace: n.add, Level: options.Level()})
		n.markRaces(err == nil)
		n.setIdle(err == nil && result.Remaining == "")
		if err = cmp.Or(err, n.finish()); err != nil {
			return err
		}
		sayClosingGaps(cmd, l, result)
		return exitStatus(result.Status)
	}
	return cmd
}

// terminalOptions asks for colour only on a terminal that wants it. See https://no-color.org.
func terminalOptions(w io.Writer) explain.Options {
	file, ok := w.(interface{ Fd() uintptr })
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return explain.Options{}
	}
	width, _, _ := term.GetSize(int(file.Fd())) // 0, the default, if it cannot be told
	return explain.Options{Width: width, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// A narrator prints a run's events. Ctrl-C or the watchdog may finish it from another goroutine.
type narrator struct {
	mu      sync.Mutex
	out     *bufio.Writer    // nil unless it is under way
	printer *explain.Printer // nil for JSON
	err     error

	// held is the run's first events, which wait until its races are known. The search comes after them,
	// and goes no further than they do, so that a program which takes the process down still gets its account.
	held     []trace.Event
	heldText int
	holding  bool
	config   program.Config
}

// The most that is held, in events and in bytes of their text.
const mostHeld, mostHeldText = 20_000, 4 << 20

func (n *narrator) start(w io.Writer, config program.Config, options explain.Options, asJSON bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.out = bufio.NewWriter(w); !asJSON {
		n.printer, n.holding, n.config = explain.NewPrinter(n.out, options), true, config
	}
}

func (n *narrator) add(e trace.Event) {
	if full := n.take(e); full {
		n.markRaces(false)
	}
}

func (n *narrator) take(e trace.Event) (full bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	switch {
	case n.out == nil || n.err != nil:
	case n.holding:
		n.held, n.heldText = append(n.held, e), n.heldText+len(e.Text)
	case n.printer != nil:
		n.printer.Add(e)
	default:
		n.err = json.NewEncoder(n.out).Encode(e)
	}
	return n.holding && (len(n.held) >= mostHeld || n.heldText >= mostHeldText)
}

// markRaces searches the run that is held, which may be whole, and lets its account begin.
func (n *narrator) markRaces(whole bool) {
	n.mu.Lock()
	config, held := n.config, n.held
	n.mu.Unlock()
	if len(held) == 0 {
		return
	}
	if !whole {
		config.For = lastTaskStart(held) - 1
	}
	var races history.Races
	if whole || config.For > 0 {
		races = explore.Races(config)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.printer.SetRaces(races)
	n.release()
}

func lastTaskStart(events []trace.Event) time.Duration {
	for _, e := range slices.Backward(events) {
		if e.Kind == trace.Start && (e.Work == trace.Task || e.Work == trace.Rendering) {
			return e.Time
		}
	}
	return 0
}

func (n *narrator) release() {
	for _, e := range n.held {
		n.printer.Add(e)
	}
	n.held, n.holding = nil, false
}

func (n *narrator) setIdle(idle bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.printer != nil {
		n.printer.SetIdle(idle)
	}
}

func (n *narrator) finish() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.out != nil {
		if n.printer != nil {
			n.release()
			n.printer.Close()
		}
		n.err, n.out = cmp.Or(n.err, n.out.Flush()), nil
	}
	return n.err
}
