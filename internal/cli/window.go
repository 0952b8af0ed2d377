package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/desktop"
	"github.com/frameloop/frameloop/internal/desktop/shell"
	"github.com/frameloop/frameloop/internal/desktop/store"
	"github.com/frameloop/frameloop/internal/run/session"
)

// addWindow makes the root command open the window.
func addWindow(root *cobra.Command) {
	flags := addRunFlags(root)
	_ = root.Flags().MarkHidden("for") // the window runs for as long as it is open
	root.RunE = func(cmd *cobra.Command, args []string) error {
		file := ""
		if len(args) > 0 {
			file = args[0]
		}
		if _, err := os.Stat(file); err != nil && file != "" && file != "-" {
			cmd.SuggestionsMinimumDistance = 2
			if similar := cmd.SuggestionsFor(file); len(similar) > 0 {
				return fmt.Errorf("there is no file or command %q; did you mean \"frameloop %s\"?", file, similar[0])
			}
		}
		config, err := flags.config(cmd, file)
		if err != nil {
			return err
		}
		return openWindow(cmd, desktop.Options{Config: config, OwnViewport: cmd.Flags().Changed("viewport")})
	}
	root.AddCommand(&cobra.Command{
		Use: session.Command, Hidden: true, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			signal.Ignore(os.Interrupt) // Ctrl-C reaches the window too, which ends this process
			return session.Serve(cmd.InOrStdin(), cmd.OutOrStdout())
		},
	})
}

func openWindow(cmd *cobra.Command, options desktop.Options) error {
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
		return errors.Join(fmt.Errorf(`%w; use "frameloop run FILE" for a program's output, or "frameloop explain FILE" for its steps`, noDisplay), window.Close())
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return errors.Join(shell.Run(ctx, window), window.Close())
}
