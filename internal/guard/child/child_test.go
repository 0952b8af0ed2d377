package child_test

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/guard/cause"
	"github.com/frameloop/frameloop/internal/guard/child"
)

func down(n int) int {
	if n < 0 {
		return 0
	}
	return down(n+1) + 1
}

func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "echo":
		line := ""
		_, _ = fmt.Scanln(&line)
		fmt.Print(line)
	case "refuse":
		fmt.Fprint(os.Stderr, "no\n", strings.Repeat("more than a pipe holds\n", 1e5))
		os.Exit(2)
	case "recurse":
		debug.SetMaxStack(1 << 20)
		os.Exit(down(0))
	case "panic":
		panic("oops")
	default:
		m.Run()
	}
}

func start(t *testing.T, role string) *child.Process {
	t.Helper()
	p, err := child.Start("", role)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAChildTalksThroughItsPipes(t *testing.T) {
	p := start(t, "echo")
	fmt.Fprintln(p.In, "hello")
	said, _ := io.ReadAll(p.Out)
	if ending, err := p.Wait(); string(said) != "hello" || ending != (child.Ending{}) || err != nil {
		t.Errorf("it said %q, and ended with %+v, %v", said, ending, err)
	}
}

func TestEachEndingIsDiagnosed(t *testing.T) {
	for role, want := range map[string]cause.Cause{"refuse": {}, "recurse": {Kind: cause.NativeRecursion}, "panic": {Kind: cause.Fault, Line: "panic: oops"}} {
		ending, err := start(t, role).Wait()
		if err != nil || ending.Status != 2 || ending.Cause != want || role == "refuse" && ending.Said != "no" {
			t.Errorf("%s ended with %+v, %v", role, ending, err)
		}
	}
}

func TestAKilledChildIsToldFromOneThatExited(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no signals")
	}
	p := start(t, "echo")
	p.Kill()
	if ending, err := p.Wait(); ending.Cause.Kind != cause.Killed || ending.Status != 137 || err != nil {
		t.Errorf("it ended with %+v, %v", ending, err)
	}
}
