package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/frameloop/frameloop/internal/cli"
	"github.com/frameloop/frameloop/internal/cli/window"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"frameloop":          func() { os.Exit(cli.Main(window.Open)) },
		"frameloop-headless": func() { os.Exit(cli.Main(nil)) },
	})
}

// TestScripts runs each command-line scenario in testdata/script.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("FRAMELOOP_LANG", "en") // macOS and Windows have a language even in an empty environment
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

// status is "status N program args…": exec, for a program that must exit with N.
func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N program [args...]")
	}
	err, got := ts.Exec(args[1], args[2:]...), 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
