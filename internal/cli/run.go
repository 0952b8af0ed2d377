package cli

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/program"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a page or a script, and print its console output",
		Example: `  frameloop run page.html --do "click .inner" --screenshot page.png
  frameloop run --host node phases.js
  echo 'setTimeout(console.log, 5000, "at once")' | frameloop run -`,
		Args: oneFile,
	}
	screenshot := cmd.Flags().String("screenshot", "", "write the page, as last painted, to `FILE.png`")
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := flags.config(cmd, args[0])
		if err != nil {
			return err
		}
		if *screenshot != "" && config.IsNode() {
			return fmt.Errorf("--screenshot needs a page, and --host %s has none", config.Host)
		}
		p, err := program.Start(config, program.Output{Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr()})
		if err != nil {
			return err
		}
		defer p.Close()
		result, err := program.Finish(p, config)
		say(cmd.ErrOrStderr(), result.Unfinished())
		if page, ok := p.(program.Page); ok && *screenshot != "" && err == nil {
			err = errors.Join(err, writeScreenshot(*screenshot, page))
		}
		if err != nil {
			return err
		}
		return exitStatus(result.Status)
	}
	return cmd
}

func writeScreenshot(file string, page program.Page) error {
	var data bytes.Buffer
	if err := png.Encode(&data, page.Screenshot()); err != nil {
		return err
	}
	return atomic.WriteFile(file, &data)
}
