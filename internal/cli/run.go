package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

func newRunCommand(l words.Language) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "help.run.short",
		Example: `  frameloop run page.html --do "click .inner" --screenshot page.png
  frameloop run page.html --report steps.html --trace trace.json
  frameloop run --host node phases.js
  echo 'setTimeout(console.log, 5000, "at once")' | frameloop run -`,
		Args: oneFile,
	}
	exports := addExportFlags(cmd)
	flags := addGuardedRunFlags(cmd, l)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := flags.config(cmd, args[0])
		if err != nil {
			return err
		}
		output := program.Output{Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr(), Language: l}
		if err := exports.prepare(config, &output); err != nil {
			return err
		}
		p, err := program.Start(config, output)
		if err != nil {
			return err
		}
		defer p.Close()
		result, err := program.Finish(p, config)
		sayClosingGaps(cmd, l, result)
		// A run that a limit stopped is worth looking at. One that was asked for wrongly is not.
		if err == nil || result.Status == program.StatusLimited {
			err = errors.Join(err, exports.write(p, result, err))
		}
		if err != nil {
			return err
		}
		return exitStatus(result.Status)
	}
	return cmd
}

func sayClosingGaps(cmd *cobra.Command, l words.Language, result program.Result) {
	for _, gap := range result.Closing() {
		say(cmd.ErrOrStderr(), l, gap.Message().Printable())
	}
}
