package cli

import (
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/frameloop/frameloop/internal/cli/early"
	"github.com/frameloop/frameloop/internal/guard/child"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
)

// execute runs the command line, unless a child has run it and died.
func execute(root *cobra.Command) error {
	switch death, err := early.Death(); {
	case err != nil:
		return err
	case death.Kind != "":
		return watchdog.StoppedBy(death)
	}
	return root.Execute()
}

// addGuardedRunFlags is addRunFlags for a command that runs its program in this process, and so
// needs the watchdog. Package early lists these commands.
func addGuardedRunFlags(cmd *cobra.Command, l words.Language) *runFlags {
	f := addRunFlags(cmd, l)
	cmd.PreRun = func(*cobra.Command, []string) {
		watchdog.Start(f.Watchdog, func(stop *limit.Error) { f.exit(program.StatusLimited, stop.Message()) })
		child.OnSignal(func(status int) { f.exit(status, words.Message{}) })
		// Explore shows its own progress.
		if cmd.Name() != "explore" && term.IsTerminal(int(os.Stderr.Fd())) {
			watchdog.ReportProgress(f.showProgress)
		}
	}
	return f
}

func (f *runFlags) showProgress(p watchdog.Progress) {
	message := words.Say("runaway.progress").Text("real", p.Real.Round(time.Second).String()).Text("virtual", p.Virtual.Round(time.Millisecond).String())
	say(os.Stderr, f.language, p.Pos.Locate(message))
}

// exit ends the process in the middle of a run.
func (f *runFlags) exit(status int, message words.Message) {
	if f.onStop != nil {
		f.onStop()
	}
	say(os.Stderr, f.language, message)
	os.Exit(status)
}
