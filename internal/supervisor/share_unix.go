//go:build !windows

package supervisor

import (
	"os"
	"os/exec"
)

// shareStderr gives the child the user's standard error, and returns its descriptor there.
func shareStderr(child *exec.Cmd) uintptr {
	child.ExtraFiles = []*os.File{os.Stderr}
	return 3
}
