package cli

import (
	"cmp"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

// A Window opens the window on a program, or on an example if config names no file, and returns when it is closed.
// It is given to [Main], so that this package links no desktop.
type Window func(cmd *cobra.Command, l words.Language, config program.Config) error

// addWindow makes the root command open the window.
func addWindow(root *cobra.Command, open Window, l words.Language) {
	flags := addRunFlags(root, l)
	_ = root.Flags().MarkHidden("for") // the window runs for as long as it is open
	root.RunE = func(cmd *cobra.Command, args []string) error {
		file := ""
		if len(args) > 0 {
			file = args[0]
		}
		if _, err := os.Stat(file); err != nil && file != "" && file != "-" {
			if err := misspelt(cmd, file); err != nil {
				return err
			}
		}
		config, err := flags.config(cmd, file)
		if err != nil {
			return err
		}
		return open(cmd, l, config)
	}
}

// misspelt returns an error if a word is close to the name of a command.
func misspelt(root *cobra.Command, word string) error {
	root.SuggestionsMinimumDistance = 2
	if similar := root.SuggestionsFor(word); len(similar) > 0 {
		return words.Say("cli.did-you-mean").Text("word", strconv.Quote(word)).Text("command", similar[0]).Err()
	}
	return nil
}

// withoutWindow takes the window out of the root command, which then refuses anything that is not a command.
func withoutWindow(root *cobra.Command) *cobra.Command {
	root.Use, root.Args = root.Name(), cobra.ArbitraryArgs
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		return cmp.Or(misspelt(cmd, args[0]), unknownCommand(cmd, args[0]))
	}
	root.Long, root.Example = "headless.about", "headless.example"
	return root
}
