// Package window joins the command line to the desktop. It is the one part of the command that links Ebiten.
package window

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/cli"
	"github.com/frameloop/frameloop/internal/desktop"
	"github.com/frameloop/frameloop/internal/desktop/shell"
	"github.com/frameloop/frameloop/internal/desktop/store"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Open is a cli.Window.
func Open(cmd *cobra.Command, l words.Language, config program.Config) error {
	options := desktop.Options{Config: config, Language: l}
	options.OwnViewport, options.OwnLanguage = cmd.Flags().Changed("viewport"), cmd.Flags().Changed(cli.LanguageFlag)
	options.Store, options.Clipboard = store.Default(), shell.Clipboard{}
	options.Stdout, options.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
	noDisplay := shell.CheckDisplay()
	if noDisplay == nil {
		options.Dark = shell.PrefersDark()
	}
	// A file that cannot be opened is the more useful thing to hear about.
	window, err := desktop.New(options)
	if err != nil {
		return err
	}
	if noDisplay != nil {
		return errors.Join(words.Say("cli.no-display").Phrase("reason", words.Of(noDisplay)).Wrap(noDisplay), window.Close())
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return errors.Join(shell.Run(ctx, window), window.Close())
}
