package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/view/gallery"
)

func newExamplesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "examples [NAME]",
		Short: "List the gallery, or print one example",
		Example: `  frameloop examples
  frameloop examples await | frameloop explain -
  frameloop examples bubbling > boxes.html`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
			for _, e := range gallery.All() {
				names = append(names, cobra.CompletionWithDesc(e.Name(), e.Title.String()))
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				listExamples(cmd.OutOrStdout())
				return nil
			}
			e, ok := gallery.Find(args[0])
			if !ok {
				return fmt.Errorf(`there is no example %q; "frameloop examples" lists them`, args[0])
			}
			_, err := io.WriteString(cmd.OutOrStdout(), e.Source())
			return err
		},
	}
}

// listExamples starts each line with a name, so that scripts can cut it out.
func listExamples(w io.Writer) {
	for _, e := range gallery.All() {
		fmt.Fprintf(w, "%-22s %s. %s\n", e.Name(), e.Title.String(), e.Question.String())
	}
}
