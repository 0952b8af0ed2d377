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
func guard(cmd *cobra.Command, limits *watchdog.Limits) {
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.HasParent() {
			return nil // the window has a child of its own
		}
		if supervisor.BecomeChild() {
			watchdog.Start(*limits, func(stop *limit.Error) {
				say(os.Stderr, stop.Error())
				os.Exit(program.StatusLimited)
			})
			return nil
		}
		status, err := supervisor.Run()
		if err != nil {
			return err
		}
		return exitStatus(status)
	}
}
