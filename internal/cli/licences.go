package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/view/words"
)

func newLicencesCommand(l words.Language) *cobra.Command {
	return &cobra.Command{
		Use:     "licences",
		Aliases: []string{"licenses"},
		Short:   l.Say("help.licences.short"),
		Args:    atMost(0),
		Run:     func(cmd *cobra.Command, _ []string) { fmt.Fprint(cmd.OutOrStdout(), fonts.Licences) },
	}
}
