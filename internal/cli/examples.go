package cli

import (
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/words"
)

func newExamplesCommand(l words.Language) *cobra.Command {
	return &cobra.Command{
		Use:   "examples [NAME]",
		Short: "help.examples.short",
		Example: `  frameloop examples
  frameloop examples await | frameloop explain -
  frameloop examples bubbling > boxes.html`,
		Args: atMost(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
			for _, e := range gallery.All() {
				names = append(names, cobra.CompletionWithDesc(e.Name(), e.Title.In(l)))
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				listExamples(cmd.OutOrStdout(), l)
				return nil
			}
			e, ok := gallery.Find(args[0])
			if !ok {
				return words.Say("cli.no-example").Text("name", strconv.Quote(args[0])).Err()
			}
			_, err := io.WriteString(cmd.OutOrStdout(), e.SourceIn(l))
			return err
		},
	}
}

// listExamples starts each line with a name, so that scripts can cut it out.
func listExamples(w io.Writer, l words.Language) {
	for _, e := range gallery.All() {
		fmt.Fprintf(w, "%-22s %s\n", e.Name(), words.Say("cli.lesson").Phrase("title", e.Title).Phrase("question", e.Question).In(l))
	}
}
