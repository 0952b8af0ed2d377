//go:build !windows

package supervisor

import "os"

// shareStderr gives the child the user's standard error, and returns its descriptor there.
func shareStderr(child *os.ProcAttr) uintptr {
	child.Files = append(child.Files, os.Stderr)
	return uintptr(len(child.Files) - 1)
}
