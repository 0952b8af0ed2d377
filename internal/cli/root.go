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
)

func init() {
	cobra.MousetrapHelpText = "" // with it, a double-click on Windows is told to use a terminal, and opens no window
}

// Main runs the command line of this process, and returns its exit status. With a nil window it is headless.
func Main(window Window) int {
	root, out := newRootCommand(window), &stdout{file: os.Stdout}
	root.SetOut(out)
	err := root.Execute()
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
		say(root.ErrOrStderr(), err.Error())
		if status == program.StatusUsage {
			say(root.ErrOrStderr(), curlyQuotes(os.Args[1:]))
		}
		return status
	}
	return program.StatusOK
}

// exitStatus is the error of a command that has said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

// say prints one of frameloop's own messages, unless it is empty.
func say(stderr io.Writer, message string) {
	if message != "" {
		fmt.Fprintln(stderr, "frameloop:", message)
	}
}

// curlyQuotes points at the first argument that has any, as a command pasted from a blog may.
func curlyQuotes(args []string) string {
	for _, arg := range args {
		if strings.ContainsAny(arg, "“”‘’") {
			return fmt.Sprintf("%q has curly quotes: if you meant plain ones, type \" or ' instead", arg)
		}
	}
	return ""
}

func newRootCommand(window Window) *cobra.Command {
	root := &cobra.Command{
		Use:   "frameloop [FILE]",
		Short: "See and test the JavaScript event loop",
		Long: "frameloop runs a page or a script on a simulated event loop, on a virtual clock.\n" +
			"With no command, it opens the window on FILE, or on an example.",
		Example: `  frameloop                                   open the window
  frameloop run page.html --do "click #save"  print the console's output
  frameloop explain page.html                 show each step, and why
  frameloop explore page.html                 list every order that it can print`,
		Version: version(),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return fmt.Errorf("%q is not a command, and the window opens one file (see frameloop --help)", args[0])
			}
			return nil
		},
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	for _, cmd := range []*cobra.Command{newRunCommand(), newExplainCommand(), newCheckCommand(), newExploreCommand(), newCompareCommand()} {
		root.AddCommand(takesFiles(cmd))
	}
	root.AddCommand(newExamplesCommand(), newLicencesCommand(), newSessionCommand())
	if window == nil {
		return withoutWindow(root)
	}
	addWindow(root, window)
	return takesFiles(root)
}

// oneFile accepts the arguments of a command that runs a single file.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes one file, or - for standard input, but got %d (quote a path or an action that has spaces)", cmd.Name(), len(args))
	}
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
