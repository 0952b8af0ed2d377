// Package early moves each command that runs a program into a supervised child process.
//
// It does so as it is initialised, which Go does ahead of Ebiten as long as the imports here stay
// few. The parent is then spared Ebiten's start, which is a third of a short run.
package early

import (
	"os"
	"slices"

	"github.com/frameloop/frameloop/internal/guard/cause"
	"github.com/frameloop/frameloop/internal/guard/child"
)

var death, failure = supervise()

// Death returns what killed the child, or why there was none. If there is either, this process is
// the parent, and has gone on only so that it can say so in the user's language.
func Death() (cause.Cause, error) { return death, failure }

func supervise() (cause.Cause, error) {
	if child.BecomeChild() || !slices.ContainsFunc(os.Args[1:], needsSupervisor) {
		return cause.Cause{}, nil
	}
	ending, err := child.Supervise()
	if err == nil && ending.Cause.Kind == "" {
		os.Exit(ending.Status)
	}
	return ending.Cause, err
}

// needsSupervisor may take another argument for a command, at the cost of one process.
// check and the window start children of their own.
func needsSupervisor(argument string) bool {
	return argument == "run" || argument == "explain" || argument == "explore" || argument == "compare"
}
