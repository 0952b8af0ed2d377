package cli

import (
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frameloop/frameloop/internal/view/words"
)

// writeHelpOnDemand lets commands and flags have a message's ID where their help goes.
// The catalogue is read only to show or to complete them, since reading it slows every start.
func writeHelpOnDemand(root *cobra.Command, l words.Language) {
	write, show := sync.OnceFunc(func() { writeHelp(root, l) }), root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		write()
		show(cmd, args)
	})
	root.PersistentPreRun = func(cmd *cobra.Command, _ []string) {
		if cmd.Name() == cobra.ShellCompRequestCmd {
			write()
		}
	}
}

func writeHelp(cmd *cobra.Command, l words.Language) {
	texts := []*string{&cmd.Short, &cmd.Long, &cmd.Example}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { texts = append(texts, &f.Usage) })
	for _, text := range texts {
		if isID := *text != "" && !strings.Contains(*text, " "); isID { // cobra's own are sentences
			*text = words.Say(*text).Text("shell", cmd.Name()).In(l)
		}
	}
	for _, below := range cmd.Commands() {
		writeHelp(below, l)
	}
}
