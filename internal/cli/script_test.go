package cli_test

import (
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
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
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "unpack": unpack},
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

// unpack is "unpack REPORT TEXT": it writes a report and its recording to a file, so that grep sees all that a reader can.
func unpack(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: unpack REPORT TEXT")
	}
	before, rest, _ := strings.Cut(ts.ReadFile(args[0]), `id="recording">`)
	packed, after, _ := strings.Cut(rest, "<")
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	ts.Check(err)
	recording, err := io.ReadAll(zip)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(before+string(recording)+after), 0o600))
}
