package cli

import (
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/view/words"
)

// takesFiles makes a command expand the patterns among its arguments, which cmd and PowerShell leave to it.
// It keeps the script's own arguments out of them.
func takesFiles(cmd *cobra.Command) *cobra.Command {
	validate, run := cmd.Args, cmd.RunE
	if validate != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			args, _ = splitAtDash(cmd, args)
			return validate(cmd, args)
		}
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		args, _ = splitAtDash(cmd, args)
		var paths []string
		for _, arg := range args {
			paths = append(paths, expand(arg)...)
		}
		if validate != nil && validate(cmd, paths) != nil {
			return words.Say("cli.pattern-matches-many").Text("command", cmd.Name()).Text("pattern", args[0]).Int("files", len(paths)).Err()
		}
		return run(cmd, paths)
	}
	return cmd
}

// expand does as a Unix shell does. A pattern that matches nothing stays, to be reported as a missing file.
func expand(pattern string) []string {
	if _, err := os.Lstat(pattern); err == nil || !strings.ContainsAny(pattern, "*?") {
		return []string{pattern}
	}
	options := []doublestar.GlobOption{doublestar.WithFilesOnly(), doublestar.WithNoHidden()}
	if runtime.GOOS == "windows" {
		options = append(options, doublestar.WithCaseInsensitive())
	}
	matches, err := doublestar.FilepathGlob(pattern, options...)
	if err != nil || len(matches) == 0 {
		return []string{pattern}
	}
	slices.Sort(matches)
	return matches
}
