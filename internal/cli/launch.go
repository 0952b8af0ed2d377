package cli

import (
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

// splitAtDash parts a command's files from the script's arguments. A "--" before any file only ends the flags.
func splitAtDash(cmd *cobra.Command, args []string) (files, scriptArgs []string) {
	if dash := cmd.ArgsLenAtDash(); dash > 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// launch gives a Node script its arguments, its environment and its working folder.
func (f *runFlags) launch(cmd *cobra.Command, config *program.Config) error {
	_, config.Args = splitAtDash(cmd, cmd.Flags().Args())
	if !config.IsNode() && len(config.Args)+len(f.env) > 0 {
		return words.Say("processes.needs-node").Err()
	}
	config.Dir, config.Env = ".", map[string]string{}
	for _, variable := range f.env {
		name, value, given := strings.Cut(variable, "=")
		if !given {
			value, given = os.LookupEnv(name)
		}
		if name == "" || !given {
			return words.Say("processes.bad-env").Text("variable", strconv.Quote(variable)).Err()
		}
		config.Env[name] = value
	}
	return nil
}
