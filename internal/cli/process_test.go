package cli_test

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// The child holds the pipe open for as long as it lives, so the test hangs if it outlives its parent.
func TestChildEndsWithItsParent(t *testing.T) {
	out, in, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	parent := exec.Command("frameloop", "run", "-", "--max-statements", "1000000000000", "--max-busy", "1h")
	parent.Stdin, parent.Stdout = strings.NewReader("console.log('begun'); while (true) {}"), in
	if err := errors.Join(parent.Start(), in.Close()); err != nil {
		t.Fatal(err)
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	if err := errors.Join(err, parent.Process.Kill()); err != nil || line != "begun\n" {
		t.Fatalf("the run printed %q: %v", line, err)
	}
	_ = parent.Wait() // it was killed
	if _, err := io.ReadAll(out); errors.Join(err, out.Close()) != nil {
		t.Error(err)
	}
}

func TestDoubleClickIsNotTurnedAway(t *testing.T) {
	if cobra.MousetrapHelpText != "" {
		t.Error("cobra would show its own message, and exit, when started from Explorer")
	}
}
