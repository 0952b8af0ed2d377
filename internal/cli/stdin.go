package cli

import (
	"bufio"
	"io"
	"os"
	"strings"
	"sync"
	"time"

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
			data, err := files.ReadAll(unlessSilent(piped), words.Say("files.standard-input"), most)
			return string(data), err
		})
	}
	return nil
}

// socketPatience is how long a program that starts frameloop has to begin writing to it.
const socketPatience = 2 * time.Second

// unlessSilent takes a socket that stays silent for no input. Node's execFile leaves one open, whether or not
// it has anything to say. A shell's pipe is no socket, and is waited for as long as it takes.
func unlessSilent(stdin io.Reader) io.Reader {
	file, ok := stdin.(*os.File)
	if !ok {
		return stdin
	}
	if info, err := file.Stat(); err != nil || info.Mode()&os.ModeSocket == 0 {
		return stdin
	}
	buffered, spoke := bufio.NewReader(stdin), make(chan struct{})
	go func() {
		_, _ = buffered.Peek(1) // the next read meets any error again
		close(spoke)
	}()
	select {
	case <-spoke:
		return buffered
	case <-time.After(socketPatience):
		return strings.NewReader("")
	}
}
