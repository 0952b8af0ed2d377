package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/program"
	"github.com/frameloop/frameloop/internal/supervisor"
	"github.com/frameloop/frameloop/internal/watchdog"
	"github.com/frameloop/frameloop/limit"
)

// guard makes a command run its programs in a child process, under the watchdog.
func (f *runFlags) guard(cmd *cobra.Command) {
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.HasParent() {
			return nil // the window has a child of its own
		}
		if supervisor.BecomeChild() {
			watchdog.Start(f.Watchdog, func(stop *limit.Error) { f.exit(program.StatusLimited, stop.Error()) })
			supervisor.OnSignal(func(status int) { f.exit(status, "") })
			return nil
		}
		status, err := supervisor.Run()
		if err != nil {
			return err
		}
		return exitStatus(status)
	}
}

// exit ends the process in the middle of a run.
func (f *runFlags) exit(status int, message string) {
	if f.onStop != nil {
		f.onStop()
	}
	say(os.Stderr, message)
	os.Exit(status)
}
