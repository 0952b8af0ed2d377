package cli

import (
	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/run/session/pipe"
)

// newSessionCommand serves a session on standard input and output. It is hidden because the protocol is not public.
func newSessionCommand() *cobra.Command {
	cmd := &cobra.Command{Use: pipe.Command, Hidden: true, Args: cobra.NoArgs}
	inGob := cmd.Flags().Bool(pipe.GobFlag, false, "")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		encoding := pipe.JSON
		if *inGob {
			encoding = pipe.Gob
		}
		return pipe.Serve(encoding(cmd.InOrStdin(), cmd.OutOrStdout()))
	}
	return cmd
}
