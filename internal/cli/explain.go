package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/frameloop/frameloop/internal/explain"
	"github.com/frameloop/frameloop/internal/program"
	"github.com/frameloop/frameloop/trace"
)

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain FILE",
		Short: "Show each step of a run, with the queues and the reason for it",
		Example: `  frameloop explain page.html --do "click .inner"
  frameloop explain --host node --detail statement phases.js
  frameloop explain page.html --json`,
		Args: oneFile,
	}
	details := map[string]explain.Detail{"task": explain.Tasks, "callback": explain.Callbacks, "statement": explain.Statements}
	detail := cmd.Flags().String("detail", "callback", "the smallest `STEP` to show: task, callback or statement")
	asJSON := cmd.Flags().Bool("json", false, "print the events as JSON Lines")
	_ = cmd.RegisterFlagCompletionFunc("detail", cobra.FixedCompletions([]string{"task", "callback", "statement"}, cobra.ShellCompDirectiveNoFileComp))
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := terminalOptions(cmd.OutOrStdout())
		if options.Detail = details[*detail]; options.Detail == 0 {
			return fmt.Errorf("unknown --detail %q: use task, callback or statement", *detail)
		}
		config, err := flags.config(cmd, args[0])
		if err != nil {
			return err
		}
		stdout := bufio.NewWriter(cmd.OutOrStdout())
		narrate := printAccount
		if *asJSON {
			narrate = printEvents
		}
		result, err := narrate(stdout, config, options)
		if err = cmp.Or(err, stdout.Flush()); err != nil {
			return err
		}
		say(cmd.ErrOrStderr(), result.Unfinished())
		return exitStatus(result.Status)
	}
	return cmd
}

// terminalOptions asks for colour only on a terminal that wants it. See https://no-color.org.
func terminalOptions(w io.Writer) explain.Options {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return explain.Options{}
	}
	width, _, _ := term.GetSize(int(file.Fd())) // 0, the default, if it cannot be told
	return explain.Options{Width: width, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func printAccount(w io.Writer, config program.Config, options explain.Options) (program.Result, error) {
	printer := explain.NewPrinter(w, options)
	defer printer.Close()
	return program.Run(config, program.Output{Trace: printer.Add, Level: options.Level()})
}

func printEvents(w io.Writer, config program.Config, options explain.Options) (program.Result, error) {
	encoder := json.NewEncoder(w)
	var encodeErr error
	result, err := program.Run(config, program.Output{Level: options.Level(), Trace: func(e trace.Event) {
		if encodeErr == nil {
			encodeErr = encoder.Encode(e)
		}
	}})
	return result, cmp.Or(err, encodeErr)
}
