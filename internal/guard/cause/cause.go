// Package cause names what kills the Go runtime, in the user's terms. The watchdog, which sees it
// coming, and the launcher, which sees that it came, then say the same.
package cause

import "strings"

// The causes. Each follows the words "stopped by".
const (
	NativeRecursion = "endless recursion inside a built-in function, as with data that contains itself"
	OutOfMemory     = "running out of memory: the program asked for more than the machine has"
	Killed          = "the operating system, which killed the process, perhaps for its use of memory"
)

// InDump returns the cause that a dying runtime has printed, or "" if it printed none.
func InDump(dump string) string {
	for line := range strings.Lines(dump) {
		line = strings.TrimSpace(line)
		switch {
		case !strings.HasPrefix(line, "fatal error: ") && !strings.HasPrefix(line, "panic: "):
		case strings.Contains(line, "stack overflow"):
			return NativeRecursion
		case strings.Contains(line, "cannot allocate"), strings.Contains(line, "out of memory"), strings.Contains(line, "makeslice"):
			return OutOfMemory
		default:
			return "a fault in frameloop itself, which is worth reporting (" + line + ")"
		}
	}
	return ""
}
