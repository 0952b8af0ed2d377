package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/render/fonts"
)

func newLicencesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "licences",
		Aliases: []string{"licenses"},
		Short:   "help.licences.short",
		Args:    atMost(0),
		Run:     func(cmd *cobra.Command, _ []string) { fmt.Fprint(cmd.OutOrStdout(), fonts.Licences) },
	}
}
