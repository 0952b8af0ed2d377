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
		Short:   "Print the licences of the fonts inside this program",
		Args:    cobra.NoArgs,
		Run:     func(cmd *cobra.Command, _ []string) { fmt.Fprint(cmd.OutOrStdout(), fonts.Licences) },
	}
}
