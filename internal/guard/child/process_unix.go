//go:build !windows

package child

import (
	"os"
	"syscall"
	"time"
)

// shareStderr gives the child the user's standard error, and returns its descriptor there.
func shareStderr(child *os.ProcAttr) uintptr {
	child.Files = append(child.Files, os.Stderr)
	return uintptr(len(child.Files) - 1)
}

// parent is read as early as can be: an orphan is given another.
var parent = os.Getppid()

func awaitParent() {
	for os.Getppid() == parent {
		time.Sleep(200 * time.Millisecond)
	}
}

// unseen is for a child that talks only through pipes. It matters only on Windows.
func unseen() *syscall.SysProcAttr { return nil }
