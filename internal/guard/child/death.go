package child

import (
	"os"
	"strings"
	"syscall"
)

// NativeRecursion is the cause given for a Go stack that does not stop growing.
const NativeRecursion = "endless recursion inside a built-in function, as with data that contains itself"

// A Dump keeps the start of what a child's Go runtime prints, which is of no use to a user as it is.
type Dump struct{ kept strings.Builder }

func (d *Dump) Write(p []byte) (int, error) {
	const most = 16 << 10
	d.kept.Write(p[:min(len(p), most-d.kept.Len())])
	return len(p), nil
}

func (d *Dump) String() string { return d.kept.String() }

// CauseOfDeath says in the user's terms what killed a child. It returns "" if the child
// exited by itself, or on a signal that asked it to.
func CauseOfDeath(state *os.ProcessState, dump *Dump) string {
	for line := range strings.Lines(dump.String()) {
		line = strings.TrimSpace(line)
		switch {
		case !strings.HasPrefix(line, "fatal error: ") && !strings.HasPrefix(line, "panic: "):
		case strings.Contains(line, "stack overflow"):
			return NativeRecursion
		case strings.Contains(line, "cannot allocate"), strings.Contains(line, "out of memory"), strings.Contains(line, "makeslice"):
			return "running out of memory: the program asked for more than the machine has"
		default:
			return "a fault in frameloop itself, which is worth reporting (" + line + ")"
		}
	}
	if signalOf(state) == syscall.SIGKILL {
		return "the operating system, which killed the process, perhaps for its use of memory"
	}
	return ""
}

// signalOf returns the signal that ended a process, or 0.
func signalOf(state *os.ProcessState) syscall.Signal {
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		return wait.Signal()
	}
	return 0
}
