package cli

import (
	"os"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

// input gives a Node script its standard input: the file of --stdin, or else what is piped to the command.
func (f *runFlags) input(cmd *cobra.Command, config *program.Config) error {
	most, piped := config.Limits.Filled().FileBytes, cmd.InOrStdin()
	if f.stdin != "" {
		if !config.IsNode() {
			return words.Say("stdin.needs-node").Err()
		}
		data, err := files.Disk{MaxBytes: most}.Read(f.stdin)
		config.Stdin = string(data)
		return err
	}
	if file, ok := piped.(*os.File); config.IsNode() && (!ok || !term.IsTerminal(int(file.Fd()))) {
		// A pipe may never be closed, so only a script that wants it waits for it.
		config.OpenStdin = sync.OnceValues(func() (string, error) {
			data, err := files.ReadAll(piped, words.Say("files.standard-input"), most)
			return string(data), err
		})
	}
	return nil
}
