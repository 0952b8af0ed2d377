// Package cli is the frameloop command.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

func init() {
	cobra.MousetrapHelpText = "" // with it, a double-click on Windows is told to use a terminal, and opens no window
}

// Main runs the command line of this process, and returns its exit status. With a nil window it is headless.
func Main(window Window) int {
	l := languageOf(os.Args[1:])
	root, out := newRootCommand(window, l), &stdout{file: os.Stdout}
	root.SetOut(out)
	addCobraCommands(root)
	err := execute(root)
	if failure := out.failure(); failure != nil && !errors.Is(err, failure) {
		if _, said := errors.AsType[exitStatus](err); said {
			err = nil
		}
		err = errors.Join(err, failure)
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		status := program.StatusOf(err)
		say(root.ErrOrStderr(), l, words.Of(err))
		if status == program.StatusUsage {
			say(root.ErrOrStderr(), l, curlyQuotes(os.Args[1:]))
		}
		return status
	}
	return program.StatusOK
}

// exitStatus is the error of a command that has said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

// say prints one of frameloop's own messages, unless it is empty.
func say(stderr io.Writer, l words.Language, message words.Message) {
	if !message.IsZero() {
		fmt.Fprintln(stderr, "frameloop:", message.In(l))
	}
}

// curlyQuotes points at the first argument that has any, as a command pasted from a blog may.
func curlyQuotes(args []string) words.Message {
	for _, arg := range args {
		if strings.ContainsAny(arg, "“”‘’") {
			return words.Say("cli.curly-quotes").Text("argument", strconv.Quote(arg))
		}
	}
	return words.Message{}
}

func newRootCommand(window Window, l words.Language) *cobra.Command {
	root := &cobra.Command{
		Use:     "frameloop [FILE]",
		Short:   "help.root.short",
		Long:    "help.root.long",
		Example: "help.root.example",
		Version: version(),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return words.Say("cli.not-a-command").Text("word", strconv.Quote(args[0])).Err()
			}
			return nil
		},
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	translateCobra(root, l)
	writeHelpOnDemand(root, l)
	addLanguageFlag(root)
	for _, cmd := range []*cobra.Command{newRunCommand(l), newExplainCommand(l), newCheckCommand(l), newExploreCommand(l), newCompareCommand(l)} {
		root.AddCommand(takesFiles(cmd))
	}
	root.AddCommand(newExamplesCommand(l), newLicencesCommand(), newSessionCommand())
	if window == nil {
		return withoutWindow(root)
	}
	addWindow(root, window, l)
	return takesFiles(root)
}

// oneFile accepts the arguments of a command that runs a single file.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return words.Say("cli.one-file").Text("command", cmd.Name()).Int("files", len(args)).Err()
	}
	return nil
}

// atMost accepts the arguments of a command that takes few or none.
func atMost(most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > most {
			return seeHelp(cmd, words.Say("cli.extra-argument").Text("argument", strconv.Quote(args[most]))).Err()
		}
		return nil
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
